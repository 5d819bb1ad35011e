"""Puts a reported score's results in an order in which they could have been played."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from replay.tournaments.outcomes import are_decisive
from schemas.model.header import Result
from schemas.model.tournaments import Settings

_Played = list[tuple[str, Result]]  # Each match's id, which is empty for a new one, and result.


class PlayingOrder(NamedTuple):
    given: dict[str, Result]  # For the matches whose results were free to move.
    new: list[tuple[Result, str]]  # Each with the match that it goes before; empty for the end.


def playing_order(
    settings: Settings,
    matches: Sequence[str],
    fixed: Mapping[str, Result],
    free: Mapping[str, Result],
    new: Sequence[Result],
) -> PlayingOrder:
    """Order a pairing's results so that none follows the deciding one: 2–1 is never win, win, loss.

    `fixed` has the results of the matches with moves, `free` those of the matches that have only a
    result, and `new` those that need a match. A new match goes before an old one only if it must.
    """
    existing = [match for match in matches if match in fixed or match in free]
    orders = list(_orders(existing, fixed, [*free.values(), *new], len(new)))
    played = next((order for order in orders if _can_happen(settings, order)), orders[0])
    return PlayingOrder(
        {match: result for match, result in played if match in free},
        [
            (result, next((later for later, _ in played[at:] if later), ""))
            for at, (match, result) in enumerate(played)
            if not match
        ],
    )


def _orders(
    existing: Sequence[str], fixed: Mapping[str, Result], results: Sequence[Result], new: int
) -> Iterator[_Played]:
    """Every way to place the new matches and deal out the results, the least changed first."""
    count = len(existing) + new
    for places in combinations(range(count), len(existing)):
        placed = dict(zip(places, existing, strict=True))
        matches = [placed.get(at, "") for at in range(count)]
        for dealt in map(iter, permutations(results)):
            yield [(match, fixed.get(match) or next(dealt)) for match in matches]


def _can_happen(settings: Settings, played: _Played) -> bool:
    before_last = [result for _, result in played[:-1]]
    timed_out = any(result.reason in ("time", "ruling") for result in before_last)
    return not (timed_out or are_decisive(settings, before_last))
