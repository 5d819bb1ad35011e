"""Undo, redo, and matches that end early and are reopened."""

from tests.recorder_matches import TWO_TURNS
from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer, sit_down
from tests.sheets import sheet


def test_undo_and_redo_are_one_tap_each(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(TWO_TURNS)))
    table = scorer.page.locator("#board").evaluate("board => board.innerHTML")
    for control, count in (("#undo", 6), ("#undo", 5), ("#redo", 6), ("#redo", 7)):
        scorer.tap(control)
        scorer.settle()
        assert organiser.lines(match_id) == TWO_TURNS[:count]
    assert scorer.page.locator("#board").evaluate("board => board.innerHTML") == table
    expect(scorer.page.locator("#redo")).to_be_disabled()


def test_a_match_ends_early_in_each_way_and_is_reopened(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "\n".join(TWO_TURNS)))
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
        assert (organiser.read(match_id)["result"], organiser.lines(match_id)) == (None, TWO_TURNS)


def test_two_phones_that_both_reopen_a_match_take_back_only_its_end(organiser, visit):
    match_id, first = sit_down(organiser, visit, sheet("kds", "\n".join([*TWO_TURNS, "A concede"])))
    second = Scorer(visit(f"/matches/{match_id}/record", signed_in=True))
    first.press("Reopen the match", within="#tray")
    second.press("Reopen the match", within="#tray")
    second.settle()
    assert not second.shows("dialog")
    assert organiser.lines(match_id) == TWO_TURNS
