"""Whole matches, tapped in at phone size on a plain-HTTP origin, with the connection cut midway."""

from random import Random

import pytest

from replay.engine.simulation import simulate
from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, header_of, lines_of
from tests.browser.text_cards import with_an_adjustment_every_turn

MATCHES = {
    "kds": lambda: next(simulate("kds", 1, Random(4))),
    "umi": lambda: with_an_adjustment_every_turn(seed=2, listed=False),
}


@pytest.mark.parametrize(("game", "language"), [("kds", "en"), ("umi", "ja")])
def test_the_stored_match_equals_the_sheet(organiser, visit, photograph, game, language):
    match = MATCHES[game]()
    lines, third = lines_of(match), len(match.frames) // 3
    cut, restored = (
        next(n for n in range(at, 999) if lines[n - 1].endswith(" end"))
        for at in (third, third + 12)
    )
    match_id = organiser.create(header_of(match))
    link = organiser.http.post(f"/api/matches/{match_id}/links", json={}, headers=organiser.headers)
    page = visit(f"/sign-in?key={link.json['key']}", language=language)
    assert not page.evaluate("isSecureContext")
    scorer = Scorer(page)

    scorer.record(match, range(cut))
    check_page(page)
    photograph(page, f"record-{game}")
    scorer.cut()
    for line in lines[cut:restored]:
        scorer.spell(line)
    check_page(page)
    photograph(page, f"offline-{game}")
    assert organiser.lines(match_id) == lines[:cut]

    scorer.restore()
    scorer.settle()
    scorer.record(match, range(restored, len(lines) - 6))
    photograph(page, f"record-late-{game}")
    scorer.record(match, range(len(lines) - 6, len(lines)))
    assert organiser.lines(match_id) == lines
    assert organiser.read(match_id)["result"] == match.result._asdict()
