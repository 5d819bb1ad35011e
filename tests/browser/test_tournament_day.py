"""A five-player event, from sign-up to published pages. The players' names are invented."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer

NAMES = ["Aoi", "Haru", "Ren", "蒼太", "<b>Mio</b>"]
WIN = ["A play 大柳", "A choose ?", "A end", "B end"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def pair(board, number):
    press(board, f"Pair round {number}")
    press(board, "Announce this round")
    expect(board.locator("#status h2")).to_contain_text(f"Round {number}")


def report(page, row, which, again=False):
    row.get_by_role("button", name=re.compile("the result")).click()
    page.locator("dialog .menu-pairs button").nth(which).click()
    if again:
        press(page, "Go ahead")
    expect(page.locator("dialog")).to_have_count(0)


def points(page, name):
    return page.locator("#standings tr", has_text=name).locator("td").nth(1)


def test_from_sign_up_to_published_pages(visit, server, photograph, tmp_path):
    board = visit("/tournaments", "desktop", signed_in=True)
    board.on("dialog", lambda dialog: dialog.accept())
    board.get_by_label("Tournament's name").fill("Autumn Cup")
    check_page(board)
    press(board, "Create")
    press(board, "Paste or upload players")
    board.locator("dialog textarea").fill("\n".join(NAMES[:4]))
    press(board, "Read it")
    press(board, "Go on with these players")
    expect(board.locator("#entries li")).to_have_count(4)
    board.get_by_label("Player's name").fill(NAMES[4])
    press(board, "Enter")
    expect(board.locator("#status")).to_contain_text("3 Swiss rounds suit 5 players")
    press(board, "Edit")
    board.get_by_label("Deck list").fill("金野、謎のカード")
    expect(board.locator("dialog")).to_contain_text("There is no card “謎のカード”")
    press(board, "Save")
    expect(board.locator("#entries li").first).to_contain_text("List: 2 problems")
    pair(board, 1)
    press(board, "Start the clock")
    event = board.url.removesuffix("/run")

    codes = visit(f"{event}/codes", "desktop", signed_in=True)
    photograph(codes, "codes")
    addresses = codes.locator("[data-table] .address").all_inner_texts()
    first, second = map(visit, addresses)
    public = visit(event, language="ja")
    expect(public.locator(".clock")).to_contain_text(re.compile(r"^(30|29|28):\d\d"))

    winner, loser = first.locator(".versus bdi").all_inner_texts()
    check_page(first)
    photograph(first, "table")
    press(first, "Record this match")
    first.wait_for_url("**/record")
    scorer = Scorer(first)
    scorer.tap("[data-first=A]")
    scorer.settle()
    for line in WIN:
        scorer.line(line)
    expect(board.locator("#board li").first).to_contain_text("Turn 3")
    check_page(board)
    photograph(board, "board", whole=True)
    scorer.tap("#menu")
    scorer.press("End the match, or report a result")
    scorer.press(f"{loser} concedes")
    first.get_by_role("link", name="Back to the event").click()
    expect(first.locator(".told")).to_have_text(f"{winner} won")

    reported, wronged = second.locator(".versus bdi").all_inner_texts()
    press(second, "Report the result")
    photograph(second, "report")
    press(second, f"{reported} won")
    expect(points(public, reported)).to_have_text("3")

    pair(board, 2)
    expect(first.locator("#table")).to_contain_text("Scan your new table")
    first.goto(addresses[0])
    expect(first.locator("h1")).to_contain_text("Round 2")  # The same code, the next pairing.
    board.get_by_role("link", name="Round 1").click()
    board.wait_for_url("**/run?round=1")
    report(board, board.locator("#board li").nth(1), which=1, again=True)
    board.get_by_role("link", name="Round 2").click()
    board.wait_for_url("**/run")
    expect(points(public, reported)).to_have_text("0")
    expect(points(public, wronged)).to_have_text(re.compile("^[36]$"))  # 6 with round 2's bye.
    public.locator("#find").fill(winner)
    expect(public.locator(".pairings > li:visible")).to_have_count(1)
    public.locator("#find").fill("")
    check_page(public)
    photograph(public, "public", whole=True)
    public.locator("#standings tr", has_text=winner).locator("a").nth(3).click()
    expect(public.locator("#omw")).to_contain_text(loser)
    photograph(public, "explained", whole=True)

    for table in (0, 1):
        report(board, board.locator("#board > .pairings > li").nth(table), which=0)
    press(board, "Begin a knockout")
    press(board, "Top 2")
    expect(board.locator("dialog h2")).to_have_text("Final: preview")
    photograph(board, "preview")
    press(board, "Announce this round")
    expect(board.locator(".bracket li")).to_have_count(1)
    report(board, board.locator("#board > .pairings > li"), which=1)
    champion = board.locator(".bracket .through bdi").inner_text()
    press(board, "Finish the tournament")
    expect(board.locator("#standings tbody tr").first).to_contain_text(champion)
    expect(board.get_by_label("Player's name")).to_be_hidden()
    board.get_by_role("link", name="Download and publish").click()
    with board.expect_download() as download:
        press(board, "Download the pages as a zip")
    with zipfile.ZipFile(download.value.path()) as pages:
        pages.extractall(tmp_path / "site")

    server.kill()
    board.goto((tmp_path / "site" / "index.html").as_uri())
    board.get_by_role("link", name="Autumn Cup").click()
    expect(board.locator("#standings tbody tr").first).to_contain_text(champion)
    check_page(board)
    photograph(board, "published", whole=True)
    board.get_by_role("link", name="Replay").click()
    board.get_by_label("To the end").click()
    expect(board.locator("#caption")).to_contain_text(f"{loser} concedes")


def found(visit, **how):
    board = visit("/tournaments", signed_in=True, **how)
    form = board.locator("form[data-send='/api/tournaments']")
    form.locator("[name=name]").fill("Autumn Cup")
    form.locator(".primary").click()
    board.wait_for_url("**/run")
    return board


def paste_players(board, text):
    press(board, "Paste or upload players")
    board.locator("dialog textarea").fill(text)
    press(board, "Read it")
    press(board, "Go on with these players")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_new_board_and_the_organisers_menu_fit_a_phone(visit, language):
    board = found(visit, language=language)
    check_page(board)
    for width in (390, 360, 320):
        board.set_viewport_size({"width": width, "height": 664})
        assert board.evaluate("document.documentElement.scrollWidth") == width
        assert board.locator(".banner nav").bounding_box()["height"] < 50, "It takes one row."


def test_an_entrys_faults_say_what_was_stored_and_where_to_mend_them(visit):
    board = found(visit)
    paste_players(board, "name,e-mail,tantou,deck list\nAoi,,謎の人,金野")
    press(board, "Edit")
    expect(board.locator("dialog .problem").first).to_have_text(re.compile("^There is no card"))
    expect(board.locator("dialog a")).to_have_attribute("href", "/cards/kds")


def test_a_brackets_names_are_whole_on_a_phone(visit):
    board = found(visit)
    paste_players(board, "\n".join(f"Alexandra {number}" for number in range(10, 18)))
    press(board, "Begin a knockout")
    press(board, "Everyone")
    press(board, "Announce this round")
    report(board, board.locator("#board > .pairings > li").first, which=0)
    cut_off = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    assert board.locator(".bracket a").evaluate_all(cut_off) == 0
    check_page(board)


def test_a_halls_projector_keeps_to_the_pairings_while_players_find_their_seats(visit):
    board = found(visit, size="desktop")
    paste_players(board, "\n".join(f"Player {number}" for number in range(22)))
    pair(board, 1)
    with board.expect_popup() as opened:
        board.get_by_role("link", name="For a projector").click()
    expect(opened.value.locator(".pairings > li")).to_have_count(11)
    expect(opened.value.locator("#standings")).to_be_hidden()
    report(board, board.locator("#board > .pairings > li").first, which=0)
    expect(opened.value.locator("#standings")).to_be_visible()
