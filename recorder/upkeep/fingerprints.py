"""Tells whether a log holds anything that its latest backup does not."""

import hashlib
from contextlib import closing, suppress
from pathlib import Path

from recorder.storage.sqlite_files import connect_to_read
from recorder.upkeep.salvaging import BUSY_SECONDS, UNREADABLE

_DERIVED = ("matches", "seat_cards", "seat_turns", "seat_sets", "projections")
# The large tables, each with a query that changes whenever the table does.
_SUMMARIES = {
    "events": "SELECT position, checksum FROM events ORDER BY position DESC LIMIT 1",
    "photos": "SELECT game, card, digest, changed FROM photos",
}


def fingerprint(log: Path) -> bytes | None:
    """A hash of every table that is not derived, or None if the file cannot be read.

    Tables are found by name, so one that is added later counts without being listed here.
    """
    with suppress(*UNREADABLE), closing(connect_to_read(log, BUSY_SECONDS)) as connection:
        hasher = hashlib.blake2b()
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (name,) in sorted(tables):
            if name not in _DERIVED:
                rows = connection.execute(_SUMMARIES.get(name, f'SELECT * FROM "{name}"'))
                hasher.update(repr((name, rows.fetchall())).encode())
        return hasher.digest()
    return None
