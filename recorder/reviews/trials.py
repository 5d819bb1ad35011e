"""The trials that readers have started. Each is kept as a file beside the log, as it goes."""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from recorder.reviews.kept import engine_digest
from recorder.reviews.queue import JobQueue, Priority, Unavailable
from recorder.reviews.trial_plans import RoundsJob, TrialPlan
from recorder.reviews.trial_verdicts import leader_of
from recorder.storage.events import NotFound, now
from recorder.storage.private_folders import make_private_folder
from replay.engine.trials import Totals, TrialRound
from schemas import limits
from schemas.wording.refusals import Refusal

MATCHES_A_RUN = 2_000
TrialState = Literal["waiting", "running", "done", "stopped", "failed"]


class Trial(msgspec.Struct):
    id: str
    owner: str  # Who may read it. If it is empty, anyone with the id may.
    began: int
    engine: str
    plan: TrialPlan
    totals: Totals
    caution: Mapping[str, str]  # By language, or empty: why these opponents stand in.
    wanted: int = 0  # The rounds that it has been asked for so far.
    deck: str = ""  # The id of the saved deck from whose page it was started.
    confirms: str = ""  # The id of the trial whose leader it plays on fresh deals.
    confirmed_by: str = ""

    @property
    def may_continue(self) -> bool:
        """Another version of the engine would mix its own results in."""
        return self.engine == engine_digest()


class Trials:
    def __init__(self, log: Path, queue: JobQueue) -> None:
        self._folder, self._queue = log.with_name(f"{log.stem}-trials"), queue
        self._runs: dict[str, tuple[Trial, RoundsJob]] = {}

    def start(
        self,
        plan: TrialPlan,
        owner: str,
        asker: str,
        caution: Mapping[str, str],
        deck: str = "",
        confirms: str = "",
    ) -> Trial:
        """Play a plan on fresh deals."""
        trial = Trial(
            id=secrets.token_hex(12),
            owner=owner,
            began=now(),
            engine=engine_digest(),
            plan=plan._replace(seed=secrets.randbits(48)),
            totals=Totals.empty(len(plan.decks), len(plan.opponents)),
            caution=caution,
            deck=deck,
            confirms=confirms,
        )
        with self._queue.lock:
            earlier = self.kept(lambda each: each == owner)
            self.run(trial, asker)
            for old in earlier[limits.TRIALS_KEPT - 1 :]:
                self.stop(old)
                self._runs.pop(old.id, None)
                self._path(old).unlink(missing_ok=True)
        return trial

    def confirm(self, trial: Trial, asker: str) -> Trial:
        """Play a trial's first deck and its leader. A second try could flatter, so there is one."""
        with self._queue.lock:
            with suppress(NotFound):
                return self.get(trial.confirmed_by)
            first, *others = trial.plan.decks
            plan = trial.plan._replace(decks=[first, others[leader_of(trial.totals) - 1]])
            new = self.start(plan, trial.owner, asker, trial.caution, trial.deck, trial.id)
            trial.confirmed_by = new.id
            self._keep(trial)
            return new

    def run(self, trial: Trial, asker: str) -> None:
        """Queue the rest of the trial's rounds, or as many again as it began with."""

        def take(rounds: list[TrialRound]) -> None:
            trial.totals.add(rounds)
            self._keep(trial)

        with self._queue.lock:
            if self.state_of(trial) in ("waiting", "running"):
                return
            if not trial.may_continue:
                raise Refusal("trial.other-engine")
            self._check_room(asker)
            if trial.totals.rounds >= trial.wanted:
                trial.wanted += MATCHES_A_RUN // len(trial.plan.decks)
            job = RoundsJob(trial.plan, range(trial.totals.rounds, trial.wanted), asker, take)
            job.priority = Priority.LONG if trial.owner else Priority.STRANGERS
            self._runs = {key: run for key, run in self._runs.items() if not run[1].is_over}
            self._runs[trial.id] = trial, job
            self._keep(trial)
            self._queue.add(job)

    def _check_room(self, asker: str) -> None:
        askers = [job.asker for job in self._queue.unfinished(RoundsJob)]
        if askers.count(asker) >= limits.OWN_TRIALS_WAITING:
            raise Unavailable("trial.own-waiting", limit=limits.OWN_TRIALS_WAITING)
        if len(askers) >= limits.TRIALS_WAITING:
            raise Unavailable("trial.too-many", limit=limits.TRIALS_WAITING)

    def stop(self, trial: Trial) -> None:
        with self._queue.lock:
            if run := self._runs.get(trial.id):
                run[1].end("cancelled")

    def state_of(self, trial: Trial) -> TrialState:
        if (run := self._runs.get(trial.id)) and (state := run[1].state) != "cancelled":
            return state
        return "done" if trial.totals.rounds >= trial.wanted else "stopped"

    def get(self, trial_id: str) -> Trial:
        if run := self._runs.get(trial_id):
            return run[0]
        is_id = re.fullmatch("[0-9a-f]{24}", trial_id)
        for trial in filter(None, map(_read, self._folder.glob(f"{trial_id}.*") if is_id else ())):
            return trial
        raise NotFound("trial.not-kept")

    def kept(self, is_wanted: Callable[[str], bool]) -> list[Trial]:
        """The trials of the owners that are wanted, newest first."""
        paths = (path for path in self._folder.glob("*.json") if is_wanted(path.name.split(".")[1]))
        return sorted(filter(None, map(_read, paths)), key=lambda trial: -trial.began)

    def _path(self, trial: Trial) -> Path:
        return self._folder / f"{trial.id}.{trial.owner}.json"

    def _keep(self, trial: Trial) -> None:
        """A disk that will not take it costs only the keeping."""
        with suppress(OSError):
            make_private_folder(self._folder)
            (part := self._folder / "part").write_bytes(msgspec.json.encode(trial))
            part.replace(self._path(trial))


def _read(path: Path) -> Trial | None:
    """A damaged trial counts as none, and so does one whose cards can no longer be read."""
    with suppress(OSError, ValueError, KeyError, TypeError, msgspec.DecodeError, Refusal):
        trial = msgspec.json.decode(path.read_bytes(), type=Trial)
        trial.plan.playable()
        return trial
    return None
