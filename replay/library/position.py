"""The public class for a position: the table at one moment, from which play can go on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from replay.catching_up.wanted import read_wanted
from replay.catching_up.ways import ways_to
from replay.editing.event_writer import EventWriter
from replay.editing.offers import offers
from replay.library.arguments import checked_language, checked_line, checked_seat
from replay.narration.replay_json import TableJson, table_json
from replay.narration.table_text import table_text
from replay.rules.game import Table
from replay.rules.position_key import position_key
from schemas.model.header import Result
from schemas.notation.action_lines import read_line


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """The table at one moment of a match or a variation. It never changes.

    Two positions are equal if the same things can happen in both, whichever steps led to each.
    """

    _table: Table
    _players: Mapping[str, str]
    _head: int  # Steps tried from here take their identities after this.

    @property
    def turn(self) -> int:
        """The turn, counting both players' turns from 1. It is 0 before the start."""
        return self._table.turn

    @property
    def active(self) -> str | None:
        """The seat whose turn it is, or will be first."""
        return self._table.active or None

    @property
    def asked(self) -> str | None:
        """The seat that must answer an effect's question before play goes on."""
        return self._table.question.seat if self._table.question else None

    @property
    def result(self) -> Result | None:
        """The result, once the actions have decided the match."""
        return self._table.result

    def json(self) -> TableJson:
        """The position as a table of the replay JSON."""
        return table_json(self._table)

    def lines(self, seat: str) -> list[str]:
        """A seat's lawful actions as lines, apart from those that are lawful at any time.

        A card that the record does not rule out of the hand is taken to be possible.
        """
        found = offers([self._table], seats=(checked_seat(seat),))
        return [offer.line for offer in found]

    def lines_to(self, wanted: Mapping[str, object]) -> list[list[str]]:
        """Lawful ways to a table, each a list of lines, the likeliest first; `[]` if none is found.

        `wanted` is any part of a table of the replay JSON, and what it leaves out is free. A way
        stays within the present turn, and may end it. Raises `schemas.Refusal` if `wanted` is
        malformed or names an unknown card.
        """
        return ways_to(self._table, read_wanted(self._table.cards, wanted))

    def play(self, line: str) -> "Position":
        """The position after a sheet's action line, and any steps that a sheet may leave out.

        Raises `schemas.Refusal` if the line is malformed, ambiguous or impossible, or is a
        breach and does not end with `!`.
        """
        writer = EventWriter(self._table, self._head)
        writer.enter(read_line(self._table.spec, checked_line(line)))
        return Position(writer.table, self._players, writer.head)

    def text(self, language: str = "en") -> str:
        """The position as `print` shows it, in `en` or `ja`."""
        return table_text(self._table, self._players, checked_language(language))

    def __str__(self) -> str:
        return self.text()

    __repr__ = __str__  # So that a notebook shows the table.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and position_key(self._table) == position_key(
            other._table
        )

    def __hash__(self) -> int:
        return hash(position_key(self._table))

    def __deepcopy__(self, memo: object) -> "Position":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("A position cannot be pickled. Pickle its match, and the step's number.")
