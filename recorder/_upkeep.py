"""Checking a log, and copying it while it is in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from recorder._archive import Archive
from recorder._database import StorageFailure
from schemas._messages import Message, Refusal, say


def verify(archive: Archive) -> Iterator[Message]:
    """Each fault in the file, the checksum chains and the projections."""
    with archive.database.db.atomic():  # One snapshot, whatever is being written meanwhile.
        damage = [text for (text,) in archive.database.rows("PRAGMA quick_check") if text != "ok"]
        faults = [say("log-damaged", detail=text) for text in damage] or list(_broken(archive))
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
        elif row.checksum(previous) != checksum:
            yield say("event-changed", **where)
        number, previous = row.number, checksum


def back_up(archive: Archive, target: Path) -> None:
    """The copy appears under its name only once it is whole."""
    if target.exists():
        raise Refusal("backup-exists")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            archive.database.db.conn.backup(copy)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.exists():
            partial.unlink()
        raise StorageFailure("backup-failed", detail=getattr(error, "strerror", error)) from error
