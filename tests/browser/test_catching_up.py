"""Missed turns, put right by touching the board until it looks like the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.catching_up import (
    accept,
    card,
    half,
    miss_a_turn,
    set_track,
    worked_out,
)
from tests.recorder_matches import FIRST_TURN
from tests.sheets import sheet


@pytest.mark.parametrize(
    ("size", "language"), [("phone", "en"), ("phone", "ja"), ("desktop", "ja")]
)
def test_a_missed_turn_takes_the_new_card_and_the_track(
    organiser, visit, photograph, size, language
):
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN, size=size, language=language)
    before = organiser.lines(match_id)
    miss_a_turn(scorer)
    expect(scorer.page.locator(card("B", "長尾", True))).to_be_visible()
    assert organiser.lines(match_id) == before
    check_page(scorer.page)
    photograph(scorer.page, f"catch-up-{size}-{language}")
    accept(scorer)
    table = organiser.final(match_id)
    assert (scorer.taps, table["turn"], table["active"]) == (4, 3, "A")
    assert table["B"] == {
        "academic": 0,
        "skill": 6,
        "hand": 5,
        "deck": 14,
        "field": ["長尾"],
        "rested": ["長尾"],
        "out": [],
    }
    scorer.tap("#undo")
    scorer.settle()
    assert organiser.lines(match_id) == before


def test_with_no_turn_missed_the_table_is_only_put_right(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN, dark=True)
    scorer.menu("Make the table match")
    set_track(scorer, "A", "academic", 7)
    scorer.tap(card("A", "金野"))
    worked_out(scorer.page)
    photograph(scorer.page, "catch-up-card")
    scorer.tap(f"{half('B')} .of-pile")
    scorer.tap("#tray .card[aria-label^='上野,']")
    worked_out(scorer.page)
    check_page(scorer.page)
    photograph(scorer.page, "catch-up-pile")
    scorer.tap(f"{half('B')} .of-deck")
    scorer.tap("#tray .counts button >> nth=12")
    worked_out(scorer.page)
    photograph(scorer.page, "catch-up-deck")
    accept(scorer)
    table = organiser.final(match_id)
    assert (table["turn"], table["A"]["academic"], table["A"]["rested"]) == (2, 7, [])
    assert (table["B"]["out"], table["B"]["deck"]) == (["上野"], 12)
    assert "B missed" not in organiser.lines(match_id)


CROWD = ["福本", "浜田", "平間", "飯田", "井関", "伊藤", "片岡", "金野"]


@pytest.mark.parametrize(("width", "height"), [(360, 600), (664, 390), (844, 390), (932, 430)])
def test_the_tray_and_the_bar_stay_on_a_small_screen(organiser, visit, photograph, width, height):
    moves = [f"{seat} move {name} > deck > field" for seat in "AB" for name in CROWD]
    _, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(["A start", *moves])))
    page = scorer.page
    page.set_viewport_size({"width": width, "height": height})
    for control in ("#onward .primary", "#tray .card >> nth=0", "#missed", "#undo"):
        expect(page.locator(control)).to_be_in_viewport(ratio=0.95)
    check_page(page)
    photograph(page, f"crowded-{width}x{height}")
    scorer.tap("#missed")
    worked_out(page)
    expect(page.locator("#onward .accept")).to_be_in_viewport(ratio=0.95)
    photograph(page, f"crowded-catch-up-{width}x{height}")
