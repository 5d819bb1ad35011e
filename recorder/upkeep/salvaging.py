"""Reads what is sound of a log that may be damaged, or in an earlier format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from recorder.storage.key_rows import KeyRows, read_key_rows
from recorder.storage.photos import PhotoRow
from recorder.storage.sqlite_files import connect_to_read

BUSY_SECONDS = 10
# Python raises the second when SQLite's complaint quotes a damaged schema.
UNREADABLE = (sqlite3.Error, UnicodeDecodeError)


def open_to_salvage(log: Path) -> closing[sqlite3.Connection]:
    """A read-only connection that reads on in a file that is cut short."""
    connection = connect_to_read(log, BUSY_SECONDS)
    connection.execute("PRAGMA writable_schema = ON")
    return closing(connection)


def salvaged_keys(log: Path) -> KeyRows:
    """The hashes of the log's keys. A log that is missing or unreadable has none."""
    with suppress(*UNREADABLE), open_to_salvage(log) as connection:
        return read_key_rows(connection)
    return {}


def salvaged_photos(log: Path) -> Iterator[PhotoRow]:
    """The rows of photos that can be read. Each is read by itself, as a scan ends at a bad page."""
    with suppress(*UNREADABLE), open_to_salvage(log) as connection:
        for (rowid,) in connection.execute("SELECT rowid FROM photos").fetchall():
            with suppress(*UNREADABLE):
                sql = "SELECT * FROM photos WHERE rowid = ?"
                yield from [PhotoRow(*row) for row in connection.execute(sql, (rowid,))]
