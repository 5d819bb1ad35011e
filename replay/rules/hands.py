"""What is known of a hand or a deck, and which cards that rules out."""

from collections.abc import Iterator, Sequence

from replay.rules.game import Side, Table
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term
from schemas.wording.refusals import Refusal


def hidden_copies(side: Side, card: Card) -> int | None:
    """How many copies of a card are in the hand and deck together, or None with no deck list."""
    if side.listed is None:
        return None
    hidden = side.listed.get(card.id, 0) - side.pile.count(card)
    for piece in side.play:
        if piece.card.id == card.id:
            hidden -= 1
    return hidden


def check_taking(table: Table, seat: str, card: Card | None, zone: str) -> tuple[Message, ...]:
    """The rules broken by taking a card out of a seat's hand or deck."""
    side = table.sides[seat]
    if not (side.hand if zone == "hand" else side.deck):
        raise Refusal("zone-empty", seat=seat, zone=term(zone))
    if card is None:
        return ()
    copies = hidden_copies(side, card)
    if copies is not None and copies <= (side.known.count(card) if zone == "deck" else 0):
        return (say("not-in-list", seat=seat, card=card.name),)
    if zone == "hand" and len(side.known) >= side.hand and card not in side.known:
        return (say("not-in-hand", seat=seat, card=card.name, hand=[c.name for c in side.known]),)
    return ()


def add_to_hand(side: Side, card: Card | None) -> None:
    side.hand += 1
    if card:
        side.known += (card,)


def take_from_hand(side: Side, card: Card | None) -> None:
    side.hand -= 1
    if not side.known:
        return
    known = list(side.known)
    if card in known:
        known.remove(card)
    elif card is None or len(known) > side.hand:
        # Any known card may be the one that left, if that was unseen or taken in breach.
        for each in {each.id: each for each in known}.values():
            known.remove(each)
    side.known = tuple(known)


def with_held(side: Side, held: Sequence[Card | None]) -> tuple[Card, ...]:
    """A hand's known cards, with any further copies that `held` shows."""
    if not side.known:
        return tuple(filter(None, held))
    unmatched, known = list(side.known), list(side.known)
    for card in filter(None, held):
        if card in unmatched:
            unmatched.remove(card)
        else:
            known.append(card)
    return tuple(known)


def check_holds(table: Table, seat: str, held: Sequence[Card | None]) -> Iterator[Message]:
    side = table.sides[seat]
    if len(held) > side.hand:
        raise Refusal("holds-too-many", seat=seat, named=len(held), hand=side.hand)
    if len(with_held(side, held)) > side.hand:
        yield say("hand-overfilled", seat=seat, size=side.hand, hand=[c.name for c in side.known])
    named = [card.id for card in held if card]
    for card in filter(None, held):
        if (hidden := hidden_copies(side, card)) is not None and named.count(card.id) > hidden:
            yield say("not-in-list", seat=seat, card=card.name)
            return
