"""Naming a hand at the recorder: at set-up, after a draw, when it is seen, and at the result."""

import pytest
from playwright.sync_api import expect

from replay.analysis.hindsight import hands_of
from tests.browser.newcomer import record_own_match, set_up
from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, lines_of, quoted
from tests.own_hand import dealt
from tests.players import invitation_for, player_of
from tests.sheets import sheet
from tests.tournament import stored

OPENING = ["金野", "長尾", "徳光", "上野", "中村"]
HOLDS = f"holds {', '.join(OPENING)}"
REST = "飯田, 片岡, 寺島, 平間, 福本, 浜田, 井関, 伊藤, 久慈, 前田, 梨本, 小田, 奥村, 岩瀬, 森田"
DECK = f"deck B: {', '.join(OPENING)}, {REST}"
MY_HAND, THEIR_HAND = (f".side[data-seat={seat}] .of-hand" for seat in "BA")


def as_haru(organiser, visit, text, **how):
    """Opens a match's recorder on a phone whose owner has said that they are Haru, in seat B."""
    match_id = organiser.create(text)
    page = visit("/offline", signed_in=True, **how)
    page.evaluate("""localStorage.setItem("kifuda:me", '"Haru"')""")
    page.goto(f"/matches/{match_id}/record")
    return match_id, Scorer(page)


def name(scorer, *cards, within="#tray"):
    for card in cards:
        scorer.tap(f"{within} [data-card={quoted(card)}]")
    scorer.settle()


def asking(scorer):
    return scorer.page.locator(".hand-title")


def test_going_second_the_opening_hand_is_mine_and_a_mulligan_asks_again(
    organiser, visit, photograph
):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", header=DECK).replace("first: A", ""))
    scorer.tap("[data-first=A]")
    expect(asking(scorer)).to_contain_text("Your opening hand")
    expect(scorer.page.locator("#tray [data-card]")).to_have_count(20)
    name(scorer, "飯田", "飯田", *OPENING[:2], "片岡")
    scorer.tap("#undo")
    check_page(scorer.page)
    photograph(scorer.page, "hand-opening")
    name(scorer, *OPENING[2:])
    scorer.line("B mulligan")
    name(scorer, "飯田", "金野")
    scorer.line("A start")  # Going on keeps the cards tapped so far.
    assert organiser.lines(match_id) == [
        f"B {HOLDS}",
        "B mulligan",
        "B holds 飯田, 金野",
        "A start",
    ]
    assert scorer.scrolls == 0


