"""What it takes to record a whole match from an empty log, through the real pages at 390×664.

Run with `python -m tests.benchmarks taps`. docs/figures.md has the results.
"""

import pytest

from tests.browser.conftest import browser, server, visit  # noqa: F401
from tests.browser.newcomer import MATCHES, set_up
from tests.browser.scorer import lines_of


@pytest.mark.parametrize("game", MATCHES)
@pytest.mark.parametrize(("language", "seed"), [("en", 11), ("en", 12), ("ja", 13), ("ja", 14)])
def test_a_whole_match(organiser, visit, game, language, seed):  # noqa: F811
    match = MATCHES[game](seed)
    match_id, scorer = set_up(visit, match, language)
    taps, characters = scorer.taps, scorer.characters
    scorer.record(match)
    lines = lines_of(match)
    assert organiser.lines(match_id) == lines
    # The page adds Sea Friends' `ability` marks by itself, so they would flatter the figure.
    actions = sum(game != "umi" or " ability " not in line for line in lines)
    print(
        f"\n{game} {language}: set-up {taps} taps and {characters} characters;"
        f" {actions} actions in {scorer.taps - taps} taps ({(scorer.taps - taps) / actions:.2f}),"
        f" {scorer.scrolls} scrolls and {scorer.characters - characters} characters;"
        f" {len(scorer.met or ())} cards met"
    )
