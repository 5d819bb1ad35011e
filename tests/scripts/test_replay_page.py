"""A replay follows its match, and an address opens what it was made for."""

import re

import pytest

from tests.players import invitation_for
from tests.scripts.locator import expect
from tests.sheets import sheet
from tests.studied import KDS, study_of
from tests.tournament import stored
from tests.web.scoring import correct


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_the_tables_view_names_no_secret_in_a_breach_or_in_the_history(organiser, visit):
    lines = "A start\nA holds 上野, 中村, 岩瀬, 森田, 白浜, 本間\nA play 金野 !\n"
    lines += "B move 長尾 > deck > hand"
    match_id = organiser.create(sheet("kds", lines))
    assert organiser.send(match_id, "corrections", changes=[{"retract": 4}]).status_code == 201
    organiser.enter(match_id, "A concede")
    page = visit(f"/matches/{match_id}?step=3")
    expect(page.locator("#caption")).to_contain_text("金野")
    for view, named in (("hindsight", "上野 長尾"), ("A", "上野"), ("B", "長尾"), ("table", "")):
        page.locator("#view").select_option(view)
        assert set(re.findall("上野|長尾", page.locator("main").text_content())) == {*named.split()}


def test_a_live_viewer_is_not_stranded_on_a_retracted_step(organiser, visit):
    match_id = organiser.create(sheet("kds", "A play 金野\nA skill 金野"))
    page = visit(f"/matches/{match_id}")
    expect(page.locator("#caption")).to_contain_text("金野 teaches skill")
    expect(page.locator("#flags")).to_contain_text("Live")
    assert organiser.send(match_id, "corrections", changes=[{"retract": 3}]).status_code == 201
    organiser.enter(match_id, "A academic 金野")
    expect(page.locator("#caption")).to_contain_text("金野 teaches academic")
    expect(page.locator("[data-seat=A] [data-track=skill] b")).to_have_text("0")
    page.locator("#corrections summary").click()
    expect(page.locator("#corrections")).to_contain_text("Took back “Aoi: skill 金野”")

    page.get_by_label("Back a step").click()
    organiser.enter(match_id, "A end")
    expect(page.locator("#position")).to_contain_text("Step 2 of 4")  # A reader is left in peace.


def test_a_match_is_followed_through_its_end_and_a_reopening(organiser, visit):
    match_id = organiser.create(sheet("kds", "A play 金野"))
    following = visit(f"/matches/{match_id}")
    organiser.enter(match_id, "A concede")
    expect(following.locator("#caption")).to_contain_text("Haru wins")
    away = visit(f"/matches/{match_id}")
    expect(away.locator("#position")).to_contain_text("of 3")
    assert organiser.send(match_id, "corrections", changes=[{"retract": 3}]).status_code == 201
    away.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(away.locator("#flags")).to_contain_text("Live")
    organiser.enter(match_id, "A skill 金野")
    expect(following.locator("#caption")).to_contain_text("金野 teaches skill")
    expect(away.locator("#position")).to_contain_text("of 3")


def test_a_note_on_any_step_is_listed_and_exported(organiser, visit):
    match_id = organiser.create(sheet("kds", "A play 金野\nA academic 金野\nA end\nB concede"))
    page = visit(f"/matches/{match_id}?step=3", signed_in=True)
    page.get_by_role("button", name="Notes on this step").click()
    page.get_by_label("A new note").fill("skill wins <b>here</b>")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("[data-step='3'] .note")).to_have_text("skill wins <b>here</b>")
    assert (
        "A academic 金野  # skill wins <b>here</b>"
        in organiser.get(f"/matches/{match_id}/sheet").text
    )
    page.get_by_role("button", name="Notes on this step").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#steps .note")).to_have_count(0)


def test_a_link_keeps_to_its_step_and_a_heading_follows_its_names(organiser, visit):
    match = organiser.create(
        sheet("kds", "A start\nB holds 寺島\nA play 金野\nA skill 金野\nA end")
    )
    shared = visit(f"/matches/{match}?step=3", signed_in=True).url
    watching = visit(shared)
    expect(watching.locator("#caption")).to_contain_text("Aoi plays 金野")
    correct(organiser, match, {"amend": "A: Sora"}, {"amend": "event: Shield"})
    expect(watching.locator(".replay-heading")).to_contain_text("Sora vs Haru")
    expect(watching.locator(".replay-heading")).to_contain_text("Shield")
    expect(watching.locator("#view option[value=A]")).to_contain_text("Sora")
    assert watching.evaluate("() => document.title").startswith("Sora")
    organiser.enter(match, "B concede")
    expect(watching.locator("#position")).to_contain_text("Step 3 of 6")
    expect(watching.locator("#caption")).to_contain_text("Sora plays 金野")


