"""Two short leagues. The benchmarks play long ones."""

import pytest

from tests.league.running import play


@pytest.mark.parametrize("seed", [0, 1], ids=["open site", "members only"])
def test_a_league_keeps_every_rule(seed, tmp_path):
    assert play(seed, 60, tmp_path).faults == []
