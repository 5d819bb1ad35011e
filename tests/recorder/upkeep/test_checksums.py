"""The checksum chain, and what `verify` makes of a damaged log."""

import hashlib

import pytest

from recorder.storage.database import StorageFailure
from recorder.storage.events import EventStore, Request, events_of, stream_id
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.matches import STREAM
from recorder.upkeep.verifying import verify
from tests.recorder.logs import enter, outside, stored, tamper

# Position 1 is the catalogue, 2 to 7 are the first match, and 8 to 12 the second.
CHANGES = [
    "payload = replace(payload, 'A', 'B')",
    "payload = '{'",
    "payload = CAST(x'ff' AS TEXT)",
    "author = CAST(x'ff' AS TEXT)",
    "author = 'someone'",
    "type = 'noted'",
    "version = 0",
    "time = time + 1",
    "key = x'01'",
    "request = x''",
    "checksum = x'00'",
]


@pytest.fixture
def matches(store):
    first = stored(store)
    enter(store, first, "B holds 徳光", key="k")
    return first, stored(store)


def faults(store):
    return [(fault.code, fault.params.get("position")) for fault in verify(store)]


def test_a_sound_log_has_no_faults(store, matches):
    assert faults(store) == []


def test_the_checksum_is_that_of_logs_already_written():
    row = EventRow(b"m\x01", 2, "acted", 1, '{"name":"金野"}', 1700, "org", b"\x02", b"\x03")
    text = "\0".join(["6d01", "2", "acted", "1", '{"name":"金野"}', "1700", "org", "02", "03"])
    expected = hashlib.blake2b(b"before" + text.encode(), digest_size=16).digest()
    assert row.checksum(b"before") == expected


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_any_column_is_found(store, log_path, matches, change):
    tamper(log_path, f"UPDATE events SET {change} WHERE position = 4")
    assert faults(store)[0] == ("event-changed", 4)


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_match_is_never_replayed_but_the_others_are(log_path, matches, change):
    tamper(log_path, f"UPDATE events SET {change} WHERE position = 4")
    with Store(log_path) as reopened:
        with pytest.raises(StorageFailure, match="damaged"):
            reopened.matches.get(matches[0])
        assert reopened.matches.get(matches[1]).head == 5


@pytest.mark.parametrize(
    ("position", "fault"),
    [(2, ("event-missing", 3)), (4, ("event-missing", 5)), (7, ("event-lost", 7))],
    ids=["first", "middle", "last"],
)
def test_a_lost_event_of_a_stream_is_found(store, log_path, matches, position, fault):
    tamper(log_path, f"DELETE FROM events WHERE position = {position}")
    assert faults(store) == [fault]


@pytest.mark.parametrize(
    "write",
    [
        lambda store, match: enter(store, match, "A holds 徳光"),
        lambda store, match: enter(store, match, "# a note"),
        lambda store, _: store.players.append(
            [("renamed", {"player": "0" * 12, "name": "Aoi"})], Request()
        ),
    ],
    ids=["a step in mid-turn", "a note", "no part of a match"],
)
def test_a_lost_last_event_is_found_even_once_its_place_is_taken(store, log_path, matches, write):
    write(store, matches[0])
    tamper(log_path, "DELETE FROM events WHERE position = 13")
    with Store(log_path) as reopened:
        assert [(f.code, f.params) for f in verify(reopened)] == [
            ("event-lost-at-end", {"count": 1})
        ]
        enter(reopened, matches[1], "# a later note")
        assert faults(reopened) == [("event-lost-at-end", None)]


def test_a_log_with_no_count_is_counted_even_if_a_match_is_damaged(log_path, matches):
    tamper(log_path, "DROP TABLE event_count")
    tamper(log_path, "UPDATE events SET author = 'someone' WHERE position = 4")
    with Store(log_path) as reopened:
        assert reopened.matches.get(matches[1]).head == 5
        tamper(log_path, "DELETE FROM events WHERE position = 12")
        assert reopened.event_count.lost() == 1


def test_sound_rows_are_read_in_the_one_quick_pass(store, matches, monkeypatch):
    """It spells the checksum out for itself, and the slow way would hide any difference."""
    stream = stream_id(STREAM, matches[0])
    expected = events_of(store.log.rows(stream))
    monkeypatch.delattr(EventStore, "rows")
    assert store.log.read(stream) == expected
    assert store.log.read(stream, after=2) == expected[2:]


def test_the_global_position_is_no_part_of_a_checksum(store, log_path, matches):
    tamper(log_path, "UPDATE events SET position = position + 100")
    assert [match.head for match in store.matches] == [6, 5]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE matches SET winner = 'A' WHERE rowid = 1",
        "DELETE FROM matches WHERE rowid = 1",
        "INSERT INTO matches (id) VALUES ('stray')",
    ],
)
def test_a_wrong_projection_is_found_and_a_rebuild_mends_it(store, log_path, matches, sql):
    listed = store.database.records("SELECT * FROM matches")
    with outside(log_path) as other:
        other.execute(sql)
    assert faults(store) == [("projection-differs", None)]
    store.projections.rebuild(store.matches)
    assert faults(store) == []
    assert store.database.records("SELECT * FROM matches") == listed


@pytest.mark.parametrize("sql", ["DROP TABLE matches", "UPDATE projections SET layout = 'old'"])
def test_projections_of_another_layout_are_remade_on_opening(log_path, matches, sql):
    with outside(log_path) as other:
        other.execute(sql)
    with Store(log_path) as reopened:
        assert (reopened.projections.count(), faults(reopened)) == (2, [])
