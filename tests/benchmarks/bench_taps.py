"""What it takes to record a whole match from an empty log, through the real pages at 390×664.

A script logs simulated matches, in English and in Japanese. It taps only controls that are on the
screen, makes no mistakes, and counts a scroll as a tap, so a new user will need more. `start` and
`resolve` count as actions, though the page supplies them. `holds` and the `ability` marks that the
page adds do not.

`test_a_whole_match` has no deck lists, so the Sea Friends taps include each new card's power and
keywords. `test_my_own_kds_matches` logs six matches as one of the players, with their deck list.
The player names the opening hand, and either every draw or the cards still held at the end.

Run with `python -m tests.benchmarks taps`. docs/figures.md has the results.
"""

import pytest

from tests.browser.conftest import browser, server, visit  # noqa: F401
from tests.browser.scorer import from_home
from tests.newcomer import MATCHES, record_own_match
from tests.own_hand import dealt
from tests.scorer import lines_of

OWN_MATCH_TARGET = 1.3  # Taps an action, for a KDS player who gives their deck and their hand.
OWN_MATCHES = [("en", 11), ("en", 12), ("ja", 13), ("ja", 14), ("en", 15), ("ja", 16)]


@pytest.mark.parametrize("game", MATCHES)
@pytest.mark.parametrize(("language", "seed"), [("en", 11), ("en", 12), ("ja", 13), ("ja", 14)])
def test_a_whole_match(organiser, visit, game, language, seed):  # noqa: F811
    match = MATCHES[game](seed)
    match_id, scorer = from_home(visit, match, language)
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


@pytest.mark.parametrize("way", ["every", "ends"])
def test_my_own_kds_matches(organiser, visit, way):  # noqa: F811
    """The taps run from the opening hand to the cards still held. A `holds` is not an action."""
    all_taps = all_actions = 0
    for language, seed in OWN_MATCHES:
        played = dealt("kds", seed)
        match_id, scorer = from_home(visit, played.match, language, is_own=True)
        before, scrolls = scorer.taps, scorer.scrolls
        record_own_match(scorer, played, way)
        lines = [line for line in organiser.lines(match_id) if " holds " not in line]
        assert lines == lines_of(played.match)
        held = organiser.get(f"/_ui/matches/{match_id}/recorder").json["held"]["B"]
        assert not held["unnamed"]
        taps = scorer.taps - before
        print(
            f"\nown kds, {way}, {language} {seed}: set-up {before} taps; {len(lines)} actions in"
            f" {taps} taps ({taps / len(lines):.2f}), {scorer.scrolls - scrolls} scrolls"
        )
        all_taps, all_actions = all_taps + taps, all_actions + len(lines)
        scorer.page.close()
    print(f"{all_actions} actions in {all_taps} taps: {all_taps / all_actions:.2f}")
    assert all_taps / all_actions <= OWN_MATCH_TARGET
