"""The command that brings a match up to the table that its scorer sees, and its preview."""

from typing import NamedTuple

from recorder.recording.commands import change_on_own_view
from recorder.recording.guard import view_for
from recorder.storage.events import Request, Stored
from recorder.store import Store
from replay.catching_up.missed_turns import catch_up
from replay.catching_up.wanted import read_wanted
from replay.editing.additions import adoptions, with_newcomers
from replay.editing.event_writer import EventWriter
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.model.events import Event
from schemas.notation.action_lines import read_line
from schemas.notation.video_times import to_a_tenth
from schemas.wording.refusals import Refusal


class CaughtUp(NamedTuple):
    """A catch-up that has been worked out, but not stored."""

    lines: list[str]
    is_lawful: bool
    events: list[Event]
    after: ReplayedMatch  # The writer's view, with the events.


def preview_catch_up(
    store: Store,
    match_id: str,
    wanted: object,
    request: Request,
    mid_turn: bool = False,
    at: float | None = None,
) -> CaughtUp:
    """Work a catch-up out on the writer's own view, so that its lines can give no secret away.

    `mid_turn` says that the wanted turn's own moves so far may have been missed too. `at` is when a
    video shows the wanted table, in seconds, and becomes the time of the last step.
    """
    match = store.matches.get(match_id)
    request.expect(match.head)
    view = view_for(request, match)
    if view.header.void:
        raise Refusal("match-void")
    if view.result:
        raise Refusal("match-over")
    table = view.table.copy()
    table.cards = with_newcomers(view.cards, store.catalogue(table.spec))
    lines, is_lawful = catch_up(table, read_wanted(table.cards, wanted), mid_turn)
    if len(view.frames) + len(lines) > limits.STEPS:
        raise Refusal("too-many-steps", limit=limits.STEPS)

    read = [read_line(table.spec, line) for line in lines]
    if read and at is not None:
        read[-1] = read[-1]._replace(at=to_a_tenth(at))
    adopted = adoptions(view, lambda: table.cards, read, match.head)
    view = view.extended(adopted)
    writer = EventWriter(view.table, match.head + len(adopted))
    for line in read:
        writer.enter(line)
    return CaughtUp(lines, is_lawful, [*adopted, *writer.events], view.extended(writer.events))


def store_catch_up(
    store: Store,
    match_id: str,
    wanted: object,
    request: Request,
    mid_turn: bool = False,
    at: float | None = None,
) -> Stored:
    """Store a catch-up as one change. The search is over before the write lock is taken."""
    try:
        outcome: CaughtUp | Refusal = preview_catch_up(
            store, match_id, wanted, request, mid_turn, at
        )
    except Refusal as refusal:
        outcome = refusal  # It is raised under the lock, unless the request proves to be a retry.

    def decide(view: ReplayedMatch, head: int) -> list[Event]:
        if isinstance(outcome, Refusal):
            raise outcome
        if not outcome.events:
            raise Refusal("nothing-to-catch-up")
        return outcome.events

    return change_on_own_view(store, match_id, request, decide)
