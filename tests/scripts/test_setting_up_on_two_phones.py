"""Two players set a match up, each on their own phone, and neither waits for the other."""

import pytest

from tests.scripts.locator import expect
from tests.scripts.scorer import Scorer
from tests.tournament import Event


def amend(organiser, match_id, line):
    assert organiser.send(match_id, "corrections", changes=[{"amend": line}]).status_code == 201


def next_match(event):
    return event.do(f"pairings/{event.pairing()['id']}/matches")["id"]


@pytest.fixture
def event(organiser):
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    return event


@pytest.fixture
def aoi(event, visit):
    page = visit(f"/sign-in?key={event.keys()[0]}")
    page.goto(f"/matches/{next_match(event)}/record")
    (scorer := Scorer(page)).tap("[data-me=A]")
    return scorer


def choose_standard(scorer):
    scorer.tap("[data-set-up=deck]")
    scorer.tap("dialog button:has-text('Standard')")


def test_a_deck_lasts_the_pairing_whoever_begins_each_match(organiser, event, aoi):
    choose_standard(aoi)
    aoi.settle()
    chosen = organiser.header(first := next_match(event))
    organiser.send(first, line="result: A")

    aoi.page.goto(f"/matches/{(second := next_match(event))}/record")
    expect(aoi.page.locator("[data-set-up=deck]")).to_contain_text("Standard")
    amend(organiser, second, "first: B")
    assert aoi.page.wait_until(lambda: organiser.header(second)["deck A"])
    organiser.send(second, line="result: B")

    amend(organiser, third := next_match(event), "first: A")
    aoi.page.goto(f"/matches/{third}/record")
    for key in ("deck A", "archetype A", "tantou A"):
        assert organiser.header(second)[key] == organiser.header(third)[key] == chosen[key] != ""

    organiser.send(third, line="result: A")
    event.pair("Aoi vs Haru")
    aoi.page.goto(f"/sign-in?key={event.keys()[0]}")
    aoi.page.goto(f"/matches/{next_match(event)}/record")
    expect(aoi.page.locator("[data-set-up=deck]")).to_contain_text("Add")


def test_a_choice_goes_in_behind_another_phones_unless_both_set_one_thing(organiser, event, aoi):
    match_id = next_match(event)
    aoi.cut()
    choose_standard(aoi)
    amend(organiser, match_id, "tantou B: 小田")
    aoi.restore()
    aoi.settle()
    assert organiser.header(match_id)["archetype A"] == "Standard"

    aoi.cut()
    aoi.tap("[data-first=A]")
    amend(organiser, match_id, "first: B")
    aoi.restore()
    expect(aoi.page.locator("dialog")).to_contain_text("Another device recorded something first")
    assert organiser.header(match_id)["first"] == "B"
