"""One verdict in words: the better line, why it is better, and the habit behind the mistake."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.analysis.coaching.mistakes import mistake_of, unplayed_card
from replay.analysis.coaching.reasons import reason_for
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
        return _of_unplayed_card(match, verdict)
    mistake = mistake_of(match, verdict)
    view, better, played = mistake.comparison
    return Explanation(
        mistake.kind,
        [line for step in better.steps if (line := line_for(step.before, step.choice))],
        move_in_words(view, played.first),
        line_in_words(view, better),
        reason_for(mistake).text,
    )


def _of_unplayed_card(match: ReplayedMatch, verdict: Verdict) -> Explanation:
    """Explain, with no line, a better move whose card the record does not name."""
    omission, moment = unplayed_card(match, verdict), verdict.moment
    verb, reasons = omission.cause.from_hand, [say("why.any-likely-hand")]
    if verb:
        reasons.insert(0, say(f"from-hand.why.{verb}", **omission.blanks))
    return Explanation(
        omission.cause.kind,
        [],
        move_in_words(moment.view, moment.played),
        say(f"from-hand.move.{verb}" if verb else "move.from-hand"),
        say("sentences", sentences=reasons),
    )
