"""A saved variation: moves tried from one step of a match, with a title and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from schemas.model.events import ANCHORED, BRANCHED, Event


class StepPlace(NamedTuple):
    """A step in one history of a match. Two logs can have different histories of the same match."""

    step: int  # The step's identity in that history, or 0 for the set-up.
    head: int  # How many events the history had. Format 2 did not say, and has 0.
    mark: str  # A hash of those events; in format 2, of the step's seat and verb.


class Variation(NamedTuple):
    id: str
    match: str
    step: int  # With `head` and `mark`, the place at which it was written.
    lines: Sequence[str] = ()  # With none, it is a note on that step.
    title: str = ""
    note: str = ""
    owner: str = ""  # A player's id, if it is private to them.
    void: bool = False
    mark: str = ""
    head: int = 0
    # The rest are not in the payload.
    version: int = 0  # Versions count from 1.
    author: str = ""
    time: int = 0  # When this version was saved.
    anchors: Sequence[StepPlace] = ()  # Its places in other histories, which merges have found.

    @property
    def place(self) -> StepPlace:
        return StepPlace(self.step, self.head, self.mark)

    @property
    def origin(self) -> str:
        """An id for the place at which the variation was written, for an anchor to refer to."""
        return f"{self.step}:{self.mark}"


def variation_json(variation: Variation) -> dict[str, object]:
    written = variation._replace(version=0, author="", time=0, anchors=())._asdict()
    return {key: value for key, value in written.items() if value}


def variation_from(stream: Sequence[Event]) -> Variation:
    """The latest version in a variation's events, which are in order of time."""
    versions = [event for event in stream if event.type == BRANCHED]
    latest = Variation(**{"step": 0, **versions[-1].payload})
    anchors = [
        StepPlace(*(event.payload[key] for key in StepPlace._fields))
        for event in stream
        if event.type == ANCHORED and event.payload["origin"] == latest.origin
    ]
    return latest._replace(
        version=len(stream), author=versions[0].author, time=versions[-1].time, anchors=anchors
    )
