"""Deeds: what statistics credit a card with. A game names those that it counts."""

from msgspec import Struct

from replay.rules.facts import Fact, Fought
from schemas.model.cards import Card


class Deed(Struct, frozen=True, gc=False):
    seat: str
    card: Card
    amount: int = 1


def fight_won(fact: Fact) -> Deed | None:
    """A tie is nobody's win."""
    if not isinstance(fact, Fought) or fact.attack == fact.defence:
        return None
    winner = fact.attacker if fact.attack > fact.defence else fact.defender
    return Deed(winner.seat, winner.card)
