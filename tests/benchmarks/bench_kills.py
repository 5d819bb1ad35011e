"""The server is killed 1,000 times. Run with `python -m tests.benchmarks kills`."""

import pytest

from tests.web.hosting.killing import WORK, kill_once

KILLS = (350, 200, 200, 200, 50)


@pytest.mark.parametrize(("work", "count"), list(zip(WORK, KILLS, strict=True)))
def test_kills(work, count, tmp_path):
    cut_short = sum(kill_once(work, tmp_path, seed) for seed in range(count))
    print(f"\n{work.__name__}: {count} kills, of which {cut_short} cut work short")
