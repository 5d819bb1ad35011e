"""A `card:` line that takes an effect or a keyword from a known card is asked about."""

import pytest

from replay.editing.sheet_writer import write_sheet
from tests.client import asked
from tests.sheets import match_of, sheet

BARE = "card: 金野, instructor, 1, 4"
WHOLE = f"{BARE}, {{ on_entry = [{{ academic = 2 }}] }}"


def academic(organiser, match_id):
    return organiser.read(match_id)["final"]["A"]["academic"]


@pytest.mark.parametrize(("route", "field"), [("/api/imports", "text"), ("/api/matches", "sheet")])
def test_it_says_what_is_lost_and_how_to_keep_it(organiser, route, field):
    typed = {field: sheet("kds", "A play 金野", f"id: m1\n{BARE}")}
    warned, go_ahead = asked(organiser.post, route, **typed)
    assert "金野 loses its effect (“On entry: advance your academic by 2.”)" in warned
    assert WHOLE in warned
    assert organiser.get("/api/matches/m1").status_code == 404
    assert go_ahead().status_code == 201
    assert academic(organiser, "m1") == 0


@pytest.mark.parametrize("line", [WHOLE, WHOLE.replace("1, 4", "2, 4"), "card: 新人, 1, 4"])
def test_a_line_that_takes_nothing_away_is_not_asked_about(organiser, line):
    text = sheet("kds", "A play 金野", f"id: m1\n{line}")
    assert organiser.post("/api/imports", text=text, confirm="").status_code == 201
    assert academic(organiser, "m1") == 2


def test_a_lost_keyword_is_named_once_for_a_whole_file(organiser):
    organiser.create(sheet("umi", header="card: クラゲ, 1, guard"))
    text = "".join(sheet("umi", header=f"id: m{n}\ncard: クラゲ, 1") for n in range(3))
    warned, _ = asked(organiser.post, "/api/imports", text=text)
    assert warned.lower().count("loses the keyword guard") == 1


def test_an_exported_sheet_is_stored_unasked_and_replays_as_it_did(organiser):
    text = write_sheet(match_of(sheet("kds", "A play 金野", f"id: m1\n{BARE}")))
    answer = organiser.post("/api/imports", text=text, confirm="")
    assert "金野 loses its effect" in answer.json["warnings"][0]["message"]
    assert academic(organiser, "m1") == 0


def test_a_correction_is_asked_about_only_when_it_is_what_takes_the_effect(organiser):
    organiser.create(sheet("kds", "A play 金野", "id: m1"))
    exported = organiser.get("/matches/m1/sheet").text
    text = exported.replace("first: A", f"first: A\n{BARE}")
    _, go_ahead = asked(organiser.post, "/api/imports", text=text, correct=True)
    assert go_ahead().json["corrected"] == ["m1"]
    later = organiser.post("/api/imports", text=text + "A end", correct=True, confirm="")
    assert (later.json["corrected"], later.json["warnings"]) == (["m1"], [])


def test_a_card_file_says_what_it_overwrites(organiser):
    warned, go_ahead = asked(organiser.post, "/api/cards/kds/sets", text=BARE)
    assert "金野: loses its effect" in warned
    assert go_ahead().status_code == 201