def test_a_link_to_a_finished_match_keeps_to_its_step_through_a_later_correction(organiser, visit):
    match = organiser.create(sheet("kds", "A start\nA play 金野\nA skill 金野\nB concede"))
    page = visit(f"/matches/{match}?step=2")
    correct(organiser, match, {"insert_before": 1, "line": "A mulligan"})
    page.reload()
    expect(page.locator("#position")).to_contain_text("Step 3 of 5")
    expect(page.locator("#caption")).to_contain_text("Aoi plays 金野")


def test_a_reloaded_live_match_follows_unless_the_reader_has_stepped_back(organiser, visit):
    match = organiser.create(sheet("kds", "A play 金野"))
    page = visit(f"/matches/{match}")
    address, position = page.url, page.locator("#position")
    page.goto("/")
    organiser.enter(match, "A skill 金野")
    page.goto(address)
    expect(position).to_contain_text("Step 3 of 3")
    organiser.enter(match, "A end")
    expect(position).to_contain_text("Step 4 of 4")
    page.get_by_label("Back a step").click()
    organiser.enter(match, "B end")
    page.reload()
    expect(position).to_contain_text("Step 3 of 5")


def test_links_keep_to_their_step_when_an_earlier_hand_is_filled_in(organiser, visit):
    study_of(organiser, match := organiser.create(KDS))
    page = visit(f"/matches/{match}?step=7&mistake=8A", review=True)  # As links were first made.
    expect(page.locator(".columns .played")).to_contain_text("金野 teaches academic")
    better_line = page.url
    page.goto(f"/matches/{match}")
    press(page, "Try the puzzle")
    puzzle = page.url
    page.goto(f"/matches/{match}?step=6")
    at_a_hand = page.url

    hands = [{"insert_before": step, "line": "B holds 長尾"} for step in (2, 8)]
    stored(organiser.send(match, "corrections", changes=hands))
    page.goto(better_line)
    expect(page.locator(".columns .played")).to_contain_text("金野 teaches academic")
    page.goto(puzzle)
    expect(page.locator("#aside .told")).to_contain_text("Puzzle 1 of")
    page.goto(at_a_hand)
    expect(page.locator("#position")).to_contain_text("Step 7 of")
    page.goto(f"/matches/{match}?puzzle=1B-1")
    expect(page.locator("dialog")).to_contain_text("no longer counts the move as a mistake")


@pytest.mark.parametrize("writer", ["organiser", "player"])
def test_a_shared_saved_line_has_its_title_and_note(organiser, visit, writer):
    match, note = organiser.create(KDS), "技能で勝ち & <b>#1</b> " + "あ" * 1_900
    if writer == "player":
        page = visit(f"/join#{invitation_for(organiser, 'Aoi')['url'].partition('#')[2]}")
        page.locator("main button.primary").click()
        page.wait_for_url("**/me*")
    else:
        page = visit("/", signed_in=True)
    page.goto(f"/matches/{match}?step=7&line=A skill 金野")
    press(page, "Play on, save")
    press(page, "Save this line")
    page.get_by_label("Title").fill("The win")
    page.locator("dialog textarea").fill(note)
    page.locator("dialog button.primary").click()
    expect(page.locator("#aside")).to_contain_text("The win")
    press(page, "Play on, save")
    press(page, "Share this line")
    address = page.locator("dialog textarea").text_content()

    friend = visit(address)
    for _ in range(2):
        expect(friend.locator("#aside")).to_contain_text(f"The win{note}")
        expect(friend.locator("#aside")).to_contain_text("Aoi wins")
        friend.reload()


def test_a_streams_address_has_no_longer_a_delay_than_the_server_takes(organiser, visit):
    page = visit(f"/matches/{organiser.create(KDS)}")
    page.locator("#share-match").click()
    page.locator("summary:has-text('On a blog or a stream')").click()
    page.locator("dialog [type=number]").fill("9999")
    address = page.locator("dialog textarea").last.text_content()
    assert address.endswith("/stream?delay=600") and organiser.get(address).status_code == 200
