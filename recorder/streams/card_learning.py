"""What a catalogue learns from the cards that are defined and changed at tables.

Nothing is learnt of a card until anyone may see it in that match, since it may be a secret.
"""

from collections.abc import Mapping

from recorder.storage.events import Request
from recorder.streams.cards import Cards
from replay.match.audience import PUBLIC
from replay.match.playthrough import cards_named
from replay.match.replayed import ReplayedMatch
from schemas.model.card_changes import changed_keys, with_change
from schemas.model.cards import Card, card_from
from schemas.model.events import ORGANISER


def learn_from(cards: Cards, match: ReplayedMatch, before: ReplayedMatch | None = None) -> None:
    """Bring the catalogue up to date with a new match, or with a change to one."""
    if not (match.record.defined or (before and before.record.defined)):
        return
    was, now = _public_definitions(before) if before else {}, _public_definitions(match)
    if was.keys() == now.keys():
        return
    learner, spec = _Learner(cards, match), match.cards.spec
    for number in was.keys() - now.keys():
        learner.take_back(number, card_from(spec, was[number]).plain)
    for number in sorted(now.keys() - was.keys()):
        card = card_from(spec, now[number]).plain
        # An old sheet does not bring back a card that was made void.
        if before or card.id not in cards.void(spec).by_id:
            learner.take(number, card)
    learner.finish()


def _public_definitions(match: ReplayedMatch) -> dict[int, Mapping[str, object]]:
    """The definitions of the cards that a spectator can see in a match, by their events.

    A card counts while a step or the header names it, or if the organiser's sheet came with it.
    """
    seen = match.seen_by(PUBLIC)
    if not seen.record.defined:
        return {}
    named = {card.name for card in cards_named(seen)}
    sheet = next((e.number for e in match.events if e.ends_request), 0)
    listed = sheet if match.events[0].author == ORGANISER else 0
    defined = zip(seen.record.definitions, seen.record.defined, strict=True)
    return {number: card for number, card in defined if card["name"] in named or number <= listed}


class _Learner:
    """Takes one change of one match into the catalogue."""

    def __init__(self, cards: Cards, match: ReplayedMatch) -> None:
        self._cards, self._match, self._spec = cards, match, match.cards.spec
        self._id, self._request = match.header.id, Request(author=match.events[-1].author)
        self._learnt: dict[str, Card] = {}

    def take(self, number: int, card: Card) -> None:
        """Add a new card, or treat a known one's definition as a change to it."""
        if self._is_ours(card):
            if not card.invented:
                self._learnt[card.id] = card
        elif self._was_typed(number):
            self._propose(number, card)

    def take_back(self, number: int, card: Card) -> None:
        """Forget a definition that was undone, or a card of which no step is left."""
        is_undone = number not in self._match.record.definitions
        if not self._is_ours(card):
            if is_undone:
                self._withdraw(card)
        elif card.id not in self._cards.catalogue(self._spec).by_id:
            return
        elif all(each.id != card.id for each in cards_named(self._match)):
            if not self._cards.is_used_elsewhere(card, self._id):
                self._cards.set_void(self._spec, card, True, self._request)
        elif is_undone:
            self._learnt[card.id] = self._match.seen_by(PUBLIC).cards.by_id.get(card.id, card)

    def finish(self) -> None:
        learnt, request = list(self._learnt.values()), self._request
        if learnt and self._cards.has_room(self._spec, request, len(learnt)):
            self._cards.put(self._spec, learnt, request, self._id)

    def _is_ours(self, card: Card) -> bool:
        """Whether the catalogue lacks the card, or has it only from this match."""
        catalogue, names = self._cards.catalogue(self._spec), (card.name, *card.aliases)
        known = [other for name in names for other in catalogue.named(name, (card.kind,))]
        return all(self._cards.versions(self._spec, each)[-1].match == self._id for each in known)

    def _was_typed(self, number: int) -> bool:
        """Whether someone entered that definition at the table. A redo stores a copy of it."""
        card = self._match.events[number - 1].payload["card"]
        return any("typed" in e.payload and e.payload["card"] == card for e in self._match.events)

    def _propose(self, number: int, card: Card) -> None:
        """The organiser's change is taken at once, unless it would undo a later erratum."""
        spec, author = self._spec, self._match.events[number - 1].author
        present = next(iter(self._cards.catalogue(spec).named(card.name, (card.kind,))), None)
        if not present:
            return
        was = self._match.as_of(number - 1).cards.by_id.get(card.id, present).plain
        if (wanted := with_change(spec, present, was, card)) == present:
            return
        request = Request(author=author)
        proposal = self._cards.propose(spec, self._id, was, card, request)
        clashes = changed_keys(present, wanted) & changed_keys(present, was)
        if proposal and request.is_organisers and not clashes:
            self._cards.put(spec, [wanted], request)
            self._cards.decide(spec, [proposal], "at-once", request)

    def _withdraw(self, card: Card) -> None:
        """What the organiser has accepted or declined stays so."""
        spec, catalogue = self._spec, self._cards.catalogue(self._spec)
        for proposal in self._cards.proposals(spec):
            is_open = proposal.decision in ("", "at-once")
            if is_open and (proposal.match, proposal.card) == (self._id, card):
                present = proposal.target_in(catalogue)
                if present and proposal.decision and proposal.holds_in(catalogue):
                    earlier = with_change(spec, present, card, proposal.was)
                    self._cards.put(spec, [earlier], self._request)
                self._cards.decide(spec, [proposal.id], "withdrawn", self._request)
