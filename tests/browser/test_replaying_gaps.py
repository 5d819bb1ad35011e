import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.sheets import sheet

WITH_GAPS = sheet(
    "kds",
    """
    A play 金野
    A academic 金野
    A end
    B missed
    B play 長尾
    B skill 長尾
    B end
    A skill 金野
    A end
    B missed
    B move 奥村 > hand > field
    B set skill > 17
    B set academic > 10
    B end
    A skill 金野
    A end
    B skill 長尾
    """,
)
WORDS = {
    "en": ("was not seen", "Worked out", "Seen afterwards", "Adjustment"),
    "ja": ("記録なし", "推定", "あとで確認", "調整"),
}


@pytest.mark.parametrize(("language", "size"), [("en", "desktop"), ("ja", "phone")])
def test_a_gap_reads_as_one_and_not_as_a_ruling(organiser, visit, photograph, language, size):
    missed, worked_out, seen_afterwards, adjustment = WORDS[language]
    page = visit(f"/matches/{organiser.create(WITH_GAPS)}?step=5", size, language)
    expect(page.locator("#caption")).to_contain_text(missed)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption .tag")).to_have_text(worked_out)
    assert page.locator("#steps .step.inferred .tag.inferred").all_text_contents() == [
        *[worked_out] * 3,
        *[seen_afterwards] * 3,
        worked_out,
    ]
    expect(page.locator("#steps")).not_to_contain_text(adjustment)
    photograph(page, f"gap-{language}", whole=True)
    check_page(page)


def test_a_downloaded_file_marks_the_same_steps(organiser, browser, tmp_path):
    path = tmp_path / "replay.html"
    path.write_bytes(organiser.get(f"/matches/{organiser.create(WITH_GAPS)}/html").data)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(path.as_uri())
        expect(page.locator("#steps .step.inferred")).to_have_count(7)


def test_the_summary_says_how_much_was_not_seen(organiser, visit, photograph):
    page = visit(f"/matches/{organiser.create(WITH_GAPS)}", "desktop", charts=True)
    expect(page.locator("#answer")).to_contain_text(
        "could not be recorded, in 2 turns", timeout=60_000
    )
    photograph(page, "gap-summary", whole=True)
