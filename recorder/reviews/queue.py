"""The one queue of background work. Its `Runner` decides where and when that work runs."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from enum import IntEnum
from typing import Literal, Protocol, TypeVar

from schemas.wording.refusals import Refusal

RETRY_SECONDS = 60
NOTHING_YET = b""
JobState = Literal["waiting", "running", "done", "cancelled", "failed"]
Outputs = Generator[bytes, None, None]


class Unavailable(Refusal):
    """A passing refusal: the same request may succeed after `RETRY_SECONDS`."""


class Priority(IntEnum):
    """A job is set aside for as long as the queue has one of an earlier kind."""

    SHORT = 1
    LONG = 2
    STRANGERS = 3  # A long job for somebody who has not signed in.


class Job(ABC):
    """A piece of background work. Each kind of work is a subclass."""

    priority = Priority.SHORT
    tries = 1  # How often the work is begun before the job has failed.
    longest_seconds = 600  # For one try.

    def __init__(self, request: bytes, asker: str) -> None:
        self.request, self.asker = request, asker
        self.state: JobState = "waiting"
        self.ended_at = 0.0

    @staticmethod
    @abstractmethod
    def work(request: bytes) -> Iterator[object]:
        """Yield outputs, a second or less apart. This may run in another process."""

    @abstractmethod
    def receive(self, output: bytes) -> None:
        """Take one output of `work` as JSON, and call `end("done")` if it is the last."""

    @property
    def is_over(self) -> bool:
        return self.state not in ("waiting", "running")

    def end(self, state: JobState) -> None:
        if not self.is_over:
            self.state, self.ended_at = state, time.monotonic()


class Runner(Protocol):
    def schedule(self, step: Callable[[], bool]) -> None:
        """Return at once, and later call `step` again and again until it returns False."""

    def outputs(self, job: Job) -> Outputs:
        """Yield each output of `job.work(job.request)` as JSON. Closing this stops the work.

        A runner that cannot wait for an output yields `NOTHING_YET` meanwhile.
        """


_Kind = TypeVar("_Kind", bound=Job)


class JobQueue:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.lock = threading.RLock()  # Hold it to look at the jobs and add one as a single act.
        self._jobs: dict[Job, Outputs] = {}

    def add(self, job: Job) -> None:
        with self.lock:
            self._jobs[job] = self._tries(job)
            if len(self._jobs) == 1:
                self.runner.schedule(self._step)

    def unfinished(self, kind: type[_Kind]) -> list[_Kind]:
        with self.lock:
            return [job for job in self._jobs if isinstance(job, kind) and not job.is_over]

    def _tries(self, job: Job) -> Outputs:
        for _ in range(job.tries):
            yield from self.runner.outputs(job)

    def _step(self) -> bool:
        """Take one output of the job whose turn it is. Returns whether any job is left."""
        with self.lock:
            job = min(self._jobs, key=lambda each: (not each.is_over, each.priority))
            if job.is_over:
                self._jobs.pop(job).close()
                return bool(self._jobs)
            job.state = "running"
        try:
            output = next(self._jobs[job])
            with self.lock:
                if output != NOTHING_YET and not job.is_over:
                    job.receive(output)
        except Exception:  # Its outputs ran out or made no sense. The other jobs must still run.
            with self.lock:
                job.end("failed")
        return True
