"""Undo and redo of one writer's last change, whatever kind it was.

A change is reversed by ordinary events, and then a `reversed` event that names it. Whatever
someone else has changed again since is left as they have it.
"""

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from replay.editing.sheet_diff import header_changes
from replay.match.record import STEP_KEYS, Record, record_of
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.model import events
from schemas.model.events import Event
from schemas.model.header import amended, header_from
from schemas.text.spelling import fold

_Written = tuple[str, Mapping[str, Any]]


class Edit(NamedTuple):
    """The events that one tap stored."""

    events: tuple[Event, ...]
    origin: tuple[Event, ...]  # The first edit, if this is its undo or redo; else `events`.


class Reversal(NamedTuple):
    """An edit, and the events that would reverse it."""

    edit: Edit
    events: list[Event]


def edits_by(stream: Sequence[Event], author: str) -> tuple[list[Edit], list[Edit]]:
    """An author's edits that can be undone, and their undos that can be redone, oldest first."""
    done: list[Edit] = []
    undone: list[Edit] = []
    for stored in _requests(stream, author):
        of = next((e.payload["change"] for e in stored if e.type == events.REVERSED), None)
        if of is None:
            undone.clear()
            is_joined = done and any("joined" in event.payload for event in stored)
            # Only if no one else wrote in between, or their change would be reversed with it.
            if is_joined and done[-1].events[-1].number + 1 == stored[0].number:
                stored = done.pop().events + stored
            done.append(Edit(stored, stored))
            continue
        for source, target in ((done, undone), (undone, done)):
            at = bisect_left(source, of, key=lambda edit: edit.events[0].number)
            if at < len(source) and source[at].events[0].number == of:
                target.append(Edit(stored, source[at].origin))
                del source[at:]  # Any later ones were passed over, as having nothing left.
    return done, undone


def _requests(stream: Sequence[Event], author: str) -> Iterator[tuple[Event, ...]]:
    request: list[Event] = []
    for event in stream:
        request.append(event)
        if event.ends_request:
            if event.author == author and event.type != events.FOLLOWED:
                yield from _lines(request) if request[0].type == events.OPENED else [tuple(request)]
            request = []


def _lines(sheet: Sequence[Event]) -> Iterator[tuple[Event, ...]]:
    """Split an imported sheet's events by line, since it is undone a line at a time."""
    line: list[Event] = []
    for event in (each for each in sheet if each.type in (events.ACTED, events.REPORTED)):
        line.append(event)
        if "supplied" not in event.payload:
            yield tuple(line)
            line = []


def next_edits(match: ReplayedMatch, author: str) -> tuple[Edit | None, Edit | None]:
    """The edits that an author's undo and redo would reverse."""
    last = match.events[-1]
    if last.author == author and last.type == events.ACTED and "joined" not in last.payload:
        # The usual case after a tap: its steps have only just been stored, so all still stand.
        earlier = reversed(match.events[:-1])
        tap = (*reversed([*takewhile(lambda event: not event.ends_request, earlier)]), last)
        if all(event.type == events.ACTED and "joined" not in event.payload for event in tap):
            return Edit(tap, tap), None
    undo, redo = (reversal(match, edits) for edits in edits_by(match.events, author))
    return undo.edit if undo else None, redo.edit if redo else None


def reversal(match: ReplayedMatch, edits: Sequence[Edit]) -> Reversal | None:
    """Reverse the latest edit of which anything is left. `match` must be whole, not a view."""
    notes = {(step, note.text) for step, each in match.record.notes.items() for note in each}
    for edit in reversed(edits):
        if all(_is_erased_note(event, notes) for event in edit.events):
            continue  # Skipping it here spares reading the whole stream twice.
        first, last = edit.events[0].number, edit.events[-1].number
        after = match.record if last == match.head else record_of(match.events[:last])
        before = record_of(match.events[: first - 1])
        if written := list(_Reverser(match, before, after, edit).written()):
            written.append((events.REVERSED, {"change": first}))
            return Reversal(
                edit, [Event(n, *each) for n, each in enumerate(written, match.head + 1)]
            )
    return None


def _is_erased_note(event: Event, notes: Container[tuple[int, str]]) -> bool:
    payload = event.payload
    return event.type == events.NOTED and (payload.get("step", 0), payload["text"]) not in notes


