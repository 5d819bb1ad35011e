"""A sheet that a scorer saved lacks others' secrets. Taken as a correction, it leaves them be."""

import pytest

from recorder.exchange.importing import import_sheets
from recorder.recording.commands import record
from recorder.storage.events import Request
from replay.editing.sheet_writer import write_sheet
from replay.match.audience import Audience
from tests.players import player_of
from tests.recorder.logs import stored
from tests.replay.correcting import lines, notes
from tests.sheets import sheet

LISTS = "deck A: 武田, 長尾, 浜田 x18\ndeck B: 金野, 寺島 x20"
STEPS = "A start\nB holds 寺島 # again\nA play 武田\nA choose 長尾 # hers\nA skill 武田\nA end"


@pytest.fixture(params=[LISTS, ""], ids=["lists", "no lists"])
def whole(store, request):
    """The organiser's sheet of a match in which a scorer has entered a secret too."""
    stored(store, STEPS, f"id: m1\n{request.param}")
    record(store, "m1", "A holds 浜田", Request(author="link"))
    return sheet_for(store)


def sheet_for(store, author=None):
    match = store.matches.get("m1")
    return write_sheet(match if author is None else match.seen_by(Audience(author)))


@pytest.mark.parametrize("author", ["link", ""])
def test_an_unchanged_sheet_is_already_stored(store, whole, author):
    assert import_sheets(store, sheet_for(store, author), correct=True).skipped == ["m1"]


@pytest.mark.parametrize("author", ["link", ""])
@pytest.mark.parametrize(
    ("old", "new"),
    [("A start", "B mulligan\nA start"), ("A skill", "A academic"), ("A end", "A end  # slow")],
)
def test_only_what_was_changed_changes(store, whole, author, old, new):
    import_sheets(store, sheet_for(store, author).replace(old, new), correct=True)
    assert sheet_for(store) == whole.replace(old, new)
    assert "A holds 浜田" in sheet_for(store, "link")


def test_lines_queued_with_no_server_are_added_once(store, whole):
    saved = sheet_for(store, "link") + "B holds 金野\nB play 徳光\nB concede\n"
    assert import_sheets(store, saved, correct=True).corrected == ["m1"]
    assert import_sheets(store, saved, correct=True).skipped == ["m1"]
    assert sheet_for(store).startswith(whole)
    assert store.matches.get("m1").result.winner == "A"


def test_the_difference_that_is_reported_is_not_a_missing_secret(store, whole):
    report = import_sheets(store, sheet_for(store, "link").replace("A skill", "A academic"))
    difference = report.warnings[0].message.params["difference"]
    assert difference.params == {"stored": "A skill 武田", "typed": "A academic 武田"}


@pytest.mark.parametrize(
    ("old", "new"),
    [("B holds 寺島  # again\n", ""), ("choose 長尾", "choose ?"), ("  # hers", "")],
)
def test_a_sheet_that_had_the_secrets_can_remove_one(store, whole, old, new):
    import_sheets(store, whole.replace(old, new), correct=True)
    assert sheet_for(store) == whole.replace(old, new) != whole


def test_a_secret_that_is_retyped_is_replaced(store):
    stored(store, "A holds 金野\nA start", "id: m1")
    import_sheets(store, sheet_for(store).replace("金野", "長尾"), correct=True)
    assert lines(store.matches.get("m1")) == ["A holds 長尾", "A start"]


def test_another_size_takes_the_lists_place(store):
    stored(store, "", f"id: m1\n{LISTS}")
    import_sheets(store, sheet_for(store, "").replace("size B: 21\n", ""), correct=True)
    seats = store.matches.get("m1").header.seats
    assert (bool(seats["A"].deck), seats["B"].deck) == (True, ())
    assert "size" not in sheet_for(store, "")


def test_a_note_left_out_is_withdrawn_and_its_step_stays(store):
    stored(store, "# sunny\nA start # one\n# two\nA end", "id: m1")
    steps = store.matches.get("m1").record.steps
    edited = sheet_for(store).replace("# sunny\n", "").replace("# one", "")
    import_sheets(store, edited, correct=True)
    after = store.matches.get("m1")
    assert (notes(after), after.record.steps) == ({1: ["two"]}, steps)


def test_a_players_sheet_leaves_the_other_seats_hand_list_and_notes(organiser):
    aoi, haru = player_of(organiser, "Aoi"), player_of(organiser, "Haru")
    match = organiser.create(sheet("kds", STEPS, LISTS))
    haru.enter(match, "# I still have 寺島")
    before, saved = (each.get(f"/matches/{match}/sheet").text for each in (organiser, aoi))
    assert "choose 長尾" in saved and "寺島" not in saved
    organiser.post("/api/imports", text=saved.replace("A skill", "A academic"), correct=True)
    after = organiser.get(f"/matches/{match}/sheet").text
    assert after == before.replace("A skill", "A academic")
