"""Reviews are worked out one at a time, by a process of low priority, so that no scorer waits."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from recorder.reviews.kept import KeptReviews
from recorder.reviews.worker import job_for
from replay.analysis.review import review_key
from replay.engine.network import appraisal_of
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.wording.refusals import Refusal

# With -P, a folder called `replay` in the working directory cannot stand in for ours.
WORKER = (sys.executable, "-P", "-m", "recorder.reviews.worker")
RETRY_SECONDS = 60
_TRIES = 2
_LONGEST_SECONDS = 600


class Unavailable(Refusal):
    """Not now, but perhaps after `RETRY_SECONDS`."""


class Pending(NamedTuple):
    progress: float  # From 0 to 1.
    ahead: int  # Reviews to be finished before this one is begun.


@dataclass
class _Job:
    match: ReplayedMatch
    progress: float = 0


class Reviews:
    def __init__(self, log: Path) -> None:
        self.kept = KeptReviews(log)
        self._keys: WeakKeyDictionary[ReplayedMatch, str] = WeakKeyDictionary()
        self._jobs: dict[str, _Job] = {}  # By key, in order. The first is being worked on.
        self._failed_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def ask(self, match: ReplayedMatch) -> bytes | Pending:
        """The review's JSON, or how far it has come. Asking is what starts it."""
        appraisal_of(match.start.game)
        key = self._keys.get(match) or self._keys.setdefault(match, review_key(match))
        with self._lock:
            if key not in self._jobs:
                if content := self.kept.get(key):
                    return content
                self._add(key, match)
            return Pending(round(self._jobs[key].progress, 2), list(self._jobs).index(key))

    def _add(self, key: str, match: ReplayedMatch) -> None:
        lately = time.monotonic() - RETRY_SECONDS
        self._failed_at = {each: at for each, at in self._failed_at.items() if at > lately}
        if key in self._failed_at:
            raise Unavailable("review-failed")
        for waiting, job in list(self._jobs.items())[1:]:
            if job.match.header.id == match.header.id:  # It has been corrected since.
                del self._jobs[waiting]
        if len(self._jobs) >= limits.REVIEWS_WAITING:
            raise Unavailable("reviews-waiting", limit=limits.REVIEWS_WAITING)
        self._jobs[key] = _Job(match)
        if len(self._jobs) == 1:
            threading.Thread(target=self._work, args=(key,), daemon=True).start()

    def _work(self, key: str | None) -> None:
        while key:
            content = next(filter(None, (_run(self._jobs[key]) for _ in range(_TRIES))), None)
            with self._lock:
                if content:
                    self.kept.put(key, content)
                else:
                    self._failed_at[key] = time.monotonic()
                del self._jobs[key]
                key = next(iter(self._jobs), None)


def _run(job: _Job) -> bytes | None:
    """None if the process could not start, crashed or took too long."""
    with suppress(OSError, ValueError), _started() as process:
        assert process.stdin and process.stdout
        overdue = threading.Timer(_LONGEST_SECONDS, process.kill)
        overdue.daemon = True
        overdue.start()
        try:
            with process.stdin:
                process.stdin.write(job_for(job.match))
            for line in process.stdout:
                if line.startswith(b"{"):
                    return line if line.endswith(b"\n") else None
                job.progress = float(line)
        finally:
            overdue.cancel()
    return None


def _started() -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(
        WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):  # It may have ended already.
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process
