"""What a catalogue learns from the cards that are defined and changed at tables.

A card that one match alone has defined and used mirrors that match as it now stands. Once anyone
else relies on it, each change typed at a table is a proposal, which is made once and lasts as long
as its definition does. Nothing is learnt of a card until anyone may see it in that match.
"""

import hashlib
import json
from typing import NamedTuple

from recorder.storage.events import Request
from recorder.streams.card_proposals import CardProposal, with_parts
from recorder.streams.cards import Cards
from replay.match.audience import PUBLIC
from replay.match.playthrough import cards_named
from replay.match.replayed import ReplayedMatch
from schemas.model.card_changes import changed_keys
from schemas.model.cards import Card, card_from, card_id
from schemas.model.events import ORGANISER


class _Definition(NamedTuple):
    """One of the definitions that stand in a match."""

    number: int
    card: Card
    is_public: bool
    typed_at: int  # When it was entered at the table, or 0. A redo's copy has its original's time.
    proposal: str  # The id that it has as a proposal: the same in every log, and after a redo.


def learn_from(cards: Cards, match: ReplayedMatch, before: ReplayedMatch | None = None) -> None:
    """Bring the catalogue up to date with a new match, or with a change to one."""
    spec, request = match.cards.spec, Request(author=match.events[-1].author)
    if match.record.defined or (before and before.record.defined):
        was, now = _standing(before) if before else {}, _standing(match)
        changed = sorted(was.items() ^ now.items())
        if changed:
            learner = _Learner(cards, match, before.head if before else 0, now)
            written = (match.events[number - 1].payload["card"] for number, _ in changed)
            learner.learn(list({c.id: c for c in (card_from(spec, w) for w in written)}.values()))
    if gone := cards.taken_back(spec):
        added = str([event.payload for event in match.events[before.head if before else 0 :]])
        own = {card_id(card["name"], card["kind"]) for card in match.record.defined}
        cards.restore_used(spec, [c for c in gone if c.name in added and c.id not in own], request)


def _standing(match: ReplayedMatch) -> dict[int, bool]:
    """A match's definitions by their events, each with whether a spectator can see its card.

    A card counts while a step or the header names it, or if the organiser's sheet came with it.
    """
    standing = dict.fromkeys(match.record.definitions, False)
    if standing and (seen := match.seen_by(PUBLIC)).record.defined:
        named = {card.name for card in cards_named(seen)}
        sheet = next((e.number for e in match.events if e.ends_request), 0)
        listed = sheet if match.events[0].author == ORGANISER else 0
        for number, card in zip(seen.record.definitions, seen.record.defined, strict=True):
            standing[number] = card["name"] in named or number <= listed
    return standing


