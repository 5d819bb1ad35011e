"""A whole match judged: each choice, and each seat's errors, luck and accuracy."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from math import exp
from typing import NotRequired, TypedDict

from replay.analysis.alternatives import losses_at
from replay.analysis.chances import chances_of
from replay.analysis.coaching.explanations import explain
from replay.analysis.coaching.lessons import Coaching, coaching_for
from replay.analysis.gaps import is_of_gap, unseen_turns
from replay.analysis.moments import Moment, moments_of
from replay.analysis.verdicts import Verdict, line_for, verdict_on
from replay.editing.sheet_writer import header_values, line_of, unshipped_cards
from replay.engine.advice import Effort
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import OTHER, SEATS
from schemas.notation.action_lines import write_marked
from schemas.wording.messages import Message, say
from schemas.wording.phrases import LANGUAGES, word

_FULLY_SEARCHED = 150  # Choices. With more, they share the same effort, and get no replies.
_STRICTNESS = 10  # Giving up a point a turn is an accuracy of 90, and five points is 61.
_NO_BEARING = ("id", "date", "event", "round", "table", "void", "player", "archetype", *SEATS)


class OptionJson(TypedDict):
    line: str | None
    loss: float


class DecisionJson(TypedDict):
    step: int
    seat: str
    line: str | None
    best: str | None
    loss: float
    grade: str | None
    turn: int
    chance: float
    whole_hand: bool
    kind: str | None
    options: list[OptionJson]
    better_line: list[str]
    played: dict[str, str] | None  # In each language, as are the next two.
    better: dict[str, str] | None
    reason: dict[str, str] | None


class UnjudgedJson(TypedDict):
    step: int
    seat: str
    line: str | None
    code: str
    cause: dict[str, str]


class HabitJson(TypedDict):
    kind: str
    steps: list[int]
    loss: float


class SeatJson(TypedDict):
    errors: float
    luck: float | None  # None where the record cannot support it, as is the next.
    accuracy: float | None
    choices: int
    judged: int
    coverage: float  # The share of its choices that were judged with the whole hand.
    unseen: NotRequired[float]  # How far its chance moved in play that nobody saw, if any.
    lesson: dict[str, str] | None  # In each language, as is `went_well`.
    lesson_step: int | None
    went_well: dict[str, str] | None
    went_well_step: int | None
    habits: list[HabitJson]
    avoided: list[str]


class ReviewJson(TypedDict):
    chances: list[float]
    decisions: list[DecisionJson]
    seats: dict[str, SeatJson]
    not_judged: list[UnjudgedJson]


def review_of(
    match: ReplayedMatch,
    effort: Effort,
    seed: int = 0,
    on_progress: Callable[[float], object] = lambda share: None,
) -> ReviewJson:
    steps = review_in_steps(match, effort, seed)
    while not isinstance(output := next(steps), dict):
        on_progress(output)
    return output


def review_in_steps(
    match: ReplayedMatch, effort: Effort, seed: int = 0
) -> Iterator[float | ReviewJson]:
    """Yield the share that is done before judging each choice, and last of all the review."""
    engine_spec_of(match.start.game)
    moments, chances = list(moments_of(match)), chances_of(match)
    share = _FULLY_SEARCHED / max(len(moments), _FULLY_SEARCHED)
    if share < 1:
        effort = effort._replace(tables=int(effort.tables * share), replies=0)
    verdicts, not_judged = list[Verdict](), list[UnjudgedJson]()
    for done, moment in enumerate(moments):
        yield done / len(moments)
        found = moment.obstacle or verdict_on(moment, effort, seed)
        line = write_marked(match.cards.spec, line_of(match, match.frames[moment.step - 1]))
        if isinstance(found, Verdict):
            verdicts.append(found)
        elif found:
            not_judged.append(_unjudged(moment, line if moment.played else None, found))
    gaps = list(_gaps(match))
    not_judged = sorted([*not_judged, *gaps], key=lambda each: each["step"])
    seen, unseen = _swings(match, chances)
    coached = {s: coaching_for(match, [v for v in verdicts if v.moment.seat == s]) for s in SEATS}
    decisions = [_decision(match, v, coached[v.moment.seat], effort, seed) for v in verdicts]
    seats = _seats(decisions, seen, coached)
    if gaps:
        seats["A"]["unseen"], seats["B"]["unseen"] = round(unseen, 4) + 0.0, 0.0 - round(unseen, 4)
    yield {"chances": chances, "decisions": decisions, "seats": seats, "not_judged": not_judged}


def _worded(message: Message) -> dict[str, str]:
    return {language: word(message, language) for language in LANGUAGES}


def _decision(
    match: ReplayedMatch, verdict: Verdict, coaching: Coaching, effort: Effort, seed: int
) -> DecisionJson:
    """A graded choice is explained, and so is the one that shows its seat's lesson."""
    moment, view = verdict.moment, verdict.moment.view
    is_lesson = coaching.lesson and coaching.lesson.verdict is verdict
    told = explain(match, verdict) if verdict.grade or is_lesson else None
    losses = losses_at(moment, verdict.best, verdict.loss, effort, seed) if told else []
    return {
        "step": moment.step,
        "seat": moment.seat,
        "line": line_for(view, moment.played),
        "best": line_for(view, verdict.best),
        "loss": verdict.loss,
        "grade": verdict.grade,
        "turn": view.turn,
        "chance": verdict.chance,
        "whole_hand": moment.knows_hand,
        "kind": told.kind if told else None,
        "options": [{"line": line_for(view, choice), "loss": loss} for choice, loss in losses],
        "better_line": list(told.better_line) if told else [],
        "played": _worded(told.played) if told else None,
        "better": _worded(told.better) if told else None,
        "reason": _worded(told.reason) if told else None,
    }


