"""The events that correct a match: batches of changes, notes, undo and redo."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from replay.editing.additions import adoptions, only_line
from replay.editing.amendments import amendment
from replay.editing.event_writer import accepted, check_names, step_payload
from replay.editing.sheet_writer import line_of
from replay.match.frames import Frame, replay_step
from replay.match.record import RecordedStep
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.model import events
from schemas.model.actions import CardRef
from schemas.model.cards import Catalogue
from schemas.model.events import Event
from schemas.notation.action_lines import Line, read_line, write_marked
from schemas.text.typed import checked, trim
from schemas.wording.refusals import Refusal

RETRACT, REPLACE, INSERT, AMEND = "retract", "replace", "insert_before", "amend"


class Change(NamedTuple):
    """One part of a correction: a step to retract, replace or insert before, or a header line."""

    kind: str
    step: int = 0  # The step's number before any change of the batch is made.
    text: str = ""  # An action line, or for an amendment a header line.


class _NewStep(NamedTuple):
    line: Line
    event: int
    replaces: Frame | None


def correction(
    match: ReplayedMatch, changes: Sequence[Change], catalogue: Catalogue, head: int
) -> list[Event]:
    """The events of a batch of changes, which is judged as a whole.

    A new line must fit where it is put. Later steps need not: they are kept, and flagged.
    """
    _check_steps(match, changes)
    spec = match.cards.spec
    typed = [
        (c, read_line(spec, only_line(c.text))) for c in changes if c.kind in (REPLACE, INSERT)
    ]
    if any(line.unfit for _, line in typed):
        raise Refusal("correction-unfit")
    header_lines = [change.text for change in changes if change.kind == AMEND]
    batch = amendment(match, header_lines, catalogue, head) if header_lines else []
    batch += adoptions(
        match.extended(batch), lambda: catalogue, [line for _, line in typed], head + len(batch)
    )
    match = match.extended(batch)
    if retracted := _with_supplied(match, {c.step for c in changes if c.kind == RETRACT}, changes):
        ids = [match.frames[step - 1].step.id for step in sorted(retracted)]
        batch.append(Event(head + len(batch) + 1, events.RETRACTED, {"steps": ids}))

    new: dict[int, list[_NewStep]] = {}
    for number, (change, line) in enumerate(typed, head + len(batch) + 1):
        replaces = match.frames[change.step - 1] if change.kind == REPLACE else None
        new.setdefault(change.step, []).append(_NewStep(line, number, replaces))
    batch += sorted(_fitted(match, new, retracted), key=lambda event: event.number)
    for added in (added for at_step in new.values() for added in at_step):
        identity = added.replaces.step.id if added.replaces else added.event
        kept = {note.text for note in match.record.notes.get(identity, ())}
        for text in (text for text in added.line.notes if text not in kept):
            batch.append(
                Event(head + len(batch) + 1, events.NOTED, {"step": identity, "text": text})
            )
    return batch


def _check_steps(match: ReplayedMatch, changes: Sequence[Change]) -> None:
    taken: set[int] = set()
    for kind, step, _ in changes:
        last = len(match.frames) + 1 if kind == INSERT else len(match.frames)
        if kind != AMEND and not 1 <= step <= last:
            raise Refusal("no-such-step", step=step, steps=len(match.frames))
        if kind in (RETRACT, REPLACE):
            if step in taken:
                raise Refusal("step-changed-twice", step=step)
            taken.add(step)


def _with_supplied(match: ReplayedMatch, steps: set[int], changes: Sequence[Change]) -> set[int]:
    """The steps to retract, with those that were supplied for a retracted last line.

    In the middle of a match the supplied steps stay, since later steps need them.
    """
    first = len(match.frames) + 1
    while first - 1 in steps:
        first -= 1
    typed_from = max((c.step for c in changes if c.kind in (REPLACE, INSERT)), default=0)
    if first > len(match.frames) or typed_from >= first:
        return steps
    while first - 1 > typed_from and match.frames[first - 2].step.supplied:
        first -= 1
    return steps | set(range(first, len(match.frames) + 1))


def _fitted(
    match: ReplayedMatch, new: Mapping[int, list[_NewStep]], retracted: set[int]
) -> Iterator[Event]:
    """Replay the corrected steps, resolving each new line on the table that it will meet."""
    table = match.start
    steps = enumerate(match.record.steps, 1)
    written = {step.id: step.written for number, step in steps if number not in retracted}
    frames: list[Frame | None] = [*match.frames, None]
    for number, frame in enumerate(frames[: max(new, default=0)], 1):
        here = sorted(new.get(number, ()), key=lambda added: added.replaces is not None)
        for line, event, replaces in here:
            identity = replaces.step.id if replaces else event
            met = table
            if frame and frame.skipped and line.action.verb not in ("choose", "skip"):
                # A question already left unanswered here is no reason to refuse another repair.
                met = replay_step(table, RecordedStep(identity, line.action, event), written).before
            at = replaces.step.at if replaces and line.at is None else line.at
            try:
                fitted = accepted(met, line._replace(at=at), identity)
            except Refusal:
                check_names(match.cards, line.action)
                raise
            payload = step_payload(fitted.step)
            table, written[identity] = fitted.table, event
            if replaces:
                yield Event(event, events.REPLACED, {"step": identity, **payload})
            else:
                place = {"before": frame.step.id} if frame else {}
                yield Event(event, events.INSERTED, {**place, **payload})
        if frame and number not in retracted and not any(added.replaces for added in here):
            table = replay_step(table, frame.step, written).table


def newly_flagged(before: ReplayedMatch, after: ReplayedMatch) -> list[int]:
    """The steps of `after` that a correction has made unfit, unanswered or a breach."""

    def flags(frame: Frame) -> set[object]:
        marks = {"unfit": frame.unfit, "unanswered": frame.unanswered}
        return {
            *(breach.code for breach in frame.breaches),
            *(name for name in marks if marks[name]),
        }

    had = {frame.step.id: flags(frame) for frame in before.frames}
    return [n for n, f in enumerate(after.frames, 1) if flags(f) - had.get(f.step.id, set())]


def noting(match: ReplayedMatch, step: int, text: str, head: int) -> list[Event]:
    """The event that adds a note to a step. Step 0 is the match itself."""
    identity = _identity(match, step)
    if not (text := checked(trim(text), limits.NOTE_LENGTH)):
        raise Refusal("empty-note")
    place = {"step": identity} if identity else {}
    return [Event(head + 1, events.NOTED, {**place, "text": text})]


def erasing(match: ReplayedMatch, step: int, index: int, head: int) -> list[Event]:
    """The event that erases a note. `index` counts the step's notes in this view, from 0."""
    notes = match.record.notes.get(_identity(match, step), ())
    if not 0 <= index < len(notes):
        raise Refusal("no-such-note", index=index, count=len(notes))
    return [Event(head + 1, events.ERASED, {"note": notes[index].id})]


