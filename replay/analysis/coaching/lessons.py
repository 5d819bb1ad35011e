"""What one seat should take from a match: its habits, one lesson, and one thing done well."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.claims import claims_for
from replay.analysis.coaching.habits import (
    MISSED_WIN,
    NO_ONE_CAUSE,
    Slip,
    avoided_habits,
    slip_of,
)
from replay.analysis.coaching.praise import Remark, praise_for
from replay.analysis.coaching.reasons import needs_luck, wins
from replay.analysis.coaching.words import habit_advice, in_words_of, move_in_words
from replay.analysis.verdicts import Verdict
from replay.engine.network import engine_spec_of
from replay.engine.search import doubt_at
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message, say

_LEAST_LOSS = 0.001  # A smaller loss is not looked into.
_MOST_SLIPS = 40  # Each takes a short search, so a very long match has only its worst looked into.
_NOISE = 0.02  # How far the engine errs on one judgement, in an even match.
_OVERSIGHT = 0.015  # What each repeat of an oversight weighs, beside the chance that it lost.
_LEAST_WEIGHT = 0.03  # Of a habit.
# A missed win gives way only to a habit that lost this many times as much, and at least this much.
_DWARFED, _HEAVY = 5, 0.3


class Habit(NamedTuple):
    kind: str
    verdicts: Sequence[Verdict]  # The choices that had this cause, graded or not.


class Coaching(NamedTuple):
    lesson: Remark | None
    went_well: Remark | None
    habits: Sequence[Habit]  # The costliest first.
    avoided: Sequence[str]  # The habits for which the record shows an occasion, and no lapse.


def coaching_for(match: ReplayedMatch, verdicts: Sequence[Verdict]) -> Coaching:
    """`verdicts` are those on one seat's choices, in order of play."""
    losing = [each for each in verdicts if each.loss >= _LEAST_LOSS or each.missed_win]
    losing.sort(key=lambda each: (not each.grade, -each.loss))
    worst = sorted(losing[:_MOST_SLIPS], key=lambda each: each.moment.step)
    slips = [slip_of(match, verdict) for verdict in worst]
    groups = _habits_among(slips)
    lesson, taught = _lesson(groups)
    avoided = list(avoided_habits(match, verdicts, slips))
    return Coaching(
        lesson,
        praise_for(match, verdicts, avoided, taught),
        [Habit(group[0].kind, [slip.verdict for slip in group]) for group in groups],
        [rule.kind for rule in avoided],
    )


def _loss(slips: Sequence[Slip]) -> float:
    return sum(slip.verdict.loss for slip in slips)


def _turns(slips: Sequence[Slip]) -> int:
    return len({slip.turn for slip in slips})


def _is_plain(slip: Slip) -> bool:
    """Whether a slip is more than the engine's own error, which a thing forgotten cannot be."""
    verdict = slip.verdict
    is_clear = verdict.loss >= _NOISE * doubt_at(verdict.chance)
    return bool(verdict.grade or is_clear or slip.cause.is_oversight)


def _weight(slips: Sequence[Slip]) -> float:
    """What a habit lost beyond the engine's own error. An oversight weighs more as it recurs."""
    if slips[0].cause.is_oversight:
        return _loss(slips) + _OVERSIGHT * (_turns(slips) - 1)
    return _loss(slips) - sum(_NOISE / 2 * doubt_at(slip.verdict.chance) for slip in slips)


def _habits_among(slips: Sequence[Slip]) -> list[list[Slip]]:
    """The slips of each habit, the weightiest habit first."""
    by_kind: dict[str, list[Slip]] = {}
    for slip in filter(_is_plain, slips):
        by_kind.setdefault(slip.kind, []).append(slip)
    by_kind.pop(NO_ONE_CAUSE.kind, None)
    groups = [
        group
        for group in by_kind.values()
        if any(slip.verdict.grade for slip in group)
        or (_turns(group) > 1 and _weight(group) >= _LEAST_WEIGHT)
    ]
    return sorted(groups, key=_weight, reverse=True)


def _lesson(groups: Sequence[Sequence[Slip]]) -> tuple[Remark | None, Slip | None]:
    """The lesson, and the slip that shows it."""
    habits = [group for group in groups if group[0].kind != MISSED_WIN]
    missed = next((group for group in groups if group[0].kind == MISSED_WIN), None)
    if missed and all(_loss(each) < max(_HEAVY, _DWARFED * _loss(missed)) for each in habits):
        return _of_missed_win(missed, habits)
    for group in habits:
        shown = [(slip, gain) for slip in group if (gain := _gain(slip))]
        if shown:
            slip, gain = max(shown, key=lambda pair: _clarity(pair[0]))
            return _remark(slip, slip.cause.kind, gain, _turns(group)), slip
    return None, None


def _of_missed_win(missed: Sequence[Slip], habits: Sequence[Sequence[Slip]]) -> tuple[Remark, Slip]:
    """A win that was lost to one of the seat's habits teaches that habit."""
    for group in habits[:1]:
        if same := [slip for slip in missed if slip.cause.kind == group[0].kind]:
            slip = max(same, key=lambda each: each.verdict.loss)
            return _remark(slip, slip.cause.kind, _win(slip), _turns([*group, *same])), slip
    slip = max(missed, key=lambda each: each.verdict.loss)
    return _remark(slip, MISSED_WIN, _win(slip), _turns(missed)), slip


def _win(slip: Slip) -> Message:
    view, better, _ = slip.comparison
    is_sure = not engine_spec_of(view.game).coaching.proviso(better)
    return say("gain.win") if is_sure else in_words_of(view.spec.name, "gain.win-barring")


def _gain(slip: Slip) -> Message | None:
    """What the better line gained by mending this slip's cause, if the two lines show it."""
    view, better, played = slip.comparison
    if not view.turn:
        return say("gain.better-hand")
    if wins(played):
        return None
    if wins(better):
        return say("gain.may-win")
    claims = {claim.code: claim for claim in claims_for(view, better, played)}
    codes = slip.cause.shown_by or claims
    gain = next((claims[code].worded("gain") for code in codes if code in claims), None)
    return say("gain.with-luck", what=gain) if gain and needs_luck(slip.comparison) else gain


def _clarity(slip: Slip) -> float:
    """A lesson is best shown where much was lost, and the two lines differ in little else."""
    _, better, played = slip.comparison
    apart = abs(len(better.steps) - len(played.steps)) + len(better.steps) / 4
    return slip.verdict.loss / (1 + apart / 4)


def _remark(slip: Slip, kind: str, gain: Message, times: int) -> Remark:
    view, better, _ = slip.comparison
    blanks = {"move": move_in_words(view, better.first), **slip.lapse}
    told = {
        "advice": habit_advice(view.spec.name, kind),
        "by": in_words_of(view.spec.name, f"by.{kind}", **blanks),
        "gain": gain,
        "turn": view.turn,
        "times": times,
    }
    code = "lesson.at-set-up" if not view.turn else "lesson.once" if times < 2 else "lesson.often"
    return Remark(say(code, **told), slip.verdict)
