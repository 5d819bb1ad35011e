"""Writers on one connection and on several, at the same moment."""

import _thread
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Barrier

import pytest

from recorder.archive import Archive
from recorder.storage.events import StaleWrite
from recorder.upkeep.verifying import verify
from tests.recorder.logs import enter, events_in, stored
from tests.server import wait_until


@pytest.mark.parametrize("head", [0, 4, 6])
def test_a_head_that_is_not_the_streams_is_refused(archive, log_path, head):
    match = stored(archive)
    before = events_in(log_path)
    with pytest.raises(StaleWrite, match=f"it is at 5, not {head}"):
        enter(archive, match, "B end", key="k", head=head)
    assert events_in(log_path) == before


def test_of_scorers_at_one_head_exactly_one_gets_through(archive, log_path):
    match, together = stored(archive), Barrier(8)

    def send(number, through):
        together.wait()
        try:
            return enter(through, match, f"A set skill > {number}", f"k{number}", 5).head
        except StaleWrite as conflict:
            return conflict.code

    with Archive(log_path) as other, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(send, range(8), [archive, other] * 4))
    assert sorted(answers, key=str) == [6] + ["stale-head"] * 7


def test_tables_that_write_at_once_all_succeed(archive, log_path):
    def play(through):
        match = stored(through, "")
        for head in range(1, 11):
            enter(through, match, f"A set skill > {head}", f"{match} {head}", head)

    with Archive(log_path) as other, ThreadPoolExecutor(8) as pool:
        list(pool.map(play, [archive, other] * 4))
    assert [match.head for match in archive.matches] == [11] * 8
    assert not list(verify(archive))


@pytest.mark.parametrize("attempt", range(10))
def test_programs_that_make_a_new_log_at_once_share_it(log_path, attempt):
    together = Barrier(4)

    def begin(_):
        together.wait()
        with Archive(log_path) as archive:
            return archive.access.organiser_key()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(begin, range(4)))) == 1


def test_a_reader_closes_with_a_thread_that_python_did_not_start(archive):
    """granian ends its idle threads and starts new ones all day."""
    handed = Queue()
    _thread.start_new_thread(lambda: handed.put(archive.database.db.conn), ())
    connection = handed.get(timeout=10)

    def is_closed():
        try:
            return connection.total_changes < 0
        except sqlite3.ProgrammingError:
            return True

    wait_until(is_closed, "the reader to close", seconds=5)
