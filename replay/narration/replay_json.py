"""A replay as JSON, in the fixed form that docs/sheets.md describes."""

from typing import Any, NotRequired, TypedDict

from replay.analysis.chances import face_up_chance
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Table
from schemas.games.spec import UNSEEN
from schemas.model.header import Result

# `turn`, `active`, and for each seat the numbers and zones that its game has.
TableJson = dict[str, Any]


class ResultJson(TypedDict):
    winner: str
    reason: str


class BreachJson(TypedDict):
    step: int
    rule: str


class ReplayJson(TypedDict):
    game: str
    turns: list[TableJson]
    final: TableJson
    result: ResultJson | None
    breaches: list[BreachJson]
    needs_repair: bool
    inferred: NotRequired[list[int]]  # The steps that nobody saw, if there are any.


def replay_json(match: ReplayedMatch, turns: list[TableJson] | None = None) -> ReplayJson:
    """A match as replay JSON. A caller that has cached the `turns` may pass them in."""
    replay: ReplayJson = {
        "game": match.header.game,
        "turns": turns or [turn_json(table) for _, table in match.turn_starts],
        "final": table_json(match.table),
        "result": result_json(match.result),
        "breaches": [
            {"step": number, "rule": breach.code}
            for number, frame in enumerate(match.frames, 1)
            for breach in frame.breaches
        ],
        "needs_repair": match.needs_repair,
    }
    if inferred := [number for number, frame in enumerate(match.frames, 1) if frame.is_unseen]:
        replay["inferred"] = inferred
    return replay


def result_json(result: Result | None) -> ResultJson | None:
    return {"winner": result.winner, "reason": result.reason} if result else None


def turn_json(table: Table) -> TableJson:
    if not table.game.measures.has_win_chance:
        return table_json(table)
    return table_json(table) | {"win_chance": face_up_chance(table)}


def table_json(table: Table) -> TableJson:
    seats = {
        seat: {
            **side.tracks,
            "hand": side.hand,
            "deck": side.deck,
            table.spec.play: [piece.card.name for piece in side.play],
            "rested": [piece.card.name for piece in side.play if piece.resting],
            table.spec.pile: [card.name if card else UNSEEN for card in side.pile],
        }
        for seat, side in table.sides.items()
    }
    return {"turn": table.turn, "active": table.active or None, **seats}
