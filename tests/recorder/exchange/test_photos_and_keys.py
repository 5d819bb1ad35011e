"""Photos, keys and revocations travel with the events, by every way that a log does."""

from datetime import datetime

import pytest

from recorder.archive import Archive
from recorder.exchange.event_files import event_lines
from recorder.exchange.event_merging import merge_event
from recorder.exchange.intake import import_file
from recorder.upkeep.backups import Backups
from recorder.upkeep.copies import back_up, restore_closed, restore_open
from recorder.upkeep.verifying import verify
from schemas.games import SHAPES
from tests.recorder.logs import carry, carry_file, ruin_page, stored, tamper

KDS = SHAPES["kds"]
each_way = pytest.mark.parametrize("merge", [carry, carry_file], ids=["export", "file"])


@pytest.fixture
def other(tmp_path):
    with Archive(tmp_path / "other.db") as opened:
        yield opened


def put(archive, jpeg, name="金野"):
    archive.photos.put("kds", archive.catalogue(KDS).find(name, "instructor"), jpeg)


def photos(archive):
    return sorted(map(archive.photos.jpeg, archive.photos.digests(archive.catalogue(KDS)).values()))


def invite(archive, name="Aoi"):
    invitation, key, _ = archive.player_keys.invite(name, name, token=name)
    return invitation.id, key


def works(archive, key):
    return bool(archive.player_keys.holder_of(key))


@each_way
def test_photos_travel_both_ways(archive, other, merge):
    put(archive, b"one"), put(other, b"two", "徳光")
    assert (merge(archive, other).photos, merge(other, archive).photos) == (1, 1)
    assert photos(archive) == photos(other) == [b"one", b"two"]
    assert merge(archive, other).photos == 0


@each_way
@pytest.mark.parametrize("later", [None, b"new"], ids=["removed", "replaced"])
def test_an_older_copy_does_not_bring_a_photo_back(archive, other, merge, later, monkeypatch):
    put(other, b"old")
    merge(other, archive)
    monkeypatch.setattr("recorder.storage.photos.now", lambda: 1000)  # This laptop's clock is slow.
    put(archive, later)
    merge(other, archive), merge(archive, other)
    assert photos(archive) == photos(other) == ([later] if later else [])


@each_way
def test_keys_travel_and_a_revocation_wins_from_either_side(archive, other, merge):
    (aoi, aois_key), (haru, harus_key) = invite(archive), invite(other, "Haru")
    merge(archive, other), merge(other, archive)
    assert works(other, aois_key) and works(archive, harus_key)
    other.player_keys.revoke(aoi), other.player_keys.revoke(haru)
    merge(archive, other), merge(other, archive)
    assert not any(works(log, key) for log in (archive, other) for key in (aois_key, harus_key))


def test_an_export_holds_no_key_in_plain_text(archive):
    link = archive.access.new_link("match:m1")
    keys = invite(archive)[1], archive.access.secret_of(link), archive.access.organiser_key()
    export = "".join(event_lines(archive.log))
    assert link.id in export and not any(key in export for key in keys)


def test_an_events_laptop_gets_no_rights_in_the_league_but_its_revocations_hold(archive, other):
    aoi, aois_key = invite(archive)
    carry(archive, other)
    _, harus_key = invite(other, "Haru")
    other.player_keys.revoke(aoi), put(other, b"one")
    merge_event(archive, other.database.path, {})
    assert (works(archive, aois_key), works(archive, harus_key)) == (False, False)
    assert photos(archive) == [b"one"]


def test_each_kind_of_change_is_backed_up_and_restored_elsewhere(archive, log_path, tmp_path):
    backups = Backups(log_path)
    aoi, key = invite(archive)
    changes = (lambda: None, lambda: put(archive, b"one"), lambda: archive.player_keys.revoke(aoi))
    for count, change in enumerate(changes, 1):
        change()
        backups.roll(archive, datetime(2026, 1, 1)), backups.roll(archive)
        assert (len(backups.newest_first()), backups.failure) == (count, None)
    restore_closed(tmp_path / "new.db", backups.newest_first()[0].path, tmp_path / "aside.db")
    with Archive(tmp_path / "new.db") as restored:
        assert (photos(restored), works(restored, key)) == ([b"one"], False)


def test_a_restore_revives_no_key_and_what_is_missing_includes_photos(archive, tmp_path):
    aoi, key = invite(archive)
    back_up(archive, tmp_path / "backup.db")
    archive.player_keys.revoke(aoi), put(archive, b"one")
    restore_open(archive, tmp_path / "backup.db", tmp_path / "aside.db")
    assert (photos(archive), works(archive, key)) == ([], False)
    assert import_file(archive, tmp_path / "aside.db").photos == 1
    assert photos(archive) == [b"one"]


def test_a_backups_revocation_holds_against_a_log_that_lacks_it(archive, other, tmp_path):
    aoi, key = invite(archive)
    carry(archive, other)
    other.player_keys.revoke(aoi)
    back_up(other, tmp_path / "backup.db")
    restore_open(archive, tmp_path / "backup.db", tmp_path / "aside.db")
    assert not works(archive, key)


@each_way
def test_a_damaged_photo_is_found_is_not_passed_on_and_is_mended(archive, other, log_path, merge):
    put(archive, b"sound")
    merge(archive, other)
    tamper(log_path, "UPDATE photos SET jpeg = zeroblob(5)")
    assert [fault.code for fault in verify(archive)] == ["photo-damaged"]
    assert [each.message.code for each in merge(archive, other).warnings] == ["photo-left-out"]
    merge(other, archive)
    assert (photos(archive), photos(other), list(verify(archive))) == ([b"sound"], [b"sound"], [])


def test_photos_and_keys_are_rescued_from_a_damaged_log(archive, other, tmp_path):
    _, key = invite(archive)
    stored(archive), put(archive, b"one")
    back_up(archive, damaged := tmp_path / "damaged.db")
    ruin_page(damaged, "events_by_stream")
    import_file(other, damaged)
    assert (photos(other), works(other, key), len(other.matches)) == ([b"one"], True, 1)
