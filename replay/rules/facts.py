"""The facts that a step can produce in any game. Captions, statistics and analysis read them.

A game keeps facts of its own in its folder. Each fact is captioned by the phrase that has its name.
"""

from msgspec import Struct

from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.model.header import Result


class Fact(Struct, frozen=True, gc=False):
    """One thing that happened. A card of None is one that nobody saw."""


class Started(Fact, frozen=True):
    seat: str


class Ended(Fact, frozen=True):
    """A seat ended its turn."""

    seat: str


class TurnBegan(Fact, frozen=True):
    seat: str
    turn: int


class Drew(Fact, frozen=True):
    seat: str
    count: int


class Redrew(Fact, frozen=True):
    """The whole hand was shuffled back, and a new one dealt."""

    seat: str
    count: int


class Moved(Fact, frozen=True):
    """A card went from one zone to another. Its subclasses say how."""

    seat: str
    card: Card | None
    source: str
    to: str


class Buried(Moved, frozen=True):
    """A card went from the hand to the bottom of the deck."""


class Looked(Fact, frozen=True):
    """One seat saw the other's hand."""

    seat: str
    other: str


class Held(Fact, frozen=True):
    """The scorer noted cards that a seat holds."""

    seat: str
    cards: tuple[Card | None, ...]


class Rested(Fact, frozen=True):
    seat: str
    card: Card


class Readied(Fact, frozen=True):
    seat: str
    card: Card


class Boosted(Fact, frozen=True):
    seat: str
    card: Card
    stat: str
    by: int
    now: int


class Attacked(Fact, frozen=True):
    seat: str
    card: Card
    target: Card


class Fought(Fact, frozen=True):
    attacker: Piece
    defender: Piece
    attack: int
    defence: int


class JankenWon(Fact, frozen=True):
    seat: str


class JankenLost(Fact, frozen=True):
    seat: str


class AbilityUsed(Fact, frozen=True):
    seat: str
    card: Card


class Cause(Fact, frozen=True):
    """A card whose text has just been used. The adjustments that follow are what it did."""

    seat: str
    card: Card


class Booked(Fact, frozen=True):
    """A card's effect was put off until the turn ends."""

    card: Card | None


class Declined(Fact, frozen=True):
    """A card's optional effect was answered with `none`."""

    seat: str
    card: Card | None


class NoCandidate(Fact, frozen=True):
    """A card's effect found nothing to pick."""

    card: Card | None


class Lapsed(Fact, frozen=True):
    """A card's open question lost its last candidate."""

    card: Card | None


class Skipped(Fact, frozen=True):
    """A seat left an effect's question unanswered."""

    seat: str


class Missed(Fact, frozen=True):
    """What a seat did in the rest of its turn was not seen."""

    seat: str


class AnswerMissed(Fact, frozen=True):
    """A question inside a gap was closed, since nobody saw how it was answered."""

    seat: str


class Conceded(Fact, frozen=True):
    seat: str


class Finished(Fact, frozen=True):
    result: Result


class Deed(Struct, frozen=True, gc=False):
    """Something that statistics credit to a card, such as a fight won. Each game names its own."""

    seat: str
    card: Card
    amount: int = 1


def fight_won(fact: Fact) -> Deed | None:
    """The winner's deed, if the fact is a fight that was not a tie."""
    if not isinstance(fact, Fought) or fact.attack == fact.defence:
        return None
    winner = fact.attacker if fact.attack > fact.defence else fact.defender
    return Deed(winner.seat, winner.card)
