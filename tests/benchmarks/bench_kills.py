"""Whether the server loses or doubles anything when it is killed 1,000 times.

The real server is killed at a random moment: 350 times during appends, 200 each during imports,
merges and its start on a format 1 log, and 50 during reviews. Nothing that was acknowledged may be
lost, and nothing may be stored twice. This tests a killed process, not a power cut.

Run with `python -m tests.benchmarks kills`. docs/figures.md has the results.
"""

import pytest

from tests.web.hosting.killing import WORK, kill_once

KILLS = (350, 200, 200, 200, 50)


@pytest.mark.parametrize(("work", "count"), list(zip(WORK, KILLS, strict=True)))
def test_kills(work, count, tmp_path):
    cut_short = sum(kill_once(work, tmp_path, seed) for seed in range(count))
    print(f"\n{work.__name__}: {count} kills, of which {cut_short} cut work short")