def test_a_skip_is_not_asked_again(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds"))
    scorer.tap("[data-hand=skip]")
    scorer.line("B mulligan")
    scorer.page.reload()
    scorer.settle()
    expect(asking(scorer)).to_have_count(0)
    scorer.line("A play 金野")
    organiser.enter(match_id, "A concede")
    expect(asking(scorer)).to_contain_text("What do you still hold?")
    scorer.tap("[data-hand=skip]")
    scorer.page.reload()
    expect(scorer.page.get_by_role("button", name="Rematch")).to_be_visible()
    scorer.tap(MY_HAND)
    name(scorer, "上野")
    scorer.tap("[data-hand=done]")
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B holds 上野", "A concede"]


def test_with_no_list_the_hand_comes_from_the_catalogue(organiser, visit, photograph):
    match_id, scorer = as_haru(organiser, visit, sheet("kds"), language="ja", dark=True)
    photograph(scorer.page, "hand-opening-no-list")
    scorer.tap("[data-hand=every]")
    name(scorer, *OPENING[:4], within="dialog")
    check_page(scorer.page)
    photograph(scorer.page, "hand-every-card")
    name(scorer, OPENING[4], within="dialog")
    expect(scorer.page.locator("dialog")).to_have_count(0)
    assert organiser.lines(match_id) == [f"B {HOLDS}"]


def test_a_draw_takes_two_taps_though_earlier_ones_were_not_named(organiser, visit, photograph):
    match_id, scorer = as_haru(
        organiser, visit, sheet("kds", f"B {HOLDS}\nA end\nB end\nA end", DECK)
    )
    scorer.tap(MY_HAND)
    check_page(scorer.page)
    photograph(scorer.page, "hand-drawn")
    name(scorer, "飯田")
    assert (organiser.lines(match_id)[-1], scorer.taps) == ("B holds 飯田", 2)
    expect(asking(scorer)).to_have_count(0)


def test_going_first_the_first_draw_starts_the_match(organiser, visit):
    text = sheet("kds", f"B {HOLDS}", DECK).replace("first: A", "first: B")
    match_id, scorer = as_haru(organiser, visit, text)
    scorer.tap(MY_HAND)
    name(scorer, "飯田")
    assert organiser.lines(match_id)[1:] == ["B start", "B holds 飯田"]
    scorer.tap(MY_HAND)  # It is all known now, so it is listed.
    expect(scorer.page.locator("dialog")).to_contain_text("飯田")


def test_a_second_copy_in_a_kds_hand_is_asked_about(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", "B holds 飯田\nA end"))
    scorer.tap(MY_HAND)
    expect(scorer.page.locator("#tray [data-card=飯田]")).to_have_count(0)
    scorer.tap("[data-hand=every]")
    scorer.tap("dialog .dim[data-card=飯田]")
    expect(scorer.page.locator("dialog")).to_contain_text("Haru would have 2 of 飯田")
    scorer.press("Cancel")
    scorer.settle()
    assert organiser.lines(match_id)[-1] == "A end"


def test_a_sea_friends_card_is_defined_from_the_opening_hand(organiser, visit, photograph):
    match_id, scorer = as_haru(organiser, visit, sheet("umi", header="card: イワシ, 1"))
    name(scorer, "イワシ", "イワシ")
    scorer.tap("[data-hand=new]")
    scorer.type("タコ")
    scorer.tap("dialog .number-field button:text-is('3')")
    scorer.tap("dialog .primary")
    scorer.settle()
    name(scorer, "タコ", "イワシ")
    check_page(scorer.page)
    photograph(scorer.page, "hand-opening-umi")
    name(scorer, "タコ")
    known = organiser.get(f"/_ui/matches/{match_id}/recorder").json["board"]["B"]["known"]
    assert sorted(key.partition("/")[0] for key in known) == ["イワシ"] * 3 + ["タコ"] * 3
    expect(asking(scorer)).to_have_count(0)


def test_cards_seen_in_the_opponents_hand(organiser, visit, photograph):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", "A end\nB play 瀧本"), size="desktop")
    scorer.tap(THEIR_HAND)
    name(scorer, "金野", "上野")
    scorer.tap("[data-hand=done]")
    scorer.settle()
    assert organiser.lines(match_id)[-1] == "A holds 金野, 上野"
    scorer.menu("Cards seen in a hand")
    expect(asking(scorer)).to_contain_text("Known: 金野, 上野")
    check_page(scorer.page)
    photograph(scorer.page, "hand-seen-desktop")


def test_a_hand_is_named_with_no_network(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", header=DECK))
    scorer.cut()
    name(scorer, *OPENING)
    scorer.line("A end")
    scorer.tap(MY_HAND)
    expect(asking(scorer)).to_contain_text("Known: 金野")
    name(scorer, "飯田")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == [f"B {HOLDS}", "A start", "A end", "B holds 飯田"]


def test_the_result_asks_a_player_once_and_their_confirmation_stands(organiser, visit, photograph):
    aoi = player_of(organiser, "Aoi")
    page = visit(f"/join#{invitation_for(organiser, 'Haru')['key']}")
    page.get_by_role("button", name="I am Haru").tap()
    page.wait_for_url("**/me")
    match_id = aoi.create(sheet("kds", "A end\nB play 金野"))
    stored(organiser.send(match_id, "corrections", changes=[{"amend": DECK}]))
    organiser.enter(match_id, f"B holds {', '.join(OPENING[1:])}", "result: A time")
    page.goto(f"/matches/{match_id}/record")
    scorer = Scorer(page)
    check_page(page)
    photograph(page, "hand-last")
    expect(page.locator("#tray h2")).to_contain_text("Aoi")
    name(scorer, "飯田")
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert organiser.lines(match_id)[-1] == "B holds 飯田"
    assert "unconfirmed" not in organiser.read(match_id)


def test_the_result_asks_nothing_of_a_known_hand_or_of_a_scorer(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", f"B {HOLDS}\nA start\nA concede"))
    expect(scorer.page.get_by_role("button", name="Rematch")).to_be_visible()
    match_id = organiser.create(sheet("kds", "A start\nB concede"))
    page = visit(f"/matches/{match_id}/record", signed_in=True)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()


@pytest.mark.parametrize("way", ["every", "ends"])
def test_my_own_match_with_my_deck_and_my_hand(organiser, store, visit, way):
    played = dealt("kds", 4)
    match_id, scorer = set_up(visit, played.match, "en", is_own=True)
    record_own_match(scorer, played, way)
    lines = [line for line in organiser.lines(match_id) if " holds " not in line]
    assert lines == lines_of(played.match)
    held = hands_of(store.matches.get(match_id), "B")[-1].certain
    assert sorted(held) == sorted(played.true("B", -1).elements())


def test_undoing_the_last_hand_asks_again_and_reopening_drops_the_question(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", f"B {HOLDS}\nA end\nA concede"))
    name(scorer, "飯田")
    scorer.tap("#undo")
    expect(asking(scorer)).to_contain_text("What do you still hold?")
    assert organiser.lines(match_id)[-2:] == ["A end", "A concede"]
    stored(organiser.send(match_id, "undo"))
    expect(asking(scorer)).to_have_count(0)
    expect(scorer.page.locator("#onward")).to_contain_text("End turn")
