"""What a game reads out of another program's replay code."""

from collections.abc import Mapping
from typing import NamedTuple

from schemas.model.actions import Action
from schemas.model.header import DeckCard


class CodedMatch(NamedTuple):
    """A whole match, in which seat A is a person and seat B is that program."""

    first: str
    decks: Mapping[str, tuple[DeckCard, ...]]  # By seat.
    leaders: Mapping[str, str]  # By seat.
    actions: list[Action]
