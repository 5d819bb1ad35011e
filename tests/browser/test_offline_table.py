"""The recorder's page with no server: its question marks."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.catching_up import half, set_track
from tests.recorder_matches import PLAIN_FIRST_TURN, SEA


def scores(scorer, seat):
    return expect(scorer.page.locator(f"{half(seat)} .score"))


@pytest.mark.parametrize(
    ("size", "language"), [("phone", "en"), ("phone", "ja"), ("desktop", "en")]
)
def test_question_marks_go_when_the_server_is_back(organiser, visit, photograph, size, language):
    _, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN, size=size, language=language)
    scorer.cut()
    scorer.line("B play 長尾", "B academic 長尾", "B support 小林", "B end")
    scorer.tap(f"{half('B')} .slot .card")
    scorer.line("A play 平間", "A end", "B play 井関")
    scores(scorer, "B").to_have_text(["4/10", "?/19"])
    expect(scorer.page.locator(".in-doubt .name")).to_have_count(2)
    check_page(scorer.page)
    photograph(scorer.page, f"offline-kds-{size}-{language}")
    scorer.restore()
    scorer.settle()
    scores(scorer, "B").to_have_text(["4/10", "2/19"])
    expect(scorer.page.locator("#board :is(.unknown, .in-doubt)")).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_fight_of_unknown_sums_leaves_the_friends_unknown(organiser, visit, photograph, language):
    _, scorer = sit_down(organiser, visit, SEA, language=language, dark=language == "ja")
    scorer.cut()
    scorer.tap(f"{half('A')} .slot .card")
    scorer.tap(f"{half('B')} .slot .card")
    expect(scorer.page.locator(".sums")).to_have_text("? vs 3" if language == "en" else "? 対 3")
    scorer.line("A end")
    expect(scorer.page.locator(".friends b, .points b")).to_have_text(["?"] * 3)
    check_page(scorer.page)
    photograph(scorer.page, f"offline-umi-{language}")
    scorer.tap(f"{half('A')} .friends")
    expect(scorer.page.locator("dialog .last-seen .name")).to_have_text("カニ")
    photograph(scorer.page, f"offline-pile-{language}")


def test_setting_a_track_makes_it_known_and_doubts_nothing_else(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    scorer.cut()
    scorer.line("B play 長尾")
    scorer.tap("#missed")
    scorer.tap(".catch-up-turns button >> nth=0")
    slider = scorer.page.get_by_role("slider", name="Haru").nth(1)
    expect(slider).to_have_attribute("aria-valuetext", "skill: not yet known")
    set_track(scorer, "B", "skill", 1)
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuenow", "2")
    expect(slider).to_be_focused()
    scorer.tap("#onward .accept")
    scorer.line("B skill 長尾")
    scores(scorer, "B").to_have_text(["0/10", "6/19"])
    expect(scorer.page.locator("#board :is(.unknown, .in-doubt)")).to_have_count(0)
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B set skill > 2", "B skill 長尾"]
