"""One thing that a seat did well, if there truly was one."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.habits import is_resisted, resisted_at
from replay.analysis.coaching.words import move_in_words
from replay.analysis.corrections import is_played_out
from replay.analysis.moments import Moment
from replay.analysis.verdicts import Finding, Verdict
from replay.games import coaching_of
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import HabitRule
from schemas.wording.messages import Message, say

_CLEAR_LEAD = 0.04
_GREAT_LEAD = 0.15
_WON = 0.99
_STEADY = 3  # The turns in which a habit must be resisted for that to be praised.


class Feedback(NamedTuple):
    """A lesson or a piece of praise."""

    text: Message
    moment: Moment  # The choice that shows it.
    kind: str = ""  # The habit that it speaks of, if any.
    faulted: Verdict | None = None  # That choice's verdict, if it has a better line to show.


def praise_for(
    match: ReplayedMatch,
    findings: Sequence[Finding],
    avoided: Sequence[HabitRule],
    lesson: Feedback | None,
) -> Feedback | None:
    """Praise for a fine move, a win taken or a habit avoided. It never opposes the lesson."""
    verdicts = [each for each in findings if isinstance(each, Verdict)]
    flawed = {each.moment.view.turn for each in verdicts if each.grade}
    flawed |= {lesson.moment.view.turn} if lesson else set()
    sound = [each for each in verdicts if each.moment.view.turn not in flawed]
    rules = coaching_of(match.start.game).habits
    taught = [rule for rule in rules if lesson and rule.kind == lesson.kind]
    fine = [
        each
        for each in sound
        if each.lead >= _CLEAR_LEAD
        and _took_thought(each)
        and not any(is_resisted(rule, each.moment) for rule in taught)
    ]
    best = max(fine, key=lambda each: each.lead, default=None)
    first = [rule for rule in avoided if rule.is_praised_first]
    if (not best or best.lead < _GREAT_LEAD) and (
        told := _of_habit(first, verdicts, sound, lesson)
    ):
        return told
    if best:
        return _of_move("praise.best", best)
    winning = [each for each in sound if _is_in_winning_turn(match, each)]
    if len(winning) > 1 and not any(each.missed_win for each in verdicts):
        return _of_move("praise.win", winning[0])
    return _of_habit(avoided, verdicts, sound, lesson)


def _of_habit(
    avoided: Sequence[HabitRule],
    verdicts: Sequence[Verdict],
    sound: Sequence[Verdict],
    lesson: Feedback | None,
) -> Feedback | None:
    """Praise for the first of these habits that was resisted often, shown in a sound turn."""
    for rule in avoided:
        shown, times = resisted_at(rule, sound), len(resisted_at(rule, verdicts))
        # Where the lesson's own mistake avoids this habit, the two are opposites.
        is_opposite = lesson and is_resisted(rule, lesson.moment)
        is_steady = (times if rule.is_praised_first else len(shown)) >= _STEADY
        if rule.is_praised and shown and is_steady and not is_opposite:
            return Feedback(say(f"praise.{rule.kind}", times=times), shown[0].moment, rule.kind)
    return None


def _took_thought(verdict: Verdict) -> bool:
    """Whether a choice was of one card or target among several, and not just to do something."""
    moment = verdict.moment
    if not (moment.played and moment.played.cards):
        return False
    rivals = [each for each in moment.options if each and each.verb != "end"]
    return len(rivals) > 2


def _is_in_winning_turn(match: ReplayedMatch, verdict: Verdict) -> bool:
    result, moment = match.table.result, verdict.moment
    is_won = result and result.winner == moment.seat and is_played_out(match)
    return bool(is_won and moment.view.turn == match.table.turn and verdict.chance >= _WON)


def _of_move(code: str, verdict: Verdict) -> Feedback:
    view, played = verdict.moment.view, verdict.moment.played
    return Feedback(say(code, turn=view.turn, move=move_in_words(view, played)), verdict.moment)
