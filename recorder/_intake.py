"""Imports a file of any kind: sheets, another log's export, or another log itself."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from recorder._archive import Archive
from recorder._backups import is_database, working_copy
from recorder._database import Database, StorageFailure
from recorder._event_files import Incoming, is_export, lines_in, read_event_lines
from recorder._files import read_whole, reading
from recorder._importing import Imported, import_sheets
from recorder._log import Log
from recorder._merging import Merged, merge
from schemas._messages import Problem, Refusal, say
from schemas._text import decode

_CHUNK = 1 << 20
Reached = Callable[[int, int], object]  # Is told how much is done, of how much; 0 if unknown.


def import_file(
    archive: Archive, path: Path | None, correct: bool = False, reached: Reached = lambda *_: None
) -> Imported | Merged:
    """With no path, standard input."""
    with reading(path) as file:
        beginning = file.read(_CHUNK)
        if is_export(beginning):
            chunks = _chunks(beginning, file, path.stat().st_size if path else 0, reached)
            return merge(archive, read_event_lines(lines_in(chunks)))
        text = None if path and is_database(beginning) else decode(beginning + read_whole(file))
    if text is None:
        assert path
        return _merge_log(archive, path, reached)
    lines = text.count("\n")
    return import_sheets(archive, text, correct, lambda line: reached(line, lines))


def _chunks(chunk: bytes, file: BinaryIO, size: int, reached: Reached) -> Iterator[bytes]:
    done = 0
    while chunk:
        yield chunk
        reached(done := done + len(chunk), size)
        chunk = file.read(_CHUNK)


def _merge_log(archive: Archive, path: Path, reached: Reached) -> Merged:
    """What is sound of a damaged log is taken: it may be all that is left of a day."""
    warnings: list[Problem] = []
    with working_copy(path, archive.database.path.parent) as copy:
        try:
            other = Database(copy)
            streams = Log(other).streams()
        except StorageFailure as failure:  # It is the given file that is at fault, not our log.
            raise Refusal.of(failure.problems) from failure
        with closing(other):
            merged = merge(archive, _sound_parts(Log(other), streams, warnings, reached))
    merged.warnings[:0] = warnings
    return merged


def _sound_parts(
    log: Log, streams: list[bytes], warnings: list[Problem], reached: Reached
) -> Iterator[Incoming]:
    for done, stream in enumerate(streams):
        reached(done, len(streams))
        rows, is_whole = [], False
        with suppress(StorageFailure):
            for row, _ in log.chain(stream):
                rows.append(row)
            is_whole = True
        if not is_whole:
            warnings.append(Problem(say("stream-cut", stream=stream.hex(), number=len(rows) + 1)))
        if rows:
            yield Incoming(rows)
