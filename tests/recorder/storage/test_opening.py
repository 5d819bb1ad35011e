"""A file that is not ours to change is refused, and stays byte for byte as it was."""

import shutil
import sys

import pytest

from recorder.storage import events
from recorder.storage.database import StorageFailure
from recorder.store import Store
from tests.recorder.logs import enter, outside, stored

NEWER = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('kifuda', 'm999_later')"


def refusal_of(path):
    def folder():
        return {f.name: f.read_bytes() for f in path.parent.iterdir() if f.suffix != ".db-shm"}

    before = folder()
    with pytest.raises(StorageFailure) as caught:
        Store(path)
    assert folder() == before
    return caught.value.code


@pytest.mark.parametrize("content", [b"game: kds\n", bytes(range(256)) * 40])
def test_a_file_that_is_no_database(log_path, content):
    log_path.write_bytes(content)
    assert refusal_of(log_path) == "not-a-log"


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE events (title)",
        "PRAGMA journal_mode = WAL; CREATE TABLE recipes (title)",
        "CREATE VIEW one AS SELECT 1",
        "PRAGMA application_id = 7",
    ],
)
def test_another_programs_database(log_path, script):
    with outside(log_path) as other:
        other.executescript(script)
    assert refusal_of(log_path) == "not-a-log"


def test_another_programs_database_that_it_never_closed(tmp_path, log_path):
    with outside(tmp_path / "theirs") as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (title)")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"theirs{suffix}", f"{log_path}{suffix}")
    assert refusal_of(log_path) == "not-a-log"


def test_a_log_from_a_newer_release(log_path):
    with Store(log_path) as store:
        stored(store)
    with outside(log_path) as other:
        other.execute(NEWER)
    assert refusal_of(log_path) == "log-too-new"


def test_a_log_that_was_cut_short(log_path):
    with Store(log_path) as store:
        stored(store)
    log_path.write_bytes(log_path.read_bytes()[:10_000])
    assert refusal_of(log_path) == "log-damaged"


def test_an_event_of_a_later_version_is_not_guessed_at(store, log_path, monkeypatch):
    match = stored(store)
    with monkeypatch.context() as newer_release, Store(log_path) as other:
        newer_release.setattr(events, "VERSION", events.VERSION + 1)
        enter(other, match, "B end")
    with pytest.raises(StorageFailure, match="newer Kifuda"):
        store.matches.get(match)


@pytest.mark.parametrize("name", ["大会 2026/記録.db", "100%25 #1.db", "a&mode=ro.db"])
def test_a_log_is_made_under_exactly_the_name_given(tmp_path, name):
    with Store(tmp_path / name) as store:
        stored(store)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [tmp_path / name]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_a_new_log_is_private_to_its_owner(store, log_path):
    assert log_path.stat().st_mode & 0o077 == 0
