"""What the recorder remembers of a player, and how it goes on to their next match."""

import re

from tests.scorer import button_for, lines_of
from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer, sit_down
from tests.sheets import match_of, sheet
from tests.web.scoring import new_link


def test_a_players_own_cards_come_first_and_spent_ones_last(organiser, visit):
    organiser.create(sheet("kds", "A play 渡辺（勉）\nA end\nB play 福本\nB concede"))
    _, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    first = scorer.page.locator("[data-verb=play] .card").first
    expect(first).to_contain_text("渡辺（勉）")
    scorer.line("A play 渡辺（勉）", "A end")
    expect(first).to_contain_text("福本")
    scorer.line("B end")
    assert not scorer.shows(button_for("A play 渡辺（勉）"))


def test_a_japanese_page_shows_and_saves_japanese_lines(organiser, visit):
    _, scorer = sit_down(organiser, visit, sheet("umi", "A start"), language="ja")
    page = scorer.page
    scorer.cut()
    scorer.line("A draw")
    scorer.tap("[data-meet='A friend']")
    scorer.type("end")  # A name that is also a word of the notation.
    scorer.tap(".number-field button >> nth=0")
    scorer.tap("dialog .tick:has([value=guard])")
    scorer.tap("dialog .primary")
    scorer.tap("[data-verb=deploy] .card")
    scorer.line("A end")
    scorer.tap("#status")
    expect(page.locator(".queued li").last).to_have_text("Aoi：終了")
    scorer.press("棋譜として保存")
    saved = page.locator("#sheet-text textarea").text_content()
    assert set(re.findall("[a-z]{3,}", re.sub("[0-9a-f]{12,}", "", saved))) == {"end", "aru"}
    lines = ["A start", "A draw", "A friend end", "A deploy end", "A end"]
    assert lines_of(match_of(saved)) == lines


def test_a_rematch_is_one_tap_from_either_phone(organiser, visit):
    match_id = organiser.create(sheet("kds", "A start\nB concede", "tantou A: 小田"))
    link = organiser.http.post(f"/api/matches/{match_id}/links", json={}, headers=organiser.headers)
    phones = [Scorer(visit(f"/sign-in?key={link.json['key']}")) for _ in "AB"]
    for phone in phones:
        phone.press("Rematch", within="#tray")
        phone.page.wait_for_url(lambda url: match_id not in url)
        phone.settle()
    assert phones[0].page.url == phones[1].page.url
    phones[1].tap("[data-first=B]")
    expect(phones[0].page.locator("#onward")).to_contain_text("Haru")
    expect(phones[0].page.locator(".near .leader")).to_contain_text("小田")


def test_a_remembered_deck_gives_way_to_a_hidden_list_and_is_not_forgotten(organiser, visit):
    first = organiser.create("game: kds\nA: Aoi\nB: Haru")
    scorer = Scorer(visit(f"/sign-in?key={new_link(organiser, first)['key']}"))
    page = scorer.page
    for control in ("[data-me=A]", "[data-set-up=deck]", "dialog button:has-text('Standard')"):
        scorer.tap(control)
    scorer.settle()
    listed = organiser.create(
        "game: kds\nA: Aoi\nB: Mio\ndeck A: 金野, 長尾, 徳光, 上野, 中村, 寺島"
    )
    page.goto(f"/sign-in?key={new_link(organiser, listed)['key']}")
    scorer.settle()
    scorer.tap("[data-first=A]")
    scorer.settle()
    assert organiser.header(listed)["deck A"].count(",") == 5

    later = organiser.create("game: kds\nA: Aoi\nB: Ren")
    page.goto(f"/sign-in?key={new_link(organiser, later)['key']}")
    scorer.settle()
    scorer.cut()
    scorer.tap("[data-first=A]")
    expect(page.locator("#onward")).to_contain_text("Aoi")
    scorer.restore()
    scorer.settle()
    assert organiser.header(later)["deck A"] == organiser.header(first)["deck A"] != ""
