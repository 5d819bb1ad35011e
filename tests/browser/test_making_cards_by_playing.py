"""Cards that nobody has entered get their effects, numbers and photos at the table, by taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.browser.test_photo_buttons import choose
from tests.players import player_of
from tests.recorder_matches import TRAP, listed
from tests.replay.games.umi.sea import CARDS
from tests.sheets import sheet
from tests.web.api.test_sets_with_photos import zipped
from tests.web.pages.test_photos import picture, send


@pytest.mark.parametrize(
    ("size", "language", "text"),
    [
        ("phone", "en", "When deployed: draw 1."),
        ("phone", "ja", "出動時：1枚引く。"),
        ("desktop", "en", "When deployed: draw 1."),
    ],
)
def test_one_tap_keeps_a_draw_and_one_undo_takes_it_back(
    organiser, visit, photograph, size, language, text
):
    played = sheet("umi", "A start\nA deploy プランクトン", CARDS)
    match_id, scorer = sit_down(organiser, visit, played, size=size, language=language)
    page = scorer.page
    scorer.card("プランクトン")
    photograph(page, f"keep-menu-{size}-{language}")
    scorer.tap_each("[data-effect=draw]")
    expect(page.locator(".keeping .primary")).to_have_attribute("data-keep", "on_deploy")
    check_page(page)
    photograph(page, f"keep-offer-{size}-{language}")
    scorer.tap_each(".keeping .primary")
    expect(page.locator(".keeping, dialog, [data-habit]")).to_have_count(0)
    assert (listed(organiser)["プランクトン"]["text"], organiser.final(match_id)["A"]["deck"]) == (
        text,
        9,
    )

    scorer.tap_each("#undo")
    assert "on_deploy" not in listed(organiser)["プランクトン"]
    scorer.tap_each(".keeping .primary")
    scorer.line("A deploy プランクトン")
    assert (organiser.final(match_id)["A"]["deck"], scorer.scrolls) == (8, 0)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_move_is_the_card_and_then_its_place(organiser, visit, photograph, language):
    played = sheet("umi", "A move サメ > hand > friends\n" + TRAP, CARDS)
    match_id, scorer = sit_down(organiser, visit, played, language=language)
    scorer.tap_each("[data-effect=move]")
    check_page(scorer.page)
    photograph(scorer.page, f"moving-{language}")
    scorer.tap_each("[data-from='A friends'] [data-card=サメ]")
    photograph(scorer.page, f"moving-where-{language}")
    scorer.tap_each("[data-to=deck]")
    assert organiser.lines(match_id)[-1] == "A move サメ > friends > deck"
    photograph(scorer.page, f"keep-trap-{language}")
    scorer.tap_each("[data-keep=on_trap]")
    effect = {"move": {"pick": "ask", "side": "enemy", "from": "friends", "to": "deck"}}
    assert listed(organiser)["クラゲ"]["on_trap"] == [effect]


def test_a_friend_can_be_edited_photographed_and_said_to_have_acted(organiser, visit, photograph):
    card = 'card: タコ, 2, { set = "第1弾", number = "7" }'
    match_id, scorer = sit_down(organiser, visit, sheet("umi", "A start\nA friend タコ", card))
    page, opening = scorer.page, ("[data-seat=A] button:has([data-zone=friends])", "[data-open]")
    scorer.tap_each(opening[0])
    check_page(page)
    photograph(page, "zone-list")
    scorer.tap_each(opening[1])
    with page.expect_response("**/photo?*") as answer:
        choose(page, picture())
    assert list(answer.value.json()) == ["タコ/creature"]
    expect(page.locator("dialog")).to_have_count(0)

    scorer.tap_each(*opening)
    scorer.press("Its numbers and effect…")
    scorer.tap("dialog .number-field button:text-is('3')")
    scorer.press("Save")
    scorer.press("Go ahead")
    scorer.settle()
    assert listed(organiser)["タコ"].items() >= {"power": 3, "set": "第1弾", "number": "7"}.items()

    scorer.tap_each(*opening)
    scorer.press("Record what it did")
    scorer.tap_each("[data-effect=draw]")
    assert organiser.lines(match_id)[-2:] == ["A ability タコ", "A move ? > deck > hand"]


@pytest.mark.parametrize(("size", "language"), [("phone", "ja"), ("desktop", "en")])
def test_the_organiser_decides_on_a_players_change_and_sees_what_lacks_an_effect(
    organiser, visit, photograph, size, language
):
    organiser.post("/api/cards/umi/sets", text="イルカ, 3\nサメ, 5\nタコ, 1")
    aoi = player_of(organiser, "Aoi")
    match_id = aoi.create(sheet("umi", "A move イルカ > hand > sea\nA friend サメ"))
    drawing = '{ text = "アタック時：1枚引く。", on_attack = [{ draw = 1 }] }'
    aoi.enter(match_id, f"card: イルカ, 3, {drawing}", "card: サメ, 9")
    page = visit("/", size, language, signed_in=True)
    photograph(page, f"home-waiting-{language}")
    page.locator(".hero a[href*='/cards/umi']").click()
    expect(page.locator(".proposal")).to_have_count(2)
    check_page(page)
    photograph(page, f"proposals-{language}", whole=True)
    page.locator(".proposal .primary").first.click()
    expect(page.locator(".proposal")).to_have_count(1)
    page.locator(".proposal button:not(.primary)").click()
    expect(page.locator("#waiting")).to_be_hidden()
    assert ("on_attack" in listed(organiser)["イルカ"], listed(organiser)["サメ"]["power"]) == (
        True,
        5,
    )

    page.locator("#lacking").check()
    expect(page.locator(".entry h2")).to_have_text(["サメ", "タコ"])
    page.locator("[data-card='サメ/creature'] .effect-mark button").click()
    expect(page.locator(".entry h2")).to_have_text(["タコ"])


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ja")])
def test_a_set_is_previewed_loaded_and_downloaded(organiser, visit, photograph, size, language):
    organiser.post("/api/cards/umi/sets", text="イルカ, 2\nサメ, 5")
    send(organiser, picture(), "/_ui/cards/umi/photo", "イルカ")
    photos = {f"{name}.jpg": picture(colour="blue") for name in ("イルカ", "タコ")}
    content = zipped({"cards.csv": "name,power\nイルカ,3\nサメ,5\nタコ,1", **photos})
    page = visit("/cards/umi", size, language, signed_in=True)
    page.locator("#load").click()
    choose(page, content)
    expect(page.locator("[data-group=set-photos-replaced] li")).to_have_text(["イルカ"])
    expect(page.locator("[data-group=set-new] li")).to_have_count(1)
    check_page(page)
    photograph(page, f"set-preview-{language}")
    assert list(listed(organiser)) == ["イルカ", "サメ"]
    page.locator("[value=only-new]").click()
    expect(page.locator("[data-card='タコ/creature'] img")).to_be_visible()
    assert listed(organiser)["イルカ"]["power"] == 2
    with page.expect_download() as download:
        page.locator("a[href*='export.zip']").click()
    assert download.value.path().read_bytes() == organiser.get("/cards/umi/export.zip").data


def test_a_new_effect_from_a_traps_prompt_is_a_trap(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", TRAP, CARDS))
    scorer.tap_each("#tray .menu-title .plain")
    scorer.press("Its numbers and effect…")
    scorer.press("＋ Add an effect")
    expect(scorer.page.locator("dialog .when option:checked")).to_have_text("As a trap")
    photograph(scorer.page, "trap-effect")
    scorer.press("Save")
    scorer.press("Go ahead")
    scorer.settle()
    assert organiser.final(match_id)["B"]["hand"] == 7
