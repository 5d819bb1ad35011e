"""What lessons, battles and waiting have in common: each is an instructor's one action."""

from msgspec.structs import replace

from replay.rules.game import Resolution, Table
from replay.rules.pieces import Piece
from schemas.wording.messages import Message


def check_acting(table: Table, seat: str, instructor: Piece) -> tuple[Message, ...]:
    return instructor.check_can_act()


def act(resolution: Resolution, instructor: Piece, rests: bool) -> Piece:
    """Use up an instructor's one action of the turn: a lesson, a battle or waiting."""
    resolution.table.sides[instructor.seat].count("actions")
    acted = replace(instructor, resting=rests or instructor.resting, acted=True)
    return resolution.table.put(acted)
