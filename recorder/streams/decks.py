"""Saved decks. Each is a stream in which every event is one whole version."""

import secrets

from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from schemas.games import SHAPES
from schemas.model.decks import SavedDeck, saved_deck_from, saved_deck_json, stock_decks
from schemas.model.events import SAVED, Event
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

STREAM = b"d"


def _stock() -> dict[str, SavedDeck]:
    return {deck.id: deck for shape in SHAPES.values() for deck in stock_decks(shape)}


class Decks:
    def __init__(self, log: EventStore) -> None:
        self._log = log

    def versions(self, deck_id: str) -> list[SavedDeck]:
        """Oldest first."""
        if deck_id in _stock():
            return [_stock()[deck_id]]
        if versions := self._read(stream_id(STREAM, deck_id)):
            return versions
        raise NotFound("no-such-deck", id=excerpt(deck_id))

    def newest(self) -> list[SavedDeck]:
        """The latest version of every deck: the newest deck first, and the stock decks last."""
        saved = [self._read(stream)[-1] for stream in reversed(self._log.streams(STREAM))]
        return [*saved, *_stock().values()]

    def save(self, deck: SavedDeck, request: Request) -> tuple[str, Stored]:
        """A new deck if it has no id, else a new version. A deck need not be legal to be kept."""

        def write() -> Stored:
            latest = self.versions(deck.id)[-1] if deck.id else None
            if latest and (not latest.version or latest.game != deck.game):
                raise Refusal("deck-not-editable", name=latest.name)
            head = latest.version if latest else 0
            request.expect(head)
            named = deck._replace(id=deck.id or secrets.token_hex(8))
            stream = stream_id(STREAM, named.id)
            self._log.append(stream, [Event(head + 1, SAVED, saved_deck_json(named))], request)
            return Stored(stream, head + 1)

        stored = self._log.once(request, write)
        return self.id_of(stored), stored

    def id_of(self, stored: Stored) -> str:
        return self._read(stored.stream)[0].id

    def _read(self, stream: bytes) -> list[SavedDeck]:
        return [saved_deck_from(event.payload, event.number) for event in self._log.read(stream)]
