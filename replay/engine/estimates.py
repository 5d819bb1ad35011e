"""A mean of simulated results, with what their number leaves uncertain."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

Z = NormalDist().inv_cdf(0.975)  # Standard errors on each side of a 95% interval.
_LEAST_FREEDOM = 11  # Fewer results give no estimate of their own spread.


class Estimate(NamedTuple):
    """A win rate or a difference of two, with its 95% interval."""

    rate: float
    low: float
    high: float


class Sums(Struct, array_like=True):
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value


def estimate_of(groups: Sequence[Sums], least: float = 0) -> Estimate:
    """The mean of the groups' means. `least` is the lowest that the truth could be."""
    groups = [each for each in groups if each.count]
    mean = sum(each.total / each.count for each in groups) / max(len(groups), 1)
    low, high = least, 1.0
    if (freedom := sum(each.count - 1 for each in groups)) >= _LEAST_FREEDOM:
        within = sum(each.squares - each.total**2 / each.count for each in groups) / freedom
        error = sqrt(max(within, 0) * sum(1 / each.count for each in groups)) / len(groups)
        spread = (Z + 2.6 / freedom) * error  # Within 0.01 of Student's t.
        low, high = mean - spread, mean + spread
    return Estimate(*(min(max(each, least), 1.0) for each in (mean, low, high)))


def mean_difference(differences: Iterable[float]) -> Estimate:
    sums = Sums()
    for each in differences:
        sums.add(each)
    return estimate_of([sums], least=-1)
