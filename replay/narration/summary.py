"""A review in a few sentences: whether luck or play decided the match, and what mattered most."""

from collections.abc import Sequence

from replay.analysis.chances import Swing
from replay.analysis.review import DecisionJson, ReviewJson
from schemas.games.spec import OTHER, SEATS
from schemas.model.header import Result
from schemas.wording.messages import Message, say

MOMENTS = 3
_FEWEST_JUDGED = 3
_STILL_OPEN = 0.25  # The loser's chance, in a match that was not played to its end.
_TELLING = 0.1
_UPHILL = 0.4


def _points(chance: float) -> int:
    return round(100 * chance)


def lacks_hand(review: ReviewJson, result: Result) -> str:
    """The loser's seat, if most of their choices were judged without their whole hand."""
    loser = OTHER.get(result.winner, "")
    known = [each["whole_hand"] for each in review["decisions"] if each["seat"] == loser]
    return loser if known.count(True) < known.count(False) else ""


def luck_or_play(review: ReviewJson, result: Result) -> list[Message]:
    """Sentences that say whether luck or play decided the match, and how much was not seen."""
    unseen = sum(each["code"] in ("missed", "worked-out") for each in review["not_judged"])
    told = _deciding_cause(review, result)
    return [*told, say("summary.unseen", count=unseen)] if unseen else told


def _deciding_cause(review: ReviewJson, result: Result) -> list[Message]:
    seats = review["seats"]
    if sum(each["judged"] for each in seats.values()) < _FEWEST_JUDGED:
        return [say("summary.too-few")]
    winner = result.winner if result.winner in SEATS else "A"
    loser = OTHER[winner]
    own, enemys = seats[loser]["errors"], seats[winner]["errors"]
    errors = say(
        "summary.errors", seat=loser, own=_points(own), other=winner, others=_points(enemys)
    )
    if result.winner not in SEATS:
        return [errors]
    chances = [chance if loser == "A" else 1 - chance for chance in review["chances"]]
    last = chances[-2 if result.reason == "concession" and len(chances) > 1 else -1]
    if last >= _STILL_OPEN:
        return [say("summary.still-open", seat=loser, chance=_points(last)), errors]
    by_play, by_luck = own - enemys, -seats[loser]["luck"]
    luck = say("summary.luck", seat=loser, points=_points(by_luck))
    if -seats[loser].get("unseen", 0.0) >= max(_TELLING, by_play, by_luck):
        return [say("summary.by-unseen"), errors]
    if by_play >= max(_TELLING, 2 * by_luck):
        return [say("summary.by-play"), errors]
    if lacks_hand(review, result):  # A better card that was never shown would count as luck.
        return [say("summary.hand-unknown", seat=loser), errors]
    if by_luck >= max(_TELLING, 2 * by_play):
        return [say("summary.by-luck"), luck, errors]
    if min(by_play, by_luck) >= _TELLING / 2:
        return [say("summary.by-both"), errors, luck]
    if chances[0] < _UPHILL:
        return [say("summary.uphill", seat=loser, chance=_points(chances[0])), errors]
    return [say("summary.close"), errors]


def key_moments(
    review: ReviewJson, swings: Sequence[Swing], result: Result
) -> list[DecisionJson | Swing]:
    """The few moments that mattered most, in order of play.

    The loser's errors weigh most, and then the swings that no error accounts for.
    """
    errors = [each for each in review["decisions"] if each["grade"]]
    unexplained = [s for s in swings if all(each["turn"] != s.turn for each in errors)]

    def weight(moment: DecisionJson | Swing) -> float:
        if isinstance(moment, Swing):
            return abs(moment.after - moment.before) / 3
        return moment["loss"] * (1 if moment["seat"] == result.winner else 3)

    moments: list[DecisionJson | Swing] = [*errors, *unexplained]
    heaviest = sorted(moments, key=weight, reverse=True)[:MOMENTS]
    return sorted(heaviest, key=lambda each: each.step if isinstance(each, Swing) else each["step"])
