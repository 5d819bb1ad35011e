"""What can happen in a step of KDS alone."""

from replay.rules.facts import Fact, Moved
from schemas.model.cards import Card


class Played(Moved, frozen=True):
    pass


class Supported(Moved, frozen=True):
    pass


class TantouUsed(Fact, frozen=True):
    seat: str
    card: Card


class Waited(Fact, frozen=True):
    seat: str
    card: Card


class LessonBegun(Fact, frozen=True):
    """Told only where a trigger comes between beginning a lesson and giving it."""

    seat: str
    card: Card
    track: str


class TrackMoved(Fact, frozen=True):
    """`by` leaves out what would have gone past either end."""

    seat: str
    card: Card | None
    track: str
    by: int
    now: int
    goal: int


class Taught(TrackMoved, frozen=True):
    """By an instructor's own lesson."""


class TrackSet(TrackMoved, frozen=True):
    """By the scorer."""


class TeamLesson(Fact, frozen=True):
    seat: str
    by: int
