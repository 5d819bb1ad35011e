"""How well the shipped chance to win is calibrated, at the start of every turn.

Run with `python -m tests.benchmarks win_chance`. docs/figures.md has the results.
"""

from random import Random
from statistics import fmean

from replay import replay_sheets
from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from tests.benchmarks.fit_win_chance import uneven_matches
from tests.references import KDS_FILES, kds_text, needs_references


def report(label, replays):
    pairs = [(t["win_chance"], r["result"]["winner"] == "A") for r in replays for t in r["turns"]]
    brier = fmean((chance - won) ** 2 for chance, won in pairs)
    print(f"\n{label}: Brier {brier:.4f} over {len(pairs)} turn starts")
    favoured = [(max(chance, 1 - chance), won == (chance >= 0.5)) for chance, won in pairs]
    for tenth in range(5, 10):
        band = [pair for pair in favoured if min(int(pair[0] * 10), 9) == tenth]
        said, won = (fmean(column) for column in zip(*band, strict=True))
        print(f"  said {said:.0%}, won {won:.0%} ({len(band)})")
    assert brier < 0.25  # Better than always saying a half.


@needs_references
def test_on_the_reference_matches():
    report("Reference", [r for name in KDS_FILES for r in replay_sheets(kds_text(name))])


def test_on_matches_that_it_was_not_fitted_on():
    report("Uneven bots", map(replay_json, uneven_matches(300, seed=2)))
    report("Careful bots", map(replay_json, simulate("kds", 300, Random(2))))
