"""Matches are kept in memory, and always agree with the file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from recorder.storage.events import NotFound
from recorder.store import Store
from tests.recorder.logs import enter, stored
from tests.sheets import essence


def test_an_unchanged_match_is_not_folded_again(store):
    match = stored(store)
    assert store.matches.get(match) is store.matches.get(match)


def test_the_cache_follows_another_connections_commits(store, log_path):
    match = stored(store)
    store.matches.get(match)
    with Store(log_path) as other:
        enter(other, match, "B play 徳光")
        assert store.matches.get(match).head == 6
        enter(store, match, "B end", head=6)
        assert essence(other.matches.get(match)) == essence(next(iter(store.matches)))


def test_a_rolled_back_line_is_forgotten(store):
    match = stored(store)
    with pytest.raises(KeyboardInterrupt), store.database.transaction():
        enter(store, match, "B concede")
        assert store.matches.get(match).result
        raise KeyboardInterrupt
    assert store.matches.get(match).result is None
    assert store.database.rows("SELECT winner FROM matches") == [(None,)]
    assert enter(store, match, "B end", head=5).head == 6


def test_a_rolled_back_match_and_its_catalogue_are_forgotten(store, log_path):
    with pytest.raises(KeyboardInterrupt), store.database.transaction():
        match = stored(store)
        store.matches.get(match)
        raise KeyboardInterrupt
    with pytest.raises(NotFound):
        store.matches.get(match)
    match = stored(store)
    with Store(log_path) as reopened:
        assert reopened.matches.get(match).head == 5


def test_other_threads_see_nothing_before_the_commit(store):
    match = stored(store)
    with ThreadPoolExecutor(1) as pool, store.database.transaction():
        enter(store, match, "B concede")
        assert pool.submit(store.matches.get, match).result().head == 5
    assert store.matches.get(match).head == 6
