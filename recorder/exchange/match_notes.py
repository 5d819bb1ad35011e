"""Pools the notes in two histories of a match. Notes cannot conflict, so no choice loses one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from recorder.exchange.versions import extend_match
from recorder.storage.events import encode, events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from replay.match.replayed import ReplayedMatch
from replay.study.marks import corrections_in, identities_in, matching_steps, step_outlines
from schemas.model import events


class _Change(NamedTuple):
    """The writing or the withdrawal of a note."""

    time: int
    stands: bool
    author: str  # Of the note, whose secret it is.


def _notes_in(match: ReplayedMatch, steps: Mapping[int, int]) -> dict[tuple[int, str], _Change]:
    """What last happened to each text on each step. `steps` gives the identities to go by."""
    changes: dict[int, _Change] = {}
    for event in match.events:
        if event.type == events.NOTED:
            first = changes.get(event.payload.get("restores", 0))
            changes[event.number] = _Change(event.time, True, (first or event).author)
        elif event.type == events.ERASED and (noted := changes.get(event.payload["note"])):
            time = max(event.time, noted.time + 1)  # Whatever the clock said.
            changes[event.payload["note"]] = _Change(time, False, noted.author)
    notes: dict[tuple[int, str], _Change] = {}
    for number, change in changes.items():
        payload = match.events[number - 1].payload
        if (step := payload.get("step", 0)) in steps:
            known = notes.setdefault(key := (steps[step], payload["text"]), change)
            notes[key] = max(known, change, key=lambda each: (each.stands, each.time))
    return notes


def _missing(match: ReplayedMatch, sources: Sequence[ReplayedMatch]) -> Iterator[EventRow]:
    here, outlines = identities_in(match), step_outlines(match)
    ours, corrections = _notes_in(match, {step: step for step in here}), corrections_in(*sources)
    latest = dict(ours)
    for source in sources:
        there = identities_in(source)
        numbers = matching_steps(step_outlines(source), outlines, corrections)
        for key, change in _notes_in(
            source, {there[a]: here[b] for a, b in numbers.items()}
        ).items():
            latest[key] = max(latest.get(key, change), change)
    for (step, text), change in latest.items():
        standing = [note.id for note in match.record.notes.get(step, ()) if note.text == text]
        row = EventRow(
            b"", 0, events.NOTED, events.VERSION, "", change.time, change.author, None, b""
        )
        if change.stands and not standing:
            yield row._replace(payload=encode({"step": step, "text": text}))
        for note in () if change.stands else standing:
            yield row._replace(type=events.ERASED, payload=encode({"note": note}))


def pool_notes(store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> None:
    """Give the match the notes of both histories, on those of their steps that it now has."""
    if any(row.type == events.NOTED for row in (*ours, *theirs)):
        sources = [store.matches.replayed(events_of(rows)) for rows in (ours, theirs)]
        match = store.matches.get(sources[0].header.id)
        if rows := [row._replace(stream=ours[0].stream) for row in _missing(match, sources)]:
            extend_match(store, rows)
