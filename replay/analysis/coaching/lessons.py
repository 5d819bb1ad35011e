"""What one seat should take from a match: its habits, one lesson, and one thing done well."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.claims import claims_for
from replay.analysis.coaching.habits import Tendency, avoided_habits, tendencies_of
from replay.analysis.coaching.praise import Remark, praise_for
from replay.analysis.coaching.reasons import needs_luck, wins
from replay.analysis.coaching.slips import MISSED_WIN, Slip
from replay.analysis.coaching.words import habit_advice, in_words_of, move_in_words
from replay.analysis.verdicts import Finding, Verdict
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message, say

# A missed win gives way only to a habit that lost this many times as much, and at least this much.
_DWARFED, _HEAVY = 5, 0.1


class Habit(NamedTuple):
    kind: str
    verdicts: Sequence[Verdict]  # The choices that had this cause, graded or not.


class Coaching(NamedTuple):
    lesson: Remark | None
    went_well: Remark | None
    habits: Sequence[Habit]  # The costliest first.
    avoided: Sequence[str]  # The habits for which the record shows an occasion, and no lapse.


def coaching_for(match: ReplayedMatch, findings: Sequence[Finding]) -> Coaching:
    """`findings` are those on one seat's choices, in order of play."""
    tendencies = tendencies_of(match, findings)
    avoided = list(avoided_habits(match, findings, tendencies))
    proved = sorted(
        (e for e in tendencies if e.is_sound and e.verdicts), key=lambda each: -each.loss
    )
    lesson = _lesson(tendencies)
    return Coaching(
        lesson,
        praise_for(match, findings, avoided, lesson),
        [Habit(each.kind, each.verdicts) for each in proved],
        [rule.kind for rule in avoided],
    )


def _lesson(tendencies: Sequence[Tendency]) -> Remark | None:
    causes = [each for each in tendencies if each.kind != MISSED_WIN]
    for missed in (each for each in tendencies if each.kind == MISSED_WIN):
        if all(each.loss < max(_HEAVY, _DWARFED * missed.loss) for each in causes):
            return _of_missed_win(missed, causes)
    lessons = (_of_slips(each) or _of_omissions(each) for each in causes if each.is_sound)
    return next(filter(None, lessons), None)


def _of_missed_win(missed: Tendency, causes: Sequence[Tendency]) -> Remark:
    """A win that was lost to something that the seat did in other turns too teaches that habit."""
    slips = sorted(missed.slips, key=lambda each: -each.verdict.loss)
    for cause in causes:
        rule = cause.lapses[0].cause
        lapses = ((slip, rule.lapse(slip.comparison)) for slip in slips if rule.shown_by)
        same = [slip._replace(lapse=lapse) for slip, lapse in lapses if lapse is not None]
        turns = cause.turns | {slip.turn for slip in same}
        if same and len(turns) > 1:
            return _remark(same[0], cause.kind, _win(same[0]), len(turns))
    return _remark(slips[0], MISSED_WIN, _win(slips[0]), len(missed.turns))


def _win(slip: Slip) -> Message:
    view, better, played = slip.comparison
    if engine_spec_of(view.game).coaching.proviso(better):
        return in_words_of(view.spec.name, "gain.win-barring")
    return say("gain.sure-win" if wins(played) else "gain.win")


def _of_slips(habit: Tendency) -> Remark | None:
    """None if no slip has a gain to show, or if a card left unplayed lost far more."""
    unplayed = max((each.loss for each in habit.omissions), default=0.0)
    slips = [each for each in habit.slips if 2 * each.verdict.loss >= unplayed]
    for slip in sorted(slips, key=_clarity, reverse=True):
        if gain := _gain(slip):
            return _remark(slip, habit.kind, gain, len(habit.turns))
    return None


def _clarity(slip: Slip) -> float:
    """A lesson is best shown where much was lost, and the two lines differ in little else."""
    _, better, played = slip.comparison
    moves, were = (
        {(step.choice.verb, *(card.id for card in step.choice.cards)) for step in line.steps}
        for line in (better, played)
    )
    return slip.verdict.loss / max(len(moves ^ were), 2)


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
    gain = next((claims[code].in_brief() for code in codes if code in claims), None)
    return say("gain.with-luck", what=gain) if gain and needs_luck(slip.comparison) else gain


def _remark(slip: Slip, kind: str, gain: Message, times: int) -> Remark:
    view, better, _ = slip.comparison
    game, blanks = view.spec.name, {"move": move_in_words(view, better.first), **slip.lapse}
    text = say(
        "lesson.at-set-up" if not view.turn else "lesson.once" if times < 2 else "lesson.often",
        advice=habit_advice(game, kind),
        by=in_words_of(game, f"by.{kind}", **blanks),
        gain=gain,
        turn=view.turn,
        times=times,
    )
    return Remark(text, slip.verdict.moment, kind, slip.verdict)


def _of_omissions(habit: Tendency) -> Remark | None:
    """With no better line to show, it says only what the record does."""
    if not habit.omissions:
        return None
    worst = max(habit.omissions, key=lambda each: (each.loss, each.likely_loss))
    moment, verb = worst.finding.moment, worst.cause.from_hand
    # A turn in which the hand may have left no choice is counted only where the words allow for it.
    turns = habit.turns if worst.is_proved else {each.turn for each in habit.lapses}
    code = f"from-hand.missed.{verb}" if worst.graded else f"omitted.{habit.kind}"
    text = say(
        "lesson.omitted-once" if len(turns) < 2 else "lesson.omitted-often",
        advice=habit_advice(moment.view.spec.name, habit.kind),
        what=say(code, **worst.lapse),
        turn=worst.turn,
        times=len(turns),
    )
    return Remark(text, moment, habit.kind, worst.graded)
