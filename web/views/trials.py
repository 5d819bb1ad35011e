"""Kept trials as far as this reader may see them, and what a page shows of one."""

from recorder.reviews.trial_verdicts import leader_of, verdict_of
from recorder.reviews.trials import Trial
from recorder.storage.events import NotFound
from web.http.readers import is_organiser, is_own, player
from web.http.site import language, site

_ORGANISER = "organiser"
_FEWEST_ROUNDS = 30  # Before these, the intervals fill the page and say nothing.


def trial_owner() -> str:
    """Whose a new trial is. A visitor's is nobody's, and holds no closed list."""
    return _ORGANISER if is_organiser() else player()


def _is_readers(owner: str) -> bool:
    return is_organiser() if owner == _ORGANISER else is_own(owner)


def readable_trial(trial_id: str) -> Trial:
    trial = site().trials.get(trial_id)
    if trial.owner and not _is_readers(trial.owner):
        raise NotFound("trial.not-kept")
    return trial


def own_trials(game: str) -> list[Trial]:
    return [trial for trial in site().trials.kept(_is_readers) if trial.plan.game == game]


def trial_shown(trial: Trial) -> dict[str, object]:
    plan, totals = trial.plan, trial.totals
    has_figures = totals.rounds >= _FEWEST_ROUNDS and totals.has_met_all
    has_leader = has_figures and len(plan.decks) > 2 and totals.gain(leader_of(totals)).rate > 0
    return {
        "trial": trial,
        "state": site().trials.state_of(trial),
        "verdict": has_figures and verdict_of(plan, totals, language()),
        "has_leader": has_leader,
        "best": leader_of(totals) if has_figures and len(plan.decks) > 1 else 0,
    }
