"""A review in a sentence or two: whether luck or play decided the match, if the record can tell."""

from collections import Counter
from collections.abc import Sequence

from replay.analysis.coaching.mistakes import MISSED_WIN
from replay.analysis.figures import FEWEST_JUDGED
from replay.analysis.review import DecisionJson, ReviewJson
from schemas.games.spec import OTHER, SEATS
from schemas.model.header import Result
from schemas.wording.messages import Message, say

_STILL_OPEN = 0.25  # The loser's chance, in a match that was not played to its end.
_TELLING = 0.1
_UPHILL = 0.4
FOR_THE_HAND = ("depends-on-hand", "hand-unknown")


def _percent(chance: float) -> int:
    """A chance in percent, in which only a certainty is 0 or 100, as on the site's chart."""
    rounded = int(100 * chance + 0.5)
    return min(max(rounded, 1), 99) if 0 < chance < 1 else rounded


def chances_around(decision: DecisionJson) -> tuple[int, int]:
    """The seat's chance to win in percent: after the best choice, and after the real one."""
    return _percent(decision["chance"]), _percent(max(decision["chance"] - decision["loss"], 0))


def luck_or_play(review: ReviewJson, result: Result) -> list[Message]:
    """Sentences that say whether luck or play decided the match, or what the record lacks."""
    told = [say("decided.drawn")]
    if result.winner in SEATS:
        told = _why_lost(review, OTHER[result.winner], result.reason == "concession")
    unseen = sum(each["code"] in ("missed", "worked-out") for each in review["not_judged"])
    return [*told, say("decided.unseen", count=unseen)] if unseen else told


def _why_lost(review: ReviewJson, loser: str, conceded: bool) -> list[Message]:
    own = [each for each in review["decisions"] if each["seat"] == loser]
    if missed := next((each for each in own if each["kind"] == MISSED_WIN), None):
        return [say("decided.missed-win", seat=loser, turn=missed["turn"])]
    if _only_passed(review, loser):
        return [say("decided.only-passed", seat=loser)]
    if len(own) < FEWEST_JUDGED:
        return [say("decided.too-few", seat=loser)]
    chances = [chance if loser == "A" else 1 - chance for chance in review["chances"]]
    last = chances[-2 if conceded and len(chances) > 1 else -1]
    if last >= _STILL_OPEN:
        return [say("decided.still-open", seat=loser, chance=_percent(last))]
    return [_deciding_cause(review, loser, own, chances[0])]


def _only_passed(review: ReviewJson, seat: str) -> bool:
    choices = (*review["decisions"], *review["not_judged"])
    lines = [each["line"] for each in choices if each["seat"] == seat and each["line"]]
    return len(lines) > 1 and set(lines) == {f"{seat} end"}


def _what_is_lacking(review: ReviewJson, loser: str) -> Message:
    """Why luck is not given: the loser's hand if most is unknown, or else the commonest lack."""
    lacking = Counter(
        ("hand-unknown", e["seat"]) for e in review["decisions"] if not e["whole_hand"]
    )
    for each in review["not_judged"]:
        lacking["hand-unknown" if each["code"] in FOR_THE_HAND else "unjudged", each["seat"]] += 1
    if not lacking:
        return say("decided.luck-unknown")
    if 2 * lacking["hand-unknown", loser] > sum(e["seat"] == loser for e in review["decisions"]):
        return say("decided.hand-unknown", seat=loser)
    code, seat = max(lacking, key=lambda each: (lacking[each], each[1] == loser))
    return say(f"decided.{code}", seat=seat)


def _deciding_cause(
    review: ReviewJson, loser: str, own: Sequence[DecisionJson], first_chance: float
) -> Message:
    seat, winner = review["seats"][loser], review["seats"][OTHER[loser]]
    by_play, by_luck = seat["errors"] - winner["errors"], -(seat["luck"] or 0.0)
    if -seat.get("unseen", 0.0) >= max(_TELLING, by_play, by_luck):
        return say("decided.by-unseen")
    if seat["luck"] is None:
        return _what_is_lacking(review, loser)
    is_graded = any(each["grade"] for each in own)
    if by_play >= max(_TELLING, 2 * by_luck):
        return say("decided.by-play" if is_graded else "decided.by-small-things")
    if by_luck >= max(_TELLING, 2 * by_play):
        return say("decided.by-luck")
    if min(by_play, by_luck) >= _TELLING / 2:
        return say("decided.by-both")
    if first_chance < _UPHILL:
        return say("decided.uphill", seat=loser, chance=_percent(first_chance))
    return say("decided.close")
