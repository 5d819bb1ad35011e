"""Matches are kept in memory, and always agree with the file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from recorder.archive import Archive
from recorder.storage.events import NotFound
from tests.recorder.logs import enter, stored
from tests.sheets import essence


def test_an_unchanged_match_is_not_folded_again(archive):
    match = stored(archive)
    assert archive.matches.get(match) is archive.matches.get(match)


def test_the_cache_follows_another_connections_commits(archive, log_path):
    match = stored(archive)
    archive.matches.get(match)
    with Archive(log_path) as other:
        enter(other, match, "B play 徳光")
        assert archive.matches.get(match).head == 6
        enter(archive, match, "B end", head=6)
        assert essence(other.matches.get(match)) == essence(next(iter(archive.matches)))


def test_a_rolled_back_line_is_forgotten(archive):
    match = stored(archive)
    with pytest.raises(KeyboardInterrupt), archive.database.transaction():
        enter(archive, match, "B concede")
        assert archive.matches.get(match).result
        raise KeyboardInterrupt
    assert archive.matches.get(match).result is None
    assert archive.database.rows("SELECT winner FROM matches") == [(None,)]
    assert enter(archive, match, "B end", head=5).head == 6


def test_a_rolled_back_match_and_its_catalogue_are_forgotten(archive, log_path):
    with pytest.raises(KeyboardInterrupt), archive.database.transaction():
        match = stored(archive)
        archive.matches.get(match)
        raise KeyboardInterrupt
    with pytest.raises(NotFound):
        archive.matches.get(match)
    match = stored(archive)
    with Archive(log_path) as reopened:
        assert reopened.matches.get(match).head == 5


def test_other_threads_see_nothing_before_the_commit(archive):
    match = stored(archive)
    with ThreadPoolExecutor(1) as pool, archive.database.transaction():
        enter(archive, match, "B concede")
        assert pool.submit(archive.matches.get, match).result().head == 5
    assert archive.matches.get(match).head == 6
