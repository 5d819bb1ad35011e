"""Changes that tables have made to a catalogue's cards, and what has become of each."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from schemas.games.spec import GameSpec
from schemas.model.card_changes import changed_keys, with_change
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
    met: Card | None = None  # The catalogue's version when it was made.

    def target_in(self, cards: Catalogue) -> Card | None:
        """The card that it is about, under whatever name that now has."""
        return next(iter(cards.named(self.card.name, (self.card.kind,))), None)

    def made_to(self, spec: GameSpec, card: Card) -> Card:
        return with_change(spec, card, self.was, self.card)

    def holds_in(self, cards: Catalogue) -> bool:
        """Whether those cards already have this change."""
        card = self.target_in(cards)
        return card is not None and self.made_to(cards.spec, card.plain) == card.plain

    def clashes_with(self, cards: Catalogue) -> bool:
        """Whether what it changes has become something else there. All effects count as one."""
        if not (card := self.target_in(cards)):
            return False
        keys = changed_keys(self.was, self.card)
        effects = {"no_effect", *cards.spec.kinds[card.kind].triggers}
        if keys & effects:
            keys |= effects & card.written.keys()
        return bool(keys & changed_keys(card, self.was) & changed_keys(card, self.card))


def with_parts(spec: GameSpec, card: Card, source: Card, keys: Collection[str]) -> Card:
    """A card with those keys as `source` has them."""
    kept = {key: value for key, value in card.written.items() if key not in keys}
    return card_from(spec, kept | {k: v for k, v in source.written.items() if k in keys})


def still_waiting(spec: GameSpec, proposals: Iterable[CardProposal]) -> list[CardProposal]:
    """What is left of the undecided proposals, oldest first.

    A later change to the same part of a card, by the same author or in the same match, replaces an
    earlier one. It then counts from where the earlier one began, so a change and its correction
    leave nothing, unless the catalogue had taken the earlier value by then.
    """
    left: dict[str, list[CardProposal]] = {}
    order: dict[str, int] = {}
    for new in (each for each in proposals if each.decision != "withdrawn"):
        order[new.id], was = len(order), new.was
        keys, earlier = changed_keys(new.was, new.card), left.setdefault(new.card.id, [])
        not_catalogued = changed_keys(new.met, new.was) if new.met else keys
        for at, old in enumerate(earlier):
            shared = keys & changed_keys(old.was, old.card)
            carried = (shared & not_catalogued) - changed_keys(old.card, new.was)
            was = with_parts(spec, was, old.was, carried)
            if old.match == new.match or old.author == new.author:
                earlier[at] = old._replace(was=with_parts(spec, old.was, old.card, shared))
        if not new.decision:
            earlier.append(new._replace(was=was))
        earlier[:] = [each for each in earlier if each.was != each.card]
    return sorted(
        (each for of_card in left.values() for each in of_card), key=lambda p: order[p.id]
    )


def proposals_in(
    spec: GameSpec, stream: Iterable[Event], met: Mapping[int, Card | None]
) -> Mapping[str, CardProposal]:
    """A catalogue's proposals by their ids, oldest first. `met` goes by their events' numbers."""
    found: dict[str, CardProposal] = {}
    for event in stream:
        payload = event.payload
        if event.type == PROPOSED:
            was, card = (card_from(spec, payload[key]).plain for key in ("was", "card"))
            found.pop(payload["id"], None)  # One that is made again counts from now.
            if was.kind == card.kind:
                about = payload["id"], payload["match"], event.author, event.time
                found[payload["id"]] = CardProposal(*about, was, card, met=met[event.number])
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
