"""Figures about a game as a whole: who goes first, what is played, and how matches run and end."""

from functools import partial

from recorder.statistics.figures import (
    COUNTED,
    LOGGED,
    Builder,
    Cell,
    Chart,
    Figure,
    heads,
    record,
    share,
    win_rate,
)
from recorder.statistics.seats import match_count, opponents
from recorder.statistics.selection import Selection, Terms, total, union
from replay.analysis.rates import Rate
from schemas.games.spec import GameSpec
from schemas.wording.messages import say, term

_CHARTED = 5  # Lines that one chart can keep apart.
_IN_GRID = 8
_LONGEST_RACE = 30


def by_going_first(chosen: Selection) -> Figure:
    rows = [
        [
            Cell(say(f"column.{name}")),
            win_rate(
                chosen,
                chosen.counted & chosen.index.having("first", value),
                (*COUNTED, ("first", value)),
            ),
        ]
        for name, value in (("went-first", "yes"), ("went-second", "no"))
    ]
    is_known = chosen.counted & chosen.index.having("is", "ordered")
    return Figure(
        heads("order", "win-rate"), rows if is_known else [], Chart("rates", (1,), of_wins=True)
    )


def deck_traits(spec: GameSpec) -> list[str]:
    """What tells one deck from another, short of its list."""
    return list(filter(None, ("archetype", spec.leader)))


def by_trait(trait: str, chosen: Selection) -> Figure:
    """Shares are of the seats for which the trait is known."""
    groups = chosen.groups(trait, chosen.counted)
    known = union(seats for _, seats in groups)
    rows = [
        [
            Cell(value, page=(trait, value)),
            share(seats, known, terms),
            win_rate(chosen, seats, terms),
        ]
        for value, seats in groups
        for terms in [(*COUNTED, (trait, value))]
    ]
    return Figure(heads(trait, "share", "win-rate"), rows, Chart("rates", (2,), of_wins=True))


def by_opposing_archetype(chosen: Selection) -> Figure:
    rows = [
        [Cell(name), win_rate(chosen, seats, terms), *record(chosen, seats, terms)]
        for name, theirs in chosen.groups("archetype", opponents(chosen.counted))
        for seats, terms in [(opponents(theirs), (*COUNTED, ("against", name)))]
    ]
    columns = heads("opposing-deck", "win-rate", "wins", "losses", "draws")
    return Figure(columns, rows, Chart("rates", (1,), of_wins=True))


def _over_time(trait: str, of_wins: bool, chosen: Selection) -> Figure:
    groups = chosen.groups(trait, chosen.counted)
    known, top = union(seats for _, seats in groups), groups[:_CHARTED]
    rows = []
    for month, in_month in sorted(chosen.groups("month", known)):
        rows.append([Cell(month)])
        for value, seats in top:
            terms, part = (*COUNTED, (trait, value), ("month", month)), seats & in_month
            rows[-1].append(
                win_rate(chosen, part, terms) if of_wins else share(part, in_month, terms)
            )
    columns = [*heads("month"), *(value for value, _ in top)]
    return Figure(columns, rows, Chart("lines", tuple(range(1, len(columns))), of_wins))


def _matchups(chosen: Selection) -> Figure:
    ours = chosen.groups("archetype", chosen.counted)[:_IN_GRID]
    theirs = chosen.groups("archetype", opponents(chosen.counted))[:_IN_GRID]
    rows = []
    for name, seats in ours:
        rows.append([Cell(name)])
        for enemy, enemies in theirs:
            # A mirror match is one win and one loss whatever happens, so it says nothing.
            terms = (*COUNTED, ("archetype", name), ("against", enemy))
            met = win_rate(chosen, seats & opponents(enemies), terms)
            rows[-1].append(met if enemy != name else Cell(Rate(0, 0)))
    return Figure(
        [*heads("against"), *(name for name, _ in theirs)], rows if theirs else [], Chart("grid")
    )


def _share_of_matches(part: int, whole: int, terms: Terms) -> Cell:
    return Cell(Rate(match_count(part), match_count(whole)), terms)


def _lengths(chosen: Selection) -> Figure:
    logged = chosen.narrowed(chosen.seats, LOGGED)
    groups = sorted(chosen.groups("turns", logged), key=lambda group: int(group[0]))
    rows = [
        [Cell(int(n)), _share_of_matches(seats, logged, (("turns", n),))] for n, seats in groups
    ]
    return Figure(heads("turns", "share"), rows, Chart("bars", (1,)))


def _endings(chosen: Selection) -> Figure:
    rows = [
        [
            Cell(term(reason)),
            _share_of_matches(seats, chosen.counted, (*COUNTED, ("reason", reason))),
        ]
        for reason, seats in chosen.groups("reason", chosen.counted)
    ]
    return Figure(heads("ending", "share"), rows, Chart("rates", (1,)))


def _race(chosen: Selection) -> Figure:
    """Each mean is over the matches that reached that turn, and in which its start was seen."""
    index, logged = chosen.index, chosen.narrowed(chosen.seats, LOGGED)
    first = {measure: union(h.values()) for (measure, turn), h in index.race.items() if turn == 1}
    series = [(m, result) for m in sorted(first) if first[m] & logged for result in ("win", "loss")]
    rows = []
    for turn in range(1, _LONGEST_RACE + 1):
        terms = (("reached", str(turn)),)
        if not series or not (reached := chosen.narrowed(logged, terms)):
            break
        rows.append([Cell(turn), Cell(match_count(reached), terms)])
        for measure, result in series:
            values = index.race[measure, turn]
            seats = reached & index.having("result", result) & union(values.values())
            mean = total(values, seats) / seats.bit_count() if seats else None
            rows[-1].append(Cell(mean, (*terms, ("result", result))))
    columns = [
        *heads("turn", "matches"),
        *(say(f"column.mean-{r}", measure=term(m)) for m, r in series),
    ]
    return Figure(columns, rows, Chart("means", tuple(range(2, len(columns)))))


def game_figures(spec: GameSpec) -> dict[str, Builder]:
    figures: dict[str, Builder] = {"first": by_going_first}
    for trait in deck_traits(spec):
        figures[trait] = partial(by_trait, trait)
        figures[f"{trait}-shares"] = partial(_over_time, trait, False)
        figures[f"{trait}-wins"] = partial(_over_time, trait, True)
    return figures | {
        "matchups": _matchups,
        "lengths": _lengths,
        "endings": _endings,
        "race": _race,
    }
