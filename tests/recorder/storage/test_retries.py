"""A key belongs to one request, however often that is sent."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from recorder.archive import Archive
from recorder.recording.commands import create_match
from recorder.storage.events import Request, StaleWrite
from schemas import Refusal
from tests.recorder.logs import enter, events_in, stored
from tests.sheets import sheet


def test_a_retry_gets_the_first_answer_after_the_match_has_moved_on(archive, log_path):
    match = stored(archive)
    first = enter(archive, match, "B end", key="k", head=5)
    enter(archive, match, "A concede")
    before = events_in(log_path)
    again = enter(archive, match, "B end", key="k", head=5)
    assert (first.head, first.repeated, again.head, again.repeated) == (6, False, 6, True)
    assert events_in(log_path) == before


def test_one_key_covers_every_event_of_its_request(archive):
    match = stored(archive, "")
    line = "A play 金野 # start is supplied"
    assert [enter(archive, match, line, key="k").head for _ in range(2)] == [4, 4]
    assert archive.matches.get(match).head == 4


def test_a_key_is_unique_in_the_whole_log(archive):
    one, other = stored(archive), stored(archive)
    enter(archive, one, "B end", key="k")
    for match, line in ((one, "A end"), (other, "B end")):
        with pytest.raises(StaleWrite, match="different request"):
            enter(archive, match, line, key="k")


def test_a_refused_request_does_not_use_up_its_key(archive):
    match = stored(archive)
    with pytest.raises(Refusal):
        enter(archive, match, "A end", key="k")
    assert not enter(archive, match, "B end", key="k").repeated


def test_a_key_is_remembered_after_a_restart(log_path):
    answers = []
    for _ in range(2):
        with Archive(log_path) as archive:
            answers.append(create_match(archive, sheet("kds"), Request("k", "content")))
    (first_id, first), (second_id, second) = answers
    assert (second_id, second.head, second.repeated) == (first_id, first.head, True)


def test_one_key_sent_many_times_at_once_stores_one_event(archive, log_path):
    match, together = stored(archive), Barrier(8)

    def send(through):
        together.wait()
        return enter(through, match, "B end", key="k", head=5)

    with Archive(log_path) as other, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(send, [archive, other] * 4))
    assert sorted(answer.repeated for answer in answers) == [False] + [True] * 7
    assert {answer.head for answer in answers} == {archive.matches.get(match).head} == {6}
