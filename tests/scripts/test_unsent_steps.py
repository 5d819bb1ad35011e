"""Steps that wait for the server: nothing is lost, and nothing doubled."""

from tests.scorer import lines_of
from tests.scripts.locator import expect
from tests.scripts.scorer import sit_down
from tests.sheets import match_of, sheet

OPENING = ["A start", "A play 金野"]
BEGUN = sheet("kds", "\n".join(OPENING))


def test_the_list_of_unsent_steps_closes_once_they_are_sent(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    scorer.cut()
    scorer.line("A skill 金野")
    scorer.press("List", within="#alerts")
    expect(scorer.page.locator("dialog")).to_have_count(1)
    scorer.restore()
    expect(scorer.page.locator("dialog")).to_have_count(0)
    scorer.settle()
    organiser.send(match_id, "undo")
    expect(scorer.page.locator("#status")).to_contain_text("Undone on another device")


def test_undoing_a_line_that_is_then_refused_takes_nothing_else(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    scorer.cut()
    scorer.type_line("B end")
    scorer.tap("#undo")
    scorer.line("A end")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == [*OPENING, "A end"]


def test_the_sheet_has_lines_that_got_through_between_two_cuts(organiser, visit):
    _, scorer = sit_down(organiser, visit, BEGUN)
    scorer.cut()
    lines = ["A skill 金野", "A end", "B play 徳光"]
    for line in lines:
        scorer.line(line)
    page = scorer.page
    page.network = lambda request: None if "B play" in (request.body or "") else page.send(request)
    scorer.restore()
    expect(scorer.page.locator("#alerts")).to_contain_text("1 step is kept")
    assert lines_of(match_of(scorer.saved_sheet())) == [*OPENING, *lines]


def test_a_match_can_begin_offline(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, "game: kds\nA: Aoi\nB: Haru")
    scorer.cut()
    scorer.press("Haru goes first", within="#tray")
    scorer.line("B play 徳光")
    expect(scorer.page.locator(".far .slot .card")).to_contain_text("徳光")
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == ["B start", "B play 徳光"]


def test_a_dialog_writes_at_the_head_that_it_opened_at(organiser, visit):
    match, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    scorer.menu("End the match, or report a result")
    organiser.enter(match, "A play 金野")
    expect(scorer.page.locator("#status")).to_contain_text("金野")
    scorer.press("Haru won")
    expect(scorer.page.locator("dialog")).to_contain_text("Another device recorded something first")
    assert organiser.read(match)["result"] is None


def test_lines_that_were_imported_meanwhile_are_not_stored_twice(organiser, visit):
    lines = ["A play 金野", "A skill 金野", "A end"]
    match, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    scorer.cut()
    for line in lines:
        scorer.line(line)
    organiser.post("/api/imports", text=scorer.saved_sheet(), correct=True)
    scorer.restore()
    expect(scorer.page.locator("#status")).to_have_text(
        "3 lines were already stored, and not sent again."
    )
    assert organiser.lines(match) == ["A start", *lines]
