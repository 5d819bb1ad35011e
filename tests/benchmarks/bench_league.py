"""Long leagues, with the rules checked after every move.

Twelve simulated leagues each make 250 moves by lot, through the routes and commands: inviting,
scanning, closed decks, notes, photos, missed turns, hands, cards, replay codes, rounds, renames,
restores, and merges with a second laptop. After every move, the rules on secrets, rights, storage,
pairings and names are checked against a small model.

Run with `python -m tests.benchmarks league`. docs/figures.md has the results.
"""

import pytest

from tests.league.running import MOVES, play

SEEDS, LENGTH = range(100, 112), 250


@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_league(seed, tmp_path):
    league = play(seed, LENGTH, tmp_path)
    kinds, matches = len(set(league.made)) - 1, len(league.model.matches)
    print(
        f"\nSeed {seed}: {len(league.made)} moves, {kinds} of {len(MOVES)} kinds, {matches} matches"
    )
    assert league.faults == []
