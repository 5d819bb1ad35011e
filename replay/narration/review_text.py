"""A review in sentences."""

from collections.abc import Iterator, Mapping

from replay.analysis.review import DecisionJson, ReviewJson
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word


def review_text(review: ReviewJson, players: Mapping[str, str], language: str) -> str:
    def told(message: Message) -> str:
        return word(message, language, players)

    lines = [*map(told, _of_seats(review)), ""]
    graded = [each for each in review["decisions"] if each["grade"]]
    lines += [told(_of_decision(decision, language)) for decision in graded]
    if not graded and review["decisions"]:
        lines.append(told(say("report.none")))
    causes: dict[str, dict[int, None]] = {}
    for each in review["not_judged"]:
        causes.setdefault(each["cause"][language], {})[each["step"]] = None
    for cause, steps in causes.items():
        lines.append(told(say("report.not-judged", steps=list(steps), cause=cause)))
    return "\n".join(lines).rstrip()


def _points(chance: float) -> int:
    return round(100 * chance)


def _of_seats(review: ReviewJson) -> Iterator[Message]:
    for seat, figures in review["seats"].items():
        yield say(
            "report.seat",
            seat=seat,
            accuracy=round(figures["accuracy"]) if figures["judged"] else "–",
            errors=_points(figures["errors"]),
            luck=_points(figures["luck"]),
            judged=figures["judged"],
        )
    yield say("report.points")
    for seat in review["seats"]:
        if count := sum(
            1 for d in review["decisions"] if d["seat"] == seat and not d["whole_hand"]
        ):
            yield say("report.part-hands", seat=seat, count=count)


def _of_decision(decision: DecisionJson, language: str) -> Message:
    told = (decision["played"], decision["better"], decision["reason"])
    played, better, reason = ((each or {})[language] for each in told)
    return say(
        "report.graded",
        step=decision["step"],
        seat=decision["seat"],
        grade=say(f"grade.{decision['grade']}"),
        loss=int(100 * decision["loss"]),  # Rounded down, to agree with the grade.
        played=played,
        better=better,
        reason=reason,
    )
