"""A deck builder asks the engine, with the real engine."""

from playwright.sync_api import expect

from schemas.wording.phrases import phrases
from tests.browser.pages import check_page

SLOW = {"timeout": 90_000}


def test_a_swap_is_suggested_tried_and_made(organiser, visit, photograph):
    def press(code):
        page.get_by_role("button", name=phrases("ja")[code]).first.click()

    stock = organiser.get("/api/decks").json["decks"][0]["id"]
    page = visit(f"/decks/{stock}", signed_in=True, language="ja")
    press("opening.ask")
    for place in range(5):
        page.locator(".hand-cards button").nth(place).click(**SLOW)
    expect(page.locator("#advice .verdict")).to_contain_text("先攻 · キープ", **SLOW)
    expect(page.locator("#advice .verdict")).to_be_in_viewport()
    photograph(page, "opening-hand")
    check_page(page)

    press("swap.ask")
    expect(page.locator(".swaps li")).to_have_count(3, **SLOW)
    entering = page.locator(".swaps li b bdi").first.inner_text()
    photograph(page, "swaps")
    press("swap.try")
    expect(page.locator("#trial .verdict")).to_contain_text(f"+{entering}", **SLOW)
    press("trial.stop")
    expect(page.locator("#trial progress")).to_have_count(0)
    page.locator("#trial [data-name=grid] summary").click()
    photograph(page, "trial")
    check_page(page)
    verdict = page.locator("#trial .verdict").inner_text()
    page.reload()
    expect(page.locator("#trial .verdict")).to_have_text(verdict)

    press("swap.ask")
    page.locator("[data-swap=make]").first.click(**SLOW)
    expect(page.locator("#listed")).to_contain_text(entering)
    expect(page.locator("#advice [role=status]")).to_be_in_viewport()
    press("js.swap-undo")
    expect(page.locator("#listed")).not_to_contain_text(entering)
    for _ in range(2):
        page.locator("#listed .stepper button").first.click()
    press("trial.start")
    expect(page.locator("dialog")).to_contain_text("構築ルールを満たすデッキが必要です")


def test_lists_are_chosen_and_their_trial_has_its_own_page(visit, photograph):
    page = visit("/trials/kds", signed_in=True)
    page.get_by_role("button", name="Start a trial").click()
    expect(page.locator("#choosing [role=alert]")).to_contain_text("Choose from 1")
    page.locator("label:has([name=decks])").first.click()
    check_page(page)
    photograph(page, "choosing-lists")
    page.get_by_role("button", name="Start a trial").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#trial")).to_contain_text("Stopped after")
    page.get_by_role("link", name="earlier trials").click()
    expect(page.locator(".match-row")).to_contain_text("Stopped after")
