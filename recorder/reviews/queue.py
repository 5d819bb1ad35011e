"""Reviews are worked out one at a time, by a process of low priority, so that no scorer waits."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from recorder.reviews.kept import KeptReviews, is_review
from recorder.reviews.processes import command_for, working
from recorder.reviews.worker import job_for
from replay.analysis.review import review_key
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.wording.refusals import Refusal

WORKER = command_for("recorder.reviews.worker")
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
    subject: tuple[str, str]  # The match's id, and which copy of it this is.
    asker: str
    progress: float = 0


class Reviews:
    def __init__(self, log: Path) -> None:
        self.kept = KeptReviews(log)
        self._keys: WeakKeyDictionary[ReplayedMatch, str] = WeakKeyDictionary()
        self._jobs: dict[str, _Job] = {}  # By key, in order. The first is being worked on.
        self._failed_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def ask(self, match: ReplayedMatch, copy: str = "", asker: str = "") -> bytes | Pending:
        """The review's JSON, or how far it has come. Asking is what starts it.

        An `asker` can have only so many in the queue.
        """
        key = self._key(match)
        with self._lock:
            if key not in self._jobs:
                if content := self.kept.get(key):
                    return content
                self._add(key, _Job(match, (match.header.id, copy), asker))
            return Pending(round(self._jobs[key].progress, 2), list(self._jobs).index(key))

    def ready(self, match: ReplayedMatch) -> bytes | None:
        """The review's JSON, if it has been worked out. This starts nothing."""
        return self.kept.get(self._key(match))

    def _key(self, match: ReplayedMatch) -> str:
        engine_spec_of(match.start.game)
        return self._keys.get(match) or self._keys.setdefault(match, review_key(match))

    def _add(self, key: str, new: _Job) -> None:
        lately = time.monotonic() - RETRY_SECONDS
        self._failed_at = {each: at for each, at in self._failed_at.items() if at > lately}
        if key in self._failed_at:
            raise Unavailable("review-failed")
        for waiting, job in list(self._jobs.items())[1:]:
            if job.subject == new.subject:  # It has been corrected since.
                del self._jobs[waiting]
        if len(self._jobs) >= limits.REVIEWS_WAITING:
            raise Unavailable("reviews-waiting", limit=limits.REVIEWS_WAITING)
        own = sum(job.asker == new.asker for job in self._jobs.values())
        if new.asker and own >= limits.OWN_REVIEWS_WAITING:
            raise Unavailable("reviews-waiting", limit=limits.OWN_REVIEWS_WAITING)
        self._jobs[key] = new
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
    with (
        suppress(OSError, ValueError),
        working(WORKER, job_for(job.match), _LONGEST_SECONDS) as out,
    ):
        for line in out:
            if line.startswith(b"{"):
                return line if is_review(line) else None
            job.progress = float(line)
    return None
