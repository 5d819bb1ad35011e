"""A replay as JSON, in the fixed form that docs/sheets.md describes."""

from typing import Any

from replay.analysis.chances import win_chance
from replay.match.replayed import ReplayedMatch
from replay.rules.table import Table
from schemas.games.shape import UNSEEN


def replay_json(match: ReplayedMatch) -> dict[str, Any]:
    return {
        "game": match.header.game,
        "turns": [table_json(table) | _estimate(table) for _, table in match.turn_starts],
        "final": table_json(match.table),
        "result": match.result._asdict() if match.result else None,
        "breaches": [
            {"step": number, "rule": breach.code}
            for number, frame in enumerate(match.frames, 1)
            for breach in frame.breaches
        ],
        "needs_repair": match.needs_repair,
    }


def _estimate(table: Table) -> dict[str, float]:
    chance = win_chance(table)
    return {} if chance is None else {"win_chance": chance}


def table_json(table: Table) -> dict[str, Any]:
    seats = {
        seat: {
            **side.tracks,
            "hand": side.hand,
            "deck": side.deck,
            table.shape.play: [piece.card.name for piece in side.play],
            "rested": [piece.card.name for piece in side.play if piece.resting],
            table.shape.pile: [card.name if card else UNSEEN for card in side.pile],
        }
        for seat, side in table.sides.items()
    }
    return {"turn": table.turn, "active": table.active or None, **seats}
