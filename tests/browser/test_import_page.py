"""The import page: its questions, its button for corrections, and a double tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import sheet

FIRST = sheet("kds", "A play 金野\nA skill 金野\nA end\nB concede")


def send(page, text):
    page.locator("#sheet").fill(text)
    page.locator("#import > button").click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_double_tap_keeps_the_first_answer(visit):
    page, posts = visit("/import", signed_in=True), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.locator("#sheet").fill(sheet("kds", header="result: A") * 100)
    button = page.locator("#import > button")
    button.dblclick()
    expect(page.locator("#outcome")).to_contain_text("100 matches stored, 0 already there")
    expect(button).to_be_disabled()
    assert len(posts) == 1
    send(page, FIRST)
    expect(page.locator("#outcome")).to_contain_text("1 match stored")


@pytest.mark.parametrize(
    ("size", "language", "answer", "matches"),
    [("phone", "ja", "訂正する", 1), ("desktop", "en", "No, store another match", 2)],
)
def test_an_edited_sheet_is_asked_about(
    organiser, visit, photograph, size, language, answer, matches
):
    organiser.post("/api/imports", text=FIRST)
    page = visit("/import", size, language, signed_in=True)
    send(page, FIRST.replace("A skill", "A academic"))
    expect(page.locator("dialog")).to_contain_text("A academic 金野")
    check_page(page)
    photograph(page, f"import-question-{language}")
    page.keyboard.press("Escape")
    expect(page.locator("#outcome")).to_be_empty()
    page.locator("#import > button").click()
    press(page, answer)
    expect(page.locator("#outcome a")).to_have_count(1)
    listed = organiser.get("/api/matches").json["matches"]
    assert len(listed) == matches
    assert "A academic 金野" in organiser.lines(listed[0]["id"])


@pytest.mark.parametrize("padding", [0, 1_100_000], ids=["in the box", "too large for it"])
def test_a_changed_sheet_has_a_button_and_no_word_of_the_command(
    organiser, visit, write, photograph, padding
):
    organiser.create(sheet("kds", "A play 金野", "id: m1"))
    page = visit("/import", signed_in=True)
    changed = sheet("kds", "A play 金野\nA end", "id: m1\ncard: 金野, instructor, 1, 4")
    page.locator("#file").set_input_files(write(changed + (" " * 999 + "\n") * (padding // 1000)))
    if not padding:
        expect(page.locator("#sheet")).to_have_value(changed)
        page.locator("#import > button").click()
    expect(page.locator("#outcome")).to_contain_text("differs")
    expect(page.locator("#outcome")).not_to_contain_text("--correct")
    press(page, "Take 1 changed sheet as")
    expect(page.locator("dialog")).to_contain_text("金野 loses its effect")
    photograph(page, "import-loss")
    press(page, "Go ahead")
    expect(page.locator("#outcome")).to_contain_text("1 corrected")
    assert organiser.lines("m1")[-1] == "A end"
