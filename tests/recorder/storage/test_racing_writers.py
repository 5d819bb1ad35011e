"""Writers on one connection and on several, at the same moment."""

import _thread
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Barrier

import pytest

from recorder.storage.events import StaleWrite
from recorder.store import Store
from recorder.upkeep.verifying import verify
from tests.recorder.logs import enter, events_in, stored
from tests.server import wait_until


@pytest.mark.parametrize("head", [0, 4, 6])
def test_a_head_that_is_not_the_streams_is_refused(store, log_path, head):
    match = stored(store)
    before = events_in(log_path)
    with pytest.raises(StaleWrite, match=f"it is at 5, not {head}"):
        enter(store, match, "B end", key="k", head=head)
    assert events_in(log_path) == before


def test_of_scorers_at_one_head_exactly_one_gets_through(store, log_path):
    match, together = stored(store), Barrier(8)

    def send(number, through):
        together.wait()
        try:
            return enter(through, match, f"A set skill > {number}", f"k{number}", 5).head
        except StaleWrite as conflict:
            return conflict.code

    with Store(log_path) as other, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(send, range(8), [store, other] * 4))
    assert sorted(answers, key=str) == [6] + ["stale-head"] * 7


def test_tables_that_write_at_once_all_succeed(store, log_path):
    def play(through):
        match = stored(through, "")
        for head in range(1, 11):
            enter(through, match, f"A set skill > {head}", f"{match} {head}", head)

    with Store(log_path) as other, ThreadPoolExecutor(8) as pool:
        list(pool.map(play, [store, other] * 4))
    assert [match.head for match in store.matches] == [11] * 8
    assert not list(verify(store))


@pytest.mark.parametrize("attempt", range(10))
def test_programs_that_make_a_new_log_at_once_share_it(log_path, attempt):
    together = Barrier(4)

    def begin(_):
        together.wait()
        with Store(log_path) as store:
            return store.access.organiser_key()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(begin, range(4)))) == 1


def test_a_reader_closes_with_a_thread_that_python_did_not_start(store):
    """granian ends its idle threads and starts new ones all day."""
    handed = Queue()
    _thread.start_new_thread(lambda: handed.put(store.database.db.conn), ())
    connection = handed.get(timeout=10)

    def is_closed():
        try:
            return connection.total_changes < 0
        except sqlite3.ProgrammingError:
            return True

    wait_until(is_closed, "the reader to close", seconds=5)
