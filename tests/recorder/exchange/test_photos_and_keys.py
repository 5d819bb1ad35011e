"""Photos, keys and revocations travel with the events, by every way that a log does."""

from datetime import datetime

import pytest

from recorder.exchange.event_files import event_lines
from recorder.exchange.event_merging import merge_event
from recorder.exchange.file_import import import_file
from recorder.store import Store
from recorder.upkeep.backup_files import back_up, restore_closed, restore_open
from recorder.upkeep.backups import Backups
from recorder.upkeep.verifying import verify
from schemas.games import SPECS
from tests.recorder.logs import carry, carry_file, ruin_page, stored, tamper

KDS = SPECS["kds"]
each_way = pytest.mark.parametrize("merge", [carry, carry_file], ids=["export", "file"])


@pytest.fixture
def other(tmp_path):
    with Store(tmp_path / "other.db") as opened:
        yield opened


def put(store, jpeg, name="金野"):
    store.photos.put("kds", store.catalogue(KDS).find(name, "instructor"), jpeg)


def photos(store):
    return sorted(map(store.photos.jpeg, store.photos.digests(store.catalogue(KDS)).values()))


def invite(store, name="Aoi"):
    invitation, key, _ = store.player_keys.invite(name, name, token=name)
    return invitation.id, key


def works(store, key):
    return bool(store.player_keys.holder_of(key))


@each_way
def test_photos_travel_both_ways(store, other, merge):
    put(store, b"one"), put(other, b"two", "徳光")
    assert (merge(store, other).photos, merge(other, store).photos) == (1, 1)
    assert photos(store) == photos(other) == [b"one", b"two"]
    assert merge(store, other).photos == 0


@each_way
@pytest.mark.parametrize("later", [None, b"new"], ids=["removed", "replaced"])
def test_an_older_copy_does_not_bring_a_photo_back(store, other, merge, later, monkeypatch):
    put(other, b"old")
    merge(other, store)
    monkeypatch.setattr("recorder.storage.photos.now", lambda: 1000)  # This laptop's clock is slow.
    put(store, later)
    merge(other, store), merge(store, other)
    assert photos(store) == photos(other) == ([later] if later else [])


@each_way
def test_keys_travel_and_a_revocation_wins_from_either_side(store, other, merge):
    (aoi, aois_key), (haru, harus_key) = invite(store), invite(other, "Haru")
    merge(store, other), merge(other, store)
    assert works(other, aois_key) and works(store, harus_key)
    other.player_keys.revoke(aoi), other.player_keys.revoke(haru)
    merge(store, other), merge(other, store)
    assert not any(works(log, key) for log in (store, other) for key in (aois_key, harus_key))


def test_an_export_holds_no_key_in_plain_text(store):
    link = store.access.new_link("match:m1")
    keys = invite(store)[1], store.access.secret_of(link), store.access.organiser_key()
    export = "".join(event_lines(store.log))
    assert link.id in export and not any(key in export for key in keys)


def test_an_events_laptop_gets_no_rights_in_the_league_but_its_revocations_hold(store, other):
    aoi, aois_key = invite(store)
    carry(store, other)
    _, harus_key = invite(other, "Haru")
    other.player_keys.revoke(aoi), put(other, b"one")
    merge_event(store, other.database.path, {})
    assert (works(store, aois_key), works(store, harus_key)) == (False, False)
    assert photos(store) == [b"one"]


def test_each_kind_of_change_is_backed_up_and_restored_elsewhere(store, log_path, tmp_path):
    backups = Backups(log_path)
    aoi, key = invite(store)
    changes = (lambda: None, lambda: put(store, b"one"), lambda: store.player_keys.revoke(aoi))
    for count, change in enumerate(changes, 1):
        change()
        backups.roll(store, datetime(2026, 1, 1)), backups.roll(store)
        assert (len(backups.newest_first()), backups.failure) == (count, None)
    restore_closed(tmp_path / "new.db", backups.newest_first()[0].path, tmp_path / "aside.db")
    with Store(tmp_path / "new.db") as restored:
        assert (photos(restored), works(restored, key)) == ([b"one"], False)


def test_a_restore_revives_no_key_and_what_is_missing_includes_photos(store, tmp_path):
    aoi, key = invite(store)
    back_up(store, tmp_path / "backup.db")
    store.player_keys.revoke(aoi), put(store, b"one")
    restore_open(store, tmp_path / "backup.db", tmp_path / "aside.db")
    assert (photos(store), works(store, key)) == ([], False)
    assert import_file(store, tmp_path / "aside.db").photos == 1
    assert photos(store) == [b"one"]


def test_a_backups_revocation_holds_against_a_log_that_lacks_it(store, other, tmp_path):
    aoi, key = invite(store)
    carry(store, other)
    other.player_keys.revoke(aoi)
    back_up(other, tmp_path / "backup.db")
    restore_open(store, tmp_path / "backup.db", tmp_path / "aside.db")
    assert not works(store, key)


@each_way
def test_a_damaged_photo_is_found_is_not_passed_on_and_is_mended(store, other, log_path, merge):
    put(store, b"sound")
    merge(store, other)
    tamper(log_path, "UPDATE photos SET jpeg = zeroblob(5)")
    assert [fault.code for fault in verify(store)] == ["photo-damaged"]
    assert [each.message.code for each in merge(store, other).warnings] == ["photo-left-out"]
    merge(other, store)
    assert (photos(store), photos(other), list(verify(store))) == ([b"sound"], [b"sound"], [])


def test_photos_and_keys_are_rescued_from_a_damaged_log(store, other, tmp_path):
    _, key = invite(store)
    stored(store), put(store, b"one")
    back_up(store, damaged := tmp_path / "damaged.db")
    ruin_page(damaged, "events_by_stream")
    import_file(other, damaged)
    assert (photos(other), works(other, key), len(other.matches)) == ([b"one"], True, 1)
