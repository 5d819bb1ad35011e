"""A whole match judged: each choice, and each seat's errors, luck and accuracy.

web/api/reviews.py describes each key of the review's JSON.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from typing import NotRequired, TypedDict

from replay.analysis.alternatives import options_at
from replay.analysis.chances import chances_of
from replay.analysis.coaching.explanations import explain
from replay.analysis.coaching.lessons import Coaching, coaching_for
from replay.analysis.figures import Figures, Need, figures_of
from replay.analysis.gaps import unseen_turns
from replay.analysis.judging import Judge
from replay.analysis.moments import moments_of
from replay.analysis.verdicts import Finding, Unjudged, Verdict, line_for
from replay.editing.sheet_writer import header_values, line_of, unshipped_cards
from replay.engine.advice import Effort
from replay.engine.network import engine_spec_of
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.notation.action_lines import write_marked
from schemas.wording.messages import Message, say
from schemas.wording.phrases import LANGUAGES, word

_FULLY_SEARCHED = 150  # Choices. With more, they share the same effort, and get no replies.
_NO_BEARING = ("id", "date", "event", "round", "table", "void", "player", "archetype", *SEATS)


class OptionJson(TypedDict):
    line: str | None
    loss: float
    good: bool  # Whether a puzzle accepts it.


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
    from_hand: str | None  # The verb of a better move whose card the record does not name.
    kind: str | None
    options: list[OptionJson]
    better_line: list[str]
    played: dict[str, str] | None  # In each language, as are the next two.
    better: dict[str, str] | None
    reason: dict[str, str] | None


class UnjudgedJson(TypedDict):
    """A choice that was not judged. Its `code` says why.

    - `depends-on-hand`: It was bad with a usual hand, but not with every likely one.
    - `depends-on-deck`: It looks bad, but is a mulligan or a choice between cards of which one
      draws, and the record lacks the seat's list.
    - `hand-unknown`: It is a mulligan or a discard, and the record lacks the hand.
    - `missed`, `worked-out`: The turn has a gap, or a step marked `?`. One entry stands for all its
      steps that were not seen.
    - `adjusted`: It is near an adjustment that no card's text or marked gap explains.
    - `unlogged`: The turn is empty, and the record does not bear that out.
    - `unscripted`: The two lines differ in their use of a card whose text has no script.
    - `needs-repair`: This step or an earlier one does not fit.
    - `breach`: The step broke a rule. Later steps are judged as usual.
    - `cards-unseen`: The player picked from cards of the deck, and only the pick was recorded.
    - `too-crowded`: More cards are in play than `limits.JUDGED_IN_PLAY`.
    """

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
    accuracy_needs: Need | None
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
        effort = Effort(int(effort.tables * share), effort.samples, 0, int(effort.tries * share))
    judge, findings = Judge(match, moments, effort, seed), list[Finding]()
    for done, moment in enumerate(moments):
        yield done / len(moments)
        if found := judge.finding_on(moment):
            findings.append(found)
    verdicts = [each for each in findings if isinstance(each, Verdict)]
    coached = {s: coaching_for(match, [f for f in findings if f.moment.seat == s]) for s in SEATS}
    figures = figures_of(match, findings, chances)
    not_judged = [_unjudged(match, each) for each in findings if isinstance(each, Unjudged)]
    yield {
        "chances": chances,
        "decisions": [_decision(match, v, coached[v.moment.seat], effort, seed) for v in verdicts],
        "seats": {seat: _seat(figures[seat], coached[seat]) for seat in SEATS},
        "not_judged": sorted([*not_judged, *_gaps(match)], key=lambda each: each["step"]),
    }


def _worded(message: Message) -> dict[str, str]:
    return {language: word(message, language) for language in LANGUAGES}


def _decision(
    match: ReplayedMatch, verdict: Verdict, coaching: Coaching, effort: Effort, seed: int
) -> DecisionJson:
    """A graded choice is explained, and so is the one that shows its seat's lesson."""
    moment, view = verdict.moment, verdict.moment.view
    is_lesson = coaching.lesson and coaching.lesson.faulted is verdict
    told = explain(match, verdict) if verdict.grade or is_lesson else None
    options = options_at(verdict, effort, seed) if told and not verdict.from_hand else []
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
        "from_hand": verdict.from_hand or None,
        "kind": told.kind if told else None,
        "options": [
            {"line": line_for(view, each.choice), "loss": each.loss, "good": each.is_good}
            for each in options
        ],
        "better_line": list(told.better_line) if told else [],
        "played": _worded(told.played) if told else None,
        "better": _worded(told.better) if told else None,
        "reason": _worded(told.reason) if told else None,
    }


def _unjudged(match: ReplayedMatch, unjudged: Unjudged) -> UnjudgedJson:
    moment, cause, _ = unjudged
    line = write_marked(match.cards.spec, line_of(match, match.frames[moment.step - 1]))
    return {
        "step": moment.step,
        "seat": moment.seat,
        "line": line if moment.played else None,
        "code": cause.code.removeprefix("unjudged."),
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


def _seat(figures: Figures, coaching: Coaching) -> SeatJson:
    lesson, went_well = coaching.lesson, coaching.went_well
    seat: SeatJson = {
        "errors": figures.errors,
        "luck": figures.luck,
        "accuracy": figures.accuracy,
        "accuracy_needs": figures.accuracy_needs,
        "choices": figures.choices,
        "judged": figures.judged,
        "coverage": figures.coverage,
        "lesson": _worded(lesson.text) if lesson else None,
        "lesson_step": lesson.moment.step if lesson else None,
        "went_well": _worded(went_well.text) if went_well else None,
        "went_well_step": went_well.moment.step if went_well else None,
        "habits": [
            {
                "kind": habit.kind,
                "steps": [each.step for each in habit.moments],
                "loss": round(sum(each.loss for each in habit.verdicts), 4),
            }
            for habit in coaching.habits
        ],
        "avoided": list(coaching.avoided),
    }
    if figures.unseen is not None:
        seat["unseen"] = figures.unseen
    return seat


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
