"""A review as the study page shows it: the summary, and each error with its line and puzzle."""

from collections.abc import Sequence
from typing import TypedDict

import msgspec

from recorder.reviews.reviews import Pending
from replay.analysis.coaching.lines import last_step_shown
from replay.analysis.moments import Moment, moments_of
from replay.analysis.review import DecisionJson, ReviewJson
from replay.analysis.verdicts import ABOUT_AS_GOOD, line_for
from replay.match.replayed import ReplayedMatch
from replay.narration.summary import chances_around, luck_or_play
from replay.study.lines import TriedLine
from schemas.games.spec import OTHER, SEATS
from schemas.model.header import COMPUTER
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal
from web.http.readers import asker, is_organiser
from web.http.site import site
from web.views.json_forms import Seat
from web.views.lessons import SeatSummaryJson, is_explained, moment_name, seat_summary
from web.views.lines import LineJson, LineView, MoveJson
from web.views.match import MatchView


class MistakeJson(TypedDict):
    step: int
    turn: int
    seat: Seat
    grade: str | None
    kind: str | None
    chances: dict[str, int] | None  # Its seat's, as `better` and `played`, unless they are alike.
    title: str
    reason: str
    better: str
    until: int  # The last step of what was played that is shown beside the better line.
    wantsHand: bool  # Whether it was better to play some card that the record does not show.
    options: list[MoveJson]
    played: int  # A place among the options, as is the next.
    best: int
    line: LineJson


class StudyJson(TypedDict):
    steps: int  # By which a page can tell that the match has been corrected since it was loaded.
    summary: list[str]
    firstSeat: Seat  # Whose lesson comes first, for a reader who has no seat.
    seats: dict[Seat, SeatSummaryJson]
    errors: list[MistakeJson]  # The graded choices, and those that show a lesson.


def ask_review(match: ReplayedMatch, copy: str = "") -> bytes | Pending:
    """Give a match's review, or queue it on behalf of this request's sender."""
    return site().reviews.ask(match, copy, "" if is_organiser() else asker())


def review_in(content: bytes) -> ReviewJson:
    review: ReviewJson = msgspec.json.decode(content)
    return review


class StudyView(MatchView):
    def __init__(self, match: ReplayedMatch, review: ReviewJson, language: str) -> None:
        super().__init__(match, language)
        self._review = review

    def json(self, first_seat: str = "") -> StudyJson:
        """The loser's lesson comes first, unless a seat is named or the loser is a program."""
        match, review = self.match, self._review
        assert match.result
        people = [
            seat for seat, each in match.typed_header.seats.items() if each.player != COMPUTER
        ]
        loser = OTHER.get(match.result.winner, "A")
        errors = list(filter(is_explained, review["decisions"]))
        moments = {(m.step, m.seat): m for m in moments_of(match)} if errors else {}
        return {
            "steps": len(match.frames),
            "summary": [self.word(each) for each in luck_or_play(review, match.result)],
            "firstSeat": first_seat or (people[0] if len(people) == 1 else loser),
            "seats": {seat: seat_summary(match, review, seat, self.language) for seat in SEATS},
            "errors": [self._error(e, moments[e["step"], e["seat"]]) for e in errors],
        }

    def mistake(self, decision: DecisionJson) -> MistakeJson:
        """One of the review's explained choices."""
        place = decision["step"], decision["seat"]
        return self._error(decision, next(m for m in moments_of(self.match) if m[:2] == place))

    def _title(self, decision: DecisionJson) -> str:
        code = "study.error" if decision["turn"] else "study.error-at-set-up"
        habit = moment_name(self.match.header.game, decision["kind"])
        return self.word(say(code, turn=decision["turn"], seat=decision["seat"], habit=habit))

    def _said(self, worded: dict[str, str] | None) -> str:
        return worded[self.language] if worded else ""

    def _error(self, decision: DecisionJson, moment: Moment) -> MistakeJson:
        shown = LineView(
            self._better_line(decision["step"] - 1, decision["better_line"]), self.language
        )
        options, played_at, best_at = self._options(decision, moment, shown)
        better, played = chances_around(decision)
        is_clear = decision["loss"] >= ABOUT_AS_GOOD and better > played
        return {
            "step": decision["step"],
            "turn": decision["turn"],
            "seat": decision["seat"],
            "grade": decision["grade"],
            "kind": decision["kind"],
            "chances": {"better": better, "played": played} if is_clear else None,
            "title": self._title(decision),
            "reason": self._said(decision["reason"]),
            "better": self._said(decision["better"]),
            "until": last_step_shown(self.match, decision["step"], decision["seat"]),
            "wantsHand": bool(decision["from_hand"]),
            "options": options,
            "played": played_at,
            "best": best_at,
            "line": shown.json(options),
        }

    def _options(
        self, decision: DecisionJson, moment: Moment, shown: LineView
    ) -> tuple[list[MoveJson], int, int]:
        """The moves to choose from, with the places of the played one and the best."""
        if verb := decision["from_hand"]:
            played, some_card = (
                shown.move(moment.view, moment.seat, c) for c in (moment.played, None)
            )
            text = self._said(decision["better"])
            return [played, {**some_card, "verb": verb, "text": text, "supposed": True}], 0, 1
        choices = {line_for(moment.view, choice): choice for choice in moment.options}
        options: list[MoveJson] = [
            {**shown.move(moment.view, moment.seat, choices[each["line"]]), "good": each["good"]}
            for each in sorted(decision["options"], key=lambda each: each["line"] or "")
        ]
        lines = [each["line"] for each in options]
        return options, lines.index(decision["line"]), lines.index(decision["best"])

    def _better_line(self, step: int, lines: Sequence[str]) -> TriedLine:
        """It stops where it needs a card that hindsight rules out of the other hand."""
        try:
            return TriedLine(self.match, step, lines)
        except Refusal as refusal:
            return TriedLine(self.match, step, lines[: refusal.problems[0].line - 1])
