"""The engine against that of the latest release, with as much time to think.

Both engines play at their `quick` effort, each in a process of its own checkout. Each of 500 deals
of each game is played twice with the seats swapped, with decks that the game's bot builds. The
present engine may think at most 5% longer than the released one.

Run with `python -m tests.benchmarks release`. docs/figures.md has the results.
"""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from replay.engine.advice import EFFORTS
from replay.engine.dealer import Dealer
from replay.engine.simulation import entrant_with
from replay.games import GAMES
from replay.rules.reducer import apply, set_up
from schemas.games.spec import SEATS
from schemas.model.header import Header
from tests.benchmarks import engine_seat
from tests.benchmarks.workers import interval, workers
from tests.training.tables import LONGEST, score

ROOT = Path(__file__).parents[2]
RELEASE = "69a69e0"
RELEASED_QUICK = (120, 4)
DEALS = 500


@cache
def seat_process(checkout):
    return subprocess.Popen(
        [sys.executable, engine_seat.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(checkout)},
    )


class OtherProcess:
    """A player whose choices are made by `engine_seat`, in that checkout."""

    def __init__(self, checkout, effort, header, seat, actions):
        self.process, self.actions, self.sent, self.seconds = seat_process(checkout), actions, 0, 0
        lists = {each: (entrant.deck, entrant.leader) for each, entrant in header.seats.items()}
        match = {"game": header.game, "rules": header.rules, "first": header.first}
        self._send(**match, lists=lists, seat=seat, effort=effort)

    def _send(self, **request):
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def act(self, table, seat, choices, random):
        offered = [engine_seat.as_json(each.action) for each in choices]
        hand = [card.id for card in table.sides[seat].known]
        actions, self.sent = self.actions[self.sent :], len(self.actions)
        self._send(actions=actions, hand=hand, offered=offered, seed=random.getrandbits(32))
        chosen, seconds = json.loads(self.process.stdout.readline())
        self.seconds += seconds
        return choices[offered.index(chosen)] if chosen else None


def match(name, engines, seats, number):
    """The first engine's score, and each engine's seconds."""
    game, random, actions = GAMES[name], Random(f"release {name} {number}"), []
    decks = {seat: game.bot.build_deck(random) for seat in SEATS}
    entrants = {seat: entrant_with(seat, deck) for seat, deck in decks.items()}
    header = Header("", name, game.spec.rules, entrants, random.choice(SEATS))
    players = {
        seat: OtherProcess(*engine, header, seat, actions)
        for seat, engine in zip(seats, engines, strict=True)
    }
    table = set_up(game, header, game.bot.cards())
    dealer, turn = Dealer(table, decks, players, random), 0
    while not table.result and table.turn <= LONGEST:
        if table.turn > turn:  # Both matches of a deal then meet the same janken where they can.
            turn = table.turn
            random.seed(f"release {name} {number} {turn}")
        action = dealer.next_action(table)
        actions.append(engine_seat.as_json(action))
        applied = apply(table, action, len(actions))
        dealer.follow(applied.facts)
        table = applied.table
    return score(table, seats[0]), *(players[seat].seconds for seat in seats)


def deal(name, engines, number):
    """The means of one deal that is played twice, with the seats swapped."""
    both = [match(name, engines, seats, number) for seats in ("AB", "BA")]
    return [fmean(column) for column in zip(*both, strict=True)]


@pytest.mark.parametrize("name", GAMES)
def test_wins_at_equal_time(name, tmp_path):
    source = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-xC", tmp_path], input=source, check=True)
    engines = (ROOT, EFFORTS["quick"]), (tmp_path, RELEASED_QUICK)
    with workers() as pool:
        deals = pool.starmap(deal, [(name, engines, number) for number in range(DEALS)], 1)
    scores, ours, theirs = zip(*deals, strict=True)
    print(f"\n{name}: {interval(scores)} of {2 * DEALS} matches;", end=" ")
    print(f"{1000 * fmean(ours):.0f} ms of thought a match, against {1000 * fmean(theirs):.0f}")
    assert fmean(ours) <= 1.05 * fmean(theirs)
    assert fmean(scores) >= 0.55
