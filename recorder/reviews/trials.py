"""Trials of decks, played one at a time in the background. They are kept in memory alone."""

import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from recorder.reviews.processes import command_for, working
from recorder.reviews.queue import Unavailable
from recorder.reviews.trial_worker import TrialJob, TrialRound
from recorder.storage.events import NotFound
from schemas import limits
from schemas.wording.messages import Message

WORKER = command_for("recorder.reviews.trial_worker")
_LONGEST_SECONDS = 1800
_KEPT = 64


@dataclass
class Trial:
    asker: str
    job: TrialJob
    tried: Sequence[Message]  # The decks' names, as are the opponents'.
    opponents: Sequence[Message]
    cautions: Sequence[Message]
    id: str = field(default_factory=lambda: secrets.token_hex(12))  # Whoever has it may read it.
    state: str = "waiting"  # Then `running`; and `done`, `cancelled` or `failed`.
    rounds: list[TrialRound] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return self.state not in ("waiting", "running")

    def cancel(self) -> None:
        """What has been played so far stays."""
        if not self.is_over:
            self.state = "cancelled"


class Trials:
    def __init__(self) -> None:
        self._trials: dict[str, Trial] = {}
        self._lock, self._is_working = threading.Lock(), False

    def start(self, trial: Trial) -> None:
        """An asker has one at a time, so that nobody holds up the rest."""
        with self._lock:
            unfinished = [each for each in self._trials.values() if not each.is_over]
            if any(each.asker == trial.asker for each in unfinished):
                raise Unavailable("trial-running")
            if len(unfinished) >= limits.TRIALS_WAITING:
                raise Unavailable("trials-waiting", limit=limits.TRIALS_WAITING)
            for old in [each for each in self._trials.values() if each.is_over][:-_KEPT]:
                del self._trials[old.id]
            self._trials[trial.id] = trial
            if not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work, daemon=True).start()

    def get(self, trial_id: str) -> Trial:
        if trial_id not in self._trials:
            raise NotFound("no-such-trial")
        return self._trials[trial_id]

    def _next(self) -> Trial | None:
        with self._lock:
            for trial in (each for each in self._trials.values() if each.state == "waiting"):
                trial.state = "running"
                return trial
            self._is_working = False
            return None

    def _work(self) -> None:
        while trial := self._next():
            job = msgspec.json.encode(trial.job)
            with (
                suppress(OSError, msgspec.DecodeError),
                working(WORKER, job, _LONGEST_SECONDS) as out,
            ):
                for line in out:
                    if trial.is_over:
                        break
                    trial.rounds.append(msgspec.json.decode(line, type=TrialRound))
            if not trial.is_over:
                trial.state = "done" if len(trial.rounds) == trial.job.rounds else "failed"
