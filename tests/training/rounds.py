"""Rounds of self-play, each followed by fitting to the latest matches by TD(λ) (Sutton, 1988)."""

from collections import deque
from random import Random
from typing import NamedTuple

import numpy

from replay.engine.network import Network, rows_of
from replay.games import GAMES
from tests.training.fitting import BATCH, Fitter
from tests.training.self_play import joined, lessons
from tests.training.tables import dealt

JOBS = 4  # Fixed, so that the number of cores does not change the result.
LAMBDA = 0.75
PASSES = 4  # How often a row is learned from, on average.
WARM_UP = 8  # Fittings to the first round, which carry its results back to its early turns.


class Plan(NamedTuple):
    rounds: int
    matches: int = 300  # In a round.
    hidden: tuple[int, ...] = (128, 32)
    calibration: int = 0  # Matches from which its chances are scaled at the end.


def targets_for(kept, network):
    """For the seat on turn. They come from both hands, which tell more than either player knew."""
    chances = network.of_rows(kept.rows[:, 0].astype(numpy.float32))
    chances = numpy.where(kept.is_as_turn, chances, 1 - chances)
    targets, following = [], 0.5
    columns = (column[::-1].tolist() for column in (chances, kept.strayed, kept.result))
    for chance, strayed, result in zip(*columns, strict=True):
        targets.append(chance if strayed else result if result >= 0 else following)
        following = LAMBDA * targets[-1] + (1 - LAMBDA) * chance
    targets = numpy.array(targets[::-1], numpy.float32)
    return numpy.where(kept.is_as_turn, targets, 1 - targets)


def trained(name, plan, seed, starmap):
    """The network's layers after each round."""
    game = GAMES[name]
    inputs = rows_of([dealt(game, game.bot, {}, Random(seed))[0]]).shape[1]
    fitter, latest = Fitter((inputs, *plan.hidden, 1), seed), deque()
    for number in range(plan.rounds):
        layers, share = fitter.average if number else None, plan.matches // JOBS
        jobs = [(name, layers, share, f"training {seed} {number} {job}") for job in range(JOBS)]
        latest.append(joined(starmap(lessons, jobs)))
        while len(latest) > 3 + number // 2:  # Old matches are a weaker player's.
            latest.popleft()
        kept = joined(latest)
        rows, views = kept.rows.reshape(-1, inputs), kept.rows.shape[1]
        usable = numpy.flatnonzero(~kept.strayed.repeat(views))
        batches = PASSES * views * len(latest[-1].rows) // BATCH
        for _ in range(2 if number else WARM_UP):
            targets = targets_for(kept, Network(fitter.average)).repeat(views)
            rate = 0.002 * (1 - 0.9 * number / plan.rounds)
            fitter.fit(rows, targets, usable, batches // (2 if number else 4), rate)
        yield fitter.average
