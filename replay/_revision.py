"""Compares a stored match with another copy of its sheet, and takes the copy as a correction."""

from itertools import zip_longest
from typing import Any

from replay._match import Match
from replay._scribe import Scribe
from replay._sheet_writer import lines_of, used_names, write_sheet
from schemas import _events as events
from schemas._events import Event
from schemas._header import header_json
from schemas._messages import Message, say
from schemas._shape import SEATS
from schemas._text import excerpt, fold


def first_difference(stored: Match, typed: Match) -> Message | None:
    """The first line at which their sheets part, or None if `typed` has nothing to correct."""
    if not revision(stored, typed):
        return None
    ours, theirs = (filter(None, write_sheet(match).split("\n")) for match in (stored, typed))
    for kept, given in zip_longest(ours, theirs, fillvalue="–"):
        if kept != given:
            return say("line-differs", stored=excerpt(kept), typed=excerpt(given))
    return None


def revision(stored: Match, typed: Match) -> list[Event]:
    """The events that make `stored` read as `typed`. Steps stay up to the first that differs."""
    scribe = Scribe(stored.table, stored.head)
    if changes := header_changes(header_json(stored.header), header_json(typed.header)):
        scribe.add(events.AMENDED, changes)
    used = used_names(typed)
    for card in typed.cards:
        if fold(card.name) in used and card != stored.cards.by_key.get(card.key):
            scribe.add(events.DEFINED, {"card": card.written})
    noted = [note.text for note in stored.record.notes.get(0, ())]
    scribe.note([note.text for note in typed.record.notes.get(0, ()) if note.text not in noted])

    amended, same = stored.extended(scribe.events), 0
    for ours, theirs in zip(amended.frames, typed.frames, strict=False):
        if list(lines_of(amended, ours)) != list(lines_of(typed, theirs)):
            break
        same += 1
    if dropped := [frame.step.id for frame in amended.frames[same:]]:
        scribe.add(events.RETRACTED, {"steps": dropped})
    scribe.table = amended.frames[same - 1].table if same else amended.start
    for frame in typed.frames[same:]:
        for line in lines_of(typed, frame):
            scribe.enter(line)
    if typed.record.reported != stored.record.reported and (
        scribe.events or typed.result != stored.result
    ):
        scribe.add(
            events.REPORTED, typed.record.reported._asdict() if typed.record.reported else {}
        )
    return scribe.events


def header_changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """What an `amended` event must hold. A key that has gone gets its type's empty value."""
    changes = {}
    for key in {**old, **new}:
        if old.get(key) != new.get(key):
            nested = key in SEATS
            changes[key] = (
                header_changes(old[key], new[key]) if nested else new.get(key, type(old.get(key))())
            )
    return changes
