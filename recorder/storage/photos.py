"""Users' photos of cards. They lie in the log file and travel with it, but are not events."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from recorder.storage.database import Database
from recorder.storage.events import NotFound, now
from schemas.model.cards import Card, Catalogue, card_id

COLUMNS = "game, card, digest, jpeg, changed"
_PUT = f"INSERT OR REPLACE INTO photos ({COLUMNS}) VALUES (?, ?, ?, ?, ?)"
_LAST_MOMENT = 2**53


class PhotoRow(NamedTuple):
    """A card's photo. A removed one stays as an empty row, so that no merge brings it back."""

    game: str
    card: str
    digest: str
    jpeg: bytes
    changed: int = 0  # Milliseconds since 1970; 0 if it was stored in format 2.

    @property
    def name(self) -> str:
        """The card's name, as its id spells it."""
        return str(self.card).rpartition("/")[0]

    @property
    def is_sound(self) -> bool:
        """Whether the photo matches its digest. Damage can change any value, and its type."""
        is_typed = tuple(map(type, self)) == (str, str, str, bytes, int)
        return is_typed and 0 <= self.changed < _LAST_MOMENT and self.digest == digest_of(self.jpeg)


def digest_of(jpeg: bytes) -> str:
    return hashlib.blake2b(jpeg, digest_size=10).hexdigest() if jpeg else ""


def _ids(card: Card) -> list[str]:
    """A photo stays with its card through a renaming or a merge."""
    return [card.id, *(card_id(alias, card.kind) for alias in card.aliases)]


class Photos:
    def __init__(self, database: Database) -> None:
        self._database = database

    def digests(self, cards: Catalogue) -> dict[str, str]:
        """By every id that each card has had, since a match keeps the one that it began with."""
        sql = "SELECT card, digest FROM photos WHERE game = ?"
        stored = dict(self._database.rows(sql, (cards.spec.name,)))
        shown: dict[str, str] = {}
        for ids in map(_ids, cards if stored else ()):
            if digest := next(filter(None, map(stored.get, ids)), None):
                shown |= dict.fromkeys(ids, digest)
        return shown

    def jpeg(self, digest: str) -> bytes:
        for (jpeg,) in self._database.rows("SELECT jpeg FROM photos WHERE digest = ?", (digest,)):
            return bytes(jpeg)
        raise NotFound("not-found")

    def put(self, game: str, card: Card, jpeg: bytes | None) -> None:
        """In place of any that the card has. None removes it."""
        with self._database.transaction():
            for each, content in (dict.fromkeys(_ids(card), b"") | {card.id: jpeg or b""}).items():
                earlier = self._row(game, each)
                # It must count as the later one, even if some clock was wrong.
                changed = max(now(), earlier.changed + 1 if earlier else 0)
                self._database.rows(_PUT, (game, each, digest_of(content), content, changed))

    def rows(self) -> Iterator[PhotoRow]:
        """Every row, removals included, read one at a time."""
        sql = f"SELECT {COLUMNS} FROM photos ORDER BY game, card"
        return map(PhotoRow._make, self._database.db.conn.execute(sql))

    def damaged(self) -> list[PhotoRow]:
        """The photos that no longer match their digests."""
        return [row for row in self.rows() if not row.is_sound]

    def merge(self, theirs: PhotoRow) -> bool:
        """Take another log's sound row if it is the later, or mends ours. Returns whether it is."""
        with self._database.transaction():
            ours = self._row(theirs.game, theirs.card)
            if ours and ours.changed >= theirs.changed:
                return self.mend(theirs)
            self._database.rows(_PUT, theirs)
        return bool(theirs.digest or (ours and ours.digest))

    def mend(self, sound: PhotoRow) -> bool:
        """Put another log's copy of a photo in the place of a damaged one, if there is one."""
        with self._database.transaction():
            sql = "UPDATE photos SET jpeg = ?1 WHERE digest = ?2 AND jpeg != ?1"
            return bool(self._database.db.conn.execute(sql, (sound.jpeg, sound.digest)).rowcount)

    def _row(self, game: str, card: str) -> PhotoRow | None:
        sql = f"SELECT {COLUMNS} FROM photos WHERE game = ? AND card = ?"
        return next(map(PhotoRow._make, self._database.rows(sql, (game, card))), None)
