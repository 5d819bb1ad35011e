"""What lessons, battles and waiting have in common: each is an instructor's one action."""

from collections.abc import Iterator

from replay.rules.game import Resolution
from replay.rules.pieces import Piece
from replay.rules.table import Table
from schemas.wording.messages import Message


def check_acting(table: Table, seat: str, instructor: Piece) -> Iterator[Message]:
    return instructor.check_can_act()


def act(resolution: Resolution, instructor: Piece, rests: bool) -> Piece:
    resolution.table.sides[instructor.seat].count("actions")
    card, seat, by, entered, resting, _, used, boosts = instructor  # `_replace` is slow.
    return resolution.table.put(
        Piece(card, seat, by, entered, rests or resting, True, used, boosts)
    )
