"""Imports a file of any kind: sheets, another log's export, or another log itself."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from recorder.archive import Archive
from recorder.exchange.conflicts import kept_rows
from recorder.exchange.event_files import (
    LONGEST_LINE,
    Incoming,
    export_encoding,
    lines_in,
    read_event_lines,
)
from recorder.exchange.files import read_whole, reading
from recorder.exchange.importing import Correct, Imported, import_sheets
from recorder.exchange.merging import Merged, merge
from recorder.storage.database import Database, StorageFailure
from recorder.storage.events import EventStore, Request, events_of, stream_id
from recorder.storage.rows import EventRow
from recorder.storage.sqlite_files import connect
from recorder.upkeep.copies import (
    UNREADABLE,
    has_sound_pages,
    is_database,
    scratch_file,
    working_copy,
)
from schemas.model.events import BEGAN, DIVERGED, OPENED, PINNED, VERSION
from schemas.text.decoding import decode
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal

_CHUNK = 1 << 20
_SMALLEST_EVENT = 50  # Bytes in the file.
_GROUNDS = {OPENED: (b"p", "catalogue"), PINNED: (b"p", "base"), BEGAN: (b"m", "match")}
Reached = Callable[[int, int], object]  # Is told how much is done, of how much; 0 if unknown.


def import_file(
    archive: Archive,
    path: Path | None,
    correct: Correct = False,
    reached: Reached = lambda *_: None,
    request: Request = Request(),  # noqa: B008 (it is immutable)
) -> Imported | Merged:
    """With no path, standard input."""
    with reading(path) as file:
        beginning = file.read(_CHUNK) + file.readline(LONGEST_LINE)
        if encoding := export_encoding(beginning):
            chunks = _chunks(beginning, file, path.stat().st_size if path else 0, reached)
            return merge(archive, read_event_lines(lines_in(chunks, encoding)))
        text = None if path and is_database(beginning) else decode(beginning + read_whole(file))
    if text is None:
        assert path
        return _merge_log(archive, path, reached)
    lines = text.count("\n")
    return import_sheets(archive, text, correct, lambda line: reached(line, lines), request)


def _chunks(chunk: bytes, file: BinaryIO, size: int, reached: Reached) -> Iterator[bytes]:
    done = 0
    while chunk:
        yield chunk
        reached(done := done + len(chunk), size)
        chunk = file.read(_CHUNK)


def _merge_log(archive: Archive, path: Path, reached: Reached) -> Merged:
    """What is sound of a damaged log is taken: it may be all that is left of a day."""
    warnings, folder = list[Problem](), archive.database.path.parent
    with ExitStack() as stack:
        copy = stack.enter_context(working_copy(path, folder))
        try:
            if not has_sound_pages(copy):
                damaged, copy = copy, stack.enter_context(scratch_file(folder))
                _rescue(damaged, copy)
                warnings.append(Problem(say("log-rescued")))
            other = EventStore(stack.enter_context(closing(Database(copy))))
            streams = other.streams()
        except StorageFailure as failure:  # It is the given file that is at fault, not our log.
            raise Refusal.of(failure.problems) from failure
        merged = merge(archive, _sound_parts(other, archive.log, streams, warnings, reached))
    merged.warnings[:0] = warnings
    return merged


def _rescue(damaged: Path, target: Path) -> None:
    """Copy the events one by one, since a scan or an index ends at its first bad page."""
    with closing(connect(damaged, 0)) as source, closing(Database(target)) as rescued:
        last = damaged.stat().st_size // _SMALLEST_EVENT
        with suppress(*UNREADABLE):
            source.execute("PRAGMA writable_schema = ON")  # Reads on in a file that is cut short.
            last = min(last, source.execute("SELECT max(position) FROM events").fetchone()[0] or 0)
        with rescued.transaction():
            for position in range(1, last + 1):
                try:
                    sql = "SELECT * FROM events WHERE position = ?"
                    rows = source.execute(sql, (position,)).fetchall()
                except UNREADABLE:
                    continue
                for row in rows:
                    with suppress(sqlite3.IntegrityError):
                        rescued.db.execute(f"INSERT INTO events VALUES (?{', ?' * 10})", row)
        if not EventStore(rescued).size():
            raise Refusal("log-past-rescue")


def _sound_parts(
    log: EventStore,
    ours: EventStore,
    streams: list[bytes],
    warnings: list[Problem],
    reached: Reached,
) -> Iterator[Incoming]:
    for done, stream in enumerate(streams):
        reached(done, len(streams))
        rows, is_whole = [], False
        with suppress(StorageFailure):
            for row, _ in log.chain(stream):
                if _lacks_ground(row, log, ours):
                    break
                rows.append(row)
            else:
                is_whole = True
        if not is_whole:
            warnings.append(Problem(say("stream-cut", stream=stream.hex(), number=len(rows) + 1)))
        if rows:
            yield Incoming(rows)


def _lacks_ground(row: EventRow, *logs: EventStore) -> bool:
    """Whether it refers to a catalogue or a match that was lost, and that neither log can give."""
    if row.type not in (*_GROUNDS, DIVERGED) or row.version > VERSION:
        return False
    try:
        (event,) = events_of([row])
        if row.type == DIVERGED:
            return _lacks_ground(kept_rows(event)[0], *logs)
        kind, key = _GROUNDS[row.type]
        ground = stream_id(kind, event.payload[key])
    except (LookupError, TypeError, ValueError, AttributeError):  # Vetting will refuse it.
        return False
    # Streams are taken in order, so a catalogue that is sound is in the last log, ours, by now.
    for log in logs[-1:] if kind == b"p" else logs:
        with suppress(StorageFailure):
            for first, _ in log.chain(ground):
                return kind != b"p" and _lacks_ground(first, *logs)
    return True
