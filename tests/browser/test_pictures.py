"""Pictures and animations, as they are downloaded or shared."""

from playwright.sync_api import expect

from tests import awkward
from tests.browser.pages import check_page
from tests.browser.pictures import Studio
from tests.players import invitation_for
from tests.sheets import sheet
from tests.studied import KDS, study_of
from tests.tournament import Event, stored

SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({files}) => { window.shared = [files[0].name, files[0].type]; };
}"""


def test_a_picture_has_a_hand_only_if_it_is_ones_own_and_is_ticked(organiser, visit, photograph):
    joining = invitation_for(organiser, "Aoi")["url"].partition("#")[2]
    page = visit(f"/join#{joining}")
    page.locator("main button.primary").click()
    page.wait_for_url("**/me*")
    match = organiser.create(sheet("kds", "A start\nA holds 久慈, 金野\nB holds 奥村\nA play 金野"))
    page.goto(f"/matches/{match}")
    page.wait_for_selector("#board .slot")
    studio = Studio(page)
    plain = studio.picture("#make-picture")
    assert "Aoi plays 金野" in plain and "久慈" not in plain
    expect(page.locator("dialog .tick")).to_have_text("Show Aoi's hand")
    assert "久慈" in studio.picture("dialog .tick")
    _, turn = studio.make("[data-kind=turn]")
    assert len(turn) == 2 and all("久慈" in each and "奥村" not in each for each in turn)
    photograph(page, "picture-dialog")
    check_page(page)

    organisers = visit(f"/matches/{match}?view=hindsight", signed_in=True)
    expect(organisers.locator("#board")).to_contain_text("奥村")
    organisers.evaluate(SHARE_SHEET)
    shown = Studio(organisers).picture("#make-picture")
    assert "久慈" not in shown and "奥村" not in shown
    expect(organisers.locator("dialog .tick")).to_have_count(0)
    organisers.locator("dialog button.primary").click()
    assert organisers.evaluate("shared") == ["kifuda-Aoi-Haru.png", "image/png"]


def test_an_ending_leads_to_the_lesson_and_both_can_be_posted(organiser, visit, photograph):
    study_of(organiser, match := organiser.create(KDS))
    page = visit(f"/matches/{match}?step=last", charts=True)
    expect(page.locator("#board .plaque.graduated")).to_contain_text("Haru")
    photograph(page, "graduation")
    studio = Studio(page)
    result = studio.picture("#make-picture")
    assert "Graduation" in result and "Haru's chance to win" in result
    page.keyboard.press("Escape")
    page.get_by_role("button", name="See what decided it").click()
    expect(page.locator(".to-learn")).to_be_in_viewport()
    page.get_by_role("button", name="See the line").click()
    video, scenes = studio.make("text=Animate it")
    assert len(scenes) > 1 and all("A better line for Aoi" in each for each in scenes)
    assert video[4:8] == b"ftyp" or video[:4] == b"\x1aE\xdf\xa3"  # MP4 or WebM.
    page.wait_for_function("() => document.querySelector('video.made').videoWidth === 1600")


def test_a_deck_and_standings_keep_awkward_names_as_text(organiser, visit):
    name = awkward.NAMES[0]
    page = visit(f"/decks/{awkward.fill(organiser, name)}", language="ja", dark=True)
    deck = Studio(page).picture("#picture-deck")
    assert f"{name} deck" in deck and "×3" in deck

    event = Event(organiser, (name, "Haru"))
    event.pair()
    event.report_the_rest()
    event.do("finish")
    season = stored(organiser.post("/api/seasons", name="Winter", add=[event.id]))["id"]
    for path, title in ((event.page, "Autumn Cup"), (f"/seasons/{season}", "Winter")):
        page.goto(path)
        standings = Studio(page).picture("#picture-standings")
        assert title in standings and name in standings and "Haru" in standings
    assert page.evaluate("window.ran") is None


def test_a_series_final_score_is_in_a_results_picture_and_not_a_positions(organiser, visit):
    event = Event(organiser, 2, best_of=3)
    event.pair()
    match = event.play("A play 金野", "B concede")
    page = visit(f"/matches/{match}?step=1")
    assert "Best of 3" not in Studio(page).picture("#make-picture")
    page.goto(f"/matches/{match}?step=3")
    assert "Best of 3 · Match 1 1–0" in Studio(page).picture("#make-picture")
