"""The cards' art, the stream, the embed, and a season that is followed."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import sheet
from tests.studied import KDS
from tests.tournament import Event

DRAWINGS = """cards => Object.fromEntries(cards.map(card =>
  [card.ariaLabel.split(",")[0], card.querySelector(".drawing").innerHTML]))"""
OVERLAPS = """cards => cards.filter(card => {
  const [whole, picture, name] = [card, ...card.querySelectorAll(".drawing, .name")]
    .map(each => each.getBoundingClientRect());
  const lines = [...card.querySelectorAll(".name text")].map(each => each.getBoundingClientRect());
  return picture.bottom > name.top + 1 || picture.height < 20
    || lines.some(line => line.width > whole.width);
}).map(card => card.ariaLabel)"""


def test_a_creature_is_drawn_as_its_name_says_and_no_name_covers_it(organiser, visit):
    alike = [
        ("タコ", "みずだこ", "Giant octopus"),
        ("シャチ", "Killer Whale"),
        ("シロナガスクジラ", "鯨"),
        ("タラバガニ", "Crab"),
        ("ザリガニ", "エビ"),
        ("イカの王", "深海の王ダイオウイカ"),
        ("タイガー", "Steel", "なぞ" * 40),
    ]
    for name in (name for group in alike for name in group):
        organiser.post("/api/cards/umi", card={"name": name, "kind": "creature", "power": 1})
    cards = visit("/cards/umi").locator(".entry > .card")
    drawn = cards.evaluate_all(DRAWINGS)
    assert [len({drawn[name] for name in group}) for group in alike] == [1] * len(alike)
    assert len(set(drawn.values())) == len(alike)
    assert cards.evaluate_all(OVERLAPS) == []
    lines = cards.filter(has_text="深海の王").locator("text")
    expect(lines).to_have_text(["深海の王", "ダイオウイカ"])


def test_a_kds_card_is_drawn_by_what_it_does(visit):
    drawn = visit("/cards/kds").locator(".entry > .card.instructor").evaluate_all(DRAWINGS)
    assert drawn["伊藤"] == drawn["徳光"]
    assert (
        len({drawn[name] for name in ("伊藤", "井関", "久慈", "金野", "長尾", "髙倉", "奥村")}) == 7
    )


def test_the_stream_fills_the_screen_and_follows_its_table(organiser, visit, photograph):
    event = Event(organiser, 2, best_of=3)
    event.pair()
    event.do("clock", minutes=30)
    first = event.play("A start", "A holds 久慈")
    page = visit(f"/matches/{first}/stream?transparent=1", "desktop", signed_in=True)
    page.set_viewport_size({"width": 1920, "height": 1080})
    organiser.enter(first, "A play 金野")
    expect(page.locator(".latest-move .card")).to_contain_text("金野")
    expect(page.get_by_role("timer")).to_contain_text("29:")
    expect(page.locator("main")).not_to_contain_text("久慈")
    board = page.locator(".board").bounding_box()
    assert board["width"] * board["height"] > 0.7 * 1920 * 1080
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    photograph(page, "stream")
    organiser.enter(first, "B concede")
    event.play("A start", "A play 長尾")
    expect(page.locator(".latest-move .card")).to_contain_text("長尾")
    expect(page.locator(".contestant[data-seat=A] .wins")).to_have_text("1")
    check_page(page)


def test_the_embeds_markup_works_on_another_site(organiser, visit, tmp_path):
    match = organiser.create(KDS)
    page = visit(f"/matches/{match}?step=7", "desktop")
    page.locator("#share-match").click()
    page.get_by_text("On a blog or a stream").click()
    markup = page.get_by_label("Embed this step in a page").input_value()
    caption = page.locator("#caption").inner_text().splitlines()[0]
    (tmp_path / "report.html").write_text(markup, encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator("#caption")).to_contain_text(caption)
    frame.locator("#forward").click()
    expect(frame.locator("#caption")).to_contain_text("Step 8 of")
    sent = page.frames[1].evaluate("fetch('/api/matches').then(() => 'sent', () => 'blocked')")
    assert sent == "blocked"


def test_the_whole_table_shows_on_a_phone_on_its_side_and_grows_on_a_laptop(organiser, visit):
    page = visit(f"/matches/{organiser.create(sheet('umi', 'A start'))}")
    for width, height, least in ((844, 390, 340), (932, 430, 360), (1920, 1080, 780)):
        page.set_viewport_size({"width": width, "height": height})
        board = page.locator("#board").bounding_box()
        assert board["height"] >= least and board["y"] + board["height"] <= height
        expect(page.locator("#forward")).to_be_in_viewport(ratio=1)


def test_a_season_is_made_scored_and_followed(organiser, visit, photograph):
    event = Event(organiser, 2)
    event.pair("Aoi vs Haru")
    page = visit("/tournaments", signed_in=True)
    page.get_by_text("New season").click()
    page.get_by_label("The season's name").fill("Winter")
    page.get_by_label("Autumn Cup").check()
    page.get_by_role("button", name="Start the season").click()
    page.get_by_text("Name and points").click()
    page.get_by_label("#1", exact=True).fill("25")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    event.report_the_rest()
    event.do("finish")
    expect(page.locator("#standings tbody tr").first).to_contain_text("25 (#1)")
    photograph(page, "season")
    check_page(page)
    page.get_by_text("Download and publish").click()
    with page.expect_download():
        page.get_by_role("button", name="Download the pages as a zip").click()
