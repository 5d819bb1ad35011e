"""A match as the replay page shows it: every step's board, the hands, and the review."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.analysis.chances import chances_of, race_leads, turning_points
from replay.analysis.hindsight import hands_of
from replay.analysis.missed_wins import MissedWin, missed_wins
from replay.match.anchors import anchors
from replay.match.audience import was_private
from replay.match.frames import Frame, new_frame
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import caption
from replay.narration.history import history
from replay.rules.reducer import UNSTORED
from schemas.games.shape import SEATS
from schemas.notation.action_lines import write_action
from web.views.json_forms import (
    CorrectionJson,
    MissedWinJson,
    RacedBoardJson,
    ReplayViewJson,
    StepJson,
    VeiledJson,
)
from web.views.match import MatchView

# These breaches are found from a `holds` or a deck list, and their words repeat it.
_FROM_SECRETS = ("not-in-hand", "not-in-list")
_OF_OCCASION = ("date", "event", "round", "table", "void")


class _Scene(NamedTuple):
    frame: Frame | None  # None for the set-up, as is the step.
    step: StepJson | None
    board: RacedBoardJson


class ReplayView(MatchView):
    def __init__(
        self, match: ReplayedMatch, language: str, earlier: "ReplayView | None" = None
    ) -> None:
        """`earlier` is this view before its latest events: what has not changed is not redone."""
        super().__init__(match, language)
        kept: Sequence[_Scene] = ()
        if earlier and earlier.match.start is match.start and earlier.match.header == match.header:
            kept = earlier.scenes if earlier.match.record.notes == match.record.notes else ()
        self.scenes: list[_Scene] = [
            kept[number]
            if number < len(kept) and kept[number].frame is frame
            else self._scene(number, frame)
            for number, frame in enumerate((None, *match.frames))
        ]

    def _scene(self, number: int, frame: Frame | None) -> _Scene:
        table, step = (frame.table, self.step(number)) if frame else (self.match.start, None)
        if frame and step and (veiled := self._veiled(frame)):
            step["veiled"] = veiled
        board: RacedBoardJson = {
            **self.board(table),
            "race": {seat: table.game.measures.race(table, seat) for seat in SEATS},
        }
        return _Scene(frame, step, board)

    def _veiled(self, frame: Frame) -> VeiledJson:
        if not frame.private:
            plain = [self.word(each) for each in frame.breaches if each.code not in _FROM_SECRETS]
            return {"breaches": plain} if len(plain) < len(frame.breaches) else {}
        told = self.veiled_caption(frame)
        return {"caption": told, "line": "", "shown": "", "notes": [], "breaches": []}

    def corrections(self) -> list[CorrectionJson]:
        seats: dict[int, set[str]] = {}
        for event in self.match.events:
            if event.payload.get("verb") == "holds" or was_private(event.payload):
                step = event.payload.get("step", event.number)
                seats.setdefault(step, set()).add(event.payload["seat"])
        for frame in self.match.frames:
            if frame.private:
                seats.setdefault(frame.step.id, set()).add(frame.step.action.seat)
        return [
            self.correction(correction) | {"secret": sorted(seats.get(correction.step, ()))}
            for correction in history(self.match)
        ]

    def json(self, may_judge: bool) -> ReplayViewJson:
        """Without `may_judge`, it holds nothing from the engine."""
        match, has_engine = self.match, bool(self.match.start.game.appraisal)
        chances = chances_of(match) if has_engine and may_judge else None
        leads = chances if has_engine else race_leads(match)
        swings = turning_points(match, leads) if leads and not match.needs_repair else []
        return {
            **self.heading(),
            "occasion": [getattr(match.header, key) for key in _OF_OCCASION],
            "anchors": anchors(match),
            "cards": self.cards(),
            "steps": [scene.step for scene in self.scenes if scene.step],
            "boards": [scene.board for scene in self.scenes],
            "hasEngine": has_engine,
            "chances": chances,
            "findsWins": bool(match.start.game.measures.within_reach),
            "hands": {seat: hands_of(match, seat) for seat in SEATS},
            "swings": [swing._asdict() for swing in swings],
            "corrections": self.corrections(),
            "needsRepair": match.needs_repair,
        }


def missed_wins_json(match: ReplayedMatch, language: str, may_judge: bool) -> list[MissedWinJson]:
    """They are advice, so they are closed whenever the review is."""
    return [
        {
            "turn": missed.turn,
            "seat": missed.seat,
            "step": missed.step,
            "line": [write_action(match.cards.shape, action) for action in missed.line],
            "captions": [
                caption(f, language, match.header.players) for f in _played(match, missed)
            ],
        }
        for missed in (missed_wins(match) if may_judge else ())
    ]


def _played(match: ReplayedMatch, missed: MissedWin) -> Iterator[Frame]:
    table = match.frames[missed.step - 1].table
    for identity, action in enumerate(missed.line, UNSTORED):
        frame = new_frame(table, action, identity)
        table = frame.table
        yield frame
