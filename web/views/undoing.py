"""How far back an undo goes, for a recorder that must show one with no server."""

from replay.editing.reversal import Edit
from replay.match.replayed import ReplayedMatch
from schemas.model.events import ACTED, REPORTED


def steps_undone(match: ReplayedMatch, own: Edit | None) -> int | None:
    """How many of the last steps an undo takes back, or None if it does something else.

    `own` is the writer's last change. Without one, an undo takes back a reported result, or else
    the last line with the steps that were supplied for it.
    """
    frames = match.frames
    if own:
        ids = [event.number for event in own.origin if event.type == ACTED]
        last_ids = [frame.step.id for frame in frames[len(frames) - len(ids) :]]
        return len(ids) if own.origin[-1].type in (ACTED, REPORTED) and ids == last_ids else None
    if match.record.reported or not frames:
        return 0
    count = 1
    while count < len(frames) and frames[-count - 1].step.supplied:
        count += 1
    return count
