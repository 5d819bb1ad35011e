"""Appending, replaying and size, beside the `eventsourcing` library on the same payloads.

The peer has an aggregate that checks nothing. Both sides use SQLite in WAL mode with a full sync,
and take turns, so that other load falls on both alike. The matches are the KDS reference matches
(see tests/references.py), and 100 simulated ones of Sea Friends. Times are medians.

Unlike the peer, Kifuda's replay checks every event and keeps a table for every step. It uses no
snapshot.

Run with `python -m tests.benchmarks log`. docs/figures.md has the results.
"""

import sqlite3
import time
from contextlib import closing
from random import Random
from statistics import median
from uuid import uuid4

import pytest
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from recorder.exchange.importing import import_sheets
from recorder.recording.commands import record
from recorder.storage.events import Request, stream_id
from recorder.store import Store
from recorder.streams.matches import STREAM
from replay.engine.simulation import simulate
from replay.match.record import record_of
from replay.match.replayed import ReplayedMatch
from schemas.model.events import ACTED, ORGANISER
from schemas.notation.action_lines import write_action
from tests.references import KDS_FILES, kds_text, needs_references
from web.hosting.garbage import collect_garbage_seldom

pytestmark = needs_references
ROUNDS = 5


class Log(Aggregate):
    """It checks no rule, and keeps only a count."""

    def __init__(self):
        self.count = 0

    @event("Added")
    def add(self, payload):
        self.count += 1


def peer_at(path):
    peer = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )
    with peer.recorder.datastore.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA synchronous")
        assert cursor.fetchone()[0] == 2  # FULL
    return peer


def stored_in(peer, events):
    log = Log()
    for each in events:
        log.add(dict(each.payload))
    peer.save(log)
    return log


def microseconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1e6 * (time.perf_counter() - began)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    collect_garbage_seldom()  # As the command and the server do. It holds for the peer too.
    with Store(tmp_path_factory.mktemp("reference") / "kifuda.db") as store:
        for name in KDS_FILES:
            import_sheets(store, kds_text(name))
        yield store


@pytest.mark.parametrize("cold", [False, True], ids=["in memory", "cold"])
def test_append(reference, store, tmp_path, cold):
    """The middle third of each match, a typed line at a time, under a key and at a head."""
    peer, ours, theirs = peer_at(tmp_path / "peer.db"), [], []

    def save(log, payload):
        log = peer.repository.get(log.id) if cold else log
        log.add(payload)
        peer.save(log)

    for match in list(reference.matches)[::6]:
        match_id, third = match.header.id, len(match.frames) // 3
        beginning = match.events[: match.frames[third].step.id - 1]
        head = store.matches.add(ReplayedMatch(beginning, match.pinned), Request()).head
        log = stored_in(peer, beginning)
        store.matches.get(match_id)
        for frame in match.frames[third : 2 * third]:
            line, stored = write_action(match.cards.spec, frame.typed), match.events[head]
            if stored.type != ACTED:
                break
            if cold:
                store.matches._recent.clear()
            request = Request(uuid4().hex, [match_id, line], head)
            ours.append(microseconds(record, store, match_id, line, request))
            theirs.append(microseconds(save, log, dict(stored.payload)))
            head += 1
    ours, theirs, count = median(ours), median(theirs), len(ours)
    print(
        f"\nAppend, {'cold' if cold else 'in memory'}, median of {count}: {ours:.0f} µs;"
        f" eventsourcing {theirs:.0f} µs; ×{ours / theirs:.2f}"
    )
    assert ours / theirs <= 1.25


def as_tapped(store, matches):
    """As phones store them: each event under a key, by a link."""
    with store.database.transaction():
        for match in matches:
            store.matches.pins.keep(match.pinned, ORGANISER)
            for each in match.events:
                request = Request(uuid4().hex, each.number, author="0123abcd")
                store.log.append(stream_id(STREAM, match.header.id), [each], request)
    return store


@pytest.mark.parametrize("kind", ["imported", "keyed", "Sea Friends, keyed"])
def test_replay(reference, store, tmp_path, kind):
    """Sea Friends has no reference matches, so its are simulated."""
    if kind != "imported":
        matches = reference.matches if kind == "keyed" else simulate("umi", 100, Random(0))
        reference = as_tapped(store, matches)
    peer = peer_at(tmp_path / "peer.db")
    pairs = [(m.header.id, stored_in(peer, m.events).id, m.head) for m in reference.matches]
    events, rounds = sum(head for *_, head in pairs), []
    for _ in range(ROUNDS):
        times = [
            (
                microseconds(reference.matches.get, ours, False),
                microseconds(peer.repository.get, theirs),
            )
            for ours, theirs, _ in pairs
        ]
        rounds.append([sum(side) / events for side in zip(*times, strict=True)])
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"\nLoad and replay, {kind}, per event of {events}: {ours:.1f} µs;"
        f" eventsourcing {theirs:.1f} µs; {theirs / ours:.2f} times its rate"
    )
    assert theirs / ours >= 1.8


def test_where_a_replay_spends_its_time(reference):
    stages = {"reading, checksums and JSON": 0, "corrections": 0, "the rules": 0}
    for match in list(reference.matches) * ROUNDS:
        reading = microseconds(reference.log.read, stream_id(STREAM, match.header.id))
        correcting = microseconds(record_of, match.events)
        folding = microseconds(ReplayedMatch, match.events, match.pinned) - correcting
        for stage, took in zip(stages, (reading, correcting, folding), strict=True):
            stages[stage] += took
    events = ROUNDS * sum(match.head for match in reference.matches)
    print("\n" + "; ".join(f"{stage}: {took / events:.1f} µs" for stage, took in stages.items()))


def bytes_per_event(path, table):
    """The pages of the table and its indexes, as they were filled: nothing is vacuumed."""
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute(
            "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name = ?",
            (table,),
        ).fetchone()
        return size / connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_size(reference, store, tmp_path):
    peer = peer_at(tmp_path / "peer.db")
    for match in reference.matches:
        stored_in(peer, match.events)
    as_tapped(store, reference.matches)
    imported, tapped = (bytes_per_event(a.database.path, "events") for a in (reference, store))
    theirs = bytes_per_event(tmp_path / "peer.db", "stored_events")
    print(f"\nBytes an event: {imported:.0f} imported, {tapped:.0f} keyed; peer {theirs:.0f}")
