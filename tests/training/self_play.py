"""The network plays itself, and each table that it meets is kept to learn from."""

from random import Random
from typing import NamedTuple

import numpy

from replay.engine.advice import Effort
from replay.engine.network import Network, rows_of
from replay.engine.player import EnginePlayer
from replay.games import GAMES
from schemas.games.spec import SEATS
from tests.training.pools import bot_with_a_pool
from tests.training.tables import dealt, played_on, score

ONE_AHEAD = Effort(tables=0, samples=0)
STRAYING = 0.08  # The share of choices made at random, so that it meets what poor play leads to.


class Lessons(NamedTuple):
    """One entry for each table, match after match."""

    rows: numpy.ndarray  # Features: with both hands, with A's, with B's, and with parts of each.
    is_as_turn: numpy.ndarray
    strayed: numpy.ndarray  # Whether the choice made there was a random one.
    result: numpy.ndarray  # A's score at a match's last table, and elsewhere -1.


class Learner(EnginePlayer):
    is_impatient = False  # Its random choices break most waits.
    has_strayed = False

    def pick(self, ranked, random):
        self.has_strayed |= (strays := random.random() < STRAYING)
        return random.choice(ranked[: random.choice((3, 99))]) if strays else ranked[0]


class Tutor:
    """The game's own bot plays the first round, since a new network's matches teach little."""

    has_strayed = False

    def __init__(self, bot):
        self.bot = bot

    def act(self, table, seat, choices, random):
        self.has_strayed |= (strays := bool(choices) and random.random() < STRAYING)
        return random.choice(choices) if strays else self.bot.act(table, seat, choices, random)


def with_hands(table, hands):
    shown = table.copy()
    for seat, hand in zip(SEATS, hands, strict=True):
        shown.sides[seat].known = tuple(hand)
    return shown


def partly(hand, random):
    """A hand as a record may have it."""
    share = random.choice((0, 0, 0.3, 0.6, 0.85, 1))
    return [card for card in hand if random.random() < share]


def lessons_of_a_match(game, player, random):
    first, dealer = dealt(game, bot_with_a_pool(game, random), dict.fromkeys(SEATS, player), random)
    seen, turns, strayed = [], [], []
    for table in played_on(first, dealer):
        if strayed:
            strayed[-1] |= player.has_strayed
        player.has_strayed = False
        if table.result or table.question or (table.fight and not game.engine_spec.fight_verbs):
            continue  # A search never stops on such a table.
        a, b = (dealer.zones[seat]["hand"] for seat in SEATS)
        views = ((a, b), (a, ()), ((), b), (partly(a, random), partly(b, random)))
        seen += [with_hands(table, hands) for hands in views]
        turns.append(table.active == "A")
        strayed.append(False)
    rows = rows_of(seen).astype(numpy.float16).reshape(len(turns), len(views), -1)
    return Lessons(rows, turns, strayed, [-1] * (len(turns) - 1) + [score(table, "A")])


def joined(lessons):
    return Lessons(*map(numpy.concatenate, zip(*lessons, strict=True)))


def lessons(name, layers, matches, seed):
    game, random = GAMES[name], Random(seed)
    player = Learner(ONE_AHEAD, Network(layers)) if layers else Tutor(game.bot)
    return joined(lessons_of_a_match(game, player, random) for _ in range(matches))
