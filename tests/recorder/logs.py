"""Short ways to fill a log, and to get at its file as another program would."""

import sqlite3
from contextlib import closing
from itertools import count

from recorder.exchange.event_files import event_lines, read_event_lines
from recorder.exchange.file_import import import_file
from recorder.exchange.merging import merge
from recorder.recording.commands import create_match, record
from recorder.storage.events import Request
from replay.editing.sheet_writer import write_sheet
from tests.sheets import sheet

PAGE = 4096  # Bytes.
OPENING = "A start\nA play 金野\nA skill 金野\nA end"


def stored(store, lines=OPENING, header=""):
    """The id of a new match."""
    return create_match(store, sheet("kds", lines, header), Request())[0]


def enter(store, match_id, line, key="", head=None):
    return record(store, match_id, line, Request(key, [match_id, line], head))


def exported(store):
    return "\n".join(map(write_sheet, store.matches))


def carry(source, target):
    return merge(target, read_event_lines(enumerate(event_lines(source.log), 1)))


def carry_file(source, target):
    """By the log's own file rather than by its export."""
    return import_file(target, source.database.path)


def tick_each_write(monkeypatch):
    """Every write is a second after the one before, on whichever laptop."""
    clock = count(1_800_000_000_000, 1000).__next__
    for module in ("storage.events", "storage.photos", "exchange.kept_versions"):
        monkeypatch.setattr(f"recorder.{module}.now", clock)


def outside(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def events_in(path):
    with outside(path) as connection:
        return connection.execute("SELECT * FROM events ORDER BY position").fetchall()


def tamper(path, sql):
    """Change the file as a failing disk might, past the triggers."""
    with outside(path) as connection:
        for trigger in ("events_no_update", "events_no_delete"):
            connection.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        connection.execute(sql)


def ruin_page(path, name):
    """Overwrite the first page of a table or an index."""
    with outside(path) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(sql, (name,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