class _Reverser:
    """Puts back what differs between the records before and after an edit."""

    def __init__(self, match: ReplayedMatch, before: Record, after: Record, edit: Edit) -> None:
        self._match, self._before, self._after = match, before, after
        self._author = edit.events[0].author
        self._swaps = any("swapped" in event.payload for event in edit.events)
        self._was, self._became, self._now = (
            {step.id: step for step in record.steps} for record in (before, after, match.record)
        )
        self._added = [
            each
            for each, step in self._became.items()
            if each not in self._was and each in self._now and self._now[each].action == step.action
        ]

    def written(self) -> Iterator[_Written]:
        for number, card in zip(self._before.definitions, self._before.defined, strict=True):
            standing = [each for each in self._match.record.defined if each["name"] == card["name"]]
            if number not in self._after.definitions and standing[-1:] != [card]:
                yield events.DEFINED, {"card": card}
        if changes := self._header():
            yield events.AMENDED, changes
        yield from self._steps()
        yield from self._notes()
        yield from self._withdrawals()
        if self._before.reported != self._after.reported == self._match.record.reported:
            yield events.REPORTED, self._before.reported._asdict() if self._before.reported else {}

    def _header(self) -> dict[str, Any]:
        changes: dict[str, Any] = {"swapped": True} if self._swaps else {}
        after, now = (amended(each.opening, changes) for each in (self._after, self._match.record))
        for key, value in header_changes(after, dict(self._before.opening)).items():
            if key in SEATS:
                value.pop("closed", None)  # Only its owner opens a list, and never by an undo.
                untouched = {k: v for k, v in value.items() if now[key].get(k) == after[key].get(k)}
                changes |= {key: untouched} if untouched and self._may_read(key, value) else {}
            elif now.get(key) == after.get(key) and (key != "first" or value or not self._now):
                changes[key] = value
        return changes

    def _may_read(self, seat: str, entrant: Mapping[str, Any]) -> bool:
        """Whether the author may read an earlier list, which putting it back would show them."""
        own = [e.payload.get(seat, {}) for e in self._match.events if e.author == self._author]
        is_own = not entrant.get("deck") or entrant["deck"] in [each.get("deck") for each in own]
        return is_own or self._author == events.ORGANISER

    def _steps(self) -> Iterator[_Written]:
        if self._added:
            yield events.RETRACTED, {"steps": self._added}
        if gone := [
            each for each in self._was if each not in self._became and each not in self._now
        ]:
            yield events.RESTORED, {"steps": gone}
        for identity, was in self._was.items():
            became, now = self._became.get(identity), self._now.get(identity)
            if became and now and was.written != became.written and now.action == became.action:
                payload = self._match.events[was.written - 1].payload
                content = {key: payload[key] for key in STEP_KEYS if key in payload}
                restores = payload.get("restores", was.written)
                yield events.REPLACED, {"step": identity, "restores": restores, **content}

    def _notes(self) -> Iterator[_Written]:
        """Restore the notes. One that came with a step stays on it, to come back with it."""
        for step in {0, *self._was} & {*self._before.notes, *self._after.notes}:
            was, became = (
                dict.fromkeys(record.notes.get(step, ())) for record in (self._before, self._after)
            )
            now = {note.text: note.id for note in self._match.record.notes.get(step, ())}
            for note in (note for note in became if note not in was and note.text in now):
                yield events.ERASED, {"note": now[note.text]}
            for note in (note for note in was if note not in became):
                restores = self._match.events[note.id - 1].payload.get("restores", note.id)
                place = {"step": step} if step else {}
                yield events.NOTED, {**place, "text": note.text, "restores": restores}

    def _withdrawals(self) -> Iterator[_Written]:
        record = self._match.record
        standing = dict(zip(record.definitions, record.defined, strict=True))
        for number, card in zip(self._after.definitions, self._after.defined, strict=True):
            same = [each for each in standing if standing[each] == card]
            is_new = number not in self._before.definitions
            is_typed = "adopted" not in self._match.events[number - 1].payload
            if same and is_new and is_typed and not self._is_needed(card["name"]):
                yield events.WITHDRAWN, {"definition": same[-1]}

    def _is_needed(self, name: str) -> bool:
        """Whether withdrawing a card would leave the match naming a card that it lacks."""
        earlier = [card["name"] for card in self._before.defined]
        earlier += [card.name for card in self._match.pinned]
        kept = [step for identity, step in self._now.items() if identity not in self._added]
        named = [ref.name for step in kept for ref in step.action.cards]
        for entrant in header_from(self._match.record.opening).seats.values():
            named += [entrant.leader, *(card.name for card in entrant.deck)]
        return fold(name) in map(fold, named) and fold(name) not in map(fold, earlier)
