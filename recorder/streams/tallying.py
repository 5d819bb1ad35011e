"""A tournament's results, read from its matches' rows. One more costs the same in any round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from recorder.projections import MatchRow, Projections, result_in, seat_in
from replay.tournaments.outcomes import Progress, turned
from replay.tournaments.state import Tournament
from schemas.games.spec import SEATS
from schemas.model.header import Entrant, Result


class Tally(NamedTuple):
    tournament: Tournament
    epoch: str
    last: int  # The highest number of any match's row.
    void: frozenset[str]
    progress: Progress  # Its void matches are left out of everything, the pairings included.


def results_in(tournament: Tournament, rows: Sequence[MatchRow]) -> dict[str, Result]:
    """By the pairings' seats."""
    places = {match: each for each in tournament.pairings.values() for match in each.matches}

    def is_swapped(row: MatchRow) -> bool:
        typed = (Entrant(each.name, each.player) for each in (seat_in(row, seat) for seat in SEATS))
        return tournament.sit_swapped(places[row["id"]], typed)

    return {
        row["id"]: turned(result, is_swapped(row)) for row in rows if (result := result_in(row))
    }


def tallied(projections: Projections, tournament: Tournament, earlier: Tally | None) -> Tally:
    """Where only pairings and matches have changed since, the others are not read again."""
    epoch, last = projections.version()
    if earlier and (earlier.epoch != epoch or earlier.tournament.entries is not tournament.entries):
        earlier = None
    if earlier and (earlier.tournament.head, earlier.last) == (tournament.head, last):
        return earlier
    was = earlier.tournament.pairings if earlier else {}
    renumbered = projections.ids_above(earlier.last) if earlier else set()
    changed = {
        key: each
        for key, each in tournament.pairings.items()
        if each is not was.get(key) or not renumbered.isdisjoint(each.matches)
    }
    part = replace(tournament, pairings=changed)
    stale, rows = set(part.every_match), projections.rows(part.every_match)
    void = frozenset(row["id"] for row in rows if row["void"])
    rows = [row for row in rows if row["id"] not in void]
    logged = frozenset(row["id"] for row in rows if row["logged"] != "none")
    results, known = results_in(part, rows), {}
    if earlier:
        before = earlier.progress
        void, logged = void | earlier.void - stale, logged | before.logged - stale
        results = {m: each for m, each in before.results.items() if m not in stale} | results
        known = {key: each for key, each in before.outcomes.items() if key not in changed}
    progress = Progress(tournament.without(void), results, logged, known)
    return Tally(tournament, epoch, last, void, progress)
