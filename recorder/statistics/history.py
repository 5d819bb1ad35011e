"""The matches that a filter selects, as rows for the history page and as a table to download."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import cast

from recorder.projections import MatchRow, Projections, seat_in
from recorder.statistics.figures import Cell, Figure
from recorder.statistics.index import IndexedMatch
from recorder.statistics.selection import Selection
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model.header import COMPUTER
from schemas.text.spelling import fold

_BATCH_SIZE = 500  # SQLite limits the parameters of one query.
_OF_SEATS = [f"{column}_{seat}" for seat in "ab" for column in ("name", "archetype", *LEADERS)]
_COLUMNS = ["id", "game", "day", "event", "round", "table", *_OF_SEATS]
_COLUMNS += ["first", "winner", "reason", "turn", "logged", "needs_repair"]
_OF_COLUMNS = itemgetter(*_COLUMNS)


def history_rows(
    projections: Projections, chosen: Selection, matches: Iterable[IndexedMatch]
) -> Iterator[MatchRow]:
    """Players go by their present names, and an undated match by the day it was stored.

    The rows can be read once the selection is closed, so a long download holds up no other page.
    """
    listed, archetypes = list(matches), chosen.index.archetypes
    # Every program has one id, so each keeps the name that its own match gave it.
    people = {player for each in listed for player in each.players} - {COMPUTER}
    names = {player: chosen.label(player) for player in people}

    def shown(row: MatchRow) -> MatchRow:
        seats = {seat.lower(): seat_in(row, seat) for seat in SEATS}
        present = {f"name_{s}": names.get(own.player) or own.name for s, own in seats.items()}
        present |= {
            f"archetype_{s}": archetypes.get(fold(own.archetype), own.archetype)
            for s, own in seats.items()
            if own.archetype
        }
        return cast(MatchRow, {**row, **present, "date": row["day"]})

    batches = (listed[at : at + _BATCH_SIZE] for at in range(0, len(listed), _BATCH_SIZE))
    return (shown(row) for some in batches for row in projections.rows([e.id for e in some]))


def history_table(rows: Iterable[MatchRow]) -> Figure:
    """Its headings are the projection's column names, the same in every language."""
    return Figure(_COLUMNS, [list(map(Cell, _OF_COLUMNS(row))) for row in rows])
