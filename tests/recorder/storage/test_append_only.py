"""Nothing is updated or deleted, whichever program tries."""

import sqlite3

import pytest

from schemas.games import SPECS
from schemas.validation.events import check_payload
from tests.recorder.logs import enter, events_in, outside, stored

LAST = "FROM events ORDER BY position DESC LIMIT 1"
BODY = "type, version, '{}', time, author"


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET payload = '{}'",
        "UPDATE OR REPLACE events SET position = 1 WHERE position = 2",
        "DELETE FROM events WHERE position = 2",
        "DELETE FROM events",
        f"INSERT OR REPLACE INTO events SELECT position, x'00', 1, {BODY}, NULL, x'', x'' {LAST}",
        f"INSERT OR REPLACE INTO events SELECT NULL, stream, number, {BODY}, NULL, x'', x'' {LAST}",
        "INSERT INTO events SELECT * FROM events WHERE true ON CONFLICT DO UPDATE SET time = 0",
    ],
)
def test_stored_events_cannot_be_changed(store, log_path, sql):
    enter(store, stored(store), "B end", key="k")
    before = events_in(log_path)
    with outside(log_path) as other, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        other.execute(sql)
    assert events_in(log_path) == before


def test_a_catalogue_is_stored_once_for_all_its_matches(store):
    stored(store), stored(store)
    assert store.database.rows("SELECT count(*) FROM events WHERE type = 'pinned'") == [(1,)]


def test_commits_wait_for_the_disk(store):
    with store.database.transaction():
        assert store.database.rows("PRAGMA journal_mode") == [("wal",)]
        assert store.database.rows("PRAGMA synchronous") == [(2,)]  # FULL


def test_what_is_stored_fits_the_event_schemas(store):
    lines = "A holds 金野 # seen\nA play 金野\nresult: B time"
    stored(store, lines, "card: 新人, instructor, 3, 2\ndeck A: 金野 x20")
    for stream in (*store.log.streams(b"p"), *store.log.streams(b"m")):
        for event in store.log.read(stream):
            check_payload(SPECS["kds"], event.type, event.payload)
