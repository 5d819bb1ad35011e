"""A log that is locked, read-only or full stores nothing, says why, and then carries on."""

from contextlib import closing

import pytest

from recorder.exchange.importing import import_sheets
from recorder.storage.database import Database, StorageFailure
from recorder.upkeep.verifying import verify
from tests.recorder.logs import enter, events_in, outside, stored
from tests.sheets import sheet

LONG_NOTE = "# " + "あ" * 1900


def test_a_log_that_another_program_has_locked(store, log_path):
    stored(store)
    with outside(log_path) as other:
        other.execute("BEGIN IMMEDIATE")
        with closing(Database(log_path, busy_seconds=0.05)) as impatient:
            assert impatient.rows("SELECT count(*) FROM matches") == [(1,)]
            with pytest.raises(StorageFailure, match="locked"), impatient.transaction():
                pass
            other.execute("ROLLBACK")
            with impatient.transaction():
                pass


# Permission bits would not stop a test that runs as root, so SQLite is given the limits.
@pytest.mark.parametrize(
    ("limit", "lifted", "code"),
    [
        ("query_only = ON", "query_only = OFF", "log-read-only"),
        ("max_page_count = 1", "max_page_count = 1000000", "disk-full"),
    ],
)
def test_a_log_that_takes_no_more(store, log_path, limit, lifted, code):
    match = stored(store)
    before = events_in(log_path)
    with store.database.transaction():
        writer = store.database.db
    writer.execute(f"PRAGMA {limit}")
    for write in (
        lambda: enter(store, match, f"B end {LONG_NOTE}", key="k"),
        lambda: import_sheets(store, sheet("kds") + sheet("kds", LONG_NOTE)),
    ):
        with pytest.raises(StorageFailure) as caught:
            write()
        assert caught.value.code == code
    assert events_in(log_path) == before
    assert store.matches.get(match).head == 5

    writer.execute(f"PRAGMA {lifted}")
    assert not enter(store, match, f"B end {LONG_NOTE}", key="k").repeated
    assert not list(verify(store))
