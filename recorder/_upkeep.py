"""Checking a log, and copying it while it is in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from recorder._archive import Archive
from recorder._database import StorageFailure, explained, write_ahead_file
from schemas._messages import Message, Refusal, say


def verify(archive: Archive) -> Iterator[Message]:
    """Each fault in the file, the checksum chains and the projections."""
    # One snapshot, whatever is being written meanwhile.
    with explained(), archive.database.db.atomic():
        # Not quick_check: it passes an index that has lost rows, and streams are read by index.
        checked = archive.database.rows("PRAGMA integrity_check")
        faults = [say("log-damaged", detail=text) for (text,) in checked if text != "ok"]
        faults = faults or list(_broken(archive))
        faults = faults or [say("event-lost", position=gap) for gap in archive.log.gaps()]
        yield from faults
        if not faults:  # Damaged events cannot be trusted to replay.
            for match_id in archive.projections.differences(archive.matches):
                yield say("projection-differs", id=match_id)


def _broken(archive: Archive) -> Iterator[Message]:
    stream, number, previous = b"", 0, b""
    for position, row, checksum in archive.log.chains():
        if row.stream != stream:
            stream, number, previous = row.stream, 0, b""
        where = {"position": position, "stream": stream.hex(), "number": row.number}
        if row.number != number + 1:
            yield say("event-missing", missing=number + 1, **where)
        elif not row.matches(previous, checksum):
            yield say("event-changed", **where)
        number, previous = row.number, checksum


def back_up(archive: Archive, target: Path) -> None:
    """The copy appears under its name only once it is whole."""
    try:
        if target.is_dir():
            raise Refusal("backup-is-folder", example=target / "kifuda-backup.db")
        # SQLite would apply another log's leftover commits to the copy.
        if target.exists() or write_ahead_file(target).exists():
            raise Refusal("backup-exists")
        # Readable by its owner alone, as the access keys in it should be.
        handle, name = tempfile.mkstemp(".partial", "kifuda-", target.parent)
        os.close(handle)
        try:
            with closing(sqlite3.connect(name)) as copy:
                archive.database.db.conn.backup(copy)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise StorageFailure("backup-failed", detail=getattr(error, "strerror", error)) from error
