"""Turns typed lines into events: resolves their names, and supplies the steps left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from msgspec.structs import replace

from replay.match.frames import Frame, new_frame, replay_step
from replay.match.record import RecordedStep
from replay.match.replayed import ReplayedMatch
from replay.match.secrets import is_secret_anywhere
from replay.rules.game import Table
from replay.rules.gaps import is_guess
from replay.rules.lawful import forced_step
from replay.rules.reducer import apply
from schemas.games.spec import UNSEEN
from schemas.model import events
from schemas.model.actions import Action, CardRef, action_json
from schemas.model.cards import Card, Catalogue
from schemas.model.events import Event
from schemas.model.header import Header, Result, header_json
from schemas.notation.action_lines import Line
from schemas.wording.messages import Message, term
from schemas.wording.refusals import Refusal


class Breach(Refusal):
    """A line that is against the rules, but can be recorded as having stood at the table."""

    def __init__(self, breaches: Sequence[Message]) -> None:
        super().__init__("breach", causes=list(breaches), rules=[b.code for b in breaches])
        self.breaches = tuple(breaches)


class EventWriter:
    """Writes the events that follow event number `head`, keeping the table up to date."""

    def __init__(self, table: Table, head: int) -> None:
        self.table = table
        self.head = head
        self.events: list[Event] = []
        self.frames: list[Frame] = []  # The frames of the steps that have been applied.
        self.last_step = 0
        self._marks: list[tuple[Line, int]] = []  # The `~ skip` lines just written, and where.

    def add(self, event_type: str, payload: Mapping[str, Any]) -> None:
        self.head += 1
        self.events.append(Event(self.head, event_type, payload))

    def enter(self, line: Line) -> None:
        """Write one line, or raise `Refusal` and write nothing."""
        if line.unfit:
            written = len(self.events)
            self._keep_unfit(line)
            self._marks = [*self._marks, (line, written)] if line.action.verb == "skip" else []
        else:
            if self._marks:
                line, frames = self._fit_after_marks(line)
                self._marks = []
            else:
                frames = _fitted(self.table, line, self.head)
            for frame in frames:
                self.add_frame(frame)
        if line.notes:
            self.note(line.notes)

    def add_frame(self, frame: Frame) -> None:
        self._add_step(step_payload(frame.step))
        self.frames.append(frame)
        self.table = frame.table

    def onto(self, match: ReplayedMatch) -> ReplayedMatch:
        """The match that this writer began from, extended with all that it has written."""
        match.keep_checked(self.frames)
        return match.extended(self.events)

    def note(self, notes: Sequence[str]) -> None:
        """Add notes to the last step, or to the match if it has no step yet."""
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

    def _fit_after_marks(self, line: Line) -> tuple[Line, list[Frame]]:
        """Fit a line that follows `~ skip` lines, and take those back if the replay implies them.

        A sheet shows each question that a line left unanswered as a `~ skip` just before it, and
        the replay will skip the same questions. Any other `~ skip` stays, as an unfit step.
        """
        refusal = None
        for first, (_, written) in enumerate(self._marks):
            marks = [mark for mark, _ in self._marks[first:]]
            head = self.events[written].number - 1
            if not (met := _after_skipping(self.table, marks, head)):
                continue
            try:
                frames = _fitted(met, line, head)
            except Refusal as refused:
                refusal = refusal or refused
                continue
            if len(replay_step(self.table, frames[0].step, {}).skipped) == len(marks):
                del self.events[written:]
                self.head = head
                notes = tuple(note for each in (*marks, line) for note in each.notes)
                return line._replace(notes=notes), frames
        try:
            return line, _fitted(self.table, line, self.head)
        except Refusal as refused:
            raise refusal or refused from None

    def _keep_unfit(self, line: Line) -> None:
        table, action = self.table, line.action
        check_names(table.cards, action)
        payload = dict(action_json(action.with_cards(lambda ref: _as_printed(table.cards, ref))))
        # An answer's question is gone, so it may have been a private one.
        if action.cards and (action.verb == "choose" or is_secret_anywhere(action)):
            payload["private"] = True
        if not replay_step(table, RecordedStep(self.head + 1, action, self.head + 1), {}).unfit:
            payload["held"] = True
        if line.inferred or is_guess(table, action.verb):
            payload["inferred"] = True
        if line.at is not None:
            payload["at"] = line.at
        self._add_step(payload)


def closes_question(table: Table, action: Action) -> bool:
    return action.verb == "skip" and bool(table.question and table.question.seat == action.seat)


def _after_skipping(table: Table, marks: Sequence[Line], head: int) -> Table | None:
    for mark in marks:
        if table.result or not closes_question(table, mark.action):
            return None
        table = apply(table, mark.action, head + 1).table
    return table


def _fitted(table: Table, line: Line, head: int) -> list[Frame]:
    """The frames of the forced steps that must come before a line, and then the line's own."""
    supplied: list[Frame] = []
    refusals: list[Refusal] = []
    while True:
        number = head + len(supplied) + 1
        try:
            return [*supplied, accepted(table, line, number)]
        except Refusal as refusal:
            refusals.append(refusal)
        forced = forced_step(table) or _skip_in_gap(table, line.action)
        if not forced or forced.verb == line.action.verb != "choose":
            check_names(table.cards, line.action)
            raise _cause(refusals)
        supplied.append(new_frame(table, forced, number, supplied=True, at=line.at))
        table = supplied[-1].table


