"""What one seat should take from a match: its habits, one lesson, and one thing done well."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.verdicts import Verdict
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message


class Remark(NamedTuple):
    text: Message
    verdict: Verdict  # Of the choice that shows it.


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
    return Coaching(None, None, [], [])
