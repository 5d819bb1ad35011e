"""Taps per stored action, by driving whole matches through the real recorder at 390×664.

Run with `python -m tests.benchmarks taps`. docs/figures.md has the results.
"""

import pytest

from replay.editing.transcribe import transcribe
from schemas.notation.sheets import read_sheets
from tests.browser.conftest import browser, server, visit  # noqa: F401
from tests.browser.scorer import Scorer, header_of, lines_of
from tests.browser.text_cards import with_an_adjustment_every_turn
from tests.references import kds_text, needs_references

KDS_MATCHES = 10
UMI_MATCHES = 4


def measure(label, matches, organiser, open_page):
    taps = scrolls = actions = 0
    for match in matches:
        match_id = organiser.create(header_of(match))
        page = open_page(f"/matches/{match_id}/record", signed_in=True)
        scorer = Scorer(page)
        scorer.record(match)
        page.context.close()
        lines = lines_of(match)
        assert organiser.lines(match_id) == lines
        # The page adds Sea Friends' `ability` marks by itself, so they would flatter the figure.
        actions += sum(match.header.game != "umi" or " ability " not in line for line in lines)
        taps, scrolls = taps + scorer.taps, scrolls + scorer.scrolls
    print(f"\n{label}: {taps / actions:.2f} ({taps} taps, {scrolls} scrolls, {actions} actions)")


@needs_references
@pytest.mark.parametrize("name", ["listed", "unlisted"])
def test_kds(organiser, visit, name):  # noqa: F811
    sheets = list(read_sheets(kds_text(name)))[:KDS_MATCHES]
    measure(f"KDS, {name}", [transcribe(sheet).match for sheet in sheets], organiser, visit)


@pytest.mark.parametrize("listed", [True, False])
def test_sea_friends(organiser, visit, listed):  # noqa: F811
    matches = [with_an_adjustment_every_turn(seed, listed) for seed in range(UMI_MATCHES)]
    measure(f"Sea Friends, {'listed' if listed else 'unlisted'}", matches, organiser, visit)
