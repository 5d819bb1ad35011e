"""A file is shown as it would be read, and a column whose heading is unknown can be picked."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.schemas.files.saved_files import SAVED
from tests.schemas.notation.test_deck_codes import CODE

FOUND = """async (body) => {
  const headers = { "Content-Type": "application/json" };
  const sent = { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch("/api/tournaments", sent)).json();
}"""


def read(page, opener, text):
    page.locator(opener).click()
    page.locator("dialog textarea").fill(text)
    page.locator("dialog textarea").locator("xpath=../following-sibling::button").click()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_players_are_previewed_under_the_likeliest_column(visit, photograph, language):
    page = visit("/players", language=language, signed_in=True)
    read(page, "#invite-list", "秋の大会,,\n受付,よびな,会費\n1,北野,300\n2,南田,300\n合計,,600")
    expect(page.get_by_label("よびな", exact=True)).to_have_value("name")
    expect(page.locator(".read-names li")).to_have_text(["北野", "南田"])
    for left_out in ("秋の大会", "合計", "会費"):
        expect(page.locator("dialog [role=status]")).to_contain_text(left_out)
    check_page(page)
    photograph(page, f"preview-{language}")
    page.locator("dialog .primary").click()
    expect(page.locator("dialog.asking")).to_contain_text("よびな")
    page.locator("dialog.asking .primary").click()
    expect(page.locator("#invited li")).to_have_count(2)


@pytest.mark.parametrize(("size", "language"), [("phone", "ja"), ("desktop", "en")])
def test_a_handle_is_preferred_until_its_column_is_left_out(visit, photograph, size, language):
    page = visit("/players", size, language, signed_in=True)
    page.locator("#invite-list").click()
    page.locator("dialog [type=file]").set_input_files(SAVED / "players-name-and-handle.csv")
    expect(page.locator(".read-names li")).to_have_text(["あお", "やま"])
    expect(page.locator("dialog .problem")).to_contain_text("ハンドルネーム")
    page.locator("dialog summary").click()
    photograph(page, f"preview-handles-{size}-{language}")
    page.get_by_label("ハンドルネーム", exact=True).select_option("")
    expect(page.locator(".read-names li")).to_have_text(["青木太郎", "山田花子"])
    page.locator("dialog .primary").click()
    expect(page.locator("#invited li")).to_contain_text(["山田花子", "青木太郎"])


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ja")])
def test_any_line_can_be_unticked_and_an_odd_one_is_asked_about(visit, photograph, size, language):
    page = visit("/tournaments", size, language, signed_in=True)
    founded = page.evaluate(FOUND, {"key": "cup", "name": "Cup", "game": "kds"})
    page.goto(f"/tournaments/{founded['id']}/run")
    read(page, "[data-dialog=players]", "Winter Cup\n青木\n山田\n※12/1現在\n鈴木\n田中")
    expect(page.locator(".read-names .odd")).to_contain_text(["Winter Cup", "※12/1現在"])
    page.get_by_role("checkbox", name="Winter Cup").uncheck()
    page.get_by_role("checkbox", name="山田").uncheck()
    expect(page.locator("dialog [role=status] strong").first).to_contain_text("4")
    check_page(page)
    photograph(page, f"preview-odd-{size}-{language}")
    page.locator("dialog .primary").click()
    expect(page.locator("dialog.asking .problem")).to_contain_text(["※12/1現在"])
    photograph(page, f"preview-asked-{size}-{language}")
    page.locator("dialog.asking button").last.click()
    page.get_by_role("checkbox", name="※12/1現在").uncheck()
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_have_count(0)
    names = page.locator("li[data-player]").evaluate_all(
        "all => all.map((one) => one.dataset.name)"
    )
    assert sorted(names) == ["田中", "鈴木", "青木"]


def test_a_file_is_read_again_and_its_damaged_deck_code_named(visit, photograph, write):
    page = visit("/players", signed_in=True)
    page.locator("#invite-list").click()
    listed = write(f"名前,デッキ\n北野,{CODE}\n南田,{CODE[:-1]}", "list.csv")
    page.locator("dialog [type=file]").set_input_files(listed)
    expect(page.locator("dialog .problem")).to_contain_text("deck code of 南田 cannot be read")
    with page.expect_request("**/uploads/players") as again:
        page.get_by_role("button", name="Read it").click()
    assert list(again.value.post_data_json) == ["file"]
    expect(page.locator("dialog")).to_contain_text("list.csv")
    photograph(page, "preview-codes")


def test_a_card_set_is_stored_as_it_was_previewed(visit):
    page = visit("/cards/umi", signed_in=True)
    read(page, "#load", "名前,つよさ度,収録\nフグ,3,第1弾")
    page.get_by_label("つよさ度", exact=True).select_option("power")
    expect(page.locator(".read-names li")).to_contain_text("フグ, 3")
    page.get_by_role("button", name="Store these cards").click()
    expect(page.locator(".entry")).to_contain_text("3 · 第1弾")


def test_the_builder_takes_a_deck_code_and_gives_it_back(visit, photograph):
    page = visit("/decks/new/kds")
    read(page, "#paste", CODE)
    expect(page.locator("#code textarea")).to_have_value(CODE)
    page.locator("#code").scroll_into_view_if_needed()
    photograph(page, "deck-code")
    read(page, "#paste", CODE[:-1])
    expect(page.locator("dialog .problem")).to_be_visible()
    expect(page.get_by_role("button", name="Use what was read")).to_have_count(0)
    page.get_by_role("button", name="Close").click()
    read(page, "#paste", "Which,Many\n金野,1\n長尾,1")
    page.get_by_role("button", name="Leave out").first.click()
    expect(page.locator("#code textarea")).to_have_count(0)
