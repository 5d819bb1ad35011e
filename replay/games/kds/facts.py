"""The facts that only a step of KDS can produce."""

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
    """An instructor began a lesson, and a trigger runs before the lesson is given."""

    seat: str
    card: Card
    track: str


class TrackMoved(Fact, frozen=True):
    """A track changed. `by` leaves out what would have gone past either end."""

    seat: str
    card: Card | None
    track: str
    by: int
    now: int
    goal: int


class Taught(TrackMoved, frozen=True):
    """A track moved by an instructor's own lesson."""


class TrackSet(TrackMoved, frozen=True):
    """The scorer set a track by hand."""


class TeamLesson(Fact, frozen=True):
    seat: str
    by: int
