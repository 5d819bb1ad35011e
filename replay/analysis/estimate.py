"""The replay JSON's `win_chance`. It is served during play, so it is kept apart from the engine."""

from collections.abc import Mapping
from math import exp

from replay.rules.table import Table
from schemas.games.spec import SEATS
from schemas.model.weights import shipped_weights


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
    weights = weights or shipped_weights(table.spec)
    score = sum(weights[name] * value for name, value in differences(table).items())
    return round(1 / (1 + exp(-min(max(score, -30), 30))), 4)