def _unjudged(moment: Moment, line: str | None, cause: Message) -> UnjudgedJson:
    code = cause.code.removeprefix("unjudged.")
    return {
        "step": moment.step,
        "seat": moment.seat,
        "line": line,
        "code": code,
        "cause": _worded(cause),
    }


def _gaps(match: ReplayedMatch) -> Iterator[UnjudgedJson]:
    """One entry for each turn that was not seen in full, at its first step that was not."""
    for turn, number in unseen_turns(match).items():
        frame = match.frames[number - 1]
        code = "unjudged.missed" if frame.table.in_gap else "unjudged.worked-out"
        yield {
            "step": number,
            "seat": frame.step.action.seat,
            "line": write_marked(match.cards.spec, line_of(match, frame)),
            "code": code.removeprefix("unjudged."),
            "cause": _worded(say(code, turn=turn)),
        }


def _swings(match: ReplayedMatch, chances: Sequence[float]) -> tuple[float, float]:
    """How far A's chance moved in the steps that were seen, and in those that were not.

    Conceding is neither luck nor a choice that is judged, so it counts in neither.
    """
    frames = match.frames
    if frames and frames[-1].step.action.verb == "concede":
        frames = frames[:-1]
    moves = (chances[n] - chances[n - 1] for n, f in enumerate(frames, 1) if is_of_gap(f))
    unseen = sum(moves, 0.0)
    return chances[len(frames)] - chances[0] - unseen, unseen


def _seats(
    decisions: Sequence[DecisionJson], swing: float, coached: dict[str, Coaching]
) -> dict[str, SeatJson]:
    """A seat's `swing` is its luck, plus the enemy's errors, less its own."""
    own = {seat: [each for each in decisions if each["seat"] == seat] for seat in SEATS}
    errors = {seat: sum(each["loss"] for each in own[seat]) for seat in SEATS}

    def of_seat(seat: str) -> SeatJson:
        lesson, went_well, habits, avoided = coached[seat]
        turns = len({(each["turn"] + 1) // 2 for each in own[seat] if each["turn"]})
        luck = (swing if seat == "A" else -swing) + errors[seat] - errors[OTHER[seat]]
        return {
            "errors": round(float(errors[seat]), 4),
            "luck": round(luck, 4) + 0.0,
            "accuracy": round(100 * exp(-_STRICTNESS * errors[seat] / max(turns, 1)), 1),
            "choices": len(own[seat]),
            "judged": len(own[seat]),
            "coverage": sum(each["whole_hand"] for each in own[seat]) / max(len(own[seat]), 1),
            "lesson": _worded(lesson.text) if lesson else None,
            "lesson_step": lesson.verdict.moment.step if lesson else None,
            "went_well": _worded(went_well.text) if went_well else None,
            "went_well_step": went_well.verdict.moment.step if went_well else None,
            "habits": [
                {
                    "kind": habit.kind,
                    "steps": [each.moment.step for each in habit.verdicts],
                    "loss": round(sum(each.loss for each in habit.verdicts), 4),
                }
                for habit in habits
            ],
            "avoided": list(avoided),
        }

    return {seat: of_seat(seat) for seat in SEATS}


def review_key(match: ReplayedMatch) -> str:
    """Digest all of a match that its review depends on, which no note, name or date does."""
    spec, values = match.cards.spec, header_values(match)
    content = (
        match.header.options,
        [value for key, value in values.items() if key.split()[0] not in _NO_BEARING],
        [card.written for card in unshipped_cards(match)],
        [(write_marked(spec, line_of(match, f)), len(f.unanswered)) for f in match.frames],
    )
    return hashlib.blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=12).hexdigest()
