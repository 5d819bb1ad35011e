"""What each option at an error would have cost, so that a puzzle can accept any good answer."""

from typing import NamedTuple

from replay.analysis.verdicts import ABOUT_AS_GOOD, Verdict
from replay.engine.advice import Effort, Ranked, rank
from replay.engine.certain_wins import certain_win_by
from replay.rules.game import Choice

_LEAST_GAP = 0.01


class Option(NamedTuple):
    choice: Choice | None
    loss: float
    is_good: bool


def options_at(verdict: Verdict, effort: Effort, seed: int) -> list[Option]:
    """Every option that was certainly open.

    The verdict looked hard at only the best and the played one. This search follows every option
    to the end of the turn, but plays out no replies, so the losses between those two are stretched
    to fit. Where a win was missed, only the options that keep it certain are good.
    """
    moment, loss = verdict.moment, verdict.loss
    evenly = effort._replace(tables=effort.tables // 4, replies=0)
    ranked = rank(moment.view, moment.seat, moment.options, evenly, seed, examined=moment.options)
    top, played = (next(e for e in ranked if e.choice == c) for c in (verdict.best, moment.played))
    stretch = max(1, loss / max(top.chance - played.chance, _LEAST_GAP))

    def option(each: Ranked) -> Option:
        choice = each.choice
        if each is top or (each is not played and _keeps_win(verdict, choice, effort)):
            return Option(choice, 0.0, True)
        if each.node.last() is played.node.last() and each.chance <= played.chance:
            return Option(choice, loss, False)
        found = max(top.chance - each.chance, 0.0)
        found = round(max(found, min(found * stretch, loss)), 4)
        return Option(choice, found, not verdict.missed_win and found < min(ABOUT_AS_GOOD, loss))

    return [option(each) for each in ranked]


def _keeps_win(verdict: Verdict, choice: Choice | None, effort: Effort) -> bool:
    if not (verdict.missed_win and choice):
        return False
    tables, likely = zip(*verdict.missed_win, strict=True)
    return bool(certain_win_by(tables[0], choice, effort.tries, likely).line)
