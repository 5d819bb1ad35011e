"""One verdict in words: the better line, why it is better, and the habit behind the mistake."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.reasons import reason_for
from replay.analysis.coaching.slips import slip_of, unplayed_card
from replay.analysis.coaching.words import line_in_words, move_in_words
from replay.analysis.verdicts import Verdict, line_for
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message, say


class Explanation(NamedTuple):
    kind: str
    better_line: Sequence[str]
    played: Message
    better: Message
    reason: Message


def explain(match: ReplayedMatch, verdict: Verdict) -> Explanation:
    if verdict.from_hand:
        return _of_unplayed_card(verdict)
    slip = slip_of(match, verdict)
    view, better, played = slip.comparison
    return Explanation(
        slip.kind,
        [line for step in better.steps if (line := line_for(step.before, step.choice))],
        move_in_words(view, played.first),
        line_in_words(view, better),
        reason_for(verdict, slip.comparison).text,
    )


def _of_unplayed_card(verdict: Verdict) -> Explanation:
    """The record does not name the card, so there is no line to show."""
    omission, moment = unplayed_card(verdict), verdict.moment
    verb, reasons = omission.cause.from_hand, [say("why.any-likely-hand")]
    if verb:
        reasons.insert(0, say(f"from-hand.why.{verb}", **omission.lapse))
    return Explanation(
        omission.cause.kind,
        [],
        move_in_words(moment.view, moment.played),
        say(f"from-hand.move.{verb}" if verb else "move.from-hand"),
        say("sentences", sentences=reasons),
    )
