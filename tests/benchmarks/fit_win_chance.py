"""Fits the KDS model of the chance to win on our own bots' play, and writes its weights.

Run with `python -m tests.benchmarks.fit_win_chance`. It never reads the reference matches.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy

from replay.analysis.estimate import differences
from replay.engine.simulation import played
from replay.games import GAMES

MATCHES = 2000
SEED = 1
STEPS_SAMPLED = 10  # From each match, beside every turn's start.
PENALTY = 5.0
WEIGHTS = Path(__file__).resolve().parents[2] / "schemas/games/kds/win_chance.toml"


class UnevenBot:
    """Our bot, with each seat acting at random for some share of its actions.

    Fitted on flawless play alone, the model would take every lead for safer than it is.
    """

    def __init__(self, bot, random):
        self.bot = bot
        self.carelessness = {seat: random.choice((0, 0.3, 0.6, 1, 1)) for seat in "AB"}

    def __getattr__(self, name):
        return getattr(self.bot, name)

    def act(self, table, seat, options, random):
        if options and random.random() < self.carelessness[seat]:
            must_act = seat == table.active or table.question
            return random.choice([*options, *([] if must_act else [None])])
        return self.bot.act(table, seat, options, random)


def uneven_matches(count, seed):
    kds, random = GAMES["kds"], Random(seed)
    for _ in range(count):
        game = replace(kds, bot=UnevenBot(kds.bot, random))
        decks = {name: kds.bot.build_deck(random) for name in ("Bot A", "Bot B")}
        yield played(game, decks, random)


def main():
    random, rows, wins = Random(SEED), [], []
    for match in uneven_matches(MATCHES, SEED):
        tables = [table for _, table in match.turn_starts]
        tables += [frame.table for frame in random.sample(match.frames, STEPS_SAMPLED)]
        undecided = [differences(table) for table in tables if not table.result]
        rows += undecided
        wins += [match.result.winner == "A"] * len(undecided)
    x, y = numpy.array([list(row.values()) for row in rows], float), numpy.array(wins, float)
    weights = numpy.zeros(x.shape[1])
    for _ in range(20):  # Newton's method for logistic regression with a ridge penalty.
        chance = 1 / (1 + numpy.exp(-x @ weights))
        curvature = (x.T * chance * (1 - chance)) @ x + PENALTY * numpy.eye(len(weights))
        weights += numpy.linalg.solve(curvature, x.T @ (y - chance) - PENALTY * weights)
    lines = [f"{name} = {weight:.4f}" for name, weight in zip(rows[0], weights, strict=True)]
    header = f"# Written by tests/benchmarks/fit_win_chance.py, from {MATCHES} simulated matches."
    WEIGHTS.write_text("\n".join([header, *lines]) + "\n", encoding="utf-8")
    print(WEIGHTS.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
