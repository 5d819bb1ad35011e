"""Tried as a new user would: from no cards at all to a replay. The cards are invented."""

import pytest
from playwright.sync_api import expect

from schemas.files.table_writing import write_xlsx
from tests.browser.pages import check_page
from tests.sheets import sheet

SPREADSHEET = [
    ["わたしのカード表"],
    [],
    ["カード名", "コスト", "ガード", "トラップ", "読み", "効果"],
    ["イワシ", 1, "", "", "", ""],
    ["クラゲ", 1, "", "○", "", "相手の海の1枚を手札に戻す。"],
    ["海亀", 4, "○", "", "うみがめ", "=ガード"],
    ["イルカ", 3, "", "", "", ""],
    ["サメ", 5, "", "", "", ""],
    ["タコ", 3, "", "", "", ""],
]
MATCH = sheet(
    "umi",
    """
    A friend ?
    A deploy イワシ
    A end
    B draw
    B friend イワシ
    B end
    A attack イワシ > player
    B choose クラケ
    A move イワシ > sea > hand
    A end
    """,
)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    with page.expect_file_chooser() as chooser:
        page.locator("input[type=file]").click()
    chooser.value.set_files(file)


def test_from_a_spreadsheet_to_a_deck_to_a_replay(visit, photograph):
    page = visit("/cards/umi", signed_in=True)
    expect(page.locator("#cards")).to_contain_text("no cards yet")
    page.get_by_role("button", name="Load a set").click()
    upload(page, "cards.xlsx", write_xlsx(SPREADSHEET))
    expect(page.locator("dialog")).to_contain_text("6 new cards")
    page.get_by_role("button", name="Store these cards").click()
    expect(page.locator(".entry")).to_have_count(6)
    check_page(page)
    photograph(page, "catalogue")

    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Decks").click()
    page.get_by_role("link", name="New Sea Friends deck").click()
    page.get_by_role("button", name="Paste or upload").click()
    page.locator("dialog textarea").fill("3 イワシ\nｸﾗｹﾞ×３\n- 《イルカ》3\nサメ　３枚\nタコー x3")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="タコ (creature)").click()
    expect(page.locator("#legality")).to_contain_text("has 15 cards, and must have exactly 16")
    page.locator("#search").fill("うみ")
    page.get_by_role("button", name="Add 海亀").click()
    expect(page.locator("#legality")).to_contain_text("Legal: 16 cards")
    page.get_by_label("Name", exact=True).fill("Reef")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_contain_text("Reef")
    expect(page.locator("#legality")).to_contain_text("Legal: 16 cards")
    check_page(page)
    photograph(page, "deck")

    page.get_by_role("link", name="Matches").click()
    page.get_by_role("link", name="Import sheets").click()
    upload(page, "match.txt", MATCH.encode("cp932"))
    expect(page.locator("#sheet")).to_have_value(MATCH)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".problem")).to_contain_text("Did you mean クラゲ?")
    check_page(page)
    photograph(page, "import")
    page.locator(".problem input").fill("B choose クラゲ")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Open match 1").click()
    page.get_by_label("Back a step").click()  # With no result, it opens at its latest step.
    expect(page.locator("#caption")).to_contain_text(
        "The trap of クラゲ: Aoi's イワシ goes to the hand."
    )
    expect(page.locator("[data-seat=B] [data-zone=life] b")).to_have_text("8")
    expect(page.locator("[data-seat=B] [data-zone=friends] b")).to_have_text("2")
    check_page(page)


def test_cards_are_typed_one_after_another_then_merged_and_applied(organiser, visit, photograph):
    match_id = organiser.create(sheet("umi", "A friend イルガ", "card: イルガ, 3"))
    page = visit("/cards/umi", "desktop", "ja", signed_in=True)
    page.get_by_role("button", name="カードを追加").click()
    for name, power in (("イルカ", "3"), ("サメ", "5")):
        page.keyboard.type(name)
        page.keyboard.press("Tab")
        page.keyboard.type(f"{power}\n")
        expect(page.locator("dialog")).to_contain_text(f"{name}を保存しました。")
    check_page(page)
    page.keyboard.press("Escape")

    page.locator("[data-card='イルガ/creature'] .card").click()
    photograph(page, "card-form")
    page.get_by_role("button", name="統合").click()
    page.locator("dialog select").select_option(label="イルカ")
    page.get_by_role("button", name="統合").click()
    page.get_by_role("button", name="このまま進める").click()
    page.get_by_label("Aoi – Haru").check()
    assert organiser.lines(match_id)[-1] == "A friend イルガ"
    page.get_by_role("button", name="選んだ対戦に適用").click()
    expect(page.locator("dialog")).to_contain_text("以前の版を使っている対戦はありません。")
    assert organiser.lines(match_id)[-1] == "A friend イルカ"
    expect(page.locator(".entry h2")).to_have_text(["イルカ", "サメ"])


def test_a_bare_shared_name_offers_both_cards(visit, photograph):
    page = visit("/decks/kds-challenger", "desktop")
    expect(page.locator("#legality")).to_contain_text("Legal: 21 cards")
    check_page(page)
    photograph(page, "deck-desktop")
    page.get_by_role("button", name="Paste or upload").click()
    page.locator("dialog textarea").fill("金野、佐藤")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator("#unread button")).to_have_text(
        ["佐藤 (instructor)", "佐藤 (support)", "Leave out"]
    )
    page.get_by_role("button", name="佐藤 (support)").click()
    expect(page.locator("#listed h2")).to_have_text(["instructor (1)", "support (1)"])


@pytest.mark.parametrize(
    ("size", "language", "dark"), [("phone", "ja", False), ("desktop", "en", True)]
)
def test_a_crowded_sea_says_that_its_cards_are_invented(
    kifuda, organiser, visit, photograph, size, language, dark
):
    match_id = organiser.create(kifuda("simulate", "umi", "--seed", 3).stdout)
    page = visit(
        f"/matches/{match_id}?step={len(organiser.lines(match_id)) - 4}", size, language, dark=dark
    )
    expect(page.locator("#board .invented")).to_be_visible()
    spoken = page.locator(".slot .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert len(spoken) >= 3
    assert all(label.endswith(("invented", "架空")) for label in spoken)
    check_page(page)
    photograph(page, f"umi-{size}")
