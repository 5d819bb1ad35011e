"""A figure: a table whose cells know the matches behind them. Pages, CSV and charts use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from recorder._statistics.seats import Seats, match_count
from recorder._statistics.selection import Selection, Terms
from replay._rates import Rate
from schemas._messages import Message, say

COUNTED: Terms = (("is", "counted"),)
LOGGED: Terms = (("is", "logged"),)
LISTED: Terms = (("is", "listed"),)


class Cell(NamedTuple):
    value: Rate | Message | str | float | None
    terms: Terms | None = None  # Added to the page's filter, these select the matches behind it.
    page: tuple[str, str] | None = None  # Or it leads to a player's, card's or deck's own page.


class Chart(NamedTuple):
    """`rates`: one column by row. `lines`, `bars`: columns over the first. `grid`; `band`."""

    kind: str
    columns: tuple[int, ...] = ()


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


def record(chosen: Selection, seats: Seats, terms: Terms) -> list[Cell]:
    """Wins, losses and draws."""
    return [
        Cell(
            (seats & chosen.index.having("result", result)).bit_count(),
            (*terms, ("result", result)),
        )
        for result in ("win", "loss", "draw")
    ]


def basis(chosen: Selection) -> Iterator[tuple[Message, Terms]]:
    """How many matches the figures rest on, and how many were left out of which, and why."""
    index, seats, counted = chosen.index, chosen.seats, chosen.counted
    yield say("basis.counted", count=match_count(counted)), COUNTED
    repair = index.having("is", "repair")
    sound: Terms = (*COUNTED, ("not", "repair"))
    left_out: list[tuple[str, Seats, Terms]] = [
        ("undecided", seats, (("result", "undecided"),)),
        ("no-show", seats, (("reason", "no-show"),)),
        ("repair", counted & repair, (*COUNTED, ("is", "repair"))),
        ("result-only", counted, (*sound, ("logged", "none"))),
        ("partial", counted, (*sound, ("logged", "part"))),
        ("unlisted", counted, (*sound, ("not", "listed"))),
    ]
    for code, among, terms in left_out:
        if count := match_count(chosen.narrowed(among, terms)):
            yield say(f"basis.{code}", count=count), terms
    if ("not", "short") in chosen.terms:
        others = tuple(term for term in chosen.terms if term != ("not", "short"))
        short = chosen.narrowed(index.alive & index.having("is", "short"), others)
        yield say("basis.short", count=match_count(short)), ()
