"""What a player needs who scores their own match: set-up, reach, new cards, and the next match."""

import re

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, sit_down
from tests.sheets import facing, sheet
from tests.tournament import Event

UNSEEN = """buttons => buttons.filter(button => {
  const {x, y, width, height} = button.getBoundingClientRect();
  return !button.contains(document.elementFromPoint(x + width / 2, y + height - 2));
}).length"""


def test_my_seat_deck_and_tantou_are_remembered_by_name(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, "game: kds\nA: Aoi\nB: Haru")
    page = scorer.page
    scorer.tap("[data-me=B]")
    expect(page.locator(".near .player bdi")).to_have_text("Haru")
    scorer.tap("[data-set-up=deck]")
    photograph(page, "my-deck")
    scorer.tap("[data-set-up=pick]")
    cells = page.locator("dialog .cell").all()[:20]
    for cell in cells:
        expect(page.locator("dialog .primary")).to_be_disabled()
        scorer.tap(cell)
    check_page(page)
    photograph(page, "deck-by-tapping")
    scorer.press("Save: 20 of 20 cards")
    scorer.settle()
    scorer.tap("[data-set-up=mine]")
    scorer.tap("dialog [data-card^=小田]")
    scorer.settle()
    check_page(page)
    photograph(page, "set-up")
    first = organiser.header(match_id)
    assert (first["deck B"].count(","), first["tantou B"]) == (19, "小田")

    later = organiser.create("game: kds\nA: Haru\nB: Mio")
    page.goto(f"/matches/{later}/record")
    scorer.settle()
    expect(page.locator("[data-set-up=mine]")).to_contain_text("小田")
    scorer.tap("[data-first=B]")
    scorer.settle()
    second = organiser.header(later)
    assert (second["deck A"], second["tantou A"], second["first"]) == (first["deck B"], "小田", "B")
    page.goto("/new")
    expect(page.locator("[name=A]")).to_have_value("Haru")


def test_every_kds_card_is_two_taps_away_with_no_scrolling(organiser, visit, photograph):
    _, scorer = sit_down(organiser, visit, sheet("kds", facing("金野 長尾", "久慈")))
    reached = 0
    for opener in ("[data-every='A play']", "[data-every='A support']", ".near .leader"):
        scorer.tap(opener)
        scorer.page.wait_for_selector("dialog:not(.settling)")
        cells = scorer.page.locator("dialog .cell")
        assert cells.evaluate_all(UNSEEN) == 0
        assert scorer.page.evaluate("document.activeElement.tagName") != "INPUT"
        reached += cells.count()
        photograph(scorer.page, f"reach-{reached}")
        scorer.press("Close")
    assert (reached, scorer.scrolls) == (64, 0)


def test_a_card_is_met_and_given_an_effect_then_or_later(organiser, visit, photograph):
    opening = "A move ? > hand > friends\nA move ? > hand > friends\nA start"
    match_id, scorer = sit_down(organiser, visit, sheet("umi", opening), language="ja")
    page = scorer.page

    def add_effect(when, does):
        scorer.press("＋ 効果を追加")
        page.get_by_label("いつ").select_option(label=when)
        page.get_by_label("何をする").select_option(label=does)

    scorer.tap("[data-meet='A deploy']")
    scorer.type("イルカ")
    scorer.tap(".number-field button >> nth=0")
    check_page(page)
    photograph(page, "meeting")
    scorer.tap("dialog summary")
    add_effect("出動時", "N枚引く")
    check_page(page)
    photograph(page, "effect-menus")
    scorer.press("Aoi：出動")
    scorer.settle()
    assert organiser.read(match_id)["final"]["A"]["deck"] == 9

    scorer.tap("[data-meet='A deploy']")
    scorer.type("いる")
    expect(page.locator("dialog .cell")).to_have_text(re.compile("イルカ"))
    page.fill("dialog [name=name]", "タコ")
    scorer.tap(".number-field button >> nth=0")
    scorer.press("Aoi：出動")
    scorer.settle()
    scorer.card("タコ")
    scorer.tap("#tray .menu-title .plain")
    photograph(page, "card-in-full")
    scorer.press("数値・効果を編集…")
    add_effect("アタック時", "相手はN枚引く")
    scorer.press("保存")
    scorer.settle()
    photograph(page, "effect-later")
    stored = organiser.get(f"/matches/{match_id}/sheet").text
    assert "アタック時：相手は1枚引く。" in stored
    cards = organiser.get("/api/cards/umi?include=display").json["display"]
    assert {card["name"]: card["script"].split()[0] for card in cards} == {
        "イルカ": "on_deploy",
        "タコ": "on_attack",
    }


def test_a_table_sees_the_clock_and_goes_on_to_its_next_match(organiser, visit, photograph):
    event = Event(organiser, best_of=3)
    event.pair("Aoi vs Haru\nRen vs Mio")
    match_id = event.play("A play 金野")
    event.do("clock", minutes=10)
    page = visit(f"/sign-in?key={event.keys()[0]}")
    page.add_init_script("navigator.wakeLock = {request: async kind => window.awake = kind}")
    page.goto(f"/matches/{match_id}/record")
    scorer = Scorer(page)
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(10:00|[5-9]:\d\d)$"))
    assert page.evaluate("window.awake") == "screen"
    photograph(page, "clock")
    scorer.menu("My seat and deck")
    for control in ("dialog [data-me=A]", "[data-set-up=mine]", "dialog [data-card^=小田]"):
        scorer.tap(control)
    scorer.settle()
    organiser.enter(match_id, "B concede")
    scorer.tap("[data-hand=skip]")
    scorer.press("Next match", within="#tray")
    page.wait_for_url(lambda url: match_id not in url)
    expect(page.locator("#tray")).to_contain_text("Who goes first?")
    expect(page.locator("[data-set-up=mine]")).to_contain_text("小田")
