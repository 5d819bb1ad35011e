"""The engine's three strengths in a practice match, by the level that the match's header gives."""

from collections.abc import Mapping, Sequence
from math import log
from random import Random
from typing import NamedTuple

from replay.engine.advice import EFFORTS, Effort, Ranked
from replay.engine.network import Network
from replay.engine.player import EnginePlayer

_TINY = 1e-7


class Strength(NamedTuple):
    effort: Effort
    error: float  # The standard deviation by which it misjudges an option's log-odds of winning.


STRENGTHS: Mapping[int, Strength] = {
    1: Strength(Effort(tables=20, samples=1), 1.0),
    2: Strength(Effort(tables=60, samples=2), 0.28),
    3: Strength(EFFORTS["quick"], 0),
}


class FalliblePlayer(EnginePlayer):
    """An engine that misjudges its options. It often errs a little, and seldom a lot."""

    def __init__(self, strength: Strength, network: Network | None = None) -> None:
        super().__init__(strength.effort, network)
        self._error = strength.error

    def pick(self, ranked: Sequence[Ranked], random: Random) -> Ranked:
        if not self._error:
            return ranked[0]
        return max(ranked, key=lambda each: random.gauss(_log_odds(each.chance), self._error))


def _log_odds(chance: float) -> float:
    """On this scale 99% and 99.9% are far apart, so a player who is winning does not dawdle."""
    return log((chance + _TINY) / (1 - chance + _TINY))
