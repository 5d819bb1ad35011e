"""Undo, redo, and matches that end early and are reopened."""

from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer, sit_down
from tests.sheets import sheet

OPENING = [
    "A start",
    "A play 金野",
    "A skill 金野",
    "A end",
    "B play 徳光",
    "B skill 徳光",
    "B end",
]


def test_undo_and_redo_are_one_tap_each(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(OPENING)))
    table = scorer.page.locator("#board").evaluate("board => board.innerHTML")
    for control, count in (("#undo", 6), ("#undo", 5), ("#redo", 6), ("#redo", 7)):
        scorer.tap(control)
        scorer.settle()
        assert organiser.lines(match_id) == OPENING[:count]
    assert scorer.page.locator("#board").evaluate("board => board.innerHTML") == table
    expect(scorer.page.locator("#redo")).to_be_disabled()


def test_a_match_ends_early_in_each_way_and_is_reopened(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(OPENING)))
    for button, winner, reason in (
        ("Aoi concedes", "B", "concession"),
        ("Draw", "draw", "time"),
        ("Both lose", "double-loss", "ruling"),
        ("Aoi won", "A", "reported"),
    ):
        scorer.menu("End the match, or report a result")
        if reason != "concession":
            scorer.page.get_by_label("Reason").select_option(reason)
        scorer.press(button)
        scorer.settle()
        assert organiser.read(match_id)["result"] == {"winner": winner, "reason": reason}
        scorer.press("Reopen the match", within="#tray")
        scorer.settle()
        assert (organiser.read(match_id)["result"], organiser.lines(match_id)) == (None, OPENING)


def test_two_phones_that_both_reopen_a_match_take_back_only_its_end(organiser, visit):
    match_id, first = sit_down(organiser, visit, sheet("kds", "\n".join([*OPENING, "A concede"])))
    second = Scorer(visit(f"/matches/{match_id}/record", signed_in=True))
    first.press("Reopen the match", within="#tray")
    second.press("Reopen the match", within="#tray")
    second.settle()
    assert not second.shows("dialog")
    assert organiser.lines(match_id) == OPENING
