"""A key belongs to one request, however often that is sent."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from recorder.recording.commands import create_match
from recorder.storage.events import Request, StaleWrite
from recorder.store import Store
from schemas import Refusal
from tests.recorder.logs import enter, events_in, stored
from tests.sheets import sheet


def test_a_retry_gets_the_first_answer_after_the_match_has_moved_on(store, log_path):
    match = stored(store)
    first = enter(store, match, "B end", key="k", head=5)
    enter(store, match, "A concede")
    before = events_in(log_path)
    again = enter(store, match, "B end", key="k", head=5)
    assert (first.head, first.repeated, again.head, again.repeated) == (6, False, 6, True)
    assert events_in(log_path) == before


def test_one_key_covers_every_event_of_its_request(store):
    match = stored(store, "")
    line = "A play 金野 # start is supplied"
    assert [enter(store, match, line, key="k").head for _ in range(2)] == [4, 4]
    assert store.matches.get(match).head == 4


def test_a_key_is_unique_in_the_whole_log(store):
    one, other = stored(store), stored(store)
    enter(store, one, "B end", key="k")
    for match, line in ((one, "A end"), (other, "B end")):
        with pytest.raises(StaleWrite, match="different request"):
            enter(store, match, line, key="k")


def test_a_refused_request_does_not_use_up_its_key(store):
    match = stored(store)
    with pytest.raises(Refusal):
        enter(store, match, "A end", key="k")
    assert not enter(store, match, "B end", key="k").repeated


def test_a_key_is_remembered_after_a_restart(log_path):
    answers = []
    for _ in range(2):
        with Store(log_path) as store:
            answers.append(create_match(store, sheet("kds"), Request("k", "content")))
    (first_id, first), (second_id, second) = answers
    assert (second_id, second.head, second.repeated) == (first_id, first.head, True)


def test_one_key_sent_many_times_at_once_stores_one_event(store, log_path):
    match, together = stored(store), Barrier(8)

    def send(through):
        together.wait()
        return enter(through, match, "B end", key="k", head=5)

    with Store(log_path) as other, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(send, [store, other] * 4))
    assert sorted(answer.repeated for answer in answers) == [False] + [True] * 7
    assert {answer.head for answer in answers} == {store.matches.get(match).head} == {6}
