"""One thing that a seat did well, if there truly was one."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.habits import Slip, resisted_at
from replay.analysis.coaching.words import in_words_of, move_in_words
from replay.analysis.verdicts import Verdict
from replay.match.replayed import ReplayedMatch
from replay.rules.coaching import HabitRule
from schemas.wording.messages import Message, say

_CLEAR_LEAD = 0.04
_WON = 0.99
_STEADY = 3  # The turns in which a habit must be resisted for that to be praised.


class Remark(NamedTuple):
    text: Message
    verdict: Verdict  # Of the choice that shows it.


def praise_for(
    match: ReplayedMatch,
    verdicts: Sequence[Verdict],
    avoided: Sequence[HabitRule],
    taught: Slip | None,
) -> Remark | None:
    """`taught` is the slip that shows the seat's lesson, which no praise may go against."""
    flawed = {each.moment.view.turn for each in verdicts if each.grade}
    flawed |= {taught.turn} if taught else set()
    clear = [
        each
        for each in verdicts
        if each.lead >= _CLEAR_LEAD
        and each.moment.view.turn not in flawed
        and _took_thought(each)
        and not (taught and resisted_at(taught.cause, [each]))
    ]
    if not any(each.missed_win for each in verdicts):
        for verdict in (each for each in clear if _began_the_win(match, each)):
            return _of_move("praise.win", verdict)
    if clear:
        return _of_move("praise.best", max(clear, key=lambda each: each.lead))
    steady = ((rule, resisted_at(rule, verdicts)) for rule in avoided)
    for rule, shown in sorted(steady, key=lambda pair: -len(pair[1]))[:1]:
        if len(shown) >= _STEADY:
            text = in_words_of(match.cards.spec.name, f"praise.{rule.kind}", times=len(shown))
            return Remark(text, shown[0])
    return None


def _took_thought(verdict: Verdict) -> bool:
    """Whether there was more to the choice than doing something rather than ending the turn."""
    moment = verdict.moment
    if not moment.view.turn or not moment.played or moment.played.verb in ("end", "resolve"):
        return False
    rivals = [each for each in moment.options if each and each.verb != "end"]
    return len(rivals) > 2


def _began_the_win(match: ReplayedMatch, verdict: Verdict) -> bool:
    result, moment = match.table.result, verdict.moment
    is_won = result and result.winner == moment.seat and result.reason != "concession"
    return bool(is_won and moment.view.turn == match.table.turn and verdict.chance >= _WON)


def _of_move(code: str, verdict: Verdict) -> Remark:
    view, played = verdict.moment.view, verdict.moment.played
    return Remark(say(code, turn=view.turn, move=move_in_words(view, played)), verdict)
