"""The backups that a server keeps by itself."""

import os
import sys
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from recorder.reviews.kept import KeptReviews
from recorder.upkeep.backups import SAVED, Backups
from tests.recorder.logs import enter, events_in, ruin_page, stored, tamper

NOON = datetime(2026, 6, 20, 12)


@pytest.fixture
def backups(log_path):
    return Backups(log_path)


def test_only_a_log_that_has_changed_is_backed_up(store, backups, log_path):
    backups.roll(store, NOON)
    assert backups.newest_first() == []
    match = stored(store)
    for minutes in (1, 2):
        Backups(log_path).roll(store, NOON + timedelta(minutes=minutes))
    enter(store, match, "B end")
    backups.roll(store, NOON + timedelta(minutes=3))
    assert [backup.made.minute for backup in backups.newest_first()] == [3, 1]
    assert events_in(backups.newest_first()[0].path) == events_in(log_path)


def test_old_ones_are_thinned_out_and_other_files_are_left(store, backups):
    match = stored(store)
    others = [backups.new_path(SAVED, datetime(2020, 1, 1)), backups.folder / "notes.db"]
    for file in others:
        file.write_text("mine")
    days = [datetime(2026, month, 5, hour) for month in (2, 3, 4, 5) for hour in (9, 18)]
    days += [datetime(2026, 6, day, 18) for day in range(10, 20)]
    for moment in days + [NOON + timedelta(minutes=10 * n) for n in range(8)]:
        enter(store, match, "# a note")
        backups.roll(store, moment)
    assert [f"{each.made:%m-%d %H:%M}" for each in backups.newest_first() if each.is_rolling] == [
        *(f"06-20 {time}" for time in ("13:10", "13:00", "12:50", "12:40", "12:30", "12:20")),
        *(f"06-{day} 18:00" for day in range(19, 13, -1)),
        "05-05 18:00",
        "04-05 18:00",
    ]
    assert [file.read_text() for file in others] == ["mine", "mine"]


def test_the_last_six_made_are_kept_although_the_clock_was_once_ahead(store, backups):
    match = stored(store)
    moments = [NOON + timedelta(days=365, minutes=n) for n in range(7)]
    moments += [NOON + timedelta(minutes=n) for n in range(12)]
    for moment in moments:
        enter(store, match, "# a note")
        backups.roll(store, moment)
    assert [each.made for each in backups.newest_first()] == [*moments[:-7:-1], moments[6]]


def test_backups_with_the_names_of_format_2_are_listed_as_the_oldest(store, backups):
    backups.folder.mkdir()
    for label in ("57", "saved", "before-restore"):
        (backups.folder / f"kifuda-20300101-120000-{label}.db").touch()
    stored(store), backups.roll(store, NOON)
    assert [(each.made.year, each.label) for each in backups.newest_first()] == [
        (2026, "auto"),
        *((2030, label) for label in ("saved", "before-restore", "auto")),
    ]


def test_copies_of_a_log_that_has_lost_events_do_not_push_out_the_whole_one(
    store, backups, log_path
):
    match = stored(store)
    enter(store, stored(store), "# lost"), backups.roll(store, NOON)
    tamper(log_path, "DELETE FROM events WHERE type = 'noted'")
    for minutes in range(1, 9):
        enter(store, match, "# a note")
        backups.roll(store, NOON + timedelta(minutes=minutes))
    assert (backups.failure.code, backups.newest_first()[-1].made) == ("backup-of-damage", NOON)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("exists", [False, True])
def test_the_folders_beside_the_log_are_as_private_as_it_is(store, log_path, exists):
    for name in ("kifuda-backups", "kifuda-reviews") if exists else ():
        log_path.with_name(name).mkdir(0o755)
    stored(store), Backups(log_path).roll(store), KeptReviews(log_path).put("key", b"{}")
    files = list(log_path.parent.rglob("*"))
    assert len(files) >= 5 and [file for file in files if file.stat().st_mode & 0o077] == []


def test_a_backup_does_not_take_the_last_of_the_disk(store, backups, monkeypatch):
    stored(store)
    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=50_000_000))
        backups.roll(store)
    assert (backups.failure.code, backups.newest_first()) == ("backup-no-room", [])
    backups.roll(store)
    assert (backups.failure, len(backups.newest_first())) == (None, 1)


def test_a_folder_that_cannot_be_used_is_a_failure_to_show(store, log_path, write):
    stored(store)
    backups = Backups(log_path, write("a file", "usb") / "backups")
    backups.roll(store)
    assert backups.failure.code == "backup-failed"


def test_copies_of_a_damaged_log_do_not_push_out_the_sound_one(store, backups, log_path):
    match = stored(store)
    backups.roll(store, NOON)
    ruin_page(log_path, "seat_turns")
    for minutes in range(1, 9):
        enter(store, match, "# a note")
        backups.roll(store, NOON + timedelta(minutes=minutes))
    backups.roll(store)
    assert (backups.failure.code, backups.newest_first()[-1].made) == ("backup-of-damage", NOON)


def test_what_a_killed_process_left_is_swept_up_unless_it_may_be_in_use(store, backups, write):
    old, fresh = (write("", f"kifuda-{letter * 8}.partial") for letter in "ab")
    users = write("", "kifuda-notes.partial")
    for file in (old, users):
        os.utime(file, (0, 0))
    backups.roll(store)
    assert [file.exists() for file in (old, fresh, users)] == [False, True, True]
