"""What it takes to catch up with a missed turn, through the real recorder at 390×664.

A script misses one seat's turns in four simulated matches of each game, with no deck lists. It
compares the screen with the real table and puts the first difference right, until the cards in
play, the tracks or life, and the sizes of the piles agree. The taps include "Missed turn" and "It
looks right".

Run with `python -m tests.benchmarks missed_turns`. docs/figures.md has the results.
"""

from itertools import pairwise
from random import Random
from statistics import median

import pytest

from replay.engine.simulation import simulate
from tests.browser.conftest import browser, server, visit  # noqa: F401
from tests.browser.scorer import sit_down
from tests.catching_up import accept, as_a_player_has_it, make_the_board_match

MATCHES = 4
TARGET_TAPS = 5


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_each_turn_of_one_seat(organiser, visit, game):  # noqa: F811
    """Every turn of seat B is missed, each in a record that is whole until then."""
    taps, right_sizes, scrolls = [], 0, 0
    for match in simulate(game, MATCHES, Random(21)):
        starts = match.turn_starts[:14]
        for (step, before), (_, after) in pairwise(starts):
            if before.active != "B" or after.result:
                continue
            sheet = as_a_player_has_it(match, step)
            match_id, scorer = sit_down(organiser, visit, sheet)
            make_the_board_match(scorer, after)
            accept(scorer)
            stored = organiser.read(match_id)["final"]
            right_sizes += all(
                (stored[seat]["hand"], stored[seat]["deck"]) == (side.hand, side.deck)
                for seat, side in after.sides.items()
            )
            taps.append(scorer.taps)
            scrolls += scorer.scrolls
            scorer.page.context.close()
    print(
        f"\n{game}: {len(taps)} missed turns, a median of {median(taps)} taps, at most {max(taps)},"
        f" with {scrolls} scrolls among them; hands and decks right after {right_sizes}"
    )
    assert median(taps) <= TARGET_TAPS
