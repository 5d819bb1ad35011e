"""Long leagues, with the rules checked after every move: `python -m tests.benchmarks league`."""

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
