"""Ratings, by openskill's Plackett-Luce model, over every match of a game that counts.

Matches are rated in order of day, round, the millisecond in which they were stored, and id. A match
with no round comes first in its day, then numbered rounds, then named ones such as `Final`. Each
match of a best-of-three is rated by itself. A double loss is not rated, nor is a match between two
spellings of one person.

Ratings are not stored, and no filter changes them.
"""

from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from recorder.statistics.index import Index

_RANKS = {"A": [0.0, 1.0], "B": [1.0, 0.0], "draw": [0.0, 0.0]}


class Rating(NamedTuple):
    mu: float
    sigma: float
    day: str

    @property
    def low(self) -> float:
        """The leaderboard goes by this, so that a few lucky matches do not top it."""
        return self.mu - 2 * self.sigma

    @property
    def high(self) -> float:
        return self.mu + 2 * self.sigma


class _Rated(NamedTuple):
    a: str
    b: str
    outcome: str
    day: str


class Ratings:
    """One backdated result re-rates every later one, so the work is kept up to the first change."""

    def __init__(self) -> None:
        self.history: dict[str, list[Rating]] = defaultdict(list)
        self._rated: list[_Rated] = []
        self._as_of = (-1, -1)

    def catch_up(self, index: Index, game: str) -> None:
        if self._as_of == (index.last, index.player_names.head):
            return
        from openskill.models import PlackettLuce

        person = index.player_names.person
        results = [
            _Rated(person(e.players[0]), person(e.players[1]), e.rated, e.day)
            for e in index.in_order
            if e.rated and e.game == game
        ]
        results = [result for result in results if result.a != result.b]
        pairs = enumerate(zip(self._rated, results, strict=False))
        same = next(
            (at for at, (old, new) in pairs if old != new), min(len(self._rated), len(results))
        )
        for undone in self._rated[same:]:
            self.history[undone.a].pop()
            self.history[undone.b].pop()
        model = PlackettLuce()
        for a, b, outcome, day in results[same:]:
            latest = (self.history[p][-1] if self.history[p] else None for p in (a, b))
            before = [[model.rating(r.mu, r.sigma) if r else model.rating()] for r in latest]
            for player, (after,) in zip((a, b), model.rate(before, _RANKS[outcome]), strict=True):
                self.history[player].append(Rating(after.mu, after.sigma, day))
        self._rated, self._as_of = results, (index.last, index.player_names.head)

    def best_first(self) -> list[tuple[str, Rating]]:
        latest = [(player, ratings[-1]) for player, ratings in self.history.items() if ratings]
        return sorted(latest, key=lambda each: (-each[1].low, each[0]))


_kept: WeakKeyDictionary[Index, dict[str, Ratings]] = WeakKeyDictionary()


def ratings_of(index: Index, game: str) -> Ratings:
    ratings = _kept.setdefault(index, {}).setdefault(game, Ratings())
    ratings.catch_up(index, game)
    return ratings
