"""The recorder with no server: catching up, typed lines and new effects."""

from tests.catching_up import accept, half, miss_a_turn
from tests.recorder_matches import PLAIN_FIRST_TURN, SEA
from tests.scripts.locator import expect
from tests.scripts.scorer import sit_down
from tests.sheets import Played


def scores(scorer, seat):
    return expect(scorer.page.locator(f"{half(seat)} .score"))


def test_a_queued_catch_up_is_told_undone_and_saved(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    scorer.cut()
    scorer.tap("#missed")
    scorer.tap("#extras button")
    miss_a_turn(scorer)
    accept(scorer)
    scorer.tap("#undo")
    scores(scorer, "B").to_have_text(["0/10", "0/19"])
    scorer.tap("#redo")
    scores(scorer, "B").to_have_text(["?/10", "6/19"])
    scorer.line("A academic 奥村")
    scorer.tap("#status")
    expect(scorer.page.locator("#waiting li").first).to_contain_text("Haru: field 長尾")
    scorer.press("Close")
    text = scorer.saved_sheet()
    saved = Played(text)
    assert (saved.turn, saved.seat("B").field, saved.seat("B").skill) == (3, ["長尾"], 6)
    assert "B missed" in text
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["? B end", "A academic 奥村"]


def test_a_catch_up_whose_sheet_was_imported_is_not_stored_again(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    scorer.cut()
    miss_a_turn(scorer)
    accept(scorer)
    scorer.line("A academic 奥村")
    saved = scorer.saved_sheet().splitlines()
    organiser.enter(match_id, *saved[saved.index("B missed") :])
    imported = organiser.lines(match_id)
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == imported


def test_a_catch_up_that_the_match_has_passed_waits_for_the_scorer(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    scorer.cut()
    miss_a_turn(scorer)
    accept(scorer)
    organiser.enter(match_id, "B end", "A end")
    scorer.restore()
    expect(scorer.page.locator("dialog .told")).to_contain_text("1 missed turn")
    scorer.tap("dialog .pair button >> nth=0")
    expect(scorer.page.locator("dialog")).to_contain_text("already in turn 4")
    expect(scorer.page.locator("dialog")).not_to_contain_text("Record it as adjustments")
    scorer.press("Discard it")
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B end", "A end"]


def test_a_refused_catch_up_can_be_recorded_as_adjustments(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    refusal = {"code": "refused", "message": "Refused.", "retry": False}
    scorer.cut()
    miss_a_turn(scorer)
    accept(scorer)
    scorer.page.refuse_once("/catch-up", refusal)
    scorer.restore()
    scorer.press("Record it as adjustments")
    scorer.settle()
    assert organiser.lines(match_id)[-4:] == [
        *("B missed", "? B move 長尾 > hand > field", "? B set skill > 6", "? B end")
    ]


def test_typed_lines_are_followed_or_leave_nothing_known(organiser, visit):
    _, scorer = sit_down(organiser, visit, PLAIN_FIRST_TURN)
    scorer.cut()
    for line in ("B holds 飯田", "B play 飯田", "B missed", "B set skill > 2", "B end"):
        scorer.type_line(line)
    expect(scorer.page.locator(f"{half('B')} .slot .name")).to_have_text("飯田")
    expect(scorer.page.locator("#board :is(.unknown, .in-doubt)")).to_have_count(0)
    scorer.type_line("A skill おくむら")
    scores(scorer, "A").to_have_text(["?/10", "?/19"])
    expect(scorer.page.locator(".player .tag")).to_have_text(["Whose turn?"] * 2)


def test_a_new_effect_of_a_card_that_was_played_leaves_nothing_known(organiser, visit):
    _, scorer = sit_down(organiser, visit, SEA)
    scorer.cut()
    for adds_effect, unknown in ((False, 0), (True, 2)):
        scorer.tap(f"{half('B')} .slot .card")
        scorer.tap("#tray .menu-title .plain")
        scorer.press("Its numbers and effect…")
        if adds_effect:
            if scorer.shows("dialog details:not([open])"):
                scorer.tap("dialog summary")
            scorer.press("＋ Add an effect")
        scorer.tap("dialog .primary")
        expect(scorer.page.locator(".of-hand .unknown")).to_have_count(unknown)
