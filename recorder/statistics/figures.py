"""A figure: a table whose cells know the matches behind them. Pages, CSV and charts use it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from recorder.statistics.seats import Seats
from recorder.statistics.selection import Selection, Terms
from replay.analysis.rates import Rate
from schemas.wording.messages import Message, say

COUNTED: Terms = (("is", "counted"),)
LOGGED: Terms = (("is", "logged"),)
LISTED: Terms = (("is", "listed"),)


class Cell(NamedTuple):
    value: Rate | Message | str | float | None
    terms: Terms | None = None  # Added to the page's filter, these select the matches behind it.
    page: tuple[str, str] | None = None  # Or it leads to a player's, card's or deck's own page.
    unfiltered: bool = False  # The terms stand alone, since the page's filter does not bear on it.


class Chart(NamedTuple):
    """`rates` draws one column by row. `lines` and `bars` draw rates over the first column, and
    `means` numbers, whose samples are in the second. `grid` and `band` draw the whole table."""

    kind: str
    columns: tuple[int, ...] = ()
    of_wins: bool = False  # Then a half is worth marking.


class Figure(NamedTuple):
    columns: Sequence[Message | str]
    rows: list[list[Cell]]
    chart: Chart | None = None


Builder = Callable[[Selection], Figure]


def heads(*codes: str) -> list[Message | str]:
    return [say(f"column.{code}") for code in codes]


def win_rate(chosen: Selection, seats: Seats, terms: Terms) -> Cell:
    return Cell(chosen.rate(seats), terms)


def share(part: Seats, whole: Seats, terms: Terms) -> Cell:
    return Cell(Rate(part.bit_count(), whole.bit_count()), terms)


def result_counts(chosen: Selection, seats: Seats) -> dict[str, int]:
    having = chosen.index.having
    return {each: (seats & having("result", each)).bit_count() for each in ("win", "loss", "draw")}


def record(chosen: Selection, seats: Seats, terms: Terms) -> list[Cell]:
    """Wins, losses and draws."""
    counts = result_counts(chosen, seats)
    return [Cell(count, (*terms, ("result", result))) for result, count in counts.items()]
