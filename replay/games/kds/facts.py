"""What can happen in a step of KDS alone."""

from dataclasses import dataclass

from replay.rules.facts import Fact, Moved
from schemas.model.cards import Card


@dataclass(frozen=True, slots=True)
class Played(Moved):
    pass


@dataclass(frozen=True, slots=True)
class Supported(Moved):
    pass


@dataclass(frozen=True, slots=True)
class TantouUsed(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class Waited(Fact):
    seat: str
    card: Card


@dataclass(frozen=True, slots=True)
class LessonBegun(Fact):
    """Told only where a trigger comes between beginning a lesson and giving it."""

    seat: str
    card: Card
    track: str


@dataclass(frozen=True, slots=True)
class TrackMoved(Fact):
    """`by` leaves out what would have gone past either end."""

    seat: str
    card: Card | None
    track: str
    by: int
    now: int
    goal: int


@dataclass(frozen=True, slots=True)
class Taught(TrackMoved):
    """By an instructor's own lesson."""


@dataclass(frozen=True, slots=True)
class TrackSet(TrackMoved):
    """By the scorer."""


@dataclass(frozen=True, slots=True)
class TeamLesson(Fact):
    seat: str
    by: int
