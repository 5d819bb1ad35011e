"""A match as the replay page studies it: every step's board, the hands, and the review."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from replay._captions import caption
from replay._frames import Frame
from replay._hindsight import hands_of
from replay._match import Match
from replay._missed_wins import missed_wins
from replay._reducer import game_of
from replay._review import lead, turning_points, win_chance
from replay._story import Story
from replay._table import Table
from schemas._lines import write_action
from schemas._messages import say
from schemas._shape import SEATS


class _Scene(NamedTuple):
    frame: Frame | None  # None for the set-up.
    step: dict[str, Any]
    board: dict[str, Any]


class Study(Story):
    def __init__(self, match: Match, language: str, earlier: "Study | None" = None) -> None:
        """`earlier` is this view before its latest events: what has not changed is not redone."""
        super().__init__(match, language)
        is_comparable = earlier and earlier.match.start is match.start
        is_comparable = (
            is_comparable and earlier and earlier.match.record.notes == match.record.notes
        )
        kept: Sequence[_Scene] = earlier.scenes if earlier and is_comparable else ()
        self.scenes: list[_Scene] = [
            kept[number]
            if number < len(kept) and kept[number].frame is frame
            else self._scene(number, frame)
            for number, frame in enumerate((None, *match.frames))
        ]

    def _scene(self, number: int, frame: Frame | None) -> _Scene:
        table = frame.table if frame else self.match.start
        step = self.step(number) if frame else {}
        if frame and frame.private:
            step |= {"secret": True, "veiled": self._veiled(frame)}
        return _Scene(frame, step, self.board(table) | self._standing(table))

    def _veiled(self, frame: Frame) -> str:
        """The step's caption for those who did not see its cards."""
        if frame.unfit or frame.step.action.verb == "holds":
            return self.word(say("hand-noted", seat=frame.step.action.seat))
        facts = [
            fact._replace(params={**fact.params, "card": None}) if at == 0 else fact
            for at, fact in enumerate(frame.facts)
        ]
        return caption(frame._replace(facts=facts), self.language, self.match.header.players)

    def _standing(self, table: Table) -> dict[str, Any]:
        race = {seat: game_of(table).review.race(table, seat) for seat in SEATS}
        return {"race": race, "chance": win_chance(table), "lead": lead(table)}

    def json(self) -> dict[str, Any]:
        match, boards = self.match, [scene.board for scene in self.scenes]
        swings = [] if match.needs_repair else turning_points(match, [b["lead"] for b in boards])
        return {
            **self.heading(),
            "cards": self.cards(),
            "steps": [scene.step for scene in self.scenes[1:]],
            "boards": boards,
            "hands": {seat: hands_of(match, seat) for seat in SEATS},
            "swings": [swing._asdict() for swing in swings],
            "corrections": self.corrections(),
            "needsRepair": match.needs_repair,
        }


def missed_wins_json(match: Match) -> list[dict[str, Any]]:
    """Only once the match is over: sooner, it would be advice to a player."""
    return [
        {**missed._asdict(), "line": [write_action(match.cards.shape, a) for a in missed.line]}
        for missed in (missed_wins(match) if match.result else ())
    ]
