"""What can happen in a step, in any game. Captions, statistics and analysis all read these.

A game keeps facts of its own in its folder. Each is captioned by the phrase that has its name.
"""

from dataclasses import dataclass

from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.model.header import Result


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing that happened. A card of None is one that nobody saw."""


@dataclass(frozen=True, slots=True)
class Started(Fact):
    seat: str


@dataclass(frozen=True, slots=True)
class Ended(Fact):
    """That seat ended its turn."""

    seat: str


@dataclass(frozen=True, slots=True)
class TurnBegan(Fact):
    seat: str
    turn: int


@dataclass(frozen=True, slots=True)
class Drew(Fact):
    seat: str
    count: int


@dataclass(frozen=True, slots=True)
class Redrew(Fact):
    """The whole hand was shuffled back, and a new one dealt."""

    seat: str
    count: int


@dataclass(frozen=True, slots=True)
class Moved(Fact):
    """A card went from one zone to another. Its subclasses say how."""

    seat: str
    card: Card | None
    source: str
    to: str


@dataclass(frozen=True, slots=True)
class Buried(Moved):
    """From the hand to the bottom of the deck."""


@dataclass(frozen=True, slots=True)
class Looked(Fact):
    """One seat saw the other's hand."""

    seat: str
    other: str


@dataclass(frozen=True, slots=True)
class Held(Fact):
    seat: str
    cards: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Rested(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class Readied(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class Boosted(Fact):
    seat: str
    card: Card
    stat: str
    by: int
    now: int


@dataclass(frozen=True, slots=True)
class Attacked(Fact):
    seat: str
    card: Card
    target: Card


@dataclass(frozen=True, slots=True)
class Fought(Fact):
    attacker: Piece
    defender: Piece
    attack: int
    defence: int


@dataclass(frozen=True, slots=True)
class JankenWon(Fact):
    seat: str


@dataclass(frozen=True, slots=True)
class JankenLost(Fact):
    seat: str


@dataclass(frozen=True, slots=True)
class AbilityUsed(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class Cause(Fact):
    """A card whose text has just been used. The adjustments that follow are what it did."""

    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class Booked(Fact):
    """That card's effect will run as the turn ends."""

    card: Card | None


@dataclass(frozen=True, slots=True)
class Declined(Fact):
    """That card's optional effect was answered with none."""

    seat: str
    card: Card | None


@dataclass(frozen=True, slots=True)
class NoCandidate(Fact):
    """That card's effect found nothing to pick."""

    card: Card | None


@dataclass(frozen=True, slots=True)
class Lapsed(Fact):
    """That card's open question lost its last candidate."""

    card: Card | None


@dataclass(frozen=True, slots=True)
class Skipped(Fact):
    seat: str


@dataclass(frozen=True, slots=True)
class Conceded(Fact):
    seat: str


@dataclass(frozen=True, slots=True)
class Finished(Fact):
    result: Result
