"""How well the engine plays, how true its chances are, and how fast it is.

Strength: each deal is played twice with the seats swapped, on seeds that training did not use. A
draw, or a match still open after 60 turns, is half a win. The rivals are the game's bot, `quick`,
and a small network with one layer of 96, which is trained for six rounds and looks one action
ahead. Sea Friends takes turns between the demo's cards and a new invented pool. The network learned
from neither, though its scale was fitted on the demo's cards too.

Calibration: in matches of the engine against itself, the favoured seat's chance at each turn's
start is compared with how often that seat won, with the hands and lists recorded and without.

Speed: the time of quick advice on simulated positions, and the time and peak memory of `kifuda
review`.

Intervals are 95%. The engine learned from itself and is measured against bots, so none of this says
how it compares with people.

Run with `python -m tests.benchmarks engine`. docs/figures.md has the results.
"""

import resource
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import islice
from math import hypot
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

import pytest

import replay
from replay.analysis.chances import chances_of
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.network import Network
from replay.engine.player import EnginePlayer
from replay.engine.simulation import played, simulate
from replay.games import GAMES
from tests.benchmarks.workers import interval, margin, workers
from tests.paper_records import with_no_hands
from tests.sheets import match_of
from tests.training.pools import bot_with_a_pool
from tests.training.rounds import Plan, trained
from tests.training.self_play import ONE_AHEAD
from tests.training.tables import dealt, played_on, score

QUICK, FULL = (EnginePlayer(EFFORTS[effort]) for effort in ("quick", "full"))
GREEDY = EnginePlayer(ONE_AHEAD)


def bot_for(name, number, random):
    """Sea Friends takes turns between a new pool of cards and the demo's."""
    game = GAMES[name]
    return bot_with_a_pool(game, random) if name == "umi" and number % 2 else game.bot


def pair(name, player, rival, number):
    """One deal played twice, with the seats swapped. The player's mean score."""
    scores = []
    for seats in ("AB", "BA"):
        random = Random(f"benchmark {name} {number}")
        bot = bot_for(name, number, random)
        players = dict(zip(seats, (player, rival or bot), strict=True))
        *_, end = played_on(*dealt(GAMES[name], bot, players, random))
        scores.append(score(end, seats[0]))
    return fmean(scores)


