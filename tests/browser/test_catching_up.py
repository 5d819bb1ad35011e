"""Missed turns, put right by touching the board until it looks like the table."""

from random import Random

import pytest
from playwright.sync_api import expect

from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from tests.browser.catching_up import (
    accept,
    add_card,
    as_a_player_has_it,
    card,
    half,
    make_the_board_match,
    pile,
    set_track,
    worked_out,
)
from tests.browser.newcomer import MATCHES
from tests.browser.pages import check_page
from tests.browser.scorer import header_of, sit_down
from tests.references import unordered
from tests.sheets import match_of, sheet

OPENING = sheet("kds", "A play 金野\nA skill 金野\nA end")


def final(organiser, match_id):
    return organiser.read(match_id)["final"]


def miss_a_turn(scorer):
    scorer.tap("#missed")
    add_card(scorer, "B", "長尾")
    worked_out(scorer.page)
    set_track(scorer, "B", "skill", 6)
    worked_out(scorer.page)


@pytest.mark.parametrize(
    ("size", "language"), [("phone", "en"), ("phone", "ja"), ("desktop", "ja")]
)
def test_a_missed_turn_takes_the_new_card_and_the_track(
    organiser, visit, photograph, size, language
):
    match_id, scorer = sit_down(organiser, visit, OPENING, size=size, language=language)
    before = organiser.lines(match_id)
    miss_a_turn(scorer)
    expect(scorer.page.locator(card("B", "長尾", True))).to_be_visible()
    assert organiser.lines(match_id) == before
    check_page(scorer.page)
    photograph(scorer.page, f"catch-up-{size}-{language}")
    accept(scorer)
    table = final(organiser, match_id)
    assert (scorer.taps, table["turn"], table["active"]) == (4, 3, "A")
    assert table["B"] == {
        "academic": 0,
        "skill": 6,
        "hand": 5,
        "deck": 14,
        "field": ["長尾"],
        "rested": ["長尾"],
        "out": [],
    }
    scorer.tap("#undo")
    scorer.settle()
    assert organiser.lines(match_id) == before


def test_with_no_turn_missed_the_table_is_only_put_right(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, OPENING, dark=True)
    scorer.menu("Make the table match")
    set_track(scorer, "A", "academic", 7)
    scorer.tap(card("A", "金野"))
    worked_out(scorer.page)
    photograph(scorer.page, "catch-up-card")
    scorer.tap(f"{half('B')} .of-pile")
    scorer.tap("#tray .card[aria-label^='上野,']")
    worked_out(scorer.page)
    check_page(scorer.page)
    photograph(scorer.page, "catch-up-pile")
    scorer.tap(f"{half('B')} .of-deck")
    scorer.tap("#tray .counts button >> nth=12")
    worked_out(scorer.page)
    photograph(scorer.page, "catch-up-deck")
    accept(scorer)
    table = final(organiser, match_id)
    assert (table["turn"], table["A"]["academic"], table["A"]["rested"]) == (2, 7, [])
    assert (table["B"]["out"], table["B"]["deck"]) == (["上野"], 12)
    assert "B missed" not in organiser.lines(match_id)


