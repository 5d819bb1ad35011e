"""A few of the kills that `python -m tests.benchmarks kills` makes by the thousand."""

import sys

import pytest

from tests.web.hosting.killing import WORK, kill_once


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the server's worker through /proc")
@pytest.mark.parametrize("work", WORK)
def test_nothing_acknowledged_is_lost_or_doubled(work, tmp_path):
    for seed in (1, 2, 3):
        kill_once(work, tmp_path, seed)