def _skip_in_gap(table: Table, following: Action) -> Action | None:
    """The step that closes a gap's open question, unless the next action is meant to answer it."""
    if table.in_gap and table.question and following.verb not in ("choose", "skip"):
        return Action(table.question.seat, "skip")
    return None


def accepted(table: Table, line: Line, identity: int) -> Frame:
    """Apply a line. Raises `Breach` if it breaks a rule and is not marked as having stood."""
    frame = new_frame(table, line.action, identity, False, line.inferred, line.at)
    if frame.breaches and not line.stood:
        raise Breach(frame.breaches)
    return frame


def step_payload(step: RecordedStep) -> dict[str, object]:
    payload = cast(dict[str, object], action_json(step.action))
    if step.private:
        payload["private"] = True
    if step.supplied:
        payload["supplied"] = True
    if step.inferred:
        payload["inferred"] = True
    if step.at is not None:
        payload["at"] = step.at
    return payload


def opened(
    header: Header,
    pinned: Catalogue,
    defined: Iterable[Card] = (),
    played_in: str = "",
    unconfirmed: Sequence[str] = (),
) -> ReplayedMatch:
    """A new match, before its first step.

    `played_in` is the tournament that its sheet names, and `unconfirmed` the seats that had yet to
    confirm it where the sheet was written.
    """
    opening = header_json(header) | {"catalogue": pinned.digest}
    from_sheet = {"played_in": played_in, "unconfirmed": list(unconfirmed)}
    opening |= {key: value for key, value in from_sheet.items() if value}
    stream = [Event(1, events.OPENED, opening)]
    stream += [
        Event(n, events.DEFINED, {"card": card.written}) for n, card in enumerate(defined, 2)
    ]
    return ReplayedMatch(stream, pinned)


def check_names(cards: Catalogue, action: Action) -> None:
    """Refuse a name that no table could make sense of."""
    params = cards.spec.verbs[action.verb].params
    for ref in action.cards:
        if ref.name != UNSEEN and not cards.named(ref.name):
            cards.find(ref.name, ref.kind or params[0].kind)


def _cause(refusals: Sequence[Refusal]) -> Refusal:
    """The refusal that best explains a line: the first breach, or else the last refusal."""
    breaches = [refusal for refusal in refusals if isinstance(refusal, Breach)]
    # "No question is open" would only be true because the reader had just answered it.
    telling = [refusal for refusal in refusals if refusal.code != "no-question"] or refusals
    return breaches[0] if breaches else telling[-1]


def _as_printed(cards: Catalogue, ref: CardRef) -> CardRef:
    return ref if ref.name == UNSEEN else replace(ref, name=cards.named(ref.name)[0].name)
