"""A page that is still loading shows no button, and each button works as soon as it shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import sheet

MATCH = sheet("kds", "A play 金野\nA skill 金野\nA concede")
STYLED = "() => [...document.querySelectorAll('[rel=stylesheet]')].every(link => link.sheet)"
CONTROLS = ":is(button, select, [type=range]):visible"
# Makes the browser one that ignores `blocking="render"`, as Firefox does.
WITHOUT_BLOCKING = """new MutationObserver(() =>
  document.querySelector("[blocking]")?.removeAttribute("blocking")
).observe(document, {childList: true, subtree: true})"""


@pytest.mark.parametrize(("size", "language"), [("phone", "ja"), ("desktop", "en")])
def test_a_replay_shows_no_button_before_its_script(organiser, visit, photograph, size, language):
    page = visit("/_ui/log", size, language)  # Any page would put the script in the cache.
    page.add_init_script(WITHOUT_BLOCKING)
    held = []
    page.route("**/scripts.js", lambda route: held.append(route))
    page.goto(f"/matches/{organiser.create(MATCH)}", wait_until="commit")
    expect(page.locator(".about a").last).to_be_visible()
    page.wait_for_function(STYLED)
    assert page.locator(CONTROLS).count() == 0
    photograph(page, f"replay-loading-{size}-{language}")

    held[0].continue_()
    page.locator("#forward").click()
    expect(page.locator("[data-step='1']")).to_have_attribute("aria-current", "step")
    photograph(page, f"replay-loaded-{size}-{language}")


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ja")])
def test_the_recorder_shows_no_button_before_its_match(
    organiser, visit, photograph, size, language
):
    match_id = organiser.create(sheet("kds", "A play 金野"))
    page = visit("/", size, language, signed_in=True)
    page.route("**/recorder", lambda route: route.abort())
    page.goto(f"/matches/{match_id}/record")
    expect(page.locator("#alerts .problem")).to_be_visible()
    assert page.locator(CONTROLS).count() == 0
    photograph(page, f"recorder-loading-{size}-{language}")

    page.unroute("**/recorder")
    expect(page.locator("#alerts")).to_be_empty()
    check_page(page)
    photograph(page, f"recorder-loaded-{size}-{language}")
    page.locator("#menu").click()
    expect(page.locator("dialog")).to_be_visible()
