"""A rate, with what a small sample leaves uncertain."""

from math import sqrt
from typing import NamedTuple, TypedDict

from replay.engine.estimates import Z

FEW = 30  # Below this many games, an interval is over a third of the whole scale.


class RateJson(TypedDict):
    wins: int
    games: int
    low: float
    high: float


class Rate(NamedTuple):
    wins: int
    games: int

    @property
    def share(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. With no games it is the whole scale."""
        wins, games = self
        if not games:
            return 0.0, 1.0
        centre = (wins + Z**2 / 2) / (games + Z**2)
        spread = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
        return (centre - spread if wins else 0.0), (centre + spread if wins < games else 1.0)

    @property
    def is_small(self) -> bool:
        return self.games < FEW

    def json(self) -> RateJson:
        low, high = self.interval
        return {"wins": self.wins, "games": self.games, "low": low, "high": high}