def test_the_opponents_new_card_shows_that_my_turn_ended_untapped(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A play 金野\nA skill 金野"))
    miss_a_turn(scorer)
    accept(scorer)
    assert organiser.lines(match_id)[-4:] == [
        "B missed",
        "? B play 長尾",
        "? B skill 長尾",
        "? B end",
    ]


def test_a_turn_that_is_still_going_on_is_worked_out_so_far(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    miss_a_turn(scorer)
    scorer.tap(".catch-up-turns button >> nth=0")
    worked_out(scorer.page)
    accept(scorer)
    scorer.line("B end")
    steps = organiser.read(match_id)["steps"][-3:]
    assert [step.get("inferred", False) for step in steps] == [True, True, False]
    assert final(organiser, match_id)["B"]["rested"] == ["長尾"]


def test_an_unseen_card_in_a_pile_is_named_and_not_doubled(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, f"{OPENING}\nB move ? > hand > out")
    scorer.menu("Make the table match")
    scorer.tap(pile("B"))
    scorer.tap("#tray .catch-up-pile button")
    scorer.tap("#tray .card[aria-label^='上野,']")
    worked_out(scorer.page)
    accept(scorer)
    side = final(organiser, match_id)["B"]
    assert (side["out"], side["hand"]) == (["上野"], 5)


def test_an_offline_catch_up_that_another_device_has_recorded_is_dropped(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    miss_a_turn(scorer)
    accept(scorer)
    scorer.line("A academic 金野")
    organiser.enter(match_id, "B play 長尾", "B skill 長尾", "B end")
    scorer.restore()
    scorer.press("Record them all now")
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B end", "A academic 金野"]


def test_a_draft_outlives_a_reload_and_a_refusal(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    page = scorer.page
    miss_a_turn(scorer)
    page.reload()
    expect(page.locator(card("B", "長尾"))).to_be_visible()
    refusal = {"code": "void", "message": "Not now.", "problems": [], "retry": False}
    page.route("**/catch-up", lambda route: route.fulfill(status=422, json=refusal), times=1)
    scorer.tap("#onward .accept")
    expect(page.locator("#tray .problem")).to_contain_text("Not now.")
    expect(page.locator(card("B", "長尾"))).to_be_visible()
    scorer.tap("#tray .problem button")
    worked_out(page)
    accept(scorer)
    assert final(organiser, match_id)["B"]["field"] == ["長尾"]


def test_a_turn_that_another_device_records_meanwhile_is_not_doubled(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    miss_a_turn(scorer)
    polls = []  # They are held, so that the page accepts its draft at a head that is stale.
    scorer.page.route("**/recorder", lambda route: polls.append(route))
    for line in ("B play 長尾", "B skill 長尾", "B end"):
        organiser.enter(match_id, line)
    before = organiser.lines(match_id)
    with scorer.page.expect_response("**/catch-up") as answer:
        scorer.tap("#onward .accept")
    assert answer.value.status == 409
    scorer.page.unroute("**/recorder")
    expect(scorer.page.locator(".catch-up-turns p")).to_have_text("0 turnsmissed")
    worked_out(scorer.page)
    accept(scorer)
    assert organiser.lines(match_id) == before


def test_a_turn_that_is_missed_offline_is_worked_out_later(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    miss_a_turn(scorer)
    photograph(scorer.page, "catch-up-offline")
    accept(scorer)
    scorer.line("A academic 金野")
    scorer.restore()
    scorer.settle()
    table = final(organiser, match_id)
    assert (table["B"]["field"], table["B"]["hand"]) == (["長尾"], 5)
    assert organiser.lines(match_id)[-1] == "A academic 金野"


@pytest.mark.parametrize(("game", "language"), [("kds", "ja"), ("umi", "en")])
def test_joining_a_match_halfway(organiser, visit, photograph, game, language):
    match = MATCHES[game](11)
    match_id, scorer = sit_down(organiser, visit, header_of(match), language=language)
    table = match.turn_starts[4][1]
    make_the_board_match(scorer, table, turns=4)
    photograph(scorer.page, f"catch-up-halfway-{game}")
    accept(scorer)
    stored = organiser.read(match_id)
    assert (stored["final"]["turn"], stored["needs_repair"]) == (5, False)
    for seat, side in table.sides.items():
        names = sorted(piece.card.name for piece in side.play)
        assert sorted(stored["final"][seat][table.spec.play]) == names


@pytest.mark.parametrize(("game", "language", "seed"), [("kds", "en", 3), ("umi", "ja", 3)])
def test_a_whole_match_with_two_turns_missed(organiser, visit, photograph, game, language, seed):
    """The match is simulated. Its player knows no deck list, and names no card that is drawn."""
    whole = next(simulate(game, 1, Random(seed)))
    match = match_of(as_a_player_has_it(whole, len(whole.frames)))
    match_id, scorer = sit_down(organiser, visit, as_a_player_has_it(match, 0), language=language)
    recorded = 0
    for turn in (4, 8):
        (begins, _), (ends, table) = match.turn_starts[turn - 1 : turn + 1]
        scorer.record(match, range(recorded, begins))
        make_the_board_match(scorer, table, is_thorough=True)
        photograph(scorer.page, f"catch-up-{game}-{turn}")
        accept(scorer)
        recorded = ends
    scorer.record(match, range(recorded, len(match.frames)))
    stored, real = organiser.read(match_id), replay_json(match)
    assert unordered(stored["final"]) == unordered(real["final"])
    assert (stored["result"], stored["needs_repair"]) == (real["result"], False)
    assert {step["turn"] for step in stored["steps"] if step.get("inferred")} >= {4, 8}


CROWD = ["福本", "浜田", "平間", "飯田", "井関", "伊藤", "片岡", "金野"]


@pytest.mark.parametrize(("width", "height"), [(360, 600), (664, 390), (844, 390), (932, 430)])
def test_the_tray_and_the_bar_stay_on_a_small_screen(organiser, visit, photograph, width, height):
    moves = [f"{seat} move {name} > deck > field" for seat in "AB" for name in CROWD]
    _, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(["A start", *moves])))
    page = scorer.page
    page.set_viewport_size({"width": width, "height": height})
    for control in ("#onward .primary", "#tray .card >> nth=0", "#missed", "#undo"):
        expect(page.locator(control)).to_be_in_viewport(ratio=0.95)
    check_page(page)
    photograph(page, f"crowded-{width}x{height}")
    scorer.tap("#missed")
    worked_out(page)
    expect(page.locator("#onward .accept")).to_be_in_viewport(ratio=0.95)
    photograph(page, f"crowded-catch-up-{width}x{height}")
