"""Whole matches from an empty log, at phone size on a plain-HTTP origin, with a cut midway."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import from_home
from tests.newcomer import MATCHES, NAMES
from tests.scorer import lines_of


@pytest.mark.parametrize(("game", "seed", "language"), [("kds", 4, "en"), ("umi", 2, "ja")])
def test_the_stored_match_equals_the_sheet(organiser, visit, photograph, game, seed, language):
    match = MATCHES[game](seed)
    lines, third = lines_of(match), len(match.frames) // 3
    cut, restored = (
        next(n for n in range(at, 999) if lines[n - 1].endswith(" end"))
        for at in (third, third + 12)
    )
    match_id, scorer = from_home(visit, match, language)
    page = scorer.page
    assert not page.evaluate("isSecureContext")
    expect(page.locator(".near .player bdi")).to_have_text(NAMES[language][1])

    scorer.record(match, range(cut))
    check_page(page)
    photograph(page, f"record-{game}")
    scorer.cut()
    scorer.record(match, range(cut, restored))
    check_page(page)
    photograph(page, f"offline-{game}")
    assert organiser.lines(match_id) == lines[:cut]

    scorer.restore()
    scorer.settle()
    scorer.record(match, range(restored, len(lines) - 6))
    photograph(page, f"record-late-{game}")
    scorer.record(match, range(len(lines) - 6, len(lines)))
    photograph(page, f"record-over-{game}")
    assert organiser.lines(match_id) == lines
    assert organiser.read(match_id)["result"] == match.result._asdict()
    assert scorer.scrolls == 0
