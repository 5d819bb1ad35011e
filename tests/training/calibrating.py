"""The last step of training: scale the network's output until its chances come true.

The learner strays at random, and so throws away leads that the finished player keeps. A network
that has learned from it is too cautious. One factor on the logits mends that: temperature scaling,
as in Guo and others (2017).
"""

from random import Random

import numpy

from replay.engine.advice import EFFORTS
from replay.engine.network import Network, rows_of
from replay.engine.player import EnginePlayer
from replay.games import GAMES
from schemas.games.spec import SEATS
from tests.training.pools import bot_with_a_pool
from tests.training.self_play import with_hands
from tests.training.tables import dealt, played_on, score

FACTORS = numpy.arange(0.5, 2.5, 0.05)


def forecasts(name, layers, seed, has_new_pool):
    """At each turn's start of one match: the chance of the seat on turn, and its score."""
    game, random, network = GAMES[name], Random(seed), Network(layers)
    players = dict.fromkeys(SEATS, EnginePlayer(EFFORTS["quick"], network))
    bot = bot_with_a_pool(game, random) if has_new_pool else game.bot
    first, dealer = dealt(game, bot, players, random)
    starts = {}
    for table in played_on(first, dealer):
        if table.turn and table.turn not in starts and not (table.result or table.question):
            starts[table.turn] = with_hands(table, [dealer.zones[seat]["hand"] for seat in SEATS])
    chances = network.of_rows(rows_of(list(starts.values())))
    return [(c, score(table, s.active)) for c, s in zip(chances, starts.values(), strict=True)]


def best_factor(chances, scores):
    """The one with the least cross-entropy."""
    logits = numpy.outer(FACTORS, numpy.log(chances / (1 - chances)))
    losses = scores * numpy.logaddexp(0, -logits) + (1 - scores) * numpy.logaddexp(0, logits)
    return FACTORS[losses.sum(axis=1).argmin()]


def calibrated(name, layers, matches, seed, starmap):
    """Every other match has a new pool of cards, and the rest have the bot's own."""
    jobs = [(name, layers, f"calibrating {seed} {n}", n % 2) for n in range(matches)]
    chances, scores = numpy.array([each for found in starmap(forecasts, jobs) for each in found]).T
    factor = numpy.float32(best_factor(chances, scores))
    return [*layers[:-2], *(layer * factor for layer in layers[-2:])]
