"""Finds how much of a phone's queue is stored already, as when its saved sheet was imported."""

from collections.abc import Sequence

from replay.editing.additions import adoptions, events_for, read_addition
from replay.editing.amendments import amendment
from replay.editing.corrections import undoing
from replay.editing.sheet_writer import header_values
from replay.match.replayed import ReplayedMatch
from replay.match.secrets import is_secret_note, unnamed
from schemas.model.actions import Action
from schemas.model.events import Event
from schemas.notation.action_lines import Line
from schemas.wording.refusals import Refusal

Queued = str | Sequence[str] | None  # A line, an amendment's header lines, or an undo.


def already_stored(
    then: ReplayedMatch, now: ReplayedMatch, queue: Sequence[Queued]
) -> tuple[int, bool]:
    """How many of the first items `now` holds, and whether it has no step beyond them.

    Both are the writer's views, and `then` is the one that the queue began from.
    """
    stored, began = _steps(now), len(_steps(then))
    match, found = then, (0, False)
    for count, item in enumerate(queue, 1):
        try:
            match = match.extended(_events(match, item, now, max(match.head, now.head)))
        except Refusal:
            break
        steps = _steps(match)
        if began < len(steps) and steps == stored[: len(steps)] and _agrees(then, match, now):
            found = count, steps == stored
    return found


def _events(match: ReplayedMatch, item: Queued, now: ReplayedMatch, head: int) -> list[Event]:
    if item is None:
        return undoing(match, head)
    if not isinstance(item, str):
        return amendment(match, item, now.cards, head)
    addition = read_addition(match, item)
    addition = addition._replace(stood=True) if isinstance(addition, Line) else addition
    adopted = adoptions(match, lambda: now.cards, [addition], head)
    return [*adopted, *events_for(match.extended(adopted), addition, head + len(adopted))]


def _steps(match: ReplayedMatch) -> list[Action]:
    """A match's actions without their secrets, which a scorer may not see if they were imported."""
    frames = (frame for frame in match.frames if frame.step.action.verb != "holds")
    return [unnamed(frame.typed) if frame.private else frame.typed for frame in frames]


def _agrees(then: ReplayedMatch, match: ReplayedMatch, now: ReplayedMatch) -> bool:
    """Whether `now` has the result, notes and header changes that the queue gave `match`."""

    def notes(each: ReplayedMatch) -> set[str]:
        texts = (note.text for notes in each.record.notes.values() for note in notes)
        return {text for text in texts if not is_secret_note(text)}

    amended = header_values(match).items() - header_values(then).items()
    return (
        match.record.reported in (None, now.record.reported)
        and notes(match) - notes(then) <= notes(now)
        and {(key, value) for key, value in amended if not key.startswith("deck")}
        <= header_values(now).items()
    )
