"""An address opens what it was made for: after a reload, a correction, or for someone else."""

import pytest
from playwright.sync_api import expect

from tests.players import invitation_for
from tests.sheets import sheet
from tests.studied import KDS, study_of
from tests.tournament import stored


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_reloaded_live_match_follows_unless_the_reader_has_stepped_back(organiser, visit):
    match = organiser.create(sheet("kds", "A play 金野"))
    page = visit(f"/matches/{match}")
    address, position = page.url, page.locator("#position")
    page.goto("about:blank")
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
    page = visit(f"/matches/{match}?step=7&mistake=8A", charts=True)  # As links were first made.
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
def test_a_shared_saved_line_has_its_title_and_note(organiser, visit, photograph, writer):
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
    address = page.locator("dialog textarea").input_value()

    friend = visit(address)
    for _ in range(2):
        expect(friend.locator("#aside")).to_contain_text(f"The win{note}")
        expect(friend.locator("#aside")).to_contain_text("Aoi wins")
        photograph(friend, f"shared-line-{writer}")
        friend.reload()


def test_a_note_saved_with_a_double_tap_is_stored_once(organiser, visit):
    match = organiser.create(KDS)
    page = visit(f"/matches/{match}?step=1", signed_in=True)
    press(page, "Notes on this step")
    page.get_by_label("A new note").fill("once")
    held = []  # The refresh is slow to come.
    page.route("**/_ui/matches/*/replay*", lambda route: held.append(route))
    with page.expect_request("**/_ui/matches/*/replay*"):
        page.locator("dialog button.primary").dblclick()
    assert page.get_by_label("A new note").count() == 0
    for route in held:
        route.continue_()
    assert organiser.read(match)["steps"][0]["notes"] == ["once"]
