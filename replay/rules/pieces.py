"""A card in play."""

from collections.abc import Iterator
from typing import NamedTuple

from schemas.model.cards import Card
from schemas.wording.messages import Message, say


class Boost(NamedTuple):
    stat: str
    by: int
    until: str  # `turn`, `fight`, or a moment of the game's own.


class Piece(NamedTuple):
    """One copy of a card in play."""

    card: Card
    seat: str
    by: int  # The action that brought it into play, which is its identity.
    entered: int  # The turn in which it did.
    resting: bool = False
    acted: bool = False
    used: bool = False  # Its once-per-turn ability.
    boosts: tuple[Boost, ...] = ()

    def stat(self, name: str) -> int:
        value = self.card.stats[name]
        for boost in self.boosts:
            value += boost.by if boost.stat == name else 0
        return value

    def check_can_act(self) -> Iterator[Message]:
        if self.acted:
            yield say("already-acted", card=self.card.name)
        elif self.resting:
            yield say("card-resting", card=self.card.name)
