"""Whether the review of a paper record is fair, against the review of the whole record.

The engine plays 36 matches of each game, and in half of them both players slip at 12% of their
choices. Each record is cut down in five ways: to no hands or lists; one seat's hand; one seat's
hand and list; one seat's list with its first and last hand; and one seat's hand with two missed
turns. Half of the records with missed turns mark them, and the rest only put the table right.

A graded move is unfair if the whole record puts the cost of its turn under 2.5 points. Each
accuracy that is given is compared with the whole record's.

Run with `python -m tests.benchmarks paper`. docs/figures.md has the results.
"""

import time
from collections import Counter
from random import Random
from statistics import median

import pytest

from replay.analysis.review import review_of
from replay.analysis.verdicts import ABOUT_AS_GOOD
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.simulation import played
from replay.games import GAMES
from schemas.games.spec import SEATS
from tests.benchmarks.workers import wilson, workers
from tests.paper_records import (
    with_hand_at_the_ends,
    with_no_hands,
    with_own_hand,
    with_own_secrets,
    with_turns_missed,
    with_turns_unlogged,
)
from tests.sheets import match_of
from tests.training.demo import PLAYER as FALLIBLE

MATCHES = 36
NEAR = 10  # Points of accuracy.


def whole_sheet(name, seed):
    """Every other match is between players who slip."""
    random, game = Random(f"paper records {name} {seed}"), GAMES[name]
    decks = {player: game.bot.build_deck(random) for player in ("Bot A", "Bot B")}
    player = FALLIBLE if seed % 2 else EnginePlayer(EFFORTS["quick"])
    return write_sheet(played(game, decks, random, player=player))


def reviews(name, seed):
    """The review of each kind of record of one match, with the seconds that it took."""
    whole, random = whole_sheet(name, seed), Random(seed)
    seat, turns = random.choice(SEATS), random.sample(range(2, match_of(whole).table.turn), 2)
    own_hand = with_own_hand(whole, seat)
    sheets = {
        "whole": whole,
        "no hands": with_no_hands(whole),
        "own hand": own_hand,
        "own hand and list": with_own_secrets(whole, seat),
        "own hand at the ends": with_hand_at_the_ends(whole, seat),
        "two missed turns": (with_turns_missed if seed % 4 < 2 else with_turns_unlogged)(
            own_hand, turns
        ),
    }
    found = {}
    for kind, sheet in sheets.items():
        match, began = match_of(sheet), time.process_time()
        found[kind] = review_of(match, EFFORTS["full"]), time.process_time() - began
    return found


def accusations(whole, paper):
    """For each graded move of the paper record, whether the whole one finds its turn sound."""
    costs = Counter()
    for each in whole["decisions"]:
        costs[each["seat"], each["turn"]] += each["loss"]
    missed = {(e["seat"], e["turn"]) for e in whole["decisions"] if e["kind"] == "missed-win"}
    turns = [(each["seat"], each["turn"]) for each in paper["decisions"] if each["grade"]]
    return [costs[turn] < ABOUT_AS_GOOD and turn not in missed for turn in turns]


def accuracy_shifts(whole, paper):
    pairs = ((whole["seats"][seat]["accuracy"], paper["seats"][seat]["accuracy"]) for seat in SEATS)
    return [given - true for true, given in pairs if given is not None and true is not None]


def report(name, matches):
    """Print the figures of each kind of record, and give those of all the paper ones together."""
    wronged, shifts = [], []
    for kind in matches[0]:
        pairs = [(each["whole"][0], each[kind][0]) for each in matches]
        false = [each for pair in pairs for each in accusations(*pair)]
        moved = [each for pair in pairs for each in accuracy_shifts(*pair)]
        seconds = [each[kind][1] for each in matches]
        print(f"\n{name}, {kind}: a median of {median(seconds):.1f} s, at worst {max(seconds):.1f}")
        print(f"  graded in a sound turn: {wilson(sum(false), len(false))}")
        print(f"  accuracy given for {len(moved)} of {2 * len(pairs)} seats")
        if kind != "whole":
            wronged += false
        if kind != "whole" and moved:
            shifts += moved
            near = wilson(sum(abs(each) <= NEAR for each in moved), len(moved))
            print(f"  near the whole record's: {near}; from {min(moved):+.1f} to {max(moved):+.1f}")
    return wronged, shifts


@pytest.mark.parametrize("name", GAMES)
def test_paper_records(name):
    with workers() as pool:
        matches = pool.starmap(reviews, [(name, seed) for seed in range(MATCHES)], 1)
    wronged, shifts = report(name, matches)
    near = sum(abs(each) <= NEAR for each in shifts)
    print(
        f"\n{name}, all paper records: graded in a sound turn: {wilson(sum(wronged), len(wronged))}"
    )
    print(f"  accuracy near the whole record's: {wilson(near, len(shifts))}")
    assert sum(wronged) < 0.1 * len(wronged)
    assert near >= 0.9 * len(shifts)
    assert max(shifts) <= 0, "Logging less scored better."
    assert all(median(each[kind][1] for each in matches) <= 8 for kind in matches[0])
