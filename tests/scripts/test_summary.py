"""The summary of a reviewed match: whose it is, and what it says."""

import re

import pytest

from tests.scripts.locator import expect
from tests.sheets import sheet
from tests.studied import KDS, study_of


def press(page, name):
    page.get_by_role("button", name=name).first.click()


@pytest.fixture
def summary(organiser, visit):
    def open_it(text, query="", **how):
        study_of(organiser, match := organiser.create(text))
        page = visit(f"/matches/{match}{query}", review=True, **how)
        page.wait_for_selector("#answer .seats")
        return page

    return open_it


def test_the_other_seat_is_one_tap_away_and_the_missed_win_is_named_there_too(summary):
    page = summary(KDS)
    page.get_by_role("button", name="For Haru").click()
    page.reload()
    expect(page.locator(".seats [aria-pressed=true]")).to_have_text("For Haru")
    expect(page.locator(".habit")).to_contain_text("Aoi: Missing a win")


def test_the_summary_and_the_better_line_give_the_same_chances(summary):
    page = summary(KDS)
    bars = page.locator(".habit .bars > span").all_text_contents()[:2]
    assert bars[0] == "Better: 100% to win"
    page.locator(".habit > button").first.click()
    expect(page.locator(".columns h3")).to_have_text(bars)


def test_a_view_that_hides_a_hand_hides_its_lesson_until_asked(summary):
    page = summary(KDS, "?view=table")
    hidden = "金野|長尾|Missing a win|within reach|depends on the hand"
    assert not re.search(hidden, page.locator("#answer").text_content())
    expect(page.locator(".chance-chart .grade")).to_have_count(0)
    page.get_by_role("button", name="Show what Aoi knew").click()
    expect(page.locator(".picture figcaption")).to_contain_text("金野 teaches skill")
    page.wait_for_selector(".chance-chart .grade")


def test_the_board_the_chart_and_the_hand_to_fill_in_follow_the_chosen_seat(summary):
    text = sheet("kds", "A play 金野\nA skill 金野\nA end\nB play 長尾\nB end\nB concede")
    page = summary(text, signed_in=True)
    chances = []
    for seat, player in (("B", "Haru"), ("A", "Aoi")):
        expect(page.locator("#board .side.near")).to_have_attribute("data-seat", seat)
        expect(page.locator("#chance-whose")).to_have_text(f"{player}'s chance to win")
        chances.append(int(page.locator("#chance-now").text_content().strip("%")))
        page.locator("#fill-in").click()
        expect(page.locator("dialog")).to_contain_text(f"Fill in {player}'s hand")
        press(page, "Close")
        page.get_by_role("button", name="For Aoi").click()
    assert sum(chances) == 100


def test_a_wrong_answer_brings_the_habits_advice(summary):
    page = summary(KDS)
    page.get_by_role("button", name="Try the puzzle").click()
    expect(page.locator("#aside .told")).not_to_contain_text("Hint")
    page.locator("#aside").get_by_role("button", name="End the turn").click()
    expect(page.locator("#aside .told")).to_contain_text("Hint: Near the end")


def test_a_supposed_card_is_marked_and_the_engine_plays_on(organiser, visit):
    page = visit(f"/matches/{organiser.create(KDS)}?step=6")
    press(page, "Try a line")
    press(page, "Suppose a card")
    page.locator("dialog [data-line='A play 大柳']").click()
    expect(page.locator(".slot .card.supposed")).to_contain_text("大柳")
    press(page, "Back a step in this line")
    expect(page.locator(".slot")).to_have_count(0)
    press(page, "Play on, save")
    press(page, "Play on as Aoi")
    expect(page.locator("#aside details")).to_have_count(1)
    expect(page.locator("#board .side.far .hand .certain")).to_have_count(0)
    press(page, "End the turn")
    expect(page.locator("#aside")).to_contain_text("Haru wins")
