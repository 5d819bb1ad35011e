"""What can happen in a step of Sea Friends alone."""

from dataclasses import dataclass

from replay.rules.facts import Cause, Fact, Moved
from schemas.model.cards import Card


@dataclass(frozen=True, slots=True)
class Befriended(Moved):
    pass


@dataclass(frozen=True, slots=True)
class Deployed(Moved):
    pass


@dataclass(frozen=True, slots=True)
class TurnedOver(Moved):
    """The life card that a hit cost."""


@dataclass(frozen=True, slots=True)
class TechniqueUsed(Fact):
    card: Card


@dataclass(frozen=True, slots=True)
class AttackedPlayer(Fact):
    seat: str
    card: Card
    other: str


@dataclass(frozen=True, slots=True)
class Hit(Fact):
    seat: str
    card: Card
    other: str


@dataclass(frozen=True, slots=True)
class TrapSprung(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class TrapCause(Cause):
    pass


@dataclass(frozen=True, slots=True)
class Cancelled(Fact):
    pass


@dataclass(frozen=True, slots=True)
class Stalled(Fact):
    pass
