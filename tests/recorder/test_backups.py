"""A copy of a log that is in use."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from recorder._archive import Archive
from recorder._backups import back_up
from recorder._upkeep import verify
from schemas import Refusal
from tests.recorder.logs import enter, events_in, stored


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def test_a_backup_is_one_file_with_every_event_and_the_keys(archive, log_path, folder):
    stored(archive)
    key = archive.access.organiser_key()
    back_up(archive, folder / "copy.db")
    assert list(folder.iterdir()) == [folder / "copy.db"]
    assert sys.platform == "win32" or (folder / "copy.db").stat().st_mode & 0o077 == 0
    assert events_in(folder / "copy.db") == events_in(log_path)
    with Archive(folder / "copy.db") as copy:
        assert copy.access.organiser_key() == key


def test_backups_taken_during_play_are_sound(archive, folder):
    match = stored(archive)
    with ThreadPoolExecutor(1) as pool:
        for number in range(5):
            writes = [pool.submit(enter, archive, match, "A set skill > 1") for _ in range(10)]
            acknowledged = writes[0].result().head
            back_up(archive, folder / f"{number}.db")
            with Archive(folder / f"{number}.db") as copy:
                assert copy.matches.get(match).head >= acknowledged
                assert not list(verify(copy))


@pytest.mark.parametrize("name", ["copy.db", "copy.db-wal"])
def test_a_backup_never_takes_the_place_of_another_log(archive, folder, name):
    (folder / name).write_text("yesterday")
    with pytest.raises(Refusal, match="never replaces"):
        back_up(archive, folder / "copy.db")
    assert [file.read_text() for file in folder.iterdir()] == ["yesterday"]


def test_a_backup_leaves_its_neighbours_alone(archive, folder):
    (folder / "copy.db.partial").write_text("mine")
    back_up(archive, folder / "copy.db")
    assert (folder / "copy.db.partial").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "code"),
    [("missing/copy.db", "backup-failed"), ("x" * 300, "backup-failed"), ("", "backup-is-folder")],
    ids=["no folder", "too long", "a folder"],
)
def test_a_backup_that_cannot_be_made_leaves_nothing(archive, folder, name, code):
    with pytest.raises(Refusal) as caught:
        back_up(archive, folder / name)
    assert (caught.value.code, list(folder.iterdir())) == (code, [])
