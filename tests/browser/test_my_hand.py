"""Naming a hand at the recorder: at set-up, after a draw, when it is seen, and at the result."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer
from tests.naming_hands import DECK, HOLDS, MY_HAND, OPENING, THEIR_HAND, asking, name, open_as_haru
from tests.players import invitation_for, player_of
from tests.sheets import sheet
from tests.tournament import stored


def as_haru(organiser, visit, text, **how):
    match_id = organiser.create(text)
    return match_id, Scorer(open_as_haru(visit("/import", signed_in=True, **how), match_id))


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
