"""The board, wherever it is drawn: motion, faces, photos, and what lies a tap behind a card."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import sheet

FIGHT = "A start\nA play 金野\nA skill 金野\nA end\nB play 徳光\nB battle 徳光 > 金野\nB resolve"
# Each step is taken and looked at in one task, so that a slow machine cannot miss a motion.
MOTIONS = """steps => Array.from({length: steps}, () => {
  document.querySelector("#forward").click();
  const moving = document.getAnimations().filter(each => !(each instanceof CSSAnimation));
  return moving.map(({effect}) => {
    const changed = effect.getKeyframes().flatMap(Object.keys);
    const how = ["rotate", "transform", "translate"].find(name => changed.includes(name));
    const kind = effect.target.matches(".ghost") ? "flies" : how;
    return `${effect.target.querySelector(".name")?.textContent ?? "a card"} ${kind}`;
  });
})"""


def test_a_card_travels_turns_fights_and_leaves(organiser, visit):
    page = visit(f"/matches/{organiser.create(sheet('kds', FIGHT))}?step=0", motion=True)
    drawn, played, taught, _, _, fought, resolved = page.evaluate(MOTIONS, 7)
    assert (drawn, played, taught) == (["a card flies"], ["金野 translate"], ["金野 rotate"])
    assert {"徳光 transform", "金野 transform"} <= set(fought)
    assert "金野 flies" in resolved
    expect(page.locator(".ghost")).to_have_count(0)


def test_nothing_moves_for_someone_who_has_asked_for_that(organiser, visit):
    page = visit(f"/matches/{organiser.create(sheet('kds', FIGHT))}?step=0")
    assert page.evaluate(MOTIONS, 7) == [[]] * 7
    assert page.evaluate("document.getAnimations().length") == 0


def test_back_closes_a_cards_text_and_then_leaves_the_page(organiser, visit):
    organiser.create(sheet("kds", FIGHT))
    page = visit("/")
    page.locator(".match-row").tap()
    page.locator(".slot .card").tap()
    expect(page.locator("dialog")).to_contain_text("combat 4")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#position")).to_contain_text("Step 7 of 7")
    page.go_back()
    expect(page.locator(".hero")).to_be_visible()


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_long_note_is_shown_whole_and_moves_no_button(organiser, visit, size):
    match = organiser.create(sheet("kds", f"A start\nA play 金野  # {'A long thought. ' * 40}"))
    page = visit(f"/matches/{match}?step=1", size)
    before = page.locator("#forward").bounding_box()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("A long thought")
    assert page.locator("#caption").evaluate("box => box.scrollHeight <= box.clientHeight")
    assert page.locator("#forward").bounding_box() == before


def test_a_photo_from_the_table_shows_on_every_board(organiser, visit, photograph):
    match = organiser.create(sheet("kds", "A play 金野"))
    page, picture = visit(f"/matches/{match}/record", signed_in=True), BytesIO()
    Image.linear_gradient("L").resize((1500, 2000)).save(picture, "JPEG")
    page.locator(".slot .card").tap()
    page.locator("#tray .menu-title .plain").tap()
    for content, shown in ((b"no picture", "dialog .problem"), (picture.getvalue(), ".slot img")):
        file = {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": content}
        page.set_input_files("input[type=file]", file)
        expect(page.locator(shown)).to_be_visible()
    watching = visit(f"/matches/{match}")
    watching.wait_for_function("() => document.querySelector('.slot img')?.naturalWidth > 0")
    check_page(watching)
    photograph(watching, "photo")