def _identity(match: ReplayedMatch, step: int) -> int:
    if not 0 <= step <= len(match.frames):
        raise Refusal("no-such-step", step=step, steps=len(match.frames))
    return match.frames[step - 1].step.id if step else 0


def undoing(match: ReplayedMatch, head: int) -> list[Event]:
    """The events that take back a reported result if there is one, or else the last line."""
    if match.record.reported:
        return [Event(head + 1, events.REPORTED, {})]
    if not match.frames:
        raise Refusal("nothing-to-undo")
    return correction(match, [Change(RETRACT, len(match.frames))], match.cards, head)


def redoing(match: ReplayedMatch, head: int) -> list[Event]:
    if not (undone := redoable(match)):
        raise Refusal("nothing-to-redo")
    return [Event(head + 1, *undone)]


def redoable(match: ReplayedMatch) -> tuple[str, Mapping[str, Any]] | None:
    """The event that would bring back what was last taken back, unless play has gone on since."""
    stack: list[tuple[str, Mapping[str, Any]]] = []
    result: Mapping[str, Any] = {}
    for event in match.events:
        if event.type == events.RETRACTED:
            stack.append((events.RESTORED, event.payload))
        elif event.type == events.RESTORED:
            # A scorer brings back only what it can see, which need not be the last entry.
            back = set(event.payload["steps"])
            stack = [(kind, what) for kind, what in stack if back.isdisjoint(what.get("steps", ()))]
        elif event.type == events.REPORTED:
            if result and not event.payload:
                stack.append((events.REPORTED, result))
            elif stack and stack[-1] == (event.type, event.payload):
                stack.pop()
            else:
                stack.clear()
            result = event.payload
        elif "verb" in event.payload:
            stack.clear()
    return stack[-1] if stack else None


def following(
    before: ReplayedMatch, after: ReplayedMatch, changes: Sequence[Change]
) -> Iterator[Change]:
    """The changes that carry a replaced card through to the later steps that no longer fit."""
    now = {frame.step.id: frame for frame in after.frames}
    heirs: dict[str, CardRef] = {}
    for change in (change for change in changes if change.kind == REPLACE):
        old = before.frames[change.step - 1]
        for was, became in zip(old.typed.cards, now[old.step.id].typed.cards, strict=False):
            heirs |= {was.name: became} if was.name != became.name else {}

    def heir_of(ref: CardRef) -> CardRef:
        return replace(heirs[ref.name], seat=ref.seat, nth=0) if ref.name in heirs else ref

    for number, frame in enumerate(before.frames, 1):
        is_broken = frame.step.id in now and now[frame.step.id].unfit and not frame.unfit
        if is_broken and any(ref.name in heirs for ref in frame.typed.cards):
            line = line_of(before, frame)._replace(action=frame.typed.with_cards(heir_of))
            yield Change(REPLACE, number, write_marked(before.cards.spec, line))
