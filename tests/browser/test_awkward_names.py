"""Names stay text where scripts draw them."""

import pytest
from playwright.sync_api import expect

from tests.awkward import NAMES, cast, fill


def check(page, name, *roles):
    for role in roles:
        expect(page.locator("body")).to_contain_text(cast(name)[role])
    # The site's content security policy would stop the script, so its element is looked for too.
    assert page.evaluate("window.ran") is None
    assert page.locator("[onerror], script:not([src]):not([type])").count() == 0


@pytest.mark.parametrize("name", NAMES)
def test_in_every_page_that_a_script_draws(organiser, visit, tmp_path, name):
    deck = fill(organiser, name)
    page = visit("/matches/m1?step=2", "desktop", signed_in=True, charts=True)
    expect(page.locator("#board").get_by_label(cast(name)["card"]).first).to_be_visible()
    expect(page.locator("#caption")).to_contain_text(cast(name)["player"])
    page.locator("#chance").scroll_into_view_if_needed()
    expect(page.locator("#race .nsewdrag")).to_be_attached()
    check(page, name, "player", "card", "event", "note")

    page.goto("/cards/kds")
    check(page, name, "card")
    page.goto(f"/decks/{deck}")
    check(page, name, "card")

    assert organiser.send("m1", "undo").status_code == 201
    page.goto("/matches/m1/record")
    expect(page.locator("#board").get_by_label(cast(name)["card"]).first).to_be_visible()
    check(page, name, "player")

    organiser.enter("m1", "B concede")
    (tmp_path / "match.html").write_bytes(organiser.get("/matches/m1/html").data)
    page.goto((tmp_path / "match.html").as_uri())
    page.locator("#last").click()
    expect(page.locator("#board").get_by_label(cast(name)["card"]).first).to_be_visible()
    check(page, name, "player", "card", "event", "note")
