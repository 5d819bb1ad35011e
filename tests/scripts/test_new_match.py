"""The form for a new match keeps what was typed, and offers what a player last used."""

from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer
from tests.sheets import sheet

DECK = "deck A: 金野, 長尾, 徳光, 上野\ntantou A: 小田\narchetype A: Lessons"


def name_players(page, *names):
    for seat, name in zip("AB", names, strict=True):
        page.locator(f"[name={seat}]").fill(name)


def start(page):
    page.get_by_role("button", name="Start recording").first.click()
    page.wait_for_url("**/record")
    return page.url.split("/")[-2], Scorer(page)


def test_the_last_deck_is_offered_and_stays_with_its_player(organiser, visit):
    organiser.create(sheet("kds", header=DECK))
    page = visit("/new", signed_in=True)
    name_players(page, "Aoi", "Mio")
    offer = page.get_by_role("button", name="Use Aoi's last deck: Lessons · 小田")
    offer.click()
    name_players(page, "Mio", "Aoi")
    offer.click()
    expect(offer).to_have_attribute("aria-pressed", "true")
    stored = organiser.header(start(page)[0])
    assert (stored["deck A"], stored["tantou A"], stored["archetype A"]) == ("", "", "")
    assert (stored["deck B"], stored["tantou B"]) == ("金野, 長尾, 徳光, 上野", "小田")


def test_switching_the_game_keeps_what_was_typed(organiser, visit):
    page = visit("/new", signed_in=True)
    name_players(page, "Aoi", "Haru")
    page.locator("summary").click()
    typed = {"Event": "Winter Cup", "Round": "2", "Table": "7", "Date": "2026-11-03"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_label("Archetype").first.fill("Lessons")
    page.locator("[value=umi]").click()
    expect(page.get_by_label("Event", exact=True)).to_have_value("Winter Cup")
    expect(page.get_by_label("Archetype").first).to_have_value("")
    page.get_by_label("Round", exact=True).fill("3")
    page.locator("[value=kds]").click()
    stored = organiser.header(start(page)[0])
    kept = [stored[key] for key in ("event", "round", "table", "date", "archetype A")]
    assert kept == ["Winter Cup", "3", "7", "2026-11-03", "Lessons"]
