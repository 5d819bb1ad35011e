"""A match has a limited number of notes, and they cost in proportion to their number."""

import sys
from collections import Counter

import pytest

from replay.editing.reversal import edits_by, reversal
from replay.editing.sheet_diff import sheet_diff
from replay.editing.sheet_writer import write_sheet
from schemas import limits
from schemas.model.events import ERASED, NOTED, Event
from tests.sheets import match_of, refusal_of, sheet


def with_notes(count):
    return sheet("kds", "A start\n" + "".join(f"# note {n}\n" for n in range(count)), "id: m1")


def test_a_sheet_with_too_many_is_refused_with_the_limit():
    refusal = refusal_of(with_notes(limits.NOTES + 1))
    assert refusal.code == "too-many-notes" and str(limits.NOTES) in str(refusal)


def test_a_full_match_takes_no_further_note_but_still_takes_steps(organiser):
    match = organiser.create(with_notes(limits.NOTES))
    assert organiser.send(match, "notes", step=1, text="more").json["code"] == "too-many-notes"
    organiser.enter(match, "A end")
    assert organiser.send(match, "notes/erase", step=1, index=0).status_code == 201
    assert organiser.send(match, "notes", step=1, text="more").status_code == 201


def lines_run_by_an_undo(count, is_erased):
    """Of the last of `count` notes that were written one by one, and perhaps erased by another."""
    match = match_of(sheet("kds", "A start"))
    added = [Event(3 + n, NOTED, {"step": 2, "text": str(n)}, "link") for n in range(count)]
    if is_erased:
        added += [Event(2 + count + n, ERASED, {"note": 3 + n}) for n in range(1, count)]
    lines, earlier = Counter(), sys.gettrace()

    def trace(frame, kind, argument):
        lines[kind] += 1
        return trace

    sys.settrace(trace)
    try:
        match = match.extended(added)
        undo = reversal(match, edits_by(match.events, "link")[0])
    finally:
        sys.settrace(earlier)
    assert undo.events[0].payload == {"note": 3 if is_erased else 2 + count}
    return lines["line"]


@pytest.mark.parametrize("is_erased", [False, True])
def test_four_times_the_notes_make_an_undo_four_times_the_work(is_erased):
    assert lines_run_by_an_undo(800, is_erased) < 4.5 * lines_run_by_an_undo(200, is_erased)


def test_a_match_stored_with_more_than_the_limit_still_replays_and_can_be_trimmed():
    match = match_of(with_notes(0))
    numbers = range(match.head + 1, match.head + limits.NOTES + 2)
    match = match.extended([Event(n, NOTED, {"step": 2, "text": "old"}) for n in numbers])
    assert len(match_of(write_sheet(match)).record.notes[2]) == limits.NOTES + 1
    assert not match.extended(sheet_diff(match, match_of(with_notes(0)))).record.notes
