"""How well the engine plays, how true its chances are, and how fast it is.

Run with `python -m tests.benchmarks engine`. docs/figures.md has the method and the results.
"""

import resource
import subprocess
import sys
import time
from itertools import islice
from random import Random
from statistics import fmean, median, quantiles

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
from tests.sheets import match_of
from tests.training.pools import bot_with_a_pool
from tests.training.rounds import Plan, trained
from tests.training.self_play import ONE_AHEAD
from tests.training.tables import dealt, played_on, score

QUICK, FULL = (EnginePlayer(EFFORTS[effort]) for effort in ("quick", "full"))


def bot_for(name, number, random):
    """Sea Friends takes turns between a new pool and the demo's. Training met neither."""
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


def forecasts(name, number):
    """The chance at each turn's start with the hands written down, and without; and the result."""
    random, game = Random(f"calibration {name} {number}"), GAMES[name]
    decks = {player: game.bot.build_deck(random) for player in ("Bot A", "Bot B")}
    match = played(game, decks, random, player=EnginePlayer(ONE_AHEAD))
    bare = "\n".join(line for line in write_sheet(match).split("\n") if " holds " not in line)
    found = []
    for record in (match, match_of(bare)):
        chances, verbs = chances_of(record), [frame.typed.verb for frame in record.frames] + [""]
        starts = [step for step, table in record.turn_starts if not table.result]
        steps = [step + 1 if verbs[step] == "holds" else step for step in starts]
        found.append([(chances[step], score(match.table, "A")) for step in steps])
    return found


@pytest.mark.parametrize("name", GAMES)
def test_calibration(name):
    with workers() as pool:
        matches = pool.starmap(forecasts, [(name, number) for number in range(800)])
    with_hands, without = zip(*matches, strict=True)
    missed = []
    decided = [each for each in with_hands if each[0][1] != 0.5]
    for label, records in (("hands", with_hands), ("no hands", without), ("decided", decided)):
        # A match counts from both seats, so the upper five tenths say all.
        sides = [
            [(c, won) if c >= 0.5 else (1 - c, 1 - won) for c, won in each] for each in records
        ]
        print(f"\n{name}, {label}: {len(records)} matches, {sum(map(len, records))} turn starts")
        for tenth in range(5, 10):
            bands = [[p for p in each if min(int(p[0] * 10), 9) == tenth] for each in sides]
            said, won = (fmean(p[column] for band in bands for p in band) for column in (0, 1))
            errors = [sum(w - c - (won - said) for c, w in band) for band in bands]
            spread = 1.96 * sum(error**2 for error in errors) ** 0.5 / sum(map(len, bands))
            print(f"  said {said:.1%}, won {won:.1%} ± {spread:.1%}")
            if abs(won - said) > 0.05 + spread:
                missed.append(f"{label}: said {said:.0%}, won {won:.0%}")
    assert not missed, "Clearly more than 5 points out"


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
