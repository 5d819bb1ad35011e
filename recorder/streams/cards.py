"""Each game's catalogue: the shipped cards, and a stream of what users have added and corrected."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from recorder.storage.events import EventStore, Request, Stored, events_of, stream_id
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.games.spec import GameSpec
from schemas.model.card_changes import Lineage
from schemas.model.cards import Card, Catalogue, card_from, card_id, shipped_cards
from schemas.model.events import CATALOGUED, VOIDED, Event, player_in
from schemas.wording.refusals import Refusal


class Version(NamedTuple):
    card: Card
    time: int = 0  # 0 for a shipped card.
    match: str = ""  # The match at whose table it was defined.


class _CatalogueAtHead(NamedTuple):
    head: int
    checksum: bytes
    time: int  # Of the latest event.
    catalogue: Catalogue
    versions: tuple[Version, ...]
    void: Catalogue


def stream_of(spec: GameSpec) -> bytes:
    return stream_id(b"c", spec.name)


class Cards:
    def __init__(self, log: EventStore) -> None:
        self._log = log
        self._states: dict[str, _CatalogueAtHead] = {}

    def catalogue(self, spec: GameSpec) -> Catalogue:
        return self._state(spec).catalogue

    def void(self, spec: GameSpec) -> Catalogue:
        """The cards that have been taken out of it."""
        return self._state(spec).void

    def set_void(self, spec: GameSpec, card: Card, void: bool, request: Request) -> Stored:
        """Matches and decks that name the card keep it."""
        stream = stream_of(spec)
        voided = Event(self._log.head(stream) + 1, VOIDED, {"card": card.id, "void": void})
        self._log.append(stream, [voided], request)
        return Stored(stream, voided.number)

    def versions(self, spec: GameSpec, card: Card) -> list[Version]:
        """Every definition that the card has had, under any of its spellings, oldest first."""
        keys = {card.id, *(card_id(alias, card.kind) for alias in card.aliases)}
        return [version for version in self._state(spec).versions if version.card.id in keys]

    def changed(self, spec: GameSpec, cards: Sequence[Card]) -> list[Card]:
        known = self.catalogue(spec).by_id
        return [card for card in cards if card != known.get(card.id)]

    def put(
        self, spec: GameSpec, cards: Sequence[Card], request: Request, match: str = ""
    ) -> Stored:
        """Add cards, or new versions of them. Matches that have begun keep the ones they pinned."""
        stream = stream_of(spec)

        def write() -> Stored:
            head, changed = self._state(spec).head, self.changed(spec, cards)
            if (count := len(self.catalogue(spec).plus(changed))) > limits.CARDS:
                raise Refusal("card-count", count=count, limit=limits.CARDS)
            if not changed and not request.token:
                return Stored(stream, head)
            payload = {"cards": [card.written for card in changed]} | (
                {"match": match} if match else {}
            )
            self._log.append(stream, [Event(head + 1, CATALOGUED, payload)], request)
            return Stored(stream, head + 1)

        return self._log.write_once(request, write)

    def learn_from(self, match: ReplayedMatch, before: ReplayedMatch | None = None) -> None:
        """A card defined at one table is offered at every table, once anyone may see it there.

        A table may correct a card that it brought in, but errata are the organiser's to make.
        """
        if not (match.record.defined or (before and before.record.defined)):
            return
        spec, match_id, author = match.cards.spec, match.header.id, match.events[-1].author
        was, now = _public_definitions(before) if before else {}, _public_definitions(match)
        defined = [card_from(spec, card) for number, card in now.items() if number not in was]
        if not before:  # An old sheet does not bring back a card that was made void.
            defined = [card for card in defined if card.id not in self.void(spec).by_id]
        withdrawn = [card for number, card in was.items() if number not in match.record.definitions]

        def is_ours(card: Card) -> bool:
            cards, names = self.catalogue(spec), (card.name, *card.aliases)
            known = [other for name in names for other in cards.named(name, (card.kind,))]
            return all(self.versions(spec, other)[-1].match == match_id for other in known)

        for card in (card_from(spec, written) for written in withdrawn):
            if card.id in match.cards.by_id:
                defined.append(match.seen_by(PUBLIC).cards.by_id.get(card.id, card))
            elif card.id in self.catalogue(spec).by_id and is_ours(card):
                self.set_void(spec, card, True, Request(author=author))
        learnt = [card for card in defined if not card.invented and is_ours(card)]
        if learnt and (not player_in(author) or self._has_room(spec, author, len(learnt))):
            self.put(spec, learnt, Request(author=author), match_id)

    def _has_room(self, spec: GameSpec, author: str, count: int) -> bool:
        """One player must not fill the catalogue. Their further cards stay in their matches."""
        sql = "SELECT total(json_array_length(payload, '$.cards')) FROM events"
        rows = self._log.database.rows(
            f"{sql} WHERE stream = ? AND author = ?", (stream_of(spec), author)
        )
        return bool(rows[0][0] + count <= limits.PLAYERS_CARDS)

    def _state(self, spec: GameSpec) -> _CatalogueAtHead:
        """Known by its last event's checksum, so one that is rolled back is never used again."""
        stream, known = stream_of(spec), self._states.get(spec.name)
        head, checksum = self._log.last(stream)
        if known and (known.head, known.checksum) == (head, checksum):
            return known
        state = known and self._with_new_cards(known, head, checksum)
        self._states[spec.name] = state = state or self._from_events(spec, head, checksum)
        return state

    def _with_new_cards(
        self, known: _CatalogueAtHead, head: int, checksum: bytes
    ) -> _CatalogueAtHead | None:
        """If all that has happened since is one event, whose cards are all unheard of."""
        spec = known.catalogue.spec
        rows = self._log.rows(stream_of(spec), known.head) if head == known.head + 1 else []
        if not rows or not rows[0].matches(known.checksum, checksum):
            return None
        (event,) = events_of(rows[:1])
        if event.type != CATALOGUED or event.time <= known.time:
            return None
        added = _versions_in(spec, event)
        cards, kinds = [version.card for version in added], tuple(spec.kinds)
        heard_of = (
            each.named(c.name, kinds) for c in cards for each in (known.catalogue, known.void)
        )
        if any(heard_of) or any(card.aliases for card in cards):
            return None
        catalogue, versions = known.catalogue.plus(cards), (*known.versions, *added)
        return _CatalogueAtHead(head, checksum, event.time, catalogue, versions, known.void)

    def _from_events(self, spec: GameSpec, head: int, checksum: bytes) -> _CatalogueAtHead:
        shipped, events = shipped_cards(spec), self._log.read_by_time(stream_of(spec))
        events = [event for event in events if event.number <= head]
        lineage, versions = Lineage(spec, shipped), list(map(Version, shipped))
        for event in events:
            if event.type == VOIDED:
                lineage.set_void(event.payload.get("card", ""), event.payload["void"])
            for version in _versions_in(spec, event) if event.type == CATALOGUED else ():
                versions.append(version)
                lineage.add(version.card)
        catalogue = Catalogue(spec, lineage.cards.values()) if events else shipped
        void, time = Catalogue(spec, lineage.void.values()), events[-1].time if events else 0
        return _CatalogueAtHead(head, checksum, time, catalogue, tuple(versions), void)


def _public_definitions(match: ReplayedMatch) -> dict[int, Mapping[str, Any]]:
    """The cards defined for a match that a spectator can see, by the events that stored them."""
    record = match.seen_by(PUBLIC).record
    return dict(zip(record.definitions, record.defined, strict=True))


def _versions_in(spec: GameSpec, event: Event) -> list[Version]:
    match = event.payload.get("match", "")
    return [Version(card_from(spec, each), event.time, match) for each in event.payload["cards"]]
