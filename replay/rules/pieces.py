"""A card in play."""

from msgspec import Struct

from schemas.model.cards import Card
from schemas.wording.messages import Message, say


class Boost(Struct, frozen=True, gc=False, order=True):
    stat: str
    by: int
    until: str  # `turn`, `fight`, or a moment of the game's own.


class Piece(Struct, frozen=True, gc=False):
    """One copy of a card in play."""

    card: Card
    seat: str
    identity: int  # The identity of the step that brought it into play.
    entered: int  # The turn in which it came into play.
    resting: bool = False
    acted: bool = False
    used: bool = False  # Whether its once-per-turn ability has been used.
    boosts: tuple[Boost, ...] = ()

    @property
    def state(self) -> tuple[int, bool, bool, bool, tuple[Boost, ...]]:
        """Everything that can tell this piece from another copy of its card on the same side."""
        return self.entered, self.resting, self.acted, self.used, self.boosts

    def stat(self, name: str) -> int:
        value = self.card.stats[name]
        for boost in self.boosts:
            value += boost.by if boost.stat == name else 0
        return value

    def check_can_act(self) -> tuple[Message, ...]:
        if self.acted or self.resting:
            return (say("already-acted" if self.acted else "card-resting", card=self.card.name),)
        return ()
