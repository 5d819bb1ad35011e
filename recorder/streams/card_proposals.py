"""Changes that tables have made to a catalogue's cards, and what has become of each."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from schemas.games.spec import GameSpec
from schemas.model.card_changes import with_change
from schemas.model.cards import Card, Catalogue, card_from
from schemas.model.events import DECIDED, PROPOSED, Event


class CardProposal(NamedTuple):
    """One change to one card. Only what differs between `was` and `card` is proposed."""

    id: str
    match: str
    author: str
    time: int
    was: Card
    card: Card
    decision: str = ""  # Empty while it waits.

    def target_in(self, cards: Catalogue) -> Card | None:
        """The card that it is about, under whatever name that now has."""
        return next(iter(cards.named(self.card.name, (self.card.kind,))), None)

    def made_to(self, spec: GameSpec, card: Card) -> Card:
        return with_change(spec, card, self.was, self.card)

    def holds_in(self, cards: Catalogue) -> bool:
        """Whether those cards already have this change."""
        card = self.target_in(cards)
        return card is not None and self.made_to(cards.spec, card.plain) == card.plain


def proposals_in(spec: GameSpec, stream: Iterable[Event]) -> Mapping[str, CardProposal]:
    """The proposals of a catalogue's stream by their ids, oldest first."""
    found: dict[str, CardProposal] = {}
    for event in stream:
        payload = event.payload
        if event.type == PROPOSED:
            was, card = (card_from(spec, payload[key]).plain for key in ("was", "card"))
            found.pop(payload["id"], None)  # One that is made again counts from now.
            if was.kind == card.kind:
                about = payload["id"], payload["match"], event.author, event.time
                found[payload["id"]] = CardProposal(*about, was, card)
        elif event.type == DECIDED:
            for each in found.keys() & payload["proposals"]:
                found[each] = found[each]._replace(decision=payload["decision"])
    return found


def with_proposals(cards: Catalogue, proposals: Iterable[CardProposal]) -> Catalogue:
    """The cards as they would be if those proposals were accepted, in that order."""
    changed: dict[str, Card] = {}
    for proposal in proposals:
        if card := proposal.target_in(cards):
            changed[card.id] = proposal.made_to(cards.spec, changed.get(card.id, card))
    return cards.plus(list(changed.values()))
