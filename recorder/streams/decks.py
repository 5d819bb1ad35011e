"""Saved decks. Each is a stream in which every event is one whole version."""

import secrets

from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from recorder.streams.cards import Cards
from recorder.streams.players import Players
from schemas.games import SPECS
from schemas.model.decks import (
    SavedDeck,
    saved_deck_from,
    saved_deck_json,
    stock_decks,
    under_present_names,
)
from schemas.model.events import SAVED, Event
from schemas.model.header import Entrant
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

STREAM = b"d"


def _stock() -> dict[str, SavedDeck]:
    return {deck.id: deck for spec in SPECS.values() for deck in stock_decks(spec)}


class Decks:
    def __init__(self, log: EventStore, cards: Cards) -> None:
        self._log, self._cards, self._players = log, cards, Players(log)

    def versions(self, deck_id: str) -> list[SavedDeck]:
        """Oldest first."""
        if deck_id in _stock():
            return [self._present(_stock()[deck_id])]
        if versions := self._read(stream_id(STREAM, deck_id)):
            return versions
        raise NotFound("no-such-deck", id=excerpt(deck_id))

    def newest(self) -> list[SavedDeck]:
        """Each deck's latest version, void or not: the newest first, and the stock decks last."""
        saved = [self._read(stream)[-1] for stream in reversed(self._log.streams(STREAM))]
        return [*saved, *map(self._present, _stock().values())]

    def save(self, deck: SavedDeck, request: Request, if_void: bool = False) -> tuple[str, Stored]:
        """A new deck if it has no id, else a new version. A deck need not be legal to be kept."""

        def write() -> Stored:
            latest = self.versions(deck.id)[-1] if deck.id else None
            if latest and (not latest.version or latest.game != deck.game):
                raise Refusal("deck-not-editable", name=latest.name)
            if latest and latest.void and not if_void:
                raise Refusal("deck-void", name=latest.name)
            head = latest.version if latest else 0
            request.expect(head)
            named = deck._replace(id=deck.id or secrets.token_hex(8))
            stream = stream_id(STREAM, named.id)
            self._log.append(stream, [Event(head + 1, SAVED, saved_deck_json(named))], request)
            return Stored(stream, head + 1)

        stored = self._log.write_once(request, write)
        return self.id_of(stored), stored

    def set_void(self, deck_id: str, void: bool, request: Request) -> Stored:
        """As a new version, which differs in nothing else."""

        def write() -> Stored:
            deck = self.versions(deck_id)[-1]._replace(void=void)
            _, stored = self.save(deck, request, if_void=True)
            return stored

        return self._log.write_once(request, write)

    def id_of(self, stored: Stored) -> str:
        return self._read(stored.stream)[0].id

    def _read(self, stream: bytes) -> list[SavedDeck]:
        return [self._present(saved_deck_from(e.payload, e.number)) for e in self._log.read(stream)]

    def _present(self, deck: SavedDeck) -> SavedDeck:
        """The deck with the names that its owner and its cards have now."""
        if deck.owner:
            owner = self._players.player_names().present(Entrant(deck.owner, deck.player))
            deck = deck._replace(owner=owner.name)
        return under_present_names(deck, self._cards.catalogue(SPECS[deck.game]))
