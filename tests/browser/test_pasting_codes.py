"""Replay codes, pasted on a player's own page and on the import page."""

from playwright.sync_api import expect

from tests.app_codes import CODE, code_of
from tests.browser.pages import check_page
from tests.players import invitation_for


def own_page(organiser, visit, **how):
    page = visit(f"/join#{invitation_for(organiser, 'Aoi')['key']}", **how)
    page.click("main button.primary")
    page.wait_for_url("**/me*")
    return page


def paste(page, text):
    page.fill("[data-code-prefix] textarea", text)
    page.click("[data-code-prefix] button")


def test_a_player_pastes_a_chat_message_and_gets_their_review(organiser, visit, photograph):
    page = own_page(organiser, visit, charts=True)
    paste(page, f"I won!「{CODE}」\nHave a look")
    expect(page.locator("h1")).to_have_text("Aoi vs CPU Practice")
    expect(page.locator("#summary")).to_contain_text("How much was judged")
    expect(page.locator("#confirming")).to_be_hidden()
    photograph(page, "code-review", whole=True)
    page.goto("/me")
    expect(page.locator(".match-row").first).to_contain_text("Practice")


def test_a_player_is_told_which_code_is_wrong_and_why(organiser, visit, photograph):
    page = own_page(organiser, visit, language="ja")
    outcome = page.locator("[data-code-prefix] [role=status]")
    paste(page, "こんにちは")
    expect(outcome).to_contain_text("リプレイコードが見つかりません")
    paste(page, f"{CODE[:76]}\n{CODE[76:]}")
    expect(outcome).to_contain_text("複数の行に分かれています")
    paste(page, f"{code_of()}\n{CODE[:-20]}")
    expect(outcome).to_contain_text("コード2： リプレイコードが途中で切れている")
    expect(outcome.get_by_role("link")).to_have_text("対戦1を開く")
    photograph(page, "code-refused", whole=True)
    check_page(page)


def test_the_import_page_takes_a_file_of_codes(organiser, visit):
    page = visit("/import", signed_in=True)
    content = f"{CODE}\r\n\r\n{code_of()}\r\n".encode("utf-16")
    page.set_input_files(
        "#file", {"name": "codes.txt", "mimeType": "text/plain", "buffer": content}
    )
    expect(page.locator("#sheet")).not_to_have_value("")
    page.click("#import .primary")
    expect(page.locator("#outcome a")).to_have_count(2)
