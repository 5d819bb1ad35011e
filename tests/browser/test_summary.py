"""The one summary of a match, and the arrows that it and the board draw."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import facing, sheet
from tests.studied import KDS, UMI, study_of

OVERLAPS = """([layer, board]) => {
  const [x, y] = (({x, y, width, height}) => [x + width / 2, y + height / 2])(
    document.querySelector(`${layer} .better .head`).getBoundingClientRect());
  const isUnder = (element, margin) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    return left - margin < x && x < right + margin && top - margin < y && y < bottom + margin;
  };
  const place = document.querySelector(`${board} .vacant > span`);
  const at = place.getBoundingClientRect();
  const covered = [...document.querySelectorAll(`${board} .card`)].filter((card) => {
    const {left, right, top, bottom} = card.getBoundingClientRect();
    return left < at.right && at.left < right && top < at.bottom && at.top < bottom;
  });
  return {reaches: isUnder(place, 20), covered: covered.length, inside: at.right <= innerWidth};
}"""
WITH_SWINGS = """(swings) => {
  const parse = JSON.parse;
  JSON.parse = (text) => ((value) => (value?.swings ? {...value, swings} : value))(parse(text));
}"""
FULL_FIELD = "\n".join(
    f"A move {name} > deck > field" for name in ("金野", "長尾", "大柳", "伊藤", "武田", "片岡")
)
PLAYS_NO_INSTRUCTOR = """
    A play 金野
    A skill 金野
    A end
    B play 長尾
    B skill 長尾
    B end
    A play 奥村
    A skill 奥村
    A skill 金野
    A end
    B skill 長尾
    B concede
