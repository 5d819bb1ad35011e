"""A match's review: the race, the chance to win, and the turning points."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp
from statistics import median_low
from typing import NamedTuple

from replay.match.replayed import ReplayedMatch
from replay.rules.table import Table
from schemas.games.shape import SEATS
from schemas.model.weights import shipped_weights

TURNING_POINTS = 3
_LEAST_CHANCE, _LEAST_LEAD = 0.1, 3  # A smaller swing turns nothing, however quiet the match.


class Swing(NamedTuple):
    turn: int
    step: int  # The step of that turn that did the most.
    before: float
    after: float


def differences(table: Table) -> dict[str, float]:
    """Seat A's features less seat B's, so that the model favours neither seat."""
    measures = table.game.measures
    assert measures.features
    ours, theirs = (measures.features(table, seat) for seat in SEATS)
    return {name: ours[name] - theirs[name] for name in ours}


def win_chance(table: Table, weights: Mapping[str, float] | None = None) -> float | None:
    """Seat A's, from what is face up on this table alone. None for a game that has no model."""
    if not table.game.measures.features:
        return None
    if table.result:
        return {"A": 1.0, "B": 0.0}.get(table.result.winner, 0.5)
    weights = weights or shipped_weights(table.shape)
    score = sum(weights[name] * value for name, value in differences(table).items())
    return round(1 / (1 + exp(-min(max(score, -30), 30))), 4)


def lead(table: Table) -> float:
    """Seat A's standing: its chance to win if the game has a model, else its lead in the race."""
    if (chance := win_chance(table)) is not None:
        return chance
    ours, theirs = (sum(table.game.measures.race(table, seat).values()) for seat in SEATS)
    return ours - theirs


def turning_points(match: ReplayedMatch, leads: Sequence[float]) -> list[Swing]:
    """The turns over which `leads`, one for the set-up and for each step, moved the most.

    Any turn tends to help its player, so only what goes beyond this match's usual gain counts.
    """
    last = len(match.frames)
    if last and match.frames[-1].step.action.verb == "concede":
        last -= 1  # A concession follows a swing; it is not one.
    starts = [min(step, last) for step, _ in match.turn_starts]
    swings = []
    for turn, (first, final) in enumerate(pairwise([*starts, last]), 1):
        if change := leads[final] - leads[first]:
            steps = range(first + 1, final + 1)
            is_gain = (change > 0) == (match.turn_starts[turn - 1][1].active == "A")
            if is_gain and turn < len(starts):  # Handing over may lose ground, but earns none.
                steps = steps[:-1] or steps
            _, step = max(((leads[n] - leads[n - 1]) * change, n) for n in steps)
            swings.append(Swing(turn, step, leads[first], leads[final]))

    def gain(swing: Swing) -> float:
        is_as_turn = match.turn_starts[swing.turn - 1][1].active == "A"
        return (swing.after - swing.before) * (1 if is_as_turn else -1)

    level_turns = [0.0] * (len(starts) - len(swings))
    usual = max(0.0, median_low([*map(gain, swings), *level_turns])) if swings else 0.0
    least = _LEAST_CHANCE if match.start.game.measures.features else _LEAST_LEAD
    unusual = [s for s in swings if abs(gain(s)) >= least and not 0 <= gain(s) <= usual]
    unusual.sort(key=lambda swing: -gain(swing) + usual if gain(swing) > 0 else gain(swing))
    return sorted(unusual[:TURNING_POINTS])
