"""A copy of a log that is in use."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from recorder.store import Store
from recorder.upkeep.backup_files import back_up, restore_open
from recorder.upkeep.verifying import verify
from schemas import Refusal
from tests.recorder.logs import enter, events_in, outside, stored


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def test_a_backup_is_one_file_with_every_event_and_signs_nobody_in(store, log_path, folder):
    stored(store)
    key = store.access.organiser_key()
    back_up(store, folder / "copy.db")
    assert list(folder.iterdir()) == [folder / "copy.db"]
    assert sys.platform == "win32" or (folder / "copy.db").stat().st_mode & 0o077 == 0
    assert events_in(folder / "copy.db") == events_in(log_path)
    assert key.encode() not in (folder / "copy.db").read_bytes()


def test_backups_taken_during_play_are_sound(store, folder):
    match = stored(store)
    with ThreadPoolExecutor(1) as pool:
        for number in range(5):
            writes = [pool.submit(enter, store, match, "A set skill > 1") for _ in range(10)]
            acknowledged = writes[0].result().head
            back_up(store, folder / f"{number}.db")
            with Store(folder / f"{number}.db") as copy:
                assert copy.matches.get(match).head >= acknowledged
                assert not list(verify(copy))


@pytest.mark.parametrize("name", ["copy.db", "copy.db-wal"])
def test_a_backup_never_takes_the_place_of_another_log(store, folder, name):
    (folder / name).write_text("yesterday")
    with pytest.raises(Refusal, match="never replaces"):
        back_up(store, folder / "copy.db")
    assert [file.read_text() for file in folder.iterdir()] == ["yesterday"]


def test_a_backup_leaves_its_neighbours_alone(store, folder):
    (folder / "copy.db.partial").write_text("mine")
    back_up(store, folder / "copy.db")
    assert (folder / "copy.db.partial").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "code"),
    [("missing/copy.db", "backup-failed"), ("x" * 300, "backup-failed"), ("", "backup-is-folder")],
    ids=["no folder", "too long", "a folder"],
)
def test_a_backup_that_cannot_be_made_leaves_nothing(store, folder, name, code):
    with pytest.raises(Refusal) as caught:
        back_up(store, folder / name)
    assert (caught.value.code, list(folder.iterdir())) == (code, [])


def test_no_other_process_can_write_between_setting_aside_and_restoring(
    store, log_path, folder, monkeypatch
):
    def set_aside(*args):
        back_up(*args)
        with outside(log_path) as other, pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("PRAGMA busy_timeout = 0"), other.execute("BEGIN IMMEDIATE")

    back_up(store, folder / "copy.db")
    stored(store)
    before = events_in(log_path)
    monkeypatch.setattr("recorder.upkeep.backup_files.back_up", set_aside)
    restore_open(store, folder / "copy.db", folder / "aside.db")
    assert (events_in(log_path), events_in(folder / "aside.db")) == ([], before)


def test_a_restore_gives_way_to_a_command_that_is_writing(store, log_path, folder):
    back_up(store, folder / "copy.db")
    stored(store)
    with store.database.paused() as writer:
        writer.execute("PRAGMA busy_timeout = 0")
    with outside(log_path) as other, pytest.raises(Refusal) as caught:
        other.execute("BEGIN IMMEDIATE")
        restore_open(store, folder / "copy.db", folder / "aside.db")
    assert (caught.value.code, len(store.matches)) == ("log-locked", 1)
