"""Turns typed lines into events: resolves their names, and supplies the steps left out."""

from collections.abc import Mapping, Sequence
from typing import Any

from replay.match.frames import names_a_secret, replay_step
from replay.match.record import RecordedStep
from replay.rules.lawful import forced_step
from replay.rules.naming import exact
from replay.rules.reducer import Applied, apply
from replay.rules.table import Table
from schemas.games.shape import UNSEEN
from schemas.model import events
from schemas.model.actions import Action, CardRef, action_from, action_json
from schemas.model.cards import Catalogue
from schemas.model.events import Event
from schemas.model.header import Result
from schemas.notation.action_lines import Line
from schemas.wording.messages import Message, term
from schemas.wording.refusals import Refusal


class Breach(Refusal):
    """A line that is against the rules, but can be recorded as having stood at the table."""

    def __init__(self, breaches: Sequence[Message]) -> None:
        super().__init__("breach", causes=list(breaches), rules=[b.code for b in breaches])
        self.breaches = tuple(breaches)


class Scribe:
    """Writes the events that follow event number `head`, keeping the table up to date."""

    def __init__(self, table: Table, head: int) -> None:
        self.table = table
        self.head = head
        self.events: list[Event] = []
        self.last_step = 0
        self._marks: list[tuple[Line, int]] = []  # The `~ skip` lines just written, and where.

    def add(self, event_type: str, payload: Mapping[str, Any]) -> None:
        self.head += 1
        self.events.append(Event(self.head, event_type, payload))

    def enter(self, line: Line) -> None:
        """Write one line, or raise `Refusal` and write nothing."""
        if line.unfit:
            written = len(self.events)
            self._keep_unfit(line.action)
            self._marks = [*self._marks, (line, written)] if line.action.verb == "skip" else []
        else:
            line, (*supplied, payload) = self._fit_after_marks(line)
            for step in supplied:
                self._add_step(step | {"supplied": True})
            self._add_step(payload)
            self._marks = []
        self.note(line.notes)

    def note(self, notes: Sequence[str]) -> None:
        """Notes on the last step, or on the match while there is none."""
        for text in notes:
            place = {"step": self.last_step} if self.last_step else {}
            self.add(events.NOTED, {**place, "text": text})

    def report(self, result: Result) -> None:
        decided = self.table.result
        if not decided:
            self.add(events.REPORTED, result._asdict())
        elif decided.winner != result.winner:
            raise Refusal("result-disagrees", winner=decided.winner, reason=term(decided.reason))

    def _add_step(self, payload: Mapping[str, Any]) -> None:
        self.add(events.ACTED, payload)
        self.last_step = self.head

    def _fit_after_marks(self, line: Line) -> tuple[Line, list[dict[str, Any]]]:
        """A sheet shows each question that a line left unanswered as a `~ skip` just before it.

        Those are taken back out, since the replay will skip the same questions. Any other
        `~ skip` stays, as the unfit step that it says it is.
        """
        refusal = None
        for first, (_, written) in enumerate(self._marks):
            marks = [mark for mark, _ in self._marks[first:]]
            head = self.events[written].number - 1
            if not (met := _after_skipping(self.table, marks, head)):
                continue
            try:
                steps, table = _fitted(met, line, head)
            except Refusal as refused:
                refusal = refusal or refused
                continue
            step = RecordedStep(head + 1, action_from(steps[0]), head + 1)
            if len(replay_step(self.table, step, {}).unanswered) == len(marks):
                del self.events[written:]
                self.head, self.table = head, table
                notes = tuple(note for each in (*marks, line) for note in each.notes)
                return line._replace(notes=notes), steps
        try:
            steps, self.table = _fitted(self.table, line, self.head)
        except Refusal as refused:
            raise refusal or refused from None
        return line, steps

    def _keep_unfit(self, action: Action) -> None:
        table = self.table
        check_names(table.cards, action)
        payload = action_json(action.with_cards(lambda ref: _as_printed(table.cards, ref)))
        if action.verb in ("holds", "choose") and action.cards:
            payload["private"] = True  # Its question is gone, so it may have been a private one.
        if not replay_step(table, RecordedStep(self.head + 1, action, self.head + 1), {}).unfit:
            payload["held"] = True
        self._add_step(payload)


def closes_question(table: Table, action: Action) -> bool:
    return action.verb == "skip" and bool(table.question and table.question.seat == action.seat)


def _after_skipping(table: Table, marks: Sequence[Line], head: int) -> Table | None:
    for mark in marks:
        if table.result or not closes_question(table, mark.action):
            return None
        table = apply(table, mark.action, head + 1).table
    return table


def _fitted(table: Table, line: Line, head: int) -> tuple[list[dict[str, Any]], Table]:
    """The steps that a line needs, itself the last, and the table after them."""
    steps: list[dict[str, Any]] = []
    refusals: list[Refusal] = []
    while True:
        number = head + len(steps) + 1
        try:
            applied = accepted(table, line, number)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return [*steps, step_payload(table, line.action, applied)], applied.table
        forced = forced_step(table)
        if not forced or forced.verb == line.action.verb != "choose":
            check_names(table.cards, line.action)
            raise _cause(refusals)
        applied = apply(table, forced, number)
        steps.append(step_payload(table, forced, applied))
        table = applied.table


def accepted(table: Table, line: Line, step: int) -> Applied:
    applied = apply(table, line.action, step)
    if applied.breaches and not line.stood:
        raise Breach(applied.breaches)
    return applied


def step_payload(table: Table, action: Action, applied: Applied) -> dict[str, Any]:
    payload = action_json(exact(table, action, applied.values))
    return payload | {"private": True} if names_a_secret(table, action) else payload


def check_names(cards: Catalogue, action: Action) -> None:
    """Refuse a name that no table could make sense of."""
    params = cards.shape.verbs[action.verb].params
    for ref in action.cards:
        if ref.name != UNSEEN and not cards.named(ref.name):
            cards.find(ref.name, ref.kind or params[0].kind)


def _cause(refusals: Sequence[Refusal]) -> Refusal:
    """The first breach met, else the last impossibility."""
    breaches = [refusal for refusal in refusals if isinstance(refusal, Breach)]
    # "No question is open" would only be true because the reader had just answered it.
    telling = [refusal for refusal in refusals if refusal.code != "no-question"] or refusals
    return breaches[0] if breaches else telling[-1]


def _as_printed(cards: Catalogue, ref: CardRef) -> CardRef:
    return ref if ref.name == UNSEEN else ref._replace(name=cards.named(ref.name)[0].name)
