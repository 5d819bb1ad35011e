"""When the recorder asks for a hand, and what it stores of the answer."""

import pytest

from replay.analysis.hindsight import hands_of
from tests.naming_hands import DECK, HOLDS, MY_HAND, OPENING, asking, name, open_as_haru
from tests.newcomer import record_own_match, set_up
from tests.own_hand import dealt
from tests.scorer import lines_of
from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer
from tests.sheets import sheet
from tests.tournament import stored


def as_haru(organiser, visit, text, **how):
    match_id = organiser.create(text)
    return match_id, Scorer(open_as_haru(visit("/import", signed_in=True, **how), match_id))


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
    expect(scorer.page.get_by_role("button", name="Rematch")).to_have_count(1)
    scorer.tap(MY_HAND)
    name(scorer, "上野")
    scorer.tap("[data-hand=done]")
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B holds 上野", "A concede"]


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


def test_the_result_asks_nothing_of_a_known_hand_or_of_a_scorer(organiser, visit):
    match_id, scorer = as_haru(organiser, visit, sheet("kds", f"B {HOLDS}\nA start\nA concede"))
    expect(scorer.page.get_by_role("button", name="Rematch")).to_have_count(1)
    match_id = organiser.create(sheet("kds", "A start\nB concede"))
    page = visit(f"/matches/{match_id}/record", signed_in=True)
    expect(page.get_by_role("button", name="Rematch")).to_have_count(1)


@pytest.mark.parametrize("way", ["every", "ends"])
def test_my_own_match_with_my_deck_and_my_hand(organiser, store, visit, way):
    played = dealt("kds", 4)
    scorer = Scorer(visit("/", signed_in=True), is_recording=False)
    match_id = set_up(scorer, played.match, "en", is_own=True)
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
