"""What one seat should take from a match: its habits, one lesson, and one thing done well."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.claims import claims_for
from replay.analysis.coaching.credit import is_brought_by_cause, with_other_moves
from replay.analysis.coaching.habits import Habit, avoided_habits, habits_of
from replay.analysis.coaching.mistakes import MISSED_WIN, NO_ONE_CAUSE, Mistake
from replay.analysis.coaching.praise import Feedback, praise_for
from replay.analysis.coaching.reasons import needs_luck, unscripted_in_play, wins
from replay.analysis.coaching.words import habit_advice, in_words_of, move_in_words
from replay.analysis.verdicts import Finding, Verdict
from replay.games import coaching_of
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import told_apart
from schemas.wording.messages import Message, say

# A missed win gives way only to a habit that lost this many times as much, and at least this much.
_DWARFED, _HEAVY = 5, 0.1


class Coaching(NamedTuple):
    lesson: Feedback | None
    went_well: Feedback | None
    habits: Sequence[Habit]  # The costliest first.
    avoided: Sequence[str]  # The habits that had an occasion, and never happened.


def coaching_for(match: ReplayedMatch, findings: Sequence[Finding]) -> Coaching:
    """Coach one seat, from the findings on its choices in order of play."""
    habits = habits_of(match, findings)
    avoided = list(avoided_habits(match, findings, habits))
    shown = (each for each in habits if each.missed_wins or (each.is_sound and each.moments))
    proved = sorted(shown, key=lambda each: -each.loss)
    verdicts = [each for each in findings if isinstance(each, Verdict)]
    lesson = _lesson(habits) or _plain(NO_ONE_CAUSE, verdicts, 1)
    return Coaching(
        lesson,
        praise_for(match, findings, avoided, lesson),
        proved,
        [rule.kind for rule in avoided],
    )


def _lesson(habits: Sequence[Habit]) -> Feedback | None:
    causes = [each for each in habits if each.kind != MISSED_WIN]
    for missed in (each for each in habits if each.kind == MISSED_WIN):
        if all(each.loss < max(_HEAVY, _DWARFED * missed.loss) for each in causes):
            return _of_missed_win(missed, causes)
    lessons = (
        _of_mistakes(each)
        or _of_omissions(each)
        or _plain(each.kind, each.verdicts, len(each.turns))
        for each in causes
        if each.is_sound
    )
    return next(filter(None, lessons), None)


def _of_missed_win(missed: Habit, causes: Sequence[Habit]) -> Feedback:
    """The lesson of a missed win, or of the habit behind it if that showed in other turns too."""
    for cause in causes:
        if cause.missed_wins and len(cause.turns) > 1:
            worst = max(cause.missed_wins, key=lambda each: each.verdict.loss)
            return _worded(
                worst, cause.kind, with_other_moves(worst, _win(worst)), len(cause.turns)
            )
    worst = max(missed.mistakes, key=lambda each: each.verdict.loss)
    return _worded(worst, MISSED_WIN, _win(worst), len(missed.turns))


def _win(mistake: Mistake) -> Message:
    view, better, played = mistake.comparison
    gain = say("gain.sure-win" if wins(played) else "gain.win")
    if coaching_of(view.game).proviso(better):
        gain = in_words_of(view.spec.name, "gain.win-barring")
    unread = unscripted_in_play(mistake.comparison)
    return say("gain.barring-text", what=gain, cards=unread) if unread else gain


def _of_mistakes(habit: Habit) -> Feedback | None:
    """A lesson from the habit's clearest mistake whose better line shows a gain, if any does.

    Mistakes that lost far less than one of the habit's omissions are passed over.
    """
    unplayed = max((each.loss for each in habit.omissions), default=0.0)
    mistakes = [each for each in habit.mistakes if 2 * each.verdict.loss >= unplayed]
    for mistake in sorted(mistakes, key=_clarity, reverse=True):
        if gain := _gain(mistake):
            return _worded(mistake, habit.kind, gain, len(habit.turns))
    return None


def _clarity(mistake: Mistake) -> float:
    """How well a mistake would show a lesson: much was lost, and the lines differ little."""
    _, better, played = mistake.comparison
    moves, were = ({step.choice.key for step in line.steps} for line in (better, played))
    return mistake.verdict.loss / max(len(moves ^ were), 2)


def _gain(mistake: Mistake) -> Message | None:
    """What the better line gained by mending this mistake's cause, if the two lines show it."""
    view, better, played = mistake.comparison
    if not view.turn:
        return say("gain.better-hand")
    if wins(played):
        return None
    if wins(better):
        return with_other_moves(mistake, say("gain.may-win"))
    claims = {claim.code: claim for claim in claims_for(view, better, played)}
    shown = [claims[code] for code in mistake.cause.shown_by or claims if code in claims]
    for claim in sorted(shown, key=lambda each: not is_brought_by_cause(mistake, each)):
        if gain := claim.in_brief():
            gain = say("gain.with-luck", what=gain) if needs_luck(mistake.comparison) else gain
            return gain if is_brought_by_cause(mistake, claim) else with_other_moves(mistake, gain)
    return None


def _worded(mistake: Mistake, kind: str, gain: Message, times: int) -> Feedback:
    view, better, _ = mistake.comparison
    game, blanks = view.spec.name, {"move": move_in_words(view, better.first), **mistake.blanks}
    text = say(
        "lesson.at-set-up" if not view.turn else "lesson.once" if times < 2 else "lesson.often",
        advice=habit_advice(game, kind),
        by=in_words_of(game, f"by.{kind}", **told_apart(blanks)),
        gain=gain,
        turn=view.turn,
        times=times,
    )
    return Feedback(text, mistake.verdict.moment, kind, mistake.verdict)


def _plain(kind: str, verdicts: Sequence[Verdict], times: int) -> Feedback | None:
    """A lesson that claims no gain: the advice, and the worst of these choices if one is graded."""
    worst = max((each for each in verdicts if each.grade), key=lambda e: e.loss, default=None)
    if not worst:
        return None
    view = worst.moment.view
    better = say("move.from-hand") if worst.from_hand else move_in_words(view, worst.best)
    text = say(
        "lesson.omitted-once" if times < 2 else "lesson.omitted-often",
        advice=habit_advice(view.spec.name, kind),
        what=say("lesson.plain", better=better, played=move_in_words(view, worst.moment.played)),
        turn=view.turn,
        times=times,
    )
    return Feedback(text, worst.moment, kind, worst)


def _of_omissions(habit: Habit) -> Feedback | None:
    """A lesson from the habit's worst omission. It has no better line, so it claims no gain."""
    if not habit.omissions:
        return None
    worst = max(habit.omissions, key=lambda each: (each.loss, each.likely_loss))
    moment, verb = worst.finding.moment, worst.cause.from_hand
    # A turn in which the hand may have left no choice is counted only where the words allow for it.
    turns = habit.turns if worst.is_proved else {each.turn for each in habit.cases}
    code = f"from-hand.missed.{verb}" if worst.graded else f"omitted.{habit.kind}"
    text = say(
        "lesson.omitted-once" if len(turns) < 2 else "lesson.omitted-often",
        advice=habit_advice(moment.view.spec.name, habit.kind),
        what=say(code, **told_apart(worst.blanks)),
        turn=worst.turn,
        times=len(turns),
    )
    return Feedback(text, moment, habit.kind, worst.graded)
