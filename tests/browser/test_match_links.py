"""A match is shared as a link, and opened, stored and added to on another Kifuda."""

import pytest
from playwright.sync_api import expect

from replay.editing.link_sheet import link_sheet
from replay.editing.sheet_writer import write_sheet
from tests.browser.pages import check_page
from tests.match_links import as_logged_by_other, link_of
from tests.own_hand import dealt, own_record
from tests.players import invitation_for
from tests.sheets import match_of


def record_of(game, seat):
    """That player's own record of one simulated match, with their hand and list."""
    own, _ = own_record(dealt(game, 2), seat, "every")
    return match_of(link_sheet(own, seat, seat))


def at_root(link):
    return "/#" + link.partition("#")[2]


@pytest.mark.parametrize(
    ("game", "size", "language"), [("kds", "phone", "ja"), ("umi", "desktop", "en")]
)
def test_a_player_signs_in_on_the_way_stores_the_match_and_passes_it_on(
    organiser, visit, photograph, game, size, language
):
    page = visit(at_root(link_of(record_of(game, "A"), "A")), size, language)
    expect(page.locator("#link-title")).to_contain_text("Bot")
    last = page.locator("#caption").filter(has_text="·").inner_text()
    page.click("#back")
    expect(page.locator("#caption")).not_to_have_text(last)
    page.click("#link-sign-in")
    page.goto(f"/join#{invitation_for(organiser, 'Aoi')['key']}")
    page.click("main button.primary")
    page.check("[name=seat][value=A]")
    page.fill("[name=opponent]", "Haru")
    photograph(page, f"link-preview-{language}", whole=True)
    check_page(page)
    page.click("#link-store")
    page.wait_for_url("**/matches/*")
    expect(page.locator("h1 bdi")).to_have_text(["Aoi", "Haru"])

    page.click("#share-match")
    bare = page.input_value("#match-link textarea")
    page.check("dialog [name=hand]")
    expect(page.locator("#match-link textarea")).not_to_have_value(bare)
    photograph(page, f"link-sharing-{language}")
    check_page(page)
    page.goto(page.input_value("#match-link textarea"))
    expect(page.locator("#link-offer")).to_have_attribute("data-offer", "same")
    expect(page.locator("#link-secrets")).to_contain_text("Aoi")


def test_a_pasted_link_adds_the_senders_hand_to_our_record_until_that_is_undone(
    organiser, visit, photograph
):
    match_id = organiser.create(write_sheet(record_of("kds", "A")))
    link = link_of(as_logged_by_other(record_of("kds", "B"), is_swapped=True), "A")
    page = visit("/import", signed_in=True)
    page.fill("#sheet", link[:-30])
    page.click("#import .primary")
    expect(page.locator("#link-refused")).to_contain_text("cut short")
    photograph(page, "link-refused")
    page.fill("#link-pasting textarea", f"100% mine & yours:\n> {link[:70]}\n> {link[70:]}\nBye")
    page.click("#link-pasting button")
    expect(page.locator("#link-offer")).to_have_attribute("data-offer", "add")
    photograph(page, "link-adding", whole=True)
    page.click("#link-apply")
    expect(page.locator("#link-undo")).to_be_visible()
    assert any(line.startswith("B holds") for line in organiser.lines(match_id))
    page.click("#link-undo")
    expect(page.locator("#link-apply")).to_be_visible()
    assert not any(line.startswith("B holds") for line in organiser.lines(match_id))

    page.goto(f"/matches/{match_id}/record")
    page.click("#share-match")
    expect(page.locator("#match-link img")).to_be_visible()
