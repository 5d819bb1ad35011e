"""The venue's Wi-Fi, and more than one device: nothing is lost, and nothing doubled."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.browser.scorer import Scorer, sit_down
from tests.scorer import button_for, lines_of
from tests.sheets import match_of, sheet

OPENING = ["A start", "A play 金野"]
BEGUN = sheet("kds", "\n".join(OPENING))


def saved_sheet(scorer):
    scorer.press("List", within="#alerts")
    with scorer.page.expect_download() as download:
        scorer.press("Save as a sheet")
    scorer.press("Close")
    return download.value.path()


def lines_in(path):
    return lines_of(match_of(path.read_text(encoding="utf-8")))


def test_a_lost_answer_and_a_reload_neither_lose_nor_double(organiser, visit):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    page, keys = scorer.page, []

    def store_and_drop_the_answer(route):
        body = route.request.post_data_json
        keys.append(body["key"])
        assert organiser.post(f"/api/matches/{match_id}/events", **body).status_code in (200, 201)
        route.abort()

    page.route("**/events*", store_and_drop_the_answer)
    scorer.tap(button_for("A skill 金野"))
    expect(page.locator("#alerts")).to_contain_text("Do not reload")
    scorer.reach("A end")
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    with page.expect_request("**/events*"):
        page.reload()
    expect(page.locator("#alerts")).to_contain_text("2 steps are kept")
    assert (warnings, len(set(keys))) == (["beforeunload"], 1)
    page.unroute("**/events*")
    scorer.settle()
    assert organiser.lines(match_id) == [*OPENING, "A skill 金野", "A end"]


def test_a_tap_shows_at_once_and_outlives_a_server_restart(organiser, visit, server):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    page, held = scorer.page, []
    page.route("**/events*", lambda route: held.append(route))
    with page.expect_request("**/events*"):
        scorer.tap(button_for("A skill 金野"))
    expect(page.locator("#status")).to_contain_text("Aoi: skill 金野")
    server.kill()
    page.unroute("**/events*")
    page.wait_for_selector("body.offline")
    scorer.tap("#onward button")
    with server:
        scorer.settle()
        scorer.line("B play 徳光")
    assert organiser.lines(match_id) == [*OPENING, "A skill 金野", "A end", "B play 徳光"]


def test_undo_and_redo_work_offline_and_the_sheet_imports(
    organiser, visit, kifuda, tmp_path, photograph
):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    scorer.cut()
    scorer.tap("#undo")
    expect(scorer.page.locator(".slot")).to_have_count(0)
    scorer.line("A play 長尾", "A skill 長尾", "A academic 長尾")
    for control in ("#undo", "#undo", "#redo"):
        scorer.tap(control)
    check_page(scorer.page)
    expect(scorer.page.locator(".near .score")).to_have_text(["0/10", "?/19"])
    photograph(scorer.page, "sketch")
    expected = ["A start", "A play 長尾", "A skill 長尾"]
    path = saved_sheet(scorer)
    assert lines_in(path) == expected
    assert kifuda("--db", tmp_path / "other.db", "import", path).exit_code == 0
    scorer.restore()
    scorer.settle()
    assert organiser.lines(match_id) == expected


def test_lines_that_do_not_fit_are_shown_for_repair(organiser, visit, photograph):
    match_id, scorer = sit_down(organiser, visit, sheet("kds", "A start"))
    page, dialog = scorer.page, scorer.page.locator("dialog")
    scorer.cut()
    scorer.line("A play 片岡", "A skill 片岡")
    for line in ("A skill 金野", "A end", "B play 新人", "B end"):
        scorer.type_line(line)
    scorer.restore()
    expect(dialog.locator(".told")).to_have_text("Aoi: skill 片岡")
    expect(dialog.locator(".queued li")).to_have_count(4)
    check_page(page)
    photograph(page, "misfit")
    page.reload()
    scorer.press("Enter a missing step first")
    photograph(page, "held-up")
    scorer.tap(button_for("A choose win"))
    expect(dialog.locator(".told")).to_have_text("Aoi: skill 金野")
    scorer.press("Keep it for repair later")
    scorer.press("Define the card")
    expect(page.locator("[name=name]")).to_have_value("新人")
    page.fill("[name=combat]", "3")
    page.fill("[name=lesson]", "2")
    scorer.press("Just define it")
    scorer.settle()
    assert organiser.lines(match_id)[1:] == [
        *("A play 片岡", "A choose win", "A skill 片岡", "~ A skill 金野", "A end"),
        *("B play 新人", "B end"),
    ]
    expect(page.locator("#alerts")).to_have_text("1 step needs repair")


def test_the_device_that_is_behind_is_told_and_none_of_its_taps_applied(
    organiser, visit, photograph
):
    match_id, scorer = sit_down(organiser, visit, BEGUN)
    page, dialog = scorer.page, scorer.page.locator("dialog")
    other = Scorer(visit(f"/matches/{match_id}/record", signed_in=True))
    other.line("A skill 金野")
    expect(page.locator("#status")).to_contain_text("From another device")

    scorer.cut()
    for line in ("A end", "B end", "A academic 金野"):
        scorer.line(line)
    other.line("A end")
    scorer.restore()
    expect(dialog).to_contain_text("Another device recorded something first")
    check_page(page)
    photograph(page, "behind")
    scorer.press("Discard it")
    expect(dialog.locator(".told")).to_have_text("Haru: end")
    assert organiser.lines(match_id)[-1] == "A end"
    scorer.press("Record them all now")
    scorer.settle()
    assert organiser.lines(match_id)[3:] == ["A end", "B end", "A academic 金野"]
    expect(other.page.locator("#status")).to_contain_text("From another device")


def test_two_tabs_share_one_queue(organiser, visit):
    match_id, first = sit_down(organiser, visit, BEGUN)
    tab = first.page.context.new_page()
    tab.goto(first.page.url)
    second = Scorer(tab)
    first.cut()
    tab.wait_for_selector("body.offline")
    first.type_line("A skill 徳光")
    expect(tab.locator("#alerts")).to_contain_text("1 step is kept")
    second.reach("A end")
    first.restore()
    expect(tab.locator("dialog")).to_be_visible()
    first.page.fill("dialog input", "A skill 金野")
    first.press("Record this instead")
    expect(tab.locator("dialog")).to_have_count(0)
    first.settle()
    assert organiser.lines(match_id) == [*OPENING, "A skill 金野", "A end"]


def test_a_revoked_link_says_so_and_a_new_one_sends_what_was_kept(organiser, visit, photograph):
    match_id, desk = sit_down(organiser, visit, BEGUN, size="desktop")

    def new_link(name):
        desk.page.get_by_label("Whose link?").fill(name)
        desk.press("Make a link")
        return desk.page.locator(".link", has_text=name).locator(".address").inner_text()

    desk.menu("Scorer links")
    scorer = Scorer(visit(new_link("Aoi's phone")))
    expect(desk.page.locator("dialog")).to_contain_text("Phones cannot reach this site yet")
    check_page(desk.page)
    kept = new_link("Haru's phone")
    desk.tap("summary:has-text('Aoi')")
    photograph(desk.page, "links")
    scorer.page.context.set_offline(True)
    scorer.reach("A end")
    desk.press("Revoke “Aoi's phone”")
    expect(desk.page.locator(".link")).to_have_count(1)
    scorer.page.context.set_offline(False)
    expect(scorer.page.locator("#alerts")).to_contain_text("This link no longer works")
    expect(scorer.page.locator("#board")).to_be_hidden()
    photograph(scorer.page, "revoked")
    assert organiser.lines(match_id) == OPENING
    scorer.page.context.new_page().goto(kept)
    scorer.settle()
    assert organiser.lines(match_id) == [*OPENING, "A end"]
