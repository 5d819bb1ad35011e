"""One verdict in words: the better line, why it is better, and the habit behind the mistake."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.habits import slip_of
from replay.analysis.coaching.reasons import reason_for
from replay.analysis.coaching.words import line_in_words, move_in_words
from replay.analysis.verdicts import Verdict, line_for
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message


class Explanation(NamedTuple):
    kind: str
    better_line: Sequence[str]
    played: Message
    better: Message
    reason: Message


def explain(match: ReplayedMatch, verdict: Verdict) -> Explanation:
    slip = slip_of(match, verdict)
    view, better, played = slip.comparison
    return Explanation(
        slip.kind,
        [line for step in better.steps if (line := line_for(step.before, step.choice))],
        move_in_words(view, played.first),
        line_in_words(view, better),
        reason_for(verdict, slip.comparison).text,
    )