def duel(label, name, player, rival, matches):
    """Give the 95% interval of the player's score."""
    with workers() as pool:
        scores = pool.starmap(pair, [(name, player, rival, n) for n in range(matches // 2)], 1)
    print(f"\n{label}, {matches} matches: {interval(scores)}")
    return fmean(scores) - margin(scores), fmean(scores) + margin(scores)


def assert_ahead(bounds, target=0.5):
    """The player must win beyond doubt, and must not be clearly short of its target."""
    low, high = bounds
    assert low > 0.5 and high >= target


@pytest.mark.parametrize(("name", "matches", "target"), [("kds", 1000, 0.85), ("umi", 400, 0.7)])
def test_against_the_released_bot(name, matches, target):
    assert_ahead(duel(f"{name}, quick against the bot", name, QUICK, None, matches), target)


def test_against_a_small_network_that_looks_one_action_ahead():
    with workers() as pool:
        *_, layers = trained("kds", Plan(rounds=6, hidden=(96,)), 2, pool.starmap)
    rival = EnginePlayer(ONE_AHEAD, Network(layers))
    duel("kds, the small network against the bot", "kds", rival, None, 400)
    assert_ahead(duel("kds, quick against the small network", "kds", QUICK, rival, 500), 0.58)


def test_full_against_quick():
    assert_ahead(duel("kds, full against quick", "kds", FULL, QUICK, 600))


class Forecasts(NamedTuple):
    """Seat A's chance at each turn's start, by two records of one match, and how it ended."""

    whole: list[float]
    paper: list[float]  # With no hands and no deck lists.
    score: float
    ending: str


class Tenth(NamedTuple):
    said: float
    won: float
    margin: float  # Half the width of the 95% interval. A match's turns are not independent.


def at_turn_starts(record):
    chances, verbs = chances_of(record), [frame.typed.verb for frame in record.frames] + [""]
    starts = [step for step, table in record.turn_starts if not table.result]
    return [chances[step + 1 if verbs[step] == "holds" else step] for step in starts]


def forecasts(name, cards, effort, number):
    random, game = Random(f"calibration {name} {number}"), GAMES[name]
    if cards == "new pools":
        game = replace(game, bot=bot_with_a_pool(game, random))
    decks = {player: game.bot.build_deck(random) for player in ("Bot A", "Bot B")}
    match = played(game, decks, random, player=QUICK if effort == "quick" else GREEDY)
    paper = with_no_hands(write_sheet(match))
    ending = match.result.reason if match.result else "unfinished"
    return Forecasts(
        at_turn_starts(match), at_turn_starts(match_of(paper)), score(match.table, "A"), ending
    )


def tenths(matches, record):
    """The upper five tenths, which say all, since each turn counts for its favoured seat."""
    favoured = [
        [(c, each.score) if c >= 0.5 else (1 - c, 1 - each.score) for c in getattr(each, record)]
        for each in matches
    ]
    for tenth in range(5, 10):
        bands = [[p for p in each if min(int(p[0] * 10), 9) == tenth] for each in favoured]
        said, won = (fmean(p[column] for band in bands for p in band) for column in (0, 1))
        errors = [sum(w - c - (won - said) for c, w in band) for band in bands]
        yield Tenth(said, won, 1.96 * hypot(*errors) / sum(map(len, bands)))


@pytest.mark.parametrize(
    ("name", "cards", "effort", "count"),
    [
        ("kds", "the bot's cards", "one ahead", 800),
        ("umi", "the bot's cards", "one ahead", 800),
        ("umi", "new pools", "one ahead", 800),
        ("umi", "the bot's cards", "quick", 600),
        ("umi", "new pools", "quick", 600),
    ],
)
def test_calibration(name, cards, effort, count):
    """Every match counts. A draw, or a match that never ends, is half a win."""
    with workers() as pool:
        matches = pool.starmap(forecasts, [(name, cards, effort, n) for n in range(count)])
    endings, worst = Counter(each.ending for each in matches), 0
    print(f"\n{name}, {cards}, {effort}: {count} matches, {dict(endings.most_common())}")
    for record in ("whole", "paper"):
        for each in tenths(matches, record):
            print(f"  {record}: said {each.said:.1%}, won {each.won:.1%} ± {each.margin:.1%}")
            worst = max(worst, abs(each.won - each.said))
    assert endings["unfinished"] + endings["stalemate"] <= 0.01 * count
    assert worst <= 0.05


@pytest.mark.parametrize("name", GAMES)
def test_speed(name):
    sheets = [
        write_sheet(match) for match in simulate(name, 4, Random(f"speed {name}"), player=QUICK)
    ]
    times = []
    for match in replay.read_matches("\n".join(sheets)):
        for step in islice((step for step in match.steps if step.verb != "holds"), 1, None):
            position, began = match.position(step.number - 1), time.perf_counter()
            replay.advise(position, step.seat)
            times.append(1000 * (time.perf_counter() - began))
    print(
        f"\n{name}, quick advice on {len(times)} positions: median {median(times):.0f} ms,", end=" "
    )
    print(f"p95 {quantiles(times, n=20)[-1]:.0f} ms, worst {max(times):.0f} ms")
    assert median(times) < 50
    for sheet in sheets:
        command, began = [sys.executable, "-m", "web", "review", "-"], time.perf_counter()
        told = subprocess.run(command, input=sheet.encode(), capture_output=True, check=True).stdout
        seconds = time.perf_counter() - began
        print(f"  {len(match_of(sheet).frames)} steps: {seconds:.1f} s")
        assert told and seconds < 15
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"  at most {megabytes} MB")
    assert megabytes < 300
