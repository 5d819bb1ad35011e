"""What each option at an error would have cost, so that a puzzle can accept any good answer."""

from replay.analysis.moments import Moment
from replay.engine.advice import Effort, Ranked, rank
from replay.rules.game import Choice

_LEAST_GAP = 0.01


def losses_at(
    moment: Moment, best: Choice | None, loss: float, effort: Effort, seed: int
) -> list[tuple[Choice | None, float]]:
    """`loss` is that of the choice that was played.

    The verdict looked hard at only those two. This search follows every option to the end of the
    turn, but plays out no replies, so the losses between those two are stretched to fit.
    """
    evenly = effort._replace(tables=effort.tables // 4, replies=0)
    ranked = rank(moment.view, moment.seat, moment.options, evenly, seed, examined=moment.options)
    top, played = (next(e for e in ranked if e.choice == each) for each in (best, moment.played))
    stretch = max(1, loss / max(top.chance - played.chance, _LEAST_GAP))

    def loss_of(option: Ranked) -> float:
        is_as_played = option.node.last() is played.node.last() and option.chance <= played.chance
        if is_as_played and option is not top:
            return loss
        found = max(top.chance - option.chance, 0.0)
        return round(max(found, min(found * stretch, loss)), 4)

    return [(each.choice, loss_of(each)) for each in ranked]