class _Learner:
    """Takes the present state of one match into the catalogue."""

    def __init__(
        self, cards: Cards, match: ReplayedMatch, earlier_head: int, standing: dict[int, bool]
    ) -> None:
        self._cards, self._match, self._spec = cards, match, match.cards.spec
        self._id, self._request = match.header.id, Request(author=match.events[-1].author)
        self._earlier_head = earlier_head
        self._definitions: dict[str, list[_Definition]] = {}
        typed = [event for event in match.events if "typed" in event.payload]
        for number, written in zip(match.record.definitions, match.record.defined, strict=True):
            card, author = card_from(self._spec, written).plain, match.events[number - 1].author
            earlier = self._definitions.setdefault(card.id, [])
            times = (e.time for e in typed if e.number <= number and e.payload["card"] == written)
            repeats = sum(each.card == card for each in earlier)
            content = json.dumps([author, self._id, card.written, repeats], sort_keys=True)
            proposal = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
            earlier.append(
                _Definition(number, card, standing[number], max(times, default=0), proposal)
            )

    def learn(self, touched: list[Card]) -> None:
        learnt: list[Card] = []
        for card in touched:
            definitions = self._definitions.get(card.id, [])
            self._withdraw_undone(card, definitions)
            if self._is_ours(card):
                learnt += self._mirror(card, definitions)
            else:
                self._propose_new(card, definitions)
        if learnt and self._cards.has_room(self._spec, self._request, len(learnt)):
            self._cards.put(self._spec, learnt, self._request, self._id)

    def _is_ours(self, card: Card) -> bool:
        """Whether the catalogue lacks the card, or nothing but this match relies on it."""
        cards, names = self._cards, (card.name, *card.aliases)
        known = [c for n in names for c in cards.catalogue(self._spec).named(n, (card.kind,))]
        return all(
            cards.source_of(self._spec, each) == self._id
            and not cards.is_used_elsewhere(each, self._id)
            for each in known
        )

    def _given(self, card: Card) -> list[Card]:
        """The versions that the catalogue has had from this match."""
        return [v.card for v in self._cards.versions(self._spec, card) if v.match == self._id]

    def _mirror(self, card: Card, definitions: list[_Definition]) -> list[Card]:
        """The version to store, if any. A card of which nothing is left is taken back."""
        shown = [each for each in definitions if each.is_public]
        if not shown and card.id in self._cards.catalogue(self._spec).by_id:
            if any(each.id == card.id for each in cards_named(self._match)):  # Now in secret.
                shown = [each for each in definitions if each.card in self._given(card)]
            if not shown:
                self._cards.take_back(self._spec, card, self._id, self._request)
        if not shown or shown[-1].card.invented:
            return []
        voided = self._cards.voided_at(self._spec, card)
        is_void = voided and shown[0].typed_at <= voided  # Only entering it afresh brings it back.
        return [] if is_void else [shown[-1].card]

    def _propose_new(self, card: Card, definitions: list[_Definition]) -> None:
        """Propose each typed definition that the catalogue has not heard of."""
        decisions = {each.id: each.decision for each in self._cards.proposals(self._spec)}
        given = self._given(card)
        mirrored = [
            each.number
            for each in definitions
            if each.card in given
            and each.proposal not in decisions
            and not self._is_just_typed(each)
        ]
        for each in definitions:
            is_new = decisions.get(each.proposal, "withdrawn") == "withdrawn"
            if (
                is_new
                and each.is_public
                and each.typed_at > 0
                and each.number > max([0, *mirrored])
            ):
                self._propose(each)

    def _is_just_typed(self, definition: _Definition) -> bool:
        event = self._match.events[definition.number - 1]
        return event.number > self._earlier_head and "typed" in event.payload

    def _propose(self, definition: _Definition) -> None:
        """The organiser's change is taken at once, unless it would undo a later erratum."""
        cards, spec, card = self._cards, self._spec, definition.card
        catalogue, event = cards.catalogue(spec), self._match.events[definition.number - 1]
        if not (present := next(iter(catalogue.named(card.name, (card.kind,))), None)):
            return
        was = self._match.as_of(event.number - 1).cards.by_id.get(card.id, present).plain
        made = CardProposal(definition.proposal, self._id, event.author, event.time, was, card)
        if was == card or not cards.propose(spec, made):
            return
        request = Request(author=event.author)
        if not made.holds_in(catalogue):
            left = next((each for each in cards.waiting(spec) if each.id == made.id), None)
            if not (left and request.is_organisers) or left.clashes_with(catalogue):
                return
            cards.put(spec, [left.made_to(spec, present)], request, self._id)
        cards.decide(spec, [made.id], "at-once", request)

    def _withdraw_undone(self, card: Card, definitions: list[_Definition]) -> None:
        """What the organiser has accepted or declined stays so."""
        standing = {each.proposal for each in definitions}
        for proposal in reversed(self._cards.proposals(self._spec)):
            is_undone = (proposal.match, proposal.card.id) == (self._id, card.id)
            if is_undone and proposal.id not in standing and proposal.decision in ("", "at-once"):
                stays = bool(proposal.decision) and not self._revert(proposal)
                decision = "accepted" if stays else "withdrawn"
                self._cards.decide(self._spec, [proposal.id], decision, self._request)

    def _revert(self, proposal: CardProposal) -> bool:
        """Undo a change that was taken at once, unless the organiser has stored the card since."""
        spec, catalogue = self._spec, self._cards.catalogue(self._spec)
        if not (present := proposal.target_in(catalogue)):
            return False
        versions = self._cards.versions(spec, present)
        if any(each.time > proposal.time and not each.match for each in versions):
            return False
        earlier = [each.card for each in versions if each.time < proposal.time]
        if earlier and proposal.holds_in(catalogue):
            keys = changed_keys(proposal.was, proposal.card) - {"name", "aliases"}
            restored = with_parts(spec, present, earlier[-1], keys)
            self._cards.put(spec, [restored], self._request, self._id)
        return True
