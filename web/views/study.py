"""A review as the study page shows it: the summary, and each error with its line and puzzle."""

from collections.abc import Sequence
from typing import TypedDict

import msgspec

from recorder.reviews.reviews import Pending
from replay.analysis.chances import Swing, turning_points
from replay.analysis.moments import Moment, moments_of
from replay.analysis.review import DecisionJson, ReviewJson, SeatJson
from replay.analysis.verdicts import GRADES, line_for
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption
from replay.narration.summary import key_moments, lacks_hand, luck_or_play
from replay.study.lines import TriedLine
from schemas.games.spec import SEATS
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal
from web.http.readers import asker, is_organiser
from web.http.site import site
from web.views.json_forms import Seat
from web.views.lines import LineJson, LineView, MoveJson
from web.views.match import MatchView

ABOUT_AS_GOOD = GRADES["inaccuracy"] / 2


class MistakeJson(TypedDict):
    step: int
    turn: int
    seat: Seat
    grade: str | None
    kind: str | None
    loss: float
    chance: float  # Its seat's, after the best.
    title: str
    reason: str
    better: str
    until: int  # The last step of the turn as it was played.
    options: list[MoveJson]
    played: int  # A place among the options, as is the next.
    best: int
    line: LineJson


class MomentJson(TypedDict):
    step: int
    title: str
    detail: str
    error: int | None  # A place among the errors.


class GapJson(TypedDict):
    step: int
    seat: Seat
    cause: str
    wantsHand: bool


class WantedJson(TypedDict):
    seat: Seat
    step: int  # Of the choice before which their hand would tell most.
    turn: int


class StudyJson(TypedDict):
    steps: int  # By which a page can tell that the match has been corrected since it was loaded.
    summary: list[str]
    wanted: WantedJson | None
    seats: dict[Seat, SeatJson]
    moments: list[MomentJson]
    errors: list[MistakeJson]
    aboutAsGood: float
    unjudged: list[GapJson]
    partHands: dict[Seat, list[int]]  # The steps that were judged without the seat's whole hand.


def ask_review(match: ReplayedMatch, copy: str = "") -> bytes | Pending:
    """Give a match's review, or queue it on behalf of this request's sender."""
    return site().reviews.ask(match, copy, "" if is_organiser() else asker())


def review_in(content: bytes) -> ReviewJson:
    review: ReviewJson = msgspec.json.decode(content)
    return review


def error_title(view: MatchView, decision: DecisionJson) -> str:
    code = "study.error" if decision["turn"] else "study.error-at-set-up"
    grade, loss = say(f"grade.{decision['grade']}"), int(100 * decision["loss"])
    return view.word(
        say(code, turn=decision["turn"], seat=decision["seat"], grade=grade, loss=loss)
    )


class StudyView(MatchView):
    def __init__(self, match: ReplayedMatch, review: ReviewJson, language: str) -> None:
        super().__init__(match, language)
        self._review = review
        self._errors = [each for each in review["decisions"] if each["grade"]]

    def json(self) -> StudyJson:
        match, review = self.match, self._review
        assert match.result
        moments = {(m.step, m.seat): m for m in moments_of(match)} if self._errors else {}
        swings = [] if match.needs_repair else turning_points(match, review["chances"])
        partial = [each for each in review["decisions"] if not each["whole_hand"]]
        return {
            "steps": len(match.frames),
            "summary": [self.word(each) for each in luck_or_play(review, match.result)],
            "wanted": self._wanted_hand(swings),
            "seats": review["seats"],
            "moments": [self._moment(each) for each in key_moments(review, swings, match.result)],
            "errors": [self._error(e, moments[e["step"], e["seat"]]) for e in self._errors],
            "aboutAsGood": ABOUT_AS_GOOD,
            "unjudged": [
                {
                    "step": each["step"],
                    "seat": each["seat"],
                    "cause": each["cause"][self.language],
                    "wantsHand": each["code"] == "hand-unknown",
                }
                for each in review["not_judged"]
            ],
            "partHands": {s: [e["step"] for e in partial if e["seat"] == s] for s in SEATS},
        }

    def _wanted_hand(self, swings: Sequence[Swing]) -> WantedJson | None:
        """The loser's, if it is mostly unknown: in or before the turn that went worst for them."""
        assert self.match.result
        if not (seat := lacks_hand(self._review, self.match.result)):
            return None
        worst = min(
            swings, key=lambda s: (s.after - s.before) * (1 if seat == "A" else -1), default=None
        )
        own = [e for e in self._review["decisions"] if e["seat"] == seat and not e["whole_hand"]]
        turn = max(
            (e["turn"] for e in own if not worst or e["turn"] <= worst.turn), default=own[0]["turn"]
        )
        return {
            "seat": seat,
            "step": next(e["step"] for e in own if e["turn"] == turn),
            "turn": turn,
        }

    def _moment(self, moment: DecisionJson | Swing) -> MomentJson:
        if isinstance(moment, Swing):
            seat = "A" if moment.after > moment.before else "B"
            before, after = (round(100 * (c if seat == "A" else 1 - c)) for c in moment[2:])
            title = say("study.swing", turn=moment.turn, seat=seat, before=before, after=after)
            told = caption(
                self.match.frames[moment.step - 1], self.language, self.match.header.players
            )
            return {"step": moment.step, "title": self.word(title), "detail": told, "error": None}
        # The better move is not named, since it is a puzzle's answer.
        played, reason = (self._said(moment[key]) for key in ("played", "reason"))
        return {
            "step": moment["step"],
            "title": error_title(self, moment),
            "detail": self.word(say("study.instead", played=played, reason=reason)),
            "error": self._errors.index(moment),
        }

    def _said(self, worded: dict[str, str] | None) -> str:
        return worded[self.language] if worded else ""

    def _error(self, decision: DecisionJson, moment: Moment) -> MistakeJson:
        shown = LineView(
            self._better_line(decision["step"] - 1, decision["better_line"]), self.language
        )
        choices = {line_for(moment.view, choice): choice for choice in moment.options}
        options: list[MoveJson] = [
            {**shown.move(moment.view, moment.seat, choices[each["line"]]), "loss": each["loss"]}
            for each in sorted(decision["options"], key=lambda each: each["line"] or "")
        ]
        lines, frames = [each["line"] for each in options], self.match.frames
        later = range(decision["step"], len(frames) + 1)
        return {
            "step": decision["step"],
            "turn": decision["turn"],
            "seat": decision["seat"],
            "grade": decision["grade"],
            "kind": decision["kind"],
            "loss": decision["loss"],
            "chance": decision["chance"],
            "title": error_title(self, decision),
            "reason": self._said(decision["reason"]),
            "better": self._said(decision["better"]),
            "until": next(
                (n for n in later if frames[n - 1].table.turn > moment.view.turn), later[-1]
            ),
            "options": options,
            "played": lines.index(decision["line"]),
            "best": lines.index(decision["best"]),
            "line": shown.json(options),
        }

    def _better_line(self, step: int, lines: Sequence[str]) -> TriedLine:
        """It stops where it needs a card that hindsight rules out of the other hand."""
        try:
            return TriedLine(self.match, step, lines)
        except Refusal as refusal:
            return TriedLine(self.match, step, lines[: refusal.problems[0].line - 1])
