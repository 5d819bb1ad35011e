"""A match as the replay page shows it: every step's board, the hands, and the review."""

from replay.analysis.chances import chances_of, race_leads, turning_points
from replay.analysis.hindsight import hands_of
from replay.match.audience import anchors, was_private
from replay.match.frames import Frame
from replay.narration.history import history
from schemas.games.spec import SEATS
from web.views.json_forms import (
    CorrectionJson,
    RacedBoardJson,
    RedactedJson,
    ReplayViewJson,
    StepJson,
)
from web.views.match import MatchView

# These breaches are found from a `holds` or a deck list, and their words repeat it.
_FROM_SECRETS = ("not-in-hand", "not-in-list")
_OF_OCCASION = ("date", "event", "round", "table", "void")


class ReplayView(MatchView):
    def _told(self, number: int) -> StepJson:
        step, veiled = self.step(number), self._redacted(self.match.frames[number - 1])
        return step | {"veiled": veiled} if veiled else step

    def _raced(self, number: int) -> RacedBoardJson:
        table = self.match.frames[number - 1].table if number else self.match.start
        race = {seat: table.game.measures.race(table, seat) for seat in SEATS}
        return {**self.board(table), "race": race}

    def _redacted(self, frame: Frame) -> RedactedJson:
        if not frame.private:
            plain = [self.word(each) for each in frame.breaches if each.code not in _FROM_SECRETS]
            return {"breaches": plain} if len(plain) < len(frame.breaches) else {}
        told = self.redacted_caption(frame)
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
        match, has_engine = self.match, bool(self.match.start.game.engine_spec)
        chances = chances_of(match) if has_engine and may_judge else None
        leads = chances if has_engine else race_leads(match)
        swings = turning_points(match, leads) if leads and not match.needs_repair else []
        return {
            **self.heading(),
            "occasion": [getattr(match.header, key) for key in _OF_OCCASION],
            "anchors": anchors(match),
            "cards": self.cards(),
            "steps": match.cached_per_step(("told", self.language), self._told),
            "boards": [
                match.cached(("set-up", self.language), lambda: self._raced(0)),
                *match.cached_per_step(("raced", self.language), self._raced),
            ],
            "hasEngine": has_engine,
            "chances": chances,
            "hands": {seat: hands_of(match, seat) for seat in SEATS},
            "swings": [swing._asdict() for swing in swings],
            "corrections": match.cached(("corrections", self.language), self.corrections),
            "needsRepair": match.needs_repair,
        }
