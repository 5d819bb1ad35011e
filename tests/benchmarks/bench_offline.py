"""How much of the table stays known while bots' simulated matches are tapped with no server.

30 simulated matches of each game are tapped into the recorder, once from the start and once from
turn 3. The drawn board is compared with the reducer after every tap, and may have no false figure.
The result is the share of figures that were shown, and not as `?`, during each turn without a
server. Nobody sets a figure by hand. Sea Friends uses the invented cards, of which half have a
script.

Run with `python -m tests.benchmarks offline`. docs/figures.md has the results.
"""

import pytest

from tests.scripts.conftest import node, visit  # noqa: F401
from tests.scripts.offline_play import (
    cut_off,
    drawn,
    falsehoods,
    known_in_turn,
    of_bots,
    open_board,
)

MATCHES = 30
TURNS = (1, 3, 6)
KINDS = {"gauge": "tracks or points", "count": "counts", "piece": "cards in play"}


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_share_of_figures_known(visit, organiser, game):  # noqa: F811
    """The network goes as each match's first or third turn begins. Every tap's board counts."""
    page = open_board(visit, organiser, game)
    known, boards = {nth: [] for nth in TURNS}, 0
    for seed in range(MATCHES):
        match, taps = of_bots(game, seed)
        turns = [match.frames[at].before.turn for at in taps]
        runs = [cut_off(match, taps, first) for first in (0, turns.index(3))]
        for run, readings in zip(runs, drawn(page, runs), strict=True):
            assert falsehoods(run, readings) == []
            boards += len(readings)
            for nth in TURNS:
                known[nth] += known_in_turn(run, readings, nth)
    print(f"\n{game}: {boards} boards, none with a false figure")
    for nth, figures in known.items():

        def share(kinds, figures=figures):
            counted = [is_known for kind, is_known in figures if kind in kinds]
            return f"{sum(counted) / len(counted):.0%}"

        parts = ", ".join(f"{name} {share([kind])}" for kind, name in KINDS.items())
        print(f"turn {nth}: {share([*KINDS, 'turn', 'sum'])} of {len(figures)} known; {parts}")
