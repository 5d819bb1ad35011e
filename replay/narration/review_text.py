"""A review in sentences: each seat's lesson first, then each moment, then what was not judged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from replay.analysis.coaching.mistakes import NO_ONE_CAUSE
from replay.analysis.coaching.words import habit_name
from replay.analysis.review import DecisionJson, ReviewJson
from replay.analysis.verdicts import GRADES
from replay.match.replayed import ReplayedMatch
from replay.narration.summary import chances_around, luck_or_play
from schemas.games.spec import SEATS
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word

_INDENT = "    "


def review_text(
    review: ReviewJson, match: ReplayedMatch, players: Mapping[str, str], language: str
) -> str:
    """The whole review as text. `players` gives the name to show for each seat."""

    def paragraph(messages: Iterable[Message]) -> str:
        lines = (word(each, language, players) for each in messages)
        return f"\n{_INDENT}".join(lines)

    game, result = match.header.game, match.result
    winner = result.winner if result else ""
    seats = sorted(SEATS, key=lambda seat: seat == winner)  # The loser has more to learn.
    parts = [paragraph(_of_seat(review, match, seat, language)) for seat in seats]
    if match.needs_repair:
        parts.append(paragraph([say("report.needs-repair")]))
    elif result:
        parts.append(paragraph([say("sentences", sentences=luck_or_play(review, result))]))
    explained = (each for each in review["decisions"] if each["reason"])
    parts += [paragraph(_of_decision(each, game, language)) for each in explained]
    parts.append("\n".join(word(each, language) for each in _not_judged(review, language)))
    return "\n\n".join(filter(None, parts))


def _of_seat(
    review: ReviewJson, match: ReplayedMatch, seat: str, language: str
) -> Iterator[Message]:
    game, figures = match.header.game, review["seats"][seat]
    own = [each for each in review["decisions"] if each["seat"] == seat]
    yield say("report.seat", seat=seat)
    if figures["lesson"]:
        yield say("report.lesson", text=figures["lesson"][language])
    if figures["went_well"]:
        yield say("report.went-well", text=figures["went_well"][language])
    habits = [
        say("report.habit", name=habit_name(game, habit["kind"]), times=times)
        for habit in figures["habits"]
        if (times := len({match.frames[step - 1].before.turn for step in habit["steps"]})) > 1
    ]
    if habits:
        yield say("report.habits", habits=habits)
    if not own:
        yield say("report.nothing-judged")
        return
    graded = Counter(each["grade"] for each in own)
    counts = [say(f"report.{grade}", count=graded[grade]) for grade in GRADES if graded[grade]]
    grades = say("report.grades", counts=counts) if counts else say("report.no-grades")
    yield say("report.judged", judged=figures["judged"], choices=figures["choices"], grades=grades)
    if figures["accuracy"] is not None:
        yield say("report.accuracy", accuracy=round(figures["accuracy"]))
    if not all(each["whole_hand"] for each in own):
        yield say("report.part-hands")
        if not figures["lesson"]:
            yield say("report.add-hand")


def _of_decision(decision: DecisionJson, game: str, language: str) -> Iterator[Message]:
    told = (decision["played"], decision["better"], decision["reason"])
    played, better, reason = ((each or {})[language] for each in told)
    turn, grade = decision["turn"], decision["grade"]
    label = say(f"grade.{grade}") if grade else say("report.example")
    if (kind := decision["kind"]) and kind != NO_ONE_CAUSE:
        label = say("report.with-habit", grade=label, name=habit_name(game, kind))
    when = say("report.turn", turn=turn) if turn else say("report.set-up")
    step, seat = decision["step"], decision["seat"]
    yield say("report.moment", when=when, seat=seat, step=step, label=label, played=played)
    yield say("report.better", better=better)
    yield say("sentences", sentences=[reason])
    before, after = chances_around(decision)
    if before > after:
        yield say("report.chances", before=before, after=after)


def _not_judged(review: ReviewJson, language: str) -> Iterator[Message]:
    causes: dict[str, dict[int, None]] = {}
    for each in review["not_judged"]:
        causes.setdefault(each["cause"][language], {})[each["step"]] = None
    for cause, steps in causes.items():
        yield say(
            "report.not-judged" if len(steps) > 1 else "report.one-not-judged",
            steps=list(steps),
            cause=cause,
        )
