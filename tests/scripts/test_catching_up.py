"""Missed turns, put right by touching the board until it looks like the table."""

from random import Random

import pytest

from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from tests.catching_up import (
    accept,
    as_a_player_has_it,
    card,
    make_the_board_match,
    miss_a_turn,
    pile,
    worked_out,
)
from tests.newcomer import MATCHES
from tests.recorder_matches import FIRST_TURN
from tests.references import unordered
from tests.scorer import header_of
from tests.scripts.locator import expect
from tests.scripts.scorer import sit_down
from tests.sheets import match_of, sheet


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
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN)
    miss_a_turn(scorer)
    scorer.tap(".catch-up-turns button >> nth=0")
    worked_out(scorer.page)
    accept(scorer)
    scorer.line("B end")
    steps = organiser.read(match_id)["steps"][-3:]
    assert [step.get("inferred", False) for step in steps] == [True, True, False]
    assert organiser.final(match_id)["B"]["rested"] == ["長尾"]


def test_an_unseen_card_in_a_pile_is_named_and_not_doubled(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, f"{FIRST_TURN}\nB move ? > hand > out")
    scorer.menu("Make the table match")
    scorer.tap(pile("B"))
    scorer.tap("#tray .catch-up-pile button")
    scorer.tap("#tray .card[aria-label^='上野,']")
    worked_out(scorer.page)
    accept(scorer)
    side = organiser.final(match_id)["B"]
    assert (side["out"], side["hand"]) == (["上野"], 5)


def test_an_offline_catch_up_that_another_device_has_recorded_is_dropped(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN)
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
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN)
    page = scorer.page
    miss_a_turn(scorer)
    page.reload()
    expect(page.locator(card("B", "長尾"))).to_have_count(1)
    refusal = {"code": "void", "message": "Not now.", "problems": [], "retry": False}
    page.refuse_once("/catch-up", refusal)
    scorer.tap("#onward .accept")
    expect(page.locator("#tray .problem")).to_contain_text("Not now.")
    expect(page.locator(card("B", "長尾"))).to_have_count(1)
    scorer.tap("#tray .problem button")
    worked_out(page)
    accept(scorer)
    assert organiser.final(match_id)["B"]["field"] == ["長尾"]


def test_a_turn_that_another_device_records_meanwhile_is_not_doubled(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN)
    miss_a_turn(scorer)
    for line in ("B play 長尾", "B skill 長尾", "B end"):
        organiser.enter(match_id, line)
    before = organiser.lines(match_id)
    scorer.tap("#onward .accept")  # The clock has stood still, so no poll has told it of them.
    expect(scorer.page.locator(".catch-up-turns p")).to_have_text("0 turnsmissed")
    worked_out(scorer.page)
    accept(scorer)
    assert organiser.lines(match_id) == before


def test_a_turn_that_is_missed_offline_is_worked_out_later(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, FIRST_TURN)
    scorer.cut()
    miss_a_turn(scorer)
    accept(scorer)
    scorer.line("A academic 金野")
    scorer.restore()
    scorer.settle()
    table = organiser.final(match_id)
    assert (table["B"]["field"], table["B"]["hand"]) == (["長尾"], 5)
    assert organiser.lines(match_id)[-1] == "A academic 金野"


@pytest.mark.parametrize(("game", "language"), [("kds", "ja"), ("umi", "en")])
def test_joining_a_match_halfway(organiser, visit, game, language):
    match = MATCHES[game](11)
    match_id, scorer = sit_down(organiser, visit, header_of(match), language=language)
    table = match.turn_starts[4][1]
    make_the_board_match(scorer, table, turns=4)
    accept(scorer)
    stored = organiser.read(match_id)
    assert (stored["final"]["turn"], stored["needs_repair"]) == (5, False)
    for seat, side in table.sides.items():
        names = sorted(piece.card.name for piece in side.play)
        assert sorted(stored["final"][seat][table.spec.play]) == names


@pytest.mark.parametrize(("game", "language", "seed"), [("kds", "en", 3), ("umi", "ja", 3)])
def test_a_whole_match_with_two_turns_missed(organiser, visit, game, language, seed):
    """The match is simulated. Its player knows no deck list, and names no card that is drawn."""
    whole = next(simulate(game, 1, Random(seed)))
    match = match_of(as_a_player_has_it(whole, len(whole.frames)))
    match_id, scorer = sit_down(organiser, visit, as_a_player_has_it(match, 0), language=language)
    recorded = 0
    for turn in (4, 8):
        (begins, _), (ends, table) = match.turn_starts[turn - 1 : turn + 1]
        scorer.record(match, range(recorded, begins))
        make_the_board_match(scorer, table, is_thorough=True)
        accept(scorer)
        recorded = ends
    scorer.record(match, range(recorded, len(match.frames)))
    stored, real = organiser.read(match_id), replay_json(match)
    assert unordered(stored["final"]) == unordered(real["final"])
    assert (stored["result"], stored["needs_repair"]) == (real["result"], False)
    assert {step["turn"] for step in stored["steps"] if step.get("inferred")} >= {4, 8}
