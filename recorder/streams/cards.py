"""Each game's catalogue: the shipped cards, and a stream of what users have added and corrected."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from recorder.storage.events import EventStore, Request, Stored, events_of, stream_id
from recorder.streams.card_proposals import CardProposal, proposals_in, still_waiting
from schemas import limits
from schemas.games.spec import GameSpec
from schemas.model.card_changes import Lineage
from schemas.model.cards import Card, Catalogue, card_from, card_id, shipped_cards
from schemas.model.events import (
    ACTED,
    AMENDED,
    CATALOGUED,
    DECIDED,
    INSERTED,
    OPENED,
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
    sources: Mapping[str, str]  # By card: the match that alone has defined it, if one has.
    voided: Mapping[str, int]  # By card: when the organiser made it void, if it still is.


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

    def source_of(self, spec: GameSpec, card: Card) -> str:
        """The match that alone has defined the card, or an empty string."""
        return self._state(spec).sources.get(card.id, "")

    def voided_at(self, spec: GameSpec, card: Card) -> int:
        """When the organiser made the card void, or 0 if they have not."""
        return self._state(spec).voided.get(card.id, 0)

    def take_back(self, spec: GameSpec, card: Card, match: str, request: Request) -> None:
        """Remove a card that only one match has defined, and which that no longer names."""
        self._append(spec, VOIDED, {"card": card.id, "void": True, "match": match}, request)

    def taken_back(self, spec: GameSpec) -> list[Card]:
        state = self._state(spec)
        return [card for card in state.void if card.id in state.sources]

    def restore_used(self, spec: GameSpec, cards: Sequence[Card], request: Request) -> None:
        """Restore each of these taken-back cards that turns out to be used elsewhere."""
        for card in cards:
            is_free = not self.catalogue(spec).named(card.name, (card.kind,))
            if is_free and self.is_used_elsewhere(card, self.source_of(spec, card)):
                self.set_void(spec, card, False, request)

    def versions(self, spec: GameSpec, card: Card) -> list[Version]:
        """Every definition that the card has had, under any of its spellings, oldest first."""
        keys = {card.id, *(card_id(alias, card.kind) for alias in card.aliases)}
        return [version for version in self._state(spec).versions if version.card.id in keys]

    def _news(self, spec: GameSpec, cards: Sequence[Card], match: str) -> list[Card]:
        """The cards that differ, and those of a table's that the organiser now vouches for."""
        state = self._state(spec)
        tables = {} if match else {version.card.id: version.match for version in state.versions}
        known = state.catalogue.by_id
        return [c.plain for c in cards if c.plain != known.get(c.id) or tables.get(c.id)]

    def put(
        self, spec: GameSpec, cards: Sequence[Card], request: Request, match: str = ""
    ) -> Stored:
        """Add cards, or new versions of them. Matches that have begun keep the ones they pinned."""
        stream = stream_of(spec)

        def write() -> Stored:
            head, changed = self._state(spec).head, self._news(spec, cards, match)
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
        """Whether a deck, or another match's list or open step, has named it since that began."""
        sql = (
            "SELECT 1 FROM events WHERE stream != ?1"
            " AND position > (SELECT position FROM events WHERE stream = ?1 AND number = 1)"
            " AND type IN (?2, ?3, ?4, ?5, ?6, ?7) AND instr(payload, ?8)"
            " AND json_extract(payload, '$.private') IS NULL LIMIT 1"
        )
        name = json.dumps(card.name, ensure_ascii=False)
        asked = (stream_id(b"m", match), ACTED, INSERTED, REPLACED, SAVED, OPENED, AMENDED, name)
        return bool(self._log.database.rows(sql, asked))

    def proposals(self, spec: GameSpec) -> list[CardProposal]:
        """Every change that a table has made to a card from elsewhere, oldest first."""
        return list(self._state(spec).proposals.values())

    def waiting(self, spec: GameSpec) -> list[CardProposal]:
        """The changes that the organiser has yet to decide, oldest first. A void match has none."""
        if all(each.decision for each in self.proposals(spec)):
            return []
        void = {each for (each,) in self._log.database.rows("SELECT id FROM matches WHERE void")}
        return still_waiting(spec, (p for p in self.proposals(spec) if p.match not in void))

    def propose(self, spec: GameSpec, proposal: CardProposal) -> bool:
        """Store a proposal, unless its author has too many waiting for other cards."""
        own = {each.card.id for each in self.waiting(spec) if each.author == proposal.author}
        if len(own - {proposal.card.id}) >= limits.PLAYERS_CARDS:
            return False
        cards = {"was": proposal.was.written, "card": proposal.card.written}
        payload = {"id": proposal.id, "match": proposal.match, **cards}
        self._append(spec, PROPOSED, payload, Request(author=proposal.author))
        return True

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
        sources = {**known.sources, **{each.card.id: each.match for each in added if each.match}}
        known = known._replace(catalogue=catalogue, versions=versions, sources=sources)
        return known._replace(head=head, checksum=checksum, time=event.time)

    def _from_events(self, spec: GameSpec, head: int, checksum: bytes) -> _CatalogueAtHead:
        shipped, events = shipped_cards(spec), self._log.read_by_time(stream_of(spec))
        events = [event for event in events if event.number <= head]
        lineage, versions = Lineage(spec, shipped), list(map(Version, shipped))
        sources, voided = dict[str, str](), dict[str, int]()
        met: dict[int, Card | None] = {}
        for event in events:
            if event.type == PROPOSED:
                written = event.payload["card"]
                met[event.number] = lineage.cards.get(card_id(written["name"], written["kind"]))
            if event.type == VOIDED:
                key, match = event.payload.get("card", ""), event.payload.get("match")
                if not match:
                    sources.pop(key, None)
                    voided[key] = event.time if event.payload["void"] else 0
                # Another log may have had the card from elsewhere when this table took it back.
                if not match or sources.get(key) == match:
                    lineage.set_void(key, event.payload["void"])
            for version in _versions_in(spec, event) if event.type == CATALOGUED else ():
                key = version.card.id
                is_own = key not in lineage.cards or sources.get(key) == version.match
                for alias in (version.card.name, *version.card.aliases):
                    sources.pop(card_id(alias, version.card.kind), None)
                if version.match and is_own:
                    sources[key] = version.match
                voided.pop(key, None)
                versions.append(version)
                lineage.add(version.card)
        catalogue = Catalogue(spec, lineage.cards.values()) if events else shipped
        void, time = Catalogue(spec, lineage.void.values()), events[-1].time if events else 0
        proposals = proposals_in(spec, events, met)
        return _CatalogueAtHead(
            head, checksum, time, catalogue, tuple(versions), void, proposals, sources, voided
        )


def _versions_in(spec: GameSpec, event: Event) -> list[Version]:
    match = event.payload.get("match", "")
    return [
        Version(card_from(spec, each).plain, event.time, match) for each in event.payload["cards"]
    ]
