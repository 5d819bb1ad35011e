"""The queue under a runner that has neither threads nor processes, as in a browser."""

import subprocess
import threading

import msgspec
import pytest

from recorder.reviews import kept
from recorder.reviews.queue import Job, JobQueue, Priority, Unavailable
from recorder.reviews.reviews import Pending, ReviewJob, Reviews
from recorder.reviews.trial_plans import RoundsJob
from replay.analysis.review import review_of
from replay.engine.advice import EFFORTS
from tests.sheets import match_of
from tests.studied import KDS
from tests.trials import stock_plan


class SteppedRunner:
    def __init__(self):
        self.scheduled = []

    def schedule(self, step):
        self.scheduled.append(step)

    def outputs(self, job):
        yield from map(msgspec.json.encode, job.work(job.request))

    def step(self):
        assert len(self.scheduled) == 1
        if not self.scheduled[0]():
            self.scheduled.pop()

    def finish(self):
        while self.scheduled:
            self.step()


class Counting(Job):
    """Counts to three."""

    def __init__(self, name, heard, priority=Priority.SHORT):
        super().__init__(name.encode(), "")
        self.heard, self.priority = heard, priority

    @staticmethod
    def work(request):
        return (f"{request.decode()}{number}" for number in (1, 2, 3))

    def receive(self, output):
        self.heard.append(msgspec.json.decode(output))
        if self.heard[-1].endswith("3"):
            self.end("done")


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    monkeypatch.delattr(subprocess, "Popen")
    return JobQueue(SteppedRunner())


def test_a_review_and_a_trial_share_one_queue(queue, log_path):
    reviews, match = Reviews(log_path, queue), match_of(KDS)
    rounds = []
    queue.add(trial := RoundsJob(stock_plan("kds"), range(1), "", rounds.extend))
    assert reviews.ask(match) == Pending(0, ahead=0)
    queue.runner.step(), queue.runner.step()
    assert 0 < reviews.ask(match).progress < 1 and trial.state == "waiting"
    queue.runner.finish()
    assert reviews.ask(match) == msgspec.json.encode(review_of(match, EFFORTS["full"]))
    assert trial.state == "done" and [each.number for each in rounds] == [0]


def test_a_long_job_stands_aside_and_then_goes_on_where_it_was(queue):
    heard = []
    queue.add(Counting("long", heard, Priority.LONG))
    queue.runner.step()
    queue.add(Counting("a", heard))
    queue.add(Counting("b", heard))
    queue.runner.finish()
    assert " ".join(heard) == "long1 a1 a2 a3 b1 b2 b3 long2 long3"


def test_a_cancelled_job_stops_and_the_queue_starts_again_for_the_next(queue):
    heard = []
    queue.add(first := Counting("a", heard))
    queue.runner.step()
    first.end("cancelled")
    queue.runner.finish()
    queue.add(Counting("b", heard))
    queue.runner.finish()
    assert (first.state, heard) == ("cancelled", ["a1", "b1", "b2", "b3"])


def test_a_job_that_raises_fails_alone(queue, log_path, monkeypatch):
    monkeypatch.setattr(ReviewJob, "work", staticmethod(lambda request: 1 / 0))
    reviews, match = Reviews(log_path, queue), match_of(KDS)
    reviews.ask(match)
    queue.add(later := Counting("a", []))
    queue.runner.finish()
    assert later.state == "done"
    with pytest.raises(Unavailable):
        reviews.ask(match)


@pytest.mark.parametrize("changed", ["replay/engine/search.py", "schemas/games/kds/network.npz"])
def test_a_kept_review_is_renewed_when_the_engine_changes(
    queue, log_path, tmp_path, monkeypatch, changed
):
    for name in ("replay/engine/search.py", "schemas/games/kds/network.npz"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(b"before")
    monkeypatch.setattr(kept, "files", tmp_path.joinpath)
    monkeypatch.setattr(kept, "engine_digest", kept.engine_digest.__wrapped__)
    reviews, match = Reviews(log_path, queue), match_of(KDS)
    for _ in range(2):
        assert reviews.ask(match) == Pending(0, ahead=0)
        queue.runner.finish()
        assert reviews.ready(match) and len(list(reviews.kept.folder.iterdir())) == 1
        (tmp_path / changed).write_bytes(b"after")
