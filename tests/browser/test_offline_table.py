"""The recorder's page with no server: its question marks, catching up, and new effects."""

import pytest
from playwright.sync_api import expect

from tests.browser.catching_up import add_card, half, set_track
from tests.browser.pages import check_page
from tests.browser.scorer import sit_down
from tests.browser.test_recorder_connection import saved_sheet
from tests.sheets import Played, sheet

OPENING = sheet("kds", "A play 奥村\nA skill 奥村\nA end")
SEA = sheet(
    "umi",
    "A move イルカ > hand > sea\nB move カニ > hand > sea\nA friend カニ\nA end\nB end",
    'card: カニ, 3\ncard: イルカ, 3, { on_attack = [{ boost = { by = 1, until = "fight" } }] }',
)


def scores(scorer, seat):
    return expect(scorer.page.locator(f"{half(seat)} .score"))


def miss_a_turn(scorer):
    scorer.tap("#missed")
    add_card(scorer, "B", "長尾")
    set_track(scorer, "B", "skill", 6)
    scorer.tap("#onward .accept")


@pytest.mark.parametrize(
    ("size", "language"), [("phone", "en"), ("phone", "ja"), ("desktop", "en")]
)
def test_question_marks_go_when_the_server_is_back(organiser, visit, photograph, size, language):
    _, scorer = sit_down(organiser, visit, OPENING, size=size, language=language)
    scorer.cut()
    scorer.line("B play 長尾", "B academic 長尾", "B support 小林", "B end")
    scorer.tap(f"{half('B')} .slot .card")
    scorer.line("A play 平間", "A end", "B play 井関")
    scores(scorer, "B").to_have_text(["4/10", "?/19"])
    expect(scorer.page.locator(".in-doubt .name")).to_have_count(2)
    check_page(scorer.page)
    photograph(scorer.page, f"offline-kds-{size}-{language}")
    scorer.restore()
    scorer.settle()
    scores(scorer, "B").to_have_text(["4/10", "2/19"])
    expect(scorer.page.locator("#board :is(.unknown, .in-doubt)")).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_fight_of_unknown_sums_leaves_the_friends_unknown(organiser, visit, photograph, language):
    _, scorer = sit_down(organiser, visit, SEA, language=language, dark=language == "ja")
    scorer.cut()
    scorer.tap(f"{half('A')} .slot .card")
    scorer.tap(f"{half('B')} .slot .card")
    expect(scorer.page.locator(".sums")).to_have_text("? vs 3" if language == "en" else "? 対 3")
    scorer.line("A end")
    expect(scorer.page.locator(".friends b, .points b")).to_have_text(["?"] * 3)
    check_page(scorer.page)
    photograph(scorer.page, f"offline-umi-{language}")
    scorer.tap(f"{half('A')} .friends")
    expect(scorer.page.locator("dialog .last-seen .name")).to_have_text("カニ")
    photograph(scorer.page, f"offline-pile-{language}")


def test_setting_a_track_makes_it_known_and_doubts_nothing_else(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    scorer.line("B play 長尾")
    scorer.tap("#missed")
    scorer.tap(".catch-up-turns button >> nth=0")
    slider = scorer.page.get_by_role("slider", name="Haru").nth(1)
    expect(slider).to_have_attribute("aria-valuetext", "skill: not yet known")
    set_track(scorer, "B", "skill", 1)
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuenow", "2")
    expect(slider).to_be_focused()
    scorer.tap("#onward .accept")
    scorer.line("B skill 長尾")
    scores(scorer, "B").to_have_text(["0/10", "6/19"])
    expect(scorer.page.locator("#board :is(.unknown, .in-doubt)")).to_have_count(0)
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B set skill > 2", "B skill 長尾"]


def test_a_queued_catch_up_is_told_undone_and_saved(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    scorer.tap("#missed")
    photograph(scorer.page, "offline-draft")
    scorer.tap("#extras button")
    miss_a_turn(scorer)
    scorer.tap("#undo")
    scores(scorer, "B").to_have_text(["0/10", "0/19"])
    scorer.tap("#redo")
    scores(scorer, "B").to_have_text(["?/10", "6/19"])
    scorer.line("A academic 奥村")
    photograph(scorer.page, "offline-caught-up")
    scorer.tap("#status")
    expect(scorer.page.locator("#waiting li").first).to_contain_text("Haru: field 長尾")
    photograph(scorer.page, "offline-waiting")
    scorer.press("Close")
    text = saved_sheet(scorer).read_text(encoding="utf-8")
    saved = Played(text)
    assert (saved.turn, saved.seat("B").field, saved.seat("B").skill) == (3, ["長尾"], 6)
    assert "B missed" in text
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["? B end", "A academic 奥村"]


def test_a_catch_up_whose_sheet_was_imported_is_not_stored_again(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    miss_a_turn(scorer)
    scorer.line("A academic 奥村")
    saved = saved_sheet(scorer).read_text(encoding="utf-8").splitlines()
    organiser.enter(match_id, *saved[saved.index("B missed") :])
    imported = organiser.lines(match_id)
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == imported


def test_a_catch_up_that_the_match_has_passed_waits_for_the_scorer(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    scorer.cut()
    miss_a_turn(scorer)
    organiser.enter(match_id, "B end", "A end")
    scorer.restore()
    expect(scorer.page.locator("dialog .told")).to_contain_text("1 missed turn")
    scorer.tap("dialog .pair button >> nth=0")
    expect(scorer.page.locator("dialog")).to_contain_text("already in turn 4")
    expect(scorer.page.get_by_text("Record it as adjustments")).to_have_count(0)
    photograph(scorer.page, "offline-refused")
    scorer.press("Discard it")
    scorer.settle()
    assert organiser.lines(match_id)[-2:] == ["B end", "A end"]


def test_a_refused_catch_up_can_be_recorded_as_adjustments(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, OPENING)
    refusal = {"code": "refused", "message": "Refused.", "retry": False}
    scorer.cut()
    miss_a_turn(scorer)
    scorer.page.route("**/catch-up", lambda route: route.fulfill(status=422, json=refusal))
    scorer.restore()
    scorer.press("Record it as adjustments")
    scorer.settle()
    assert organiser.lines(match_id)[-4:] == [
        *("B missed", "? B move 長尾 > hand > field", "? B set skill > 6", "? B end")
    ]


def test_typed_lines_are_followed_or_leave_nothing_known(organiser, visit):
    _, scorer = sit_down(organiser, visit, OPENING)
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
            if not scorer.page.get_by_text("＋ Add an effect").is_visible():
                scorer.tap("dialog summary")
            scorer.press("＋ Add an effect")
        scorer.tap("dialog .primary")
        expect(scorer.page.locator(".of-hand .unknown")).to_have_count(unknown)
