"""What only a browser can show of putting mistakes right. The rest is tested below it."""

import re

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, sit_down
from tests.sheets import sheet
from tests.studied import KDS
from tests.tournament import Event


def test_undo_takes_back_a_tantou_and_then_a_card_with_its_play(organiser, visit, photograph):
    match, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    page = scorer.page
    scorer.tap("#find")
    page.locator("dialog input").fill("金野")
    scorer.press("Define a card")
    for stat in ("combat", "lesson"):
        page.fill(f"[name={stat}]", "9")
    scorer.press("Aoi: Play")
    expect(page.locator("dialog")).to_contain_text("This card exists")
    check_page(page)
    photograph(page, "card-exists")
    scorer.press("Go ahead")
    scorer.settle()
    scorer.tap(".near .leader")
    scorer.tap("dialog [data-card^=小田]")
    scorer.settle()
    for told in ("Undid the change to Aoi's tantou.", "Undid “Aoi: play 金野”."):
        scorer.tap("#undo")
        expect(page.locator("#status")).to_have_text(told)
    assert organiser.get(f"/matches/{match}/sheet").text.endswith("first: A\n\nA start\n")


def test_saving_a_deck_twice_on_a_slow_network_makes_one(organiser, visit):
    page = visit("/decks/new/kds", signed_in=True)
    page.fill("#about [name=name]", "Mine")
    waiting = []
    page.route(re.compile(r"/decks/\w{16}$"), lambda route: waiting.append(route))
    # The second tap comes after the answer, while the next page is still on its way.
    page.evaluate("""() => {
      const save = () => document.querySelector("#about .primary").click();
      [0, 50, 1000].forEach(ms => setTimeout(save, ms));
    }""")
    page.wait_for_timeout(1500)
    assert waiting
    assert [deck["name"] for deck in organiser.get("/api/decks").json["decks"]].count("Mine") == 1


def test_a_table_reports_with_a_double_tap_and_is_led_on(organiser, visit, photograph):
    event = Event(organiser, best_of=3)
    event.pair("Aoi vs Haru\nRen vs Mio")
    match = event.play("A play 金野")
    left_open = visit(f"/sign-in?key={event.keys()[0]}", language="ja")
    page = left_open.context.new_page()
    page.goto(left_open.url)
    left_open.goto(f"/matches/{match}/record")
    scorer = Scorer(left_open)

    page.bring_to_front()
    # A real second tap cannot be timed on a busy machine, so ask what one would land on.
    landed = page.evaluate("""() => {
      document.querySelector("[data-report]").click();
      const {x, y} = document.querySelector(".winners button").getBoundingClientRect();
      const target = document.elementFromPoint(x + 9, y + 9);
      target.click();
      return target.tagName;
    }""")
    assert (landed, event.outcome()[0]) == ("DIALOG", "open")
    page.locator(".winners button", has_text="Haruの勝ち 2–1").tap()
    expect(page.locator(".asking")).to_contain_text("どちらが勝ちましたか")
    check_page(page)
    photograph(page, "who-won")
    page.locator(".asking button", has_text="Haru").tap()
    expect(page.locator(".told")).to_have_text("Haruの勝ち 2–1")
    assert organiser.read(match)["result"]["winner"] == "B"

    event.report_the_rest()
    event.pair()
    expect(left_open.locator("#alerts")).to_contain_text("次の回戦")
    photograph(left_open, "moved-on")
    left_open.bring_to_front()
    scorer.tap("#alerts a")
    expect(left_open.locator("#table")).to_contain_text("新しい卓のコードを読み取ってください")


def test_a_note_saved_with_a_double_tap_is_stored_once(organiser, visit):
    match = organiser.create(KDS)
    page = visit(f"/matches/{match}?step=1", signed_in=True)
    page.get_by_role("button", name="Notes on this step").click()
    page.get_by_label("A new note").fill("once")
    held = []  # The refresh is slow to come.
    page.route("**/_ui/matches/*/replay*", lambda route: held.append(route))
    with page.expect_request("**/_ui/matches/*/replay*"):
        page.locator("dialog button.primary").dblclick()
    assert page.get_by_label("A new note").count() == 0
    for route in held:
        route.continue_()
    assert organiser.read(match)["steps"][0]["notes"] == ["once"]
