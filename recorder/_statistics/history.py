"""The matches that a filter selects, as rows for the history page and as a table to download."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from recorder._projections import Projections
from recorder._statistics.figures import Cell, Figure
from recorder._statistics.index import Entry
from recorder._statistics.selection import Selection

_AT_ONCE = 500  # SQLite limits the parameters of one query.
_OF_SEATS = [f"{column}_{seat}" for seat in "ab" for column in ("name", "archetype", "tantou")]
_COLUMNS = ["id", "game", "day", "event", "round", "table", *_OF_SEATS]
_COLUMNS += ["first", "winner", "reason", "turn", "logged", "needs_repair"]


def history_rows(
    projections: Projections, chosen: Selection, entries: Iterable[Entry]
) -> Iterator[dict[str, Any]]:
    """Players go by their present names, and an undated match by the day it was stored."""
    ids = (entry.id for entry in entries)
    while some := list(islice(ids, _AT_ONCE)):
        for row in projections.rows(some):
            for seat in "ab":
                row[f"name_{seat}"] = chosen.label(row[f"player_{seat}"]) or row[f"name_{seat}"]
            yield row | {"date": row["day"]}


def history_table(projections: Projections, chosen: Selection) -> Figure:
    """Its headings are the projection's column names, the same in every language."""
    rows = history_rows(projections, chosen, chosen.newest(chosen.seats))
    return Figure(_COLUMNS, [[Cell(row[column]) for column in _COLUMNS] for row in rows])
