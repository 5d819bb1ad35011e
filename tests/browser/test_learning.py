"""A loser's ten minutes: the summary, the better line, puzzles, trying, saving, taking it home."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.studied import KDS, UMI, study_of

WINNING = {"kds": "A skill 金野", "umi": "A attack サメ > player"}


@pytest.fixture
def reviewed(organiser):
    def store(text):
        study_of(organiser, match := organiser.create(text))
        return f"/matches/{match}"

    return store


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def play_on_the_board(page, game):
    page.locator("#board .side.near .card.able").click()
    page.locator(f"#aside [data-line='{WINNING[game]}']").click()


@pytest.mark.parametrize(
    ("game", "text", "language"), [("kds", KDS, "en"), ("umi", UMI, "ja")], ids=WINNING
)
def test_from_the_summary_to_the_better_line_and_back(
    reviewed, visit, photograph, game, text, language
):
    page = visit(reviewed(text), language=language, charts=True)
    moment = page.locator(".taught .pair button").first
    expect(moment).to_be_in_viewport()
    check_page(page)
    photograph(page, f"summary-{game}")
    moment.click()
    expect(page.locator("#arrows p")).to_contain_text(re.compile("Better|推奨"))
    check_page(page)
    photograph(page, f"better-{game}")
    page.locator(".columns .better [data-focus^=better]").last.click()
    expect(page.locator(".columns .better")).to_contain_text(re.compile("Aoi wins|Aoiの勝ち"))
    page.locator(".columns .played button").first.click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#arrows p")).to_be_visible()
    page.go_back()
    expect(moment).to_be_in_viewport()
    assert "mistake=" not in page.url


@pytest.mark.parametrize(("game", "text"), [("kds", KDS), ("umi", UMI)], ids=WINNING)
def test_a_puzzle_refuses_what_was_played_and_takes_the_win(reviewed, visit, game, text):
    page = visit(reviewed(text), charts=True)
    press(page, "Try the puzzle")
    page.reload()
    expect(page.locator("#aside")).to_contain_text("Find a better move for Aoi")
    assert not re.search("Missing|Better|wins", page.locator("main").inner_text())
    assert page.locator("#board .side.far .hand .certain").count() == 0
    check_page(page)
    press(page, "End the turn")
    expect(page.locator(".told .wrong")).to_contain_text("Try again")
    play_on_the_board(page, game)
    expect(page.locator(".told .right")).to_contain_text("the best move")


def test_a_tried_line_is_in_the_address_and_can_be_saved(organiser, reviewed, visit):
    path = reviewed(KDS)
    page = visit(f"{path}?step=7", signed_in=True, charts=True)
    page.locator("#board .side.near .slot .card").click()
    page.locator("dialog [data-line='A skill 金野']").click()
    expect(page.locator(".chance-bar")).to_contain_text("Aoi100%")
    stranger = visit(page.url, "desktop")
    expect(stranger.locator("#aside")).to_contain_text("Aoi wins")
    stranger.keyboard.press("ArrowLeft")
    press(stranger, "Hint")
    expect(stranger.locator("#arrows p")).to_have_text("Hint: 金野 teaches skill")
    check_page(stranger)

    press(page, "Play on, save")
    press(page, "Save this line")
    page.get_by_label("Title").fill("<i>The win</i>")
    page.get_by_label("Note", exact=True).fill("Count first.")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.locator("#aside")).to_contain_text("Count first.")
    press(page, "Back to the match")
    expect(page.locator("#branches .branch")).to_have_count(1)
    press(page, "<i>The win</i>")
    expect(page.locator("#aside")).to_contain_text("Aoi wins")
    assert organiser.read(path.split("/")[-1])["result"]["winner"] == "B"


def test_filling_in_a_hand_deepens_the_review(organiser, reviewed, visit):
    path = reviewed(KDS.replace("A holds 金野, 長尾", ""))
    page = visit(f"{path}?step=5", signed_in=True, charts=True)
    press(page, "Fill in a hand")
    expect(page.locator("dialog")).to_contain_text("1 of 6 cards")
    page.locator("dialog").get_by_role("button", name="長尾").first.click()
    check_page(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#board .side.near .hand .certain")).to_have_count(2)
    expect(page.locator("#answer .seats")).to_be_visible()
    decisions = organiser.get(f"/api{path}/review").json["decisions"]
    assert "A holds 金野, 長尾" in organiser.get(f"{path}/sheet").text
    assert decisions[0]["line"] == "A play 金野"


def test_the_downloaded_copy_needs_no_network(organiser, reviewed, visit, server, tmp_path):
    name = "</script><script>alert(1)</script>"
    path = reviewed(KDS.replace("A holds 金野, 長尾", "").replace("Aoi", name))
    organiser.post(f"/api{path}/variations", step=6, lines=["A end"], note="Kept for later")
    page = visit(path)
    press(page, "Take it home")
    with page.expect_download() as download:
        press(page, "own copy")
    download.value.save_as(tmp_path / "match.html")
    page.goto("about:blank")
    server.kill()
    page.context.set_offline(True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "match.html").as_uri())
    expect(page.locator(".copy-about")).to_contain_text(f"{name}'s own copy")
    check_page(page)
    press(page, "Try the puzzle")
    play_on_the_board(page, "kds")
    press(page, "See the line")
    press(page, "Forward a step in this line")
    expect(page.locator("#board .near [data-track=skill] b")).to_have_text("19")
    press(page, "Finish")
    press(page, "Kept for later")
    expect(page.locator(".columns .better")).to_contain_text("ends the turn")
    press(page, "Back to the match")
    press(page, "To the end")
    expect(page.locator("#caption")).to_contain_text("Haru wins (graduated)")
    assert [url for url in requests if not url.startswith(("data:", page.url.split("?")[0]))] == []


def test_a_players_page_leads_to_a_puzzle(organiser, visit):
    page = visit(f"/matches/{organiser.create(KDS)}")
    page.get_by_role("link", name="Aoi", exact=True).click()
    press(page, "Review 1 more match")
    retry = page.get_by_role("link", name="Retry: turn 1 against Haru")
    expect(retry).to_be_visible()
    check_page(page)
    expect(visit(retry.get_attribute("href"), charts=True).locator("#aside")).to_contain_text(
        "Puzzle"
    )
