"""From two names to the first step, and a result alone."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, sit_down
from tests.sheets import sheet
from tests.tournament import Event


def name_players(page, *names):
    for seat, name in zip("AB", names, strict=True):
        page.fill(f"[name={seat}]", name)


def start(page):
    page.get_by_role("button", name="Start recording").first.tap()
    page.wait_for_url("**/record")
    return page.url.split("/")[-2], Scorer(page)


def test_two_names_are_enough_and_stay_text(organiser, visit, photograph):
    page = visit("/new", signed_in=True)
    name = '<i>Aoi</i>, "#1"'
    name_players(page, name, "Haru")
    check_page(page)
    photograph(page, "new")
    match_id, scorer = start(page)
    scorer.press("Haru goes first", within="#tray")
    scorer.settle()
    scorer.tap("#undo")
    scorer.press(f"{name} goes first", within="#tray")
    scorer.settle()
    scorer.line("A play 金野")
    assert organiser.lines(match_id) == ["A start", "A play 金野"]
    expect(page.locator(".near .player bdi")).to_have_text(name)


def test_a_result_alone_takes_two_names_and_one_tap(organiser, store, visit):
    page = visit("/new", signed_in=True, language="ja", dark=True)
    expect(page.locator("[name=A]")).to_be_focused()
    name_players(page, "葵", "春")
    page.get_by_role("button", name="春の勝ち").dblclick()
    stored = page.locator("#outcome a")
    match_id = stored.get_attribute("href").split("/")[-1]
    assert organiser.read(match_id)["result"] == {"winner": "B", "reason": "reported"}
    assert list(store.database.rows("SELECT count(*) FROM matches")) == [(1,)]
    expect(page.locator("[name=A]")).to_be_empty()
    check_page(page)


def test_a_pasted_list_is_checked_before_the_match_starts(organiser, visit, photograph):
    page = visit("/new", signed_in=True)
    name_players(page, "Aoi", "Haru")
    page.tap("summary")
    page.get_by_label("Haru's deck").select_option(label="Paste a list…")
    page.fill("textarea:visible", "金野\nだれか\n")
    page.get_by_role("button", name="Start recording").last.tap()
    expect(page.locator("#outcome")).to_contain_text("Haru's deck: Line 2")
    expect(page.locator("#outcome")).to_be_in_viewport()
    check_page(page)
    photograph(page, "new-pasted")
    page.fill("textarea:visible", "金野\n長尾\n")
    page.get_by_role("button", name="Start recording").last.tap()
    expect(page.locator("#outcome")).to_contain_text("Haru's list has 2 of 20 cards")
    assert organiser.header(start(page)[0])["deck B"] == "金野, 長尾"


def test_decks_and_tantou_can_be_added_later(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A play 金野"))
    page = scorer.page
    scorer.tap(".near .leader")
    check_page(page)
    scorer.tap("dialog [data-card^=小田]")
    scorer.settle()
    scorer.line("A tantou")

    scorer.menu("Players and decks")
    page.get_by_label("Aoi's deck").select_option(label="Paste a list…")
    page.fill(
        "textarea:visible", "\n".join(["長尾", "徳光", "上野", "中村", "片岡", "寺島", "平間"])
    )
    check_page(page)
    photograph(page, "details")
    scorer.press("Save")
    expect(page.locator("dialog")).to_contain_text("has 7 of 20 cards")
    scorer.press("Save")
    expect(page.locator("dialog")).to_contain_text("1 step would no longer fit")
    page.fill("textarea:visible", page.input_value("textarea:visible") + "\n金野")
    expect(page.get_by_role("button", name="Save the correction")).to_have_count(0)
    scorer.press("Save")
    expect(page.locator("dialog")).to_contain_text("has 8 of 20 cards")
    scorer.press("Save")
    expect(page.locator("dialog")).to_have_count(0)
    scorer.settle()
    stored = organiser.header(match_id)
    assert (stored["tantou A"], stored["deck A"].count(",")) == ("小田", 7)
    assert organiser.read(match_id)["breaches"] == []


def test_a_rematch_shows_the_score(organiser, visit, photograph):
    _, scorer = sit_down(organiser, visit, sheet("kds", "A start\nB concede"))
    page = scorer.page
    expect(page.locator("#score")).to_be_hidden()
    with page.expect_navigation():
        scorer.press("Rematch", within="#tray")
    expect(page.locator("#tray")).to_contain_text("Match 2 · Aoi 1–0 Haru")
    check_page(page)
    photograph(page, "score-rematch")
    organiser.enter(page.url.split("/")[-2], "result: B")
    expect(page.locator("#score")).to_have_text("1–1")


def test_a_best_of_three_shows_the_score(organiser, visit, photograph):
    event = Event(organiser, best_of=3)
    (a, b), _ = event.pair()
    event.play("A concede")
    page = visit(f"/matches/{event.play('A start')}/record", signed_in=True)
    expect(page.locator("#score")).to_have_text("0–1")
    expect(page.locator("#score")).to_have_accessible_name(f"Best of 3 · Match 2 · {a} 0–1 {b}")
    check_page(page)
    photograph(page, "score-best-of-three")
