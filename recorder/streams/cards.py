"""Each game's catalogue: the shipped cards, and a stream of what users have added and corrected."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from recorder.storage.events import EventStore, Request, Stored, events_of, stream_id
from recorder.streams.card_proposals import CardProposal, proposals_in
from schemas import limits
from schemas.games.spec import GameSpec
from schemas.model.card_changes import Lineage
from schemas.model.cards import Card, Catalogue, card_from, card_id, shipped_cards
from schemas.model.events import (
    ACTED,
    CATALOGUED,
    DECIDED,
    INSERTED,
    PROPOSED,
    REPLACED,
    SAVED,
    VOIDED,
    Event,
)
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
    proposals: Mapping[str, CardProposal]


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
        return self._append(spec, VOIDED, {"card": card.id, "void": void}, request)

    def versions(self, spec: GameSpec, card: Card) -> list[Version]:
        """Every definition that the card has had, under any of its spellings, oldest first."""
        keys = {card.id, *(card_id(alias, card.kind) for alias in card.aliases)}
        return [version for version in self._state(spec).versions if version.card.id in keys]

    def changed(self, spec: GameSpec, cards: Sequence[Card]) -> list[Card]:
        known = self.catalogue(spec).by_id
        return [card.plain for card in cards if card.plain != known.get(card.id)]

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

    def has_room(self, spec: GameSpec, request: Request, count: int) -> bool:
        """One player must not fill the catalogue. Their further cards stay in their matches."""
        if not request.player:
            return True
        sql = "SELECT total(json_array_length(payload, '$.cards')) FROM events"
        rows = self._log.database.rows(
            f"{sql} WHERE stream = ? AND author = ?", (stream_of(spec), request.author)
        )
        return bool(rows[0][0] + count <= limits.PLAYERS_CARDS)

    def is_used_elsewhere(self, card: Card, match: str) -> bool:
        """Whether a deck, or an open step of another match, has named the card since that began."""
        sql = (
            "SELECT 1 FROM events WHERE stream != ?1"
            " AND position > (SELECT position FROM events WHERE stream = ?1 AND number = 1)"
            " AND type IN (?2, ?3, ?4, ?5) AND instr(payload, ?6)"
            " AND json_extract(payload, '$.private') IS NULL LIMIT 1"
        )
        name = json.dumps(card.name, ensure_ascii=False)
        asked = (stream_id(b"m", match), ACTED, INSERTED, REPLACED, SAVED, name)
        return bool(self._log.database.rows(sql, asked))

    def proposals(self, spec: GameSpec) -> list[CardProposal]:
        """Every change that a table has made to a card from elsewhere, oldest first."""
        return list(self._state(spec).proposals.values())

    def waiting(self, spec: GameSpec) -> list[CardProposal]:
        """The proposals that the organiser has yet to decide, oldest first."""
        return [proposal for proposal in self.proposals(spec) if not proposal.decision]

    def propose(self, spec: GameSpec, match: str, was: Card, card: Card, request: Request) -> str:
        """Store a proposal and give its id, or an empty string if its author has too many."""
        own = [each for each in self.waiting(spec) if each.author == request.author]
        if len(own) >= limits.PLAYERS_CARDS:
            return ""
        payload = {"match": match, "was": was.written, "card": card.written}
        content = json.dumps([request.author, payload], sort_keys=True).encode()
        proposal = hashlib.blake2b(content, digest_size=8).hexdigest()  # The same in every log.
        self._append(spec, PROPOSED, {"id": proposal, **payload}, request)
        return proposal

    def decide(
        self, spec: GameSpec, proposals: Sequence[str], decision: str, request: Request
    ) -> Stored:
        """Say what has become of proposals. This changes no card."""
        return self._append(spec, DECIDED, {"proposals": proposals, "decision": decision}, request)

    def _append(
        self, spec: GameSpec, event_type: str, payload: Mapping[str, Any], request: Request
    ) -> Stored:
        stream = stream_of(spec)
        event = Event(self._log.head(stream) + 1, event_type, payload)
        self._log.append(stream, [event], request)
        return Stored(stream, event.number)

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
        return known._replace(
            head=head, checksum=checksum, time=event.time, catalogue=catalogue, versions=versions
        )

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
        proposals = proposals_in(spec, events)
        return _CatalogueAtHead(head, checksum, time, catalogue, tuple(versions), void, proposals)


def _versions_in(spec: GameSpec, event: Event) -> list[Version]:
    match = event.payload.get("match", "")
    return [
        Version(card_from(spec, each).plain, event.time, match) for each in event.payload["cards"]
    ]
