"""What filters and figures can ask of a seat, worked out for many matches at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

from recorder.statistics.seats import Seats, opponents, seats_at
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model.header import COMPUTER
from schemas.text.spelling import fold

SHORT_TURNS = 3  # A concession by this turn is "very short".
Columns = Mapping[str, Sequence[Any]]  # Of the table `matches`.
_OF_MATCH = ("game", "day", "event", "tournament", "reason", "logged")


def _by_value(places: Iterable[int], values: Iterable[Any]) -> dict[Any, Seats]:
    """An empty value is left out."""
    found = defaultdict[Any, list[int]](list)
    for place, value in zip(places, values, strict=True):
        if value:
            found[value].append(place)
    return {value: seats_at(each) for value, each in found.items()}


def _any(sets: Iterable[Seats]) -> Seats:
    return reduce(or_, sets, 0)


def traits_of(columns: Columns) -> dict[str, dict[str, Seats]]:
    """For each trait, the seats that have each value. `alive` has them all."""
    in_a = [2 * number for number in columns["number"]]
    every_place = [*in_a, *(place + 1 for place in in_a)]
    sits = {"A": seats_at(in_a), "B": seats_at(in_a) << 1}
    every = sits["A"] | sits["B"]

    def of_match(column: str) -> dict[Any, Seats]:
        by_value = _by_value(in_a, columns[column])
        return {value: seats_a | seats_a << 1 for value, seats_a in by_value.items()}

    def of_seat(column: str) -> Sequence[Any]:
        return [*columns[f"{column}_a"], *columns[f"{column}_b"]]

    by = {column: of_match(column) for column in _OF_MATCH}
    by |= {trait: _by_value(every_place, of_seat(trait)) for trait in ("player", *LEADERS)}
    by["typed archetype"] = _by_value(every_place, of_seat("archetype"))
    by["month"], folded = defaultdict(int), defaultdict[str, Seats](int)
    for day, seats in by["day"].items():
        by["month"][day[:7]] |= seats
    for name, seats in by["typed archetype"].items():
        folded[fold(name)] |= seats

    first, winner, turns = of_match("first"), of_match("winner"), of_match("turn")
    began, won = (_any(sets.get(s, 0) & sits[s] for s in SEATS) for sets in (first, winner))
    decided, drawn = _any(winner.values()), winner.get("draw", 0)
    by["first"] = {**first, "yes": began, "no": opponents(began)}
    lost = decided & ~won & ~drawn
    by["result"] = {"win": won, "draw": drawn, "loss": lost, "undecided": every & ~decided}

    void, unconfirmed, repair = (
        _any(of_match(column).values()) for column in ("void", "unconfirmed", "needs_repair")
    )
    computers = by["player"].get(COMPUTER, 0)
    practice = computers | opponents(computers)
    counted = decided & ~(by["reason"].get("no-show", 0) | void | unconfirmed | practice)
    whole, sound = by["logged"].get("whole", 0), counted & ~repair
    late = _any(seats for turn, seats in turns.items() if turn > SHORT_TURNS)
    by["is"] = {
        "counted": counted,
        "void": void,
        "unconfirmed": unconfirmed | _any(of_match("contested").values()),
        "practice": practice,
        "repair": repair,
        "missed": _any(of_match("unseen_turns").values()),
        "listed": sound & _by_value(every_place, map(bool, of_seat("list"))).get(True, 0),
        "logged": sound & whole,
        "labelled": _any(folded.values()),
        "mirror": _any(seats & opponents(seats) for seats in folded.values()),
        "ordered": _any(first.values()),
        "short": by["reason"].get("concession", 0) & whole & ~late,
    }
    turns[0] = every & ~_any(turns.values())
    by["turns"] = {str(turn): seats & sound & whole for turn, seats in turns.items()}
    by["alive"] = {"yes": every}
    return {trait: {v: s for v, s in sets.items() if s} for trait, sets in by.items()}
