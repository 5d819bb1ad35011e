"""The replay page as a place to study: views, the review, following live, and downloads."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.browser.pages import check_page
from tests.sheets import sheet
from tests.studied import study_of

SECRETS = sheet(
    "kds",
    """
    A play 武田
    A choose 金野   # just what she needed
    A support S字
    A choose win
    A end
    B end
    A play 長尾
    A concede
    """,
)
MISSED = sheet(
    "kds",
    """
    A set academic > 10
    A set skill > 15
    A play 金野
    A academic 金野
    A end
    B set academic > 10
    B set skill > 19
    """,
)
CROWD = {
    "kds": "久慈 井関 渋谷（華） 渡辺（勉） 金野 飯田 大柳 志萱",
    "umi": "イルカ シロナガスクジラ クラゲ イルカ サメ サメ",
}
UMI_CARDS = """
    card: イルカ, 3
    card: シロナガスクジラ, 6, guard
    card: クラゲ, 1, trap
    card: サメ, 5, technique
"""


def hand(page, seat, kind):
    return page.locator(f"[data-seat={seat}] .hand .{kind}").all_inner_texts()


def test_each_view_shows_what_it_knew_and_marks_guesses_apart(organiser, visit):
    page = visit(f"/matches/{organiser.create(SECRETS)}?step=3", "desktop")
    expect(page.locator("#caption")).to_contain_text("just what she needed")
    assert (hand(page, "A", "certain"), hand(page, "A", "maybe")) == (["金野", "S字"], ["長尾"])
    for view in ("table", "B"):
        page.locator("#view").select_option(view)
        assert hand(page, "A", "certain") + hand(page, "A", "maybe") == []
        assert "金野" not in page.locator("main").inner_text()
        assert "needed" not in page.locator("main").inner_text()
    assert page.url.endswith("?step=3&at=3-3&view=B&flip=1")
    page.reload()
    expect(page.locator(".side.near")).to_have_attribute("data-seat", "B")


def test_a_tap_on_a_hand_gives_the_text_of_its_cards_and_keeps_the_keyboards_place(
    organiser, visit
):
    page = visit(f"/matches/{organiser.create(SECRETS)}?step=2")
    row = page.locator("[data-seat=A] .hand")
    row.focus()
    page.keyboard.press("ArrowRight")
    expect(row).to_be_focused()
    row.tap()
    expect(page.locator("dialog")).to_contain_text("advance your academic by 2")
    expect(page.locator("dialog .maybes strong")).to_have_text("長尾?")


def test_hiding_the_result_hides_all_that_comes_later(organiser, visit):
    page = visit(f"/matches/{organiser.create(SECRETS)}?step=2")
    page.get_by_role("button", name="Hide the result").click()
    for path in (page.url, "/"):
        page.goto(path)
        expect(page.locator("body.no-results")).to_contain_text("Haru")
        assert not re.search("wins|Won|concede|長尾", page.locator("main").inner_text())


def test_it_works_by_keyboard_alone(organiser, visit):
    page = visit(f"/matches/{organiser.create(SECRETS)}", "desktop")
    expect(page.locator("#position")).to_contain_text("Step 0 of 9")
    for key, step in (("ArrowDown", 1), ("ArrowDown", 6), ("ArrowLeft", 5), ("ArrowUp", 1)):
        page.keyboard.press(key)
        expect(page.locator("#position")).to_contain_text(f"Step {step} of")
    page.keyboard.press("ArrowRight")
    reached = []
    while "hide" not in reached:
        page.keyboard.press("Tab")
        reached.append(
            page.evaluate("document.activeElement.id || document.activeElement.className")
        )
        assert len(reached) < 40
        if reached[-1].startswith("card"):
            page.keyboard.press("Enter")
            expect(page.locator("dialog")).to_contain_text("see your top two cards")
            page.keyboard.press("Escape")
        if reached[-1] == "speed":
            page.keyboard.press("End")
    assert {"scrubber", "play", "view", "flip"} < set(reached)
    page.locator("#play").press(" ")
    expect(page.locator("#position")).to_contain_text("Step 9 of 9", timeout=15_000)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_swipe_steps(organiser, visit):
    page = visit(f"/matches/{organiser.create(SECRETS)}?step=2")
    box = page.locator(".side.far .play").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, x in (
        ("touchStart", 300),
        ("touchMove", 200),
        ("touchMove", 100),
        ("touchEnd", None),
    ):
        points = [{"x": x, "y": box["y"] + 20}] if x else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#position")).to_contain_text("Step 3 of")


@pytest.mark.parametrize(
    ("game", "size", "language", "dark"),
    [("kds", "desktop", "en", False), ("kds", "phone", "ja", True), ("umi", "desktop", "ja", True)],
)
def test_a_tap_on_a_chart_goes_to_its_step(
    organiser, visit, photograph, game, size, language, dark
):
    match = next(simulate(game, 1, Random(7)))
    path = f"/matches/{organiser.create(write_sheet(match))}"
    page = visit(path, size, language, dark=dark, charts=True)
    # The review moves the charts down when it comes.
    page.locator("#answer .seats").wait_for(state="attached", timeout=60_000)
    for chart, inside, share in (("#race", ".nsewdrag", 0.5), ("#chance", ".even", 0.25)):
        page.locator(chart).evaluate("chart => chart.scrollIntoView({block: 'center'})")
        area = page.locator(f"{chart} {inside}")
        area.wait_for(state="attached", timeout=60_000)
        box = area.bounding_box()
        press = page.touchscreen.tap if size == "phone" else page.mouse.click
        press(box["x"] + box["width"] * share, box["y"] + 20)
        clicked = len(match.frames) * share
        page.wait_for_url(lambda url, at=clicked: abs(step_in(url) - at) <= 5)
    photograph(page, f"study-{game}-{size}")
    page.locator("#review").scroll_into_view_if_needed()
    check_page(page)
    photograph(page, f"review-{game}-{size}")


def test_a_phone_does_not_fetch_the_charts_library_until_it_scrolls_there(organiser, visit):
    page = visit(f"/matches/{organiser.create(MISSED)}")
    page.wait_for_load_state("networkidle")
    expect(page.locator("script[src*=plotly]")).to_have_count(0)


def step_in(url):
    return int(re.search(r"step=(\d+)", url)[1])


def test_the_engines_review_comes_once_the_match_is_over(organiser, visit, photograph):
    lines = "A start\nA set academic > 10\nA set skill > 15\nB set skill > 19\nB set academic > 9\n"
    lines += "A play 金野\nA academic 金野\nA end\n"
    # The same steps share one review. Made now, it need not compete with a browser for a core.
    study_of(organiser, organiser.create(sheet("kds", lines + "B play 金野")))
    match_id = organiser.create(sheet("kds", lines))
    page = visit(f"/matches/{match_id}", language="ja", charts=True)
    expect(page.locator("#summary")).to_contain_text("終わると表示されます")
    expect(page.locator("#chances")).to_be_hidden()
    organiser.enter(match_id, "B play 金野")
    blunder = page.locator(".habit > button")
    expect(blunder).to_contain_text("推奨：金野で技能")
    expect(page.locator("#chances")).to_be_visible()
    photograph(page, "verdict", whole=True)
    page.locator("#chance .grade").click()
    expect(page.locator("#caption")).to_contain_text("勝ちの見のがし")
    expect(page.locator("#arrows .shaft")).to_have_count(1)
    assert step_in(page.url) == 7
    page.locator("#hide").click()
    expect(
        page.get_by_text(re.compile("勝ちの見のがし|推奨")).locator("visible=true")
    ).to_have_count(0)


def test_the_downloaded_page_of_a_live_match_holds_no_secret_whoever_asks(organiser):
    match_id = organiser.create(sheet("kds", "A holds 金野", "deck A: 金野, 長尾 x19"))
    page = organiser.get(f"/matches/{match_id}/html").text
    story = json.loads(re.search('id="story">(.*?)</script>', page)[1])
    assert not re.search("金野|長尾", str(story))


@pytest.mark.parametrize("game", CROWD)
@pytest.mark.parametrize(
    ("size", "language", "dark"), [("phone", "en", False), ("desktop", "ja", True)]
)
def test_boards_fit_empty_and_crowded(organiser, visit, photograph, game, size, language, dark):
    play, pile, attack = {
        "kds": ("field", "out", "battle"),
        "umi": ("sea", "friends", "technique"),
    }[game]
    names = CROWD[game].split()
    lines = ["A end", *(f"{seat} move {name} > deck > {play}" for seat in "AB" for name in names)]
    lines += [f"{seat} move {name} > hand > {pile}" for seat in "AB" for name in names[:5]]
    lines += [f"A rest {names[1]}", f"B ready {names[4]}", f"B {attack} {names[4]} > {names[1]}"]
    match_id = organiser.create(
        sheet(game, "\n".join([*lines, f"B boost {names[4]} > +2"]), UMI_CARDS * (game == "umi"))
    )
    page = visit(f"/matches/{match_id}", size, language, dark=dark)
    expect(page.locator(".slot")).to_have_count(2 * len(names))
    expect(page.locator(".sums")).to_contain_text({"kds": "1 + 2 = 3", "umi": "5 + 2 = 7"}[game])
    check_page(page)
    photograph(page, f"crowded-{game}-{size}")
    page.keyboard.press("Home")
    expect(page.locator(".slot")).to_have_count(0)
    photograph(page, f"empty-{game}-{size}")
