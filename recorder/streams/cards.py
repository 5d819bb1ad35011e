"""Each game's catalogue: the shipped cards, and a stream of what users have added and corrected."""

from collections.abc import Sequence
from typing import NamedTuple

from recorder.storage.events import EventStore, Request, Stored, stream_id
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.games.shape import Shape
from schemas.model.cards import Card, Catalogue, card_from, card_id, shipped_cards
from schemas.model.events import CATALOGUED, DEFINED, Event
from schemas.wording.refusals import Refusal


class Version(NamedTuple):
    card: Card
    time: int = 0  # 0 for a shipped card.
    match: str = ""  # The match at whose table it was defined.


class _CatalogueAtHead(NamedTuple):
    head: int
    catalogue: Catalogue
    versions: tuple[Version, ...]


def stream_of(shape: Shape) -> bytes:
    return stream_id(b"c", shape.name)


class Cards:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._states: dict[str, _CatalogueAtHead] = {}

    def catalogue(self, shape: Shape) -> Catalogue:
        return self._state(shape).catalogue

    def versions(self, shape: Shape, card: Card) -> list[Version]:
        """Every definition that the card has had, under any of its spellings, oldest first."""
        keys = {card.id, *(card_id(alias, card.kind) for alias in card.aliases)}
        return [version for version in self._state(shape).versions if version.card.id in keys]

    def changed(self, shape: Shape, cards: Sequence[Card]) -> list[Card]:
        known = self.catalogue(shape).by_id
        return [card for card in cards if card != known.get(card.id)]

    def put(self, shape: Shape, cards: Sequence[Card], request: Request, match: str = "") -> Stored:
        """Add cards, or new versions of them. Matches that have begun keep the ones they pinned."""
        stream = stream_of(shape)

        def write() -> Stored:
            head, changed = self._state(shape).head, self.changed(shape, cards)
            if (count := len(self.catalogue(shape).plus(changed))) > limits.CARDS:
                raise Refusal("card-count", count=count, limit=limits.CARDS)
            if not changed and not request.token:
                return Stored(stream, head)
            payload = {"cards": [card.written for card in changed]} | (
                {"match": match} if match else {}
            )
            self._log.append(stream, [Event(head + 1, CATALOGUED, payload)], request)
            return Stored(stream, head + 1)

        return self._log.once(request, write)

    def learn_from(self, match: ReplayedMatch, events: Sequence[Event], author: str) -> None:
        """A card defined at one table is offered at every table.

        A table may correct a card that it brought in, but errata are the organiser's to make.
        """
        shape, match_id = match.cards.shape, match.header.id
        defined = [card_from(shape, e.payload["card"]) for e in events if e.type == DEFINED]

        def is_ours(card: Card) -> bool:
            cards, names = self.catalogue(shape), (card.name, *card.aliases)
            known = [other for name in names for other in cards.named(name, (card.kind,))]
            return all(self.versions(shape, other)[-1].match == match_id for other in known)

        if learnt := [card for card in defined if not card.invented and is_ours(card)]:
            self.put(shape, learnt, Request(author=author), match_id)

    def _state(self, shape: Shape) -> _CatalogueAtHead:
        stream, known = stream_of(shape), self._states.get(shape.name)
        if known and known.head == self._log.head(stream):
            return known
        shipped, events = shipped_cards(shape), self._log.read_by_time(stream)
        added = [
            Version(card_from(shape, card), event.time, event.payload.get("match", ""))
            for event in events
            if event.type == CATALOGUED
            for card in event.payload["cards"]
        ]
        catalogue = shipped.plus([version.card for version in added])
        state = _CatalogueAtHead(len(events), catalogue, (*map(Version, shipped), *added))
        self._log.database.once_stored(lambda: self._states.update({shape.name: state}))
        return state