"""


def without_lines(page, organiser, **of_seats):
    """Load the page again, with a review that has no better line for any choice."""
    study = study_of(organiser, urlsplit(page.url).path.split("/")[-1]) | {"errors": []}
    for own in study["seats"].values():
        own.update(of_seats)
    page.route(re.compile("/study$"), lambda route: route.fulfill(json=study))
    page.reload()
    page.set_default_timeout(10_000)


@pytest.fixture
def summary(organiser, visit):
    def open_it(text, query="", **how):
        study_of(organiser, match := organiser.create(text))
        page = visit(f"/matches/{match}{query}", charts=True, **how)
        page.locator("#answer .seats").wait_for(state="attached")
        return page

    return open_it


@pytest.mark.parametrize(("text", "language"), [(KDS, "ja"), (UMI, "en")], ids=["kds", "umi"])
def test_the_losers_lesson_and_its_picture_are_on_the_first_screen(summary, text, language):
    page = summary(text, language=language, dark=True)
    expect(page.locator(".seats [aria-pressed=true]")).to_contain_text("Aoi")
    for part in ("#outcome", ".to-learn", ".picture .better .head", ".taught .primary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check_page(page)


def test_a_lesson_about_a_card_that_the_record_lacks_asks_for_the_hand(summary, photograph):
    page = summary(sheet("kds", PLAYS_NO_INSTRUCTOR), signed_in=True)
    expect(page.locator(".picture .vacant")).to_be_visible()
    photograph(page, "some-card")
    expect(page.locator(".taught .pair button")).to_have_text(
        ["See the moment", "Fill in the hand"]
    )
    page.get_by_role("button", name="See the moment").click()
    expect(page.locator(".columns .better")).to_contain_text("does not show which card")
    check_page(page)
    page.locator("#aside").get_by_role("button", name="Fill in the hand").click()
    expect(page.locator("dialog")).to_contain_text("Turn 4")


def test_a_lesson_with_no_graded_move_shows_the_table_before_it_with_the_advice(
    summary, organiser, photograph
):
    turns = (
        "A play 金野\nA skill 金野\nA end\nB play 長尾\nB skill 長尾\nB end\nA skill 金野\nA end\n"
    )
    page = summary(sheet("kds", f"{turns}B play 伊藤\nB end\nA concede"), signed_in=True)
    without_lines(page, organiser)
    expect(page.locator(".picture.plain .near .hand")).to_be_visible()
    photograph(page, "ungraded-lesson")
    page.get_by_role("button", name="See the moment").click()
    expect(page.locator("#aside .told")).to_contain_text("Played: 金野 teaches skill")
    expect(page.locator("#board .near .play .card")).to_have_count(1)
    page.get_by_role("button", name="See what was played").click()
    expect(page.locator("#caption")).to_contain_text("金野 teaches skill")


def test_a_hand_is_filled_in_from_the_summary_which_then_comes_first_again(summary):
    page = summary(KDS.replace("A holds 金野, 長尾", ""), signed_in=True)
    fill_in = page.get_by_role("button", name="Fill in Aoi's hand (Turn 1)")
    fill_in.first.click()
    for name in ("長尾", "大柳", "伊藤", "武田", "片岡"):
        page.locator("dialog").get_by_role("button", name=name).last.click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#steps")).to_contain_text("片岡")
    expect(page.locator(".to-learn")).to_be_in_viewport()
    expect(fill_in).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "lines", "move"),
    [
        ("kds", "A start\nA move 金野 > deck > field\nA holds 平間", "play 平間"),
        ("kds", f"A start\n{FULL_FIELD}\nA holds 平間", "play 平間"),
        ("kds", "A start\nA move 金野 > deck > field\nA holds S字", "support S字"),
        (
            "umi",
            "A start\nA move サメ > deck > sea\nA move ? > deck > friends\nA holds サメ",
            "deploy サメ",
        ),
        ("umi", "A start\nA move サメ > deck > friends\nA holds サメ", "friend サメ"),
        ("umi", "A start\nA holds サメ", "draw"),
    ],
    ids=["play", "full row", "support", "deploy", "friend", "draw"],
)
def test_the_arrow_of_a_card_that_moves_ends_on_an_empty_place(
    organiser, visit, photograph, game, lines, move
):
    header = "card: サメ, 1" if game == "umi" else ""
    match = organiser.create(sheet(game, f"{lines}\nA concede", header))
    page = visit(f"/matches/{match}?step={len(lines.splitlines())}", signed_in=True)

    def hint_that_move(route):
        path, asked = urlsplit(route.request.url).path, route.request.post_data_json
        answer = organiser.http.post(path, json=asked, headers=organiser.headers).json
        moves = answer["study"]["moves"]
        answer["study"]["hint"] = next(m for m in moves if m["line"] == f"A {move}")
        route.fulfill(json=answer)

    page.route(re.compile("/try"), hint_that_move)
    page.get_by_role("button", name="Try a line").click()
    for side in ("near", "far"):
        expect(page.locator(f"#board .{side} .vacant")).to_have_count(1)
        found = page.evaluate(OVERLAPS, ["#arrows", "#board"])
        photograph(page, f"arrow-{move.split()[0]}-{len(lines.splitlines())}-{side}")
        assert found == {"reaches": True, "covered": 0, "inside": True}
        page.keyboard.press("f")
    page.get_by_role("button", name="Back to the match").click()
    expect(page.locator(".vacant")).to_have_count(0)


def test_a_loser_with_no_lesson_is_told_what_was_judged_and_what_would_add_to_it(summary):
    page = summary(sheet("kds", "A play 金野\nA skill 金野\nA end\nA concede"), signed_in=True)
    expect(page.locator(".to-learn")).to_contain_text("No clear mistake was found in Aoi's play")
    expect(page.locator(".to-learn")).to_contain_text("hand would tell the most here: Turn 1")
    expect(page.get_by_role("button", name="Fill in the hand")).to_be_in_viewport(ratio=1)
    expect(page.locator(".no-accuracy")).to_contain_text("accuracy")


def test_a_concession_that_missed_a_win_is_a_puzzle(summary):
    tracks = "A set academic > 10\nA set skill > 15\n"
    page = summary(sheet("kds", f"{facing('金野')}{tracks}A concede"))
    expect(page.locator(".picture .played").last).to_contain_text("concede")
    page.get_by_role("button", name="Try the puzzle").click()
    expect(page.locator("#aside")).to_contain_text("金野 teaches skill")
    check_page(page)


def test_a_line_keeps_the_board_in_sight_and_back_leads_to_the_top_of_the_summary(summary):
    page = summary(KDS)
    page.locator("#forward").click()
    page.locator(".habit > button").first.click()
    page.locator(".columns button").last.click()
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.locator(".to-learn")).to_be_in_viewport(ratio=1)
    expect(page.locator("#scrubber")).to_have_value("0")


def test_a_forgotten_tantou_is_ringed_and_asks_for_no_hand(summary, organiser):
    turn = "A academic 佐々木\nA end\nB end\n"
    text = sheet("kds", f"A play 佐々木\n{turn * 2}A concede", "tantou A: 久慈")
    page = summary(text, signed_in=True)
    without_lines(page, organiser)
    page.locator(".habit > button", has_text="tantou").click()
    expect(page.locator("#aside .told")).to_contain_text("tantou")
    ring, card = (
        page.locator(s).bounding_box() for s in ("#arrows .better rect", "#board .near .leader")
    )
    assert ring["x"] < card["x"] < ring["x"] + 10
    expect(page.locator("#aside").get_by_role("button", name="Fill in")).to_have_count(0)
    expect(page.locator("#board .near [data-track=academic] .stamped")).to_have_count(0)
    page.get_by_role("button", name="See what was played").click()
    expect(page.locator("#caption")).to_contain_text("佐々木")


def test_a_swing_is_told_as_what_its_player_did_or_is_left_out(summary, organiser):
    page = summary(sheet("kds", "A play 金野\nA skill 金野\nA end\nB end\nA end\nB concede"))
    swings = [{"turn": turn, "step": 2, "before": 0.5, "after": 0.7} for turn in (1, 2, 3)]
    page.add_init_script(f"({WITH_SWINGS})({json.dumps(swings)})")
    without_lines(page, organiser, habits=[], lesson=None)
    told = r"Turn 1 went well for Aoi.* \+\d, 1 card put into playHaru's chance to win: 50% → 30%"
    expect(page.locator(".good-turn")).to_have_text([re.compile(told)])
    page.locator(".good-turn").click()
    expect(page.locator("#position")).to_contain_text("Turn 1")
    expect(page.locator("#board .side.near")).to_have_attribute("data-seat", "B")


def test_a_record_that_shows_little_is_not_called_faultless(summary):
    page = summary(sheet("kds", "A end\nB end\nA end\nB end\nA concede"))
    expect(page.locator(".to-learn")).to_contain_text("too little of Aoi's choices")
    expect(page.locator("#answer .chance-chart .course")).to_be_attached()
    expect(page.locator("#answer .accuracy")).to_have_count(0)
    expect(page.get_by_role("button", name="Fill in Aoi's hand")).to_have_count(0)  # No right to.
