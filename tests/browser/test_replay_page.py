import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.references import kds_expected, kds_path, kds_text, needs_references
from tests.sheets import sheet

SHORT = sheet(
    "kds",
    """
    A play 金野
    A skill 金野   # <img src=x onerror=alert(1)>
    A end
    B play 徳光
    B play 長尾 !
    B battle 徳光 > 金野
    A support 上野
    B resolve
    B concede
    """,
)


def drawn_seat(page, seat):
    side = page.locator(f".side[data-seat={seat}]")
    numbers = {zone: side.locator(f"[data-zone={zone}] b") for zone in ("hand", "deck")}
    numbers |= {track: side.locator(f"[data-track={track}] b") for track in ("academic", "skill")}
    return {name: int(number.inner_text()) for name, number in numbers.items()} | {
        "field": sorted(side.locator(".slot .name").all_text_contents()),
        "rested": sorted(side.locator(".card.resting .name").all_text_contents()),
        "stamps": side.locator(".stamped").count(),
    }


def drawn(page):
    return [part.inner_html() for part in page.locator("#board, .transport, #steps").all()]


def expected_seat(seat):
    lists = {key: sorted(seat[key]) for key in ("field", "rested")}
    numbers = {key: seat[key] for key in ("hand", "deck", "academic", "skill")}
    return numbers | lists | {"stamps": seat["academic"] + seat["skill"]}


@needs_references
def test_an_imported_match_steps_from_set_up_to_graduation(kifuda, visit, photograph):
    assert kifuda("import", kds_path("terse")).exit_code == 0
    dates = re.findall("(?m)^date: (.*)", kds_text("terse"))
    dated = sorted(zip(dates, kds_expected("terse"), strict=True), key=lambda each: each[0])
    newest_first = [match for _, match in reversed(dated)]
    row = next(n for n, m in enumerate(newest_first) if m["result"]["reason"] == "graduated")
    expected = newest_first[row]
    page = visit("/")
    page.locator(".match-row").nth(row).click()
    expect(page.locator("#caption")).to_contain_text("The hands are dealt.")

    for turn in expected["turns"]:
        page.get_by_label("Forward a turn").click()
        expect(page.locator("#position")).to_contain_text(f"Turn {turn['turn']} ")
        assert [drawn_seat(page, s) for s in "AB"] == [expected_seat(turn[s]) for s in "AB"]
    while page.get_by_label("Forward a step").get_attribute("aria-disabled") == "false":
        page.get_by_label("Forward a step").click()

    assert [drawn_seat(page, s) for s in "AB"] == [
        expected_seat(expected["final"][s]) for s in "AB"
    ]
    expect(page.locator("#caption")).to_contain_text("wins (graduated)")
    photograph(page, "graduation")


@pytest.mark.parametrize(
    ("size", "language", "dark"), [("phone", "ja", False), ("desktop", "en", True)]
)
def test_a_step_looks_the_same_however_it_is_reached(
    organiser, visit, photograph, size, language, dark
):
    page = visit(f"/matches/{organiser.create(SHORT)}?step=8", size, language, dark=dark)
    expect(page.locator(".slot.defender .stat.raised")).to_contain_text("3")
    by_link = drawn(page)
    check_page(page)
    photograph(page, f"replay-{size}-{language}")

    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for keys in (["Home", *["ArrowRight"] * 8], ["End", "ArrowLeft", "ArrowLeft"]):
        for key in keys:
            page.keyboard.press(key)
        assert drawn(page) == by_link
        assert page.url.endswith("?step=8&at=8-8")
    # The page polls for corrections, and asks again for the review that this test blocks.
    unprompted = ("icon", "plotly", "/replay", "/study")
    assert [url for url in requests if not any(part in url for part in unprompted)] == []


def test_breaches_notes_and_card_texts_can_be_read(organiser, visit):
    page = visit(f"/matches/{organiser.create(SHORT)}?step=6", "desktop")
    expect(page.locator("#caption")).to_contain_text("Haru has already played an instructor")
    page.locator("[data-step='3']").click()
    expect(page.locator("#caption .note")).to_have_text("<img src=x onerror=alert(1)>")
    page.locator(".slot .card").click()
    expect(page.locator("dialog")).to_contain_text("advance your academic by 2")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("#caption")).to_contain_text("金野が技能を教習、+4（4/19）。")


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ja")])
def test_the_list_is_usable_empty_and_full(organiser, visit, photograph, size, language):
    page = visit("/", size, language)
    expect(page.locator(".empty")).to_contain_text("kifuda import")
    check_page(page)
    organiser.create(SHORT.replace("Aoi", "W" * 100))
    organiser.create(sheet("kds", "A play 金野", "date: 2026-11-03\nevent: 秋の大会\nround: 2"))
    page.reload()
    expect(page.locator(".match-row")).to_have_count(2)
    check_page(page)
    photograph(page, f"list-{size}-{language}")
