"""Cards that nobody has entered get their effects and numbers at the table, by taps."""

from tests.recorder_matches import TRAP, listed
from tests.replay.games.umi.sea import CARDS, friends
from tests.scripts.locator import expect
from tests.scripts.scorer import sit_down
from tests.sheets import sheet


def define(scorer, name, power):
    scorer.page.locator("dialog [name=name]").fill(name)
    scorer.tap(f"dialog .number-field button:text-is('{power}')")
    scorer.tap("dialog .primary")


def test_the_offer_can_be_closed_and_is_not_made_with_no_network(organiser, visit):
    _, scorer = sit_down(organiser, visit, sheet("umi", TRAP, CARDS))
    scorer.tap_each("[data-effect=draw]")
    expect(scorer.page.locator(".keeping")).to_have_count(1)
    scorer.cut()
    expect(scorer.page.locator(".keeping")).to_have_count(0)
    scorer.restore()
    scorer.tap_each(".keeping .decline")
    expect(scorer.page.locator(".keeping")).to_have_count(0)


def test_an_instructors_effect_is_tapped_in_and_kept(organiser, visit):
    played = sheet("kds", "A start\nA play 新人", "card: 新人, instructor, 3, 2")
    match_id, scorer = sit_down(organiser, visit, played, language="ja")
    scorer.card("新人")
    scorer.tap_each("[data-effect=academic]")
    scorer.tap_each("[data-keep=on_entry]")
    assert listed(organiser, "kds")["新人"]["text"] == "登場時：学科を+1。"
    assert organiser.final(match_id)["A"]["academic"] == 1


def test_a_card_that_an_effect_brings_in_can_be_defined_on_the_way(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", TRAP, CARDS))
    scorer.tap_each("[data-effect=move]", "[data-from='B hand'] [data-card='…']")
    scorer.press("Define a card")
    define(scorer, "タコ", 2)
    scorer.tap_each("[data-to=sea]")
    assert organiser.final(match_id)["B"]["sea"] == ["タコ"]


def test_a_card_with_no_effect_is_not_asked_about_again(organiser, visit):
    _, scorer = sit_down(organiser, visit, sheet("umi", TRAP, CARDS))
    scorer.tap_each("[data-no-effect]")
    expect(scorer.page.locator("#tray [data-effect]")).to_have_count(0)
    assert listed(organiser)["クラゲ"]["no_effect"]


def test_cancelling_a_new_cards_play_takes_its_definition_back(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", friends(1) + "A start"))
    scorer.tap("[data-meet='A deploy']")
    define(scorer, "タコ", 6)
    scorer.press("Cancel")
    expect(scorer.page.locator("#status")).to_contain_text("Undid")
    assert (listed(organiser), organiser.get(f"/_ui/matches/{match_id}/cards").json) == ({}, {})
    scorer.tap("[data-meet='A deploy']")
    define(scorer, "タコ", 1)
    scorer.settle()
    assert listed(organiser)["タコ"]["power"] == 1


def test_a_forgotten_step_can_have_a_new_card(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("umi", "A start\nA end\nB end"))
    page = scorer.page
    scorer.tap_each("#status", "dialog .steps button >> nth=1")
    page.locator("dialog input").fill("A friend タコ")
    scorer.press("Insert before")
    expect(page.locator("dialog .problem")).to_have_count(1)
    scorer.press("Define the card")
    expect(page.locator("dialog [name=name]")).to_have_value("タコ")
    define(scorer, "タコ", 2)
    expect(page.locator("dialog input")).to_have_value("A friend タコ")
    scorer.press("Insert before")
    scorer.tap_each("dialog .primary")
    assert organiser.lines(match_id) == ["A start", "A friend タコ", "A end", "B end"]
    assert listed(organiser)["タコ"]["power"] == 2
