"""The facts that only a step of Sea Friends can produce."""

from replay.rules.facts import Cause, Fact, Moved
from schemas.model.cards import Card


class Befriended(Moved, frozen=True):
    pass


class Deployed(Moved, frozen=True):
    pass


class TurnedOver(Moved, frozen=True):
    """A life card was turned over after a hit."""


class TechniqueUsed(Fact, frozen=True):
    card: Card


class AttackedPlayer(Fact, frozen=True):
    seat: str
    card: Card
    other: str


class Hit(Fact, frozen=True):
    seat: str
    card: Card
    other: str


class TrapSprung(Fact, frozen=True):
    seat: str
    card: Card


class TrapCause(Cause, frozen=True):
    pass


class Cancelled(Fact, frozen=True):
    pass


class Stalled(Fact, frozen=True):
    pass
