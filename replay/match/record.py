"""The record of a match: its events, with every correction worked in, but no rule applied."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from schemas import limits
from schemas.model import events
from schemas.model.actions import Action, action_from
from schemas.model.events import Event
from schemas.model.header import Result, amended
from schemas.wording.refusals import Refusal

# The keys of a payload that say what a step is, as opposed to where it goes.
STEP_KEYS = ("seat", "verb", "args", "private", "supplied", "held", "inferred", "at")


class RecordedStep(Struct, frozen=True, gc=False):
    """One action of a match, after corrections."""

    id: int  # The event that first stored it. A replacement keeps the identity.
    action: Action
    written: int  # The event that gave it its present content.
    supplied: bool = False  # Left out by the typist, and supplied for the step after it.
    private: bool = False
    held: bool = False  # Marked `~` in a sheet although it would fit.
    inferred: bool = False  # Worked out, not seen.
    at: float | None = None  # Its time in a video of the match, in seconds.


class Note(NamedTuple):
    id: int
    text: str


class Record(NamedTuple):
    """A match's header, cards, steps, notes and reported result, after corrections."""

    opening: Mapping[str, Any]  # The header's JSON, as amended.
    defined: tuple[Mapping[str, Any], ...]  # Cards defined for this match, oldest first.
    steps: tuple[RecordedStep, ...]
    notes: Mapping[int, tuple[Note, ...]]  # By step identity; 0 is the match itself.
    reported: Result | None
    definitions: tuple[int, ...]  # The event that stored each of `defined`.


def step_from(identity: int, event: Event) -> RecordedStep:
    payload = event.payload
    supplied, private, held = "supplied" in payload, "private" in payload, "held" in payload
    action, inferred, at = action_from(payload), "inferred" in payload, payload.get("at")
    return RecordedStep(identity, action, event.number, supplied, private, held, inferred, at)


def record_of(stream: Sequence[Event]) -> Record:
    """Work every correction into a match's events.

    In an audience's view, a hidden action is an event with no verb. It keeps its place in the
    order, but gives no step.
    """
    opening: Mapping[str, Any] = {}
    defined: dict[int, Mapping[str, Any]] = {}
    order: list[int] = []
    content: dict[int, Event] = {}
    retracted: set[int] = set()
    noted: dict[int, Mapping[str, Any]] = {}
    reported = None
    for event in stream:
        number, payload = event.number, event.payload
        match event.type:
            case events.ACTED | events.INSERTED:
                if payload.get("before"):
                    order.insert(order.index(payload["before"]), number)
                else:
                    order.append(number)
                content[number] = event
            case events.REPLACED:
                content[payload["step"]] = event
            case events.RETRACTED:
                retracted.update(payload["steps"])
            case events.RESTORED:
                retracted.difference_update(payload["steps"])
            case events.NOTED:
                noted[number] = payload
            case events.ERASED:
                noted.pop(payload["note"], None)
            case events.OPENED:
                opening = payload
            case events.AMENDED:
                opening = amended(opening, payload)
            case events.DEFINED:
                defined[number] = payload["card"]
            case events.WITHDRAWN:
                defined.pop(payload["definition"], None)
            case events.REPORTED:
                reported = Result(**payload) if payload else None
    steps = tuple(
        [
            step_from(identity, event)
            for identity in order
            if identity not in retracted and "verb" in (event := content[identity]).payload
        ]
    )
    by_step: dict[int, list[Note]] = {}
    for number, payload in noted.items():
        by_step.setdefault(payload.get("step", 0), []).append(Note(number, payload["text"]))
    notes = {step: tuple(of_step) for step, of_step in by_step.items()}
    return Record(opening, tuple(defined.values()), steps, notes, reported, tuple(defined))


def check_note_count(record: Record) -> None:
    """Refuse a write that has left a match with more notes than it may have."""
    if sum(map(len, record.notes.values())) > limits.NOTES:
        raise Refusal("too-many-notes", limit=limits.NOTES)
