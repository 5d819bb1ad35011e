"""Users' photos of cards. They lie in the log file, so backups hold them, but are not events."""

import hashlib

from recorder.storage.database import Database
from recorder.storage.events import NotFound
from schemas.model.cards import Card, Catalogue, card_id


def _ids(card: Card) -> list[str]:
    """A photo stays with its card through a renaming or a merge."""
    return [card.id, *(card_id(alias, card.kind) for alias in card.aliases)]


class Photos:
    def __init__(self, database: Database) -> None:
        self._database = database

    def digests(self, cards: Catalogue) -> dict[str, str]:
        """By every id that each card has had, since a match keeps the one that it began with."""
        sql = "SELECT card, digest FROM photos WHERE game = ?"
        stored = dict(self._database.rows(sql, (cards.shape.name,)))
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
            db = self._database.db
            for each in _ids(card):
                db.execute("DELETE FROM photos WHERE game = ? AND card = ?", (game, each))
            if jpeg:
                digest = hashlib.blake2b(jpeg, digest_size=10).hexdigest()
                db.execute("INSERT INTO photos VALUES (?, ?, ?, ?)", (game, card.id, digest, jpeg))
