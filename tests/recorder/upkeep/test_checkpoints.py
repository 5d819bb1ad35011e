"""A checkpoint never overlaps a write, which older versions of SQLite need."""

import sqlite3

import pytest

from recorder.storage.sqlite_files import WRITE_AHEAD_BYTES, checkpoint_if_due, write_ahead_file
from tests.recorder.logs import outside


def write_megabyte(store, number):
    with store.database.transaction():
        sql = "INSERT INTO photos VALUES ('kds', ?, '', zeroblob(1000000), 0)"
        store.database.rows(sql, (str(number),))


def test_no_other_process_can_write_during_a_checkpoint(store, log_path):
    locked = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with outside(log_path) as other, pytest.raises(sqlite3.OperationalError) as caught:
                other.execute("PRAGMA busy_timeout = 0"), other.execute("BEGIN IMMEDIATE")
            locked.append(caught.value.sqlite_errorcode)

    with store.database.paused() as writer:
        assert writer.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]
        writer.set_trace_callback(try_to_write)
    for number in range(12):
        write_megabyte(store, number)
    assert locked == [sqlite3.SQLITE_BUSY] * 3
    assert write_ahead_file(log_path).stat().st_size < 2 * WRITE_AHEAD_BYTES


def test_there_is_no_checkpoint_while_another_process_writes(store, log_path, monkeypatch):
    write_megabyte(store, 0)
    before = log_path.read_bytes()
    monkeypatch.setattr("recorder.storage.sqlite_files.WRITE_AHEAD_BYTES", 0)
    with store.database.paused() as writer:
        with outside(log_path) as other:
            other.execute("BEGIN IMMEDIATE")
            checkpoint_if_due(log_path, writer)
            assert log_path.read_bytes() == before
        checkpoint_if_due(log_path, writer)
        assert log_path.read_bytes() != before
