"""Replays stored steps. A step that no longer fits is flagged, and the replay goes on."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from replay.match.rebinding import rebound
from replay.match.record import RecordedStep
from replay.match.secrets import is_secret_anywhere, names_a_secret
from replay.rules.facts import Fact
from replay.rules.game import Choice, Table, Task, Value
from replay.rules.gaps import is_guess
from replay.rules.naming import as_typed, exact
from replay.rules.pieces import Piece
from replay.rules.reducer import apply, carry_out, judge
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal


class Frame(Struct, frozen=True, gc=False):
    """One step, with the tables before and after it and what it did."""

    step: RecordedStep
    before: Table  # The table that it met, once any unanswered questions were skipped.
    table: Table
    values: tuple[Value, ...] = ()
    breaches: tuple[Message, ...] = ()
    facts: Sequence[Fact] = ()
    unanswered: tuple[Task, ...] = ()
    unfit: Message | None = None  # Why it could not be applied.
    excused: tuple[Task, ...] = ()  # Questions left unanswered in a gap, which need no repair.

    @property
    def needs_repair(self) -> bool:
        return bool(self.unfit or self.unanswered)

    @property
    def skipped(self) -> tuple[Task, ...]:
        """Every open question that was closed to make this step fit."""
        return self.excused + self.unanswered

    @property
    def is_unseen(self) -> bool:
        """Whether nobody saw the step happen: it is marked as worked out, or it lies in a gap."""
        table, step = self.before, self.step
        return step.inferred or (table.in_gap and is_guess(table, step.action.verb))

    @property
    def private(self) -> bool:
        """Whether the step names a card that only its own seat saw."""
        if self.unfit:
            return self.step.private or is_secret_anywhere(self.step.action)
        return names_a_secret(self.before, self.step.action)

    @property
    def card(self) -> Card | None:
        """The face-up card that the step plays or acts with. An answer or adjustment has none."""
        spec, (seat, verb) = self.table.spec, (self.step.action.seat, self.step.action.verb)
        if verb == spec.leader:
            return self.table.sides[seat].leader
        if verb == "choose" or verb in spec.adjustments or self.private or not self.values:
            return None
        subject = self.values[0]
        if isinstance(subject, Piece):
            return subject.card
        return subject if isinstance(subject, Card) else None

    @property
    def choice(self) -> Choice:
        return Choice(self.step.action.seat, self.step.action.verb, self.values)

    @property
    def typed(self) -> Action:
        """The action as a sheet would have it at this point of the match."""
        action = self.step.action
        if not self.unfit:
            action = exact(self.before, action, self.values)
        return as_typed(self.before, action)


def new_frame(
    table: Table,
    action: Action,
    identity: int,
    supplied: bool = False,
    inferred: bool = False,
    at: float | None = None,
) -> Frame:
    """An action applied for the first time, as the step that would be stored for it."""
    values, breaches = judge(table, action)
    done = carry_out(table, action.seat, action.verb, values, identity)
    stored, private = exact(table, action, values), names_a_secret(table, action)
    if table.in_gap:
        inferred = inferred or is_guess(table, action.verb)
    step = RecordedStep(identity, stored, identity, supplied, private, False, inferred, at)
    return Frame(step, table, done.table, values, breaches, done.facts)


def replay_step(table: Table, step: RecordedStep, written: Mapping[int, int]) -> Frame:
    """Replay one step. `written` maps each step's identity to the event that last wrote it."""
    return replay_steps(table, (step,), 0, written)[0]


def replay_steps(
    table: Table,
    steps: Sequence[RecordedStep],
    first: int,
    written: Mapping[int, int] | None = None,
) -> list[Frame]:
    """Replay the steps from index `first` on, beginning at `table`.

    `written` maps each step's identity to the event that last wrote it. It defaults to what `steps`
    say.
    """
    frames = []
    for step in steps[first:]:
        if step.held:
            frame = Frame(step, table, table, unfit=say("marked-unfit"))
        else:
            try:
                values, breaches = judge(table, action := step.action)
                done = carry_out(table, action.seat, action.verb, values, step.id)
                frame = Frame(step, table, done.table, values, breaches, done.facts)
            except Refusal as refusal:
                if written is None:
                    written = {each.id: each.written for each in steps}
                frame = _made_to_fit(table, step, written, refusal.message)
        frames.append(frame)
        table = frame.table
    return frames


def _made_to_fit(
    table: Table, step: RecordedStep, written: Mapping[int, int], cause: Message
) -> Frame:
    """Retry a refused step with its cards rebound and questions skipped, or flag it as unfit."""
    met, unanswered, excused = table, tuple[Task, ...](), tuple[Task, ...]()
    facts: list[Fact] = []
    try:
        while True:
            try:
                applied = apply(met, rebound(met, step, written), step.id)
                return Frame(
                    step,
                    met,
                    applied.table,
                    applied.values,
                    applied.breaches,
                    facts + applied.facts,
                    unanswered,
                    excused=excused,
                )
            except Refusal:
                # Everyone must see the same table, so a step that some cannot see skips nothing.
                if not met.question or step.action.verb == "holds":
                    raise
            if met.in_gap:
                excused += (met.question,)
            else:
                unanswered += (met.question,)
            skipped = apply(met, Action(met.question.seat, "skip"), step.id)
            met = skipped.table
            facts += skipped.facts
    except Refusal:
        return Frame(step, table, table, unfit=cause)
