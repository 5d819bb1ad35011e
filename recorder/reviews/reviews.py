"""The engine's reviews of matches, each worked out in the queue and then kept."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import astuple

from recorder.reviews.kept import KeptReviews, is_review
from recorder.reviews.queue import RETRY_SECONDS, Job, JobQueue, Unavailable
from replay.analysis.review import ReviewJson, review_in_steps, review_key
from replay.engine.advice import EFFORTS
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.games import SPECS
from schemas.model.cards import Catalogue, card_from
from schemas.model.events import Event


class Pending(NamedTuple):
    progress: float  # From 0 to 1.
    ahead: int  # Reviews to be finished before this one is begun.


def encode_match(match: ReplayedMatch) -> bytes:
    """Encode a match's events. Its sheet would not do: that has more steps if it needs repair."""
    cards = [card.written for card in match.pinned]
    return json.dumps([match.header.game, cards, list(map(astuple, match.events))]).encode()


def decode_match(encoded: bytes) -> ReplayedMatch:
    game, cards, events = json.loads(encoded)
    pinned = Catalogue(SPECS[game], [card_from(SPECS[game], card) for card in cards])
    return ReplayedMatch([Event(*event) for event in events], pinned)


class ReviewJob(Job):
    tries = 2

    def __init__(self, match: ReplayedMatch, copy: str, asker: str, kept: KeptReviews) -> None:
        super().__init__(encode_match(match), asker)
        self.subject = (match.header.id, copy, asker)
        self.progress = 0.0
        self._key, self._kept = review_key(match), kept

    @staticmethod
    def work(request: bytes) -> Iterator[float | ReviewJson]:
        return review_in_steps(decode_match(request), EFFORTS["full"])

    def receive(self, output: bytes) -> None:
        if is_review(output):
            self._kept.put(self._key, output)
            self.end("done")
        else:
            self.progress = round(float(output), 2)


class Reviews:
    def __init__(self, log: Path, queue: JobQueue) -> None:
        self.kept, self.queue = KeptReviews(log), queue
        self._keys: WeakKeyDictionary[ReplayedMatch, str] = WeakKeyDictionary()
        self._jobs: dict[str, ReviewJob] = {}  # By key, until they end or may be tried again.

    def ask(self, match: ReplayedMatch, copy: str = "", asker: str = "") -> bytes | Pending:
        """Give the review's JSON, or else queue the review and say how far it has come.

        `copy` names the offline copy that `match` is, if any. The organiser's `asker` is empty.
        """
        key = self._key(match)
        with self.queue.lock:
            if content := self.kept.get(key):
                return content
            self._jobs = {k: job for k, job in self._jobs.items() if _still_answers(job)}
            if key not in self._jobs:
                self._jobs[key] = self._queued(ReviewJob(match, copy, asker, self.kept))
            job = self._jobs[key]
            if job.state == "failed":
                raise Unavailable("review-failed")
            return Pending(job.progress, self.queue.unfinished(ReviewJob).index(job))

    def ready(self, match: ReplayedMatch) -> bytes | None:
        """Give the review's JSON if it has been worked out, and queue nothing."""
        return self.kept.get(self._key(match))

    def _key(self, match: ReplayedMatch) -> str:
        engine_spec_of(match.start.game)  # Refuses a game that the engine does not play.
        return self._keys.get(match) or self._keys.setdefault(match, review_key(match))

    def _queued(self, new: ReviewJob) -> ReviewJob:
        for job in self.queue.unfinished(ReviewJob):
            if job.state == "waiting" and job.subject == new.subject:  # It was corrected since.
                job.end("cancelled")
        askers = [job.asker for job in self.queue.unfinished(ReviewJob)]
        if len(askers) >= limits.REVIEWS_WAITING:
            raise Unavailable("reviews-waiting", limit=limits.REVIEWS_WAITING)
        if new.asker and askers.count(new.asker) >= limits.OWN_REVIEWS_WAITING:
            raise Unavailable("reviews-waiting", limit=limits.OWN_REVIEWS_WAITING)
        self.queue.add(new)
        return new


def _still_answers(job: ReviewJob) -> bool:
    if job.state == "failed":
        return time.monotonic() < job.ended_at + RETRY_SECONDS
    return not job.is_over
