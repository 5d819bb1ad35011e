import pickle
from pathlib import Path

import pytest

from replay import read_matches, replay_sheets
from schemas import Refusal
from tests.sheets import sheet

LINES = """
    A 登場 金野  # A safe start.
    A play 徳光 !
    A skill 金野
    A end
    B concede
"""
TEXT = sheet("kds", LINES, "id: m1\ndate: 2026-11-03\nevent: Autumn Cup\narchetype A: Rush")


@pytest.fixture
def match():
    return next(read_matches(TEXT))


def test_a_match_has_its_header_and_result(match):
    assert (match.id, match.game, match.players) == ("m1", "kds", {"A": "Aoi", "B": "Haru"})
    assert (match.date, match.event, match.first) == ("2026-11-03", "Autumn Cup", "A")
    assert match.archetypes == {"A": "Rush", "B": None}
    assert (match.result.winner, match.result.reason) == ("A", "concession")
    assert repr(match) == "<Match m1, kds: Aoi – Haru. Aoi wins (concession).>"


def test_an_undecided_match_has_no_result():
    assert next(read_matches(sheet("kds", "A play 金野"))).result is None


def test_steps_count_from_one_and_include_those_supplied(match):
    assert [(s.number, s.turn, s.seat, s.verb, s.card, s.line) for s in match.steps] == [
        (1, 0, "A", "start", None, "A start"),
        (2, 1, "A", "play", "金野", "A play 金野"),
        (3, 1, "A", "play", "徳光", "A play 徳光 !"),
        (4, 1, "A", "skill", "金野", "A skill 金野"),
        (5, 1, "A", "end", None, "A end"),
        (6, 2, "B", "concede", None, "B concede"),
    ]
    assert match.steps[1].notes == ("A safe start.",)
    assert match.steps[2].breaches == ("one-instructor-per-turn",)


def test_a_step_is_captioned_in_either_language(match):
    step = match.steps[1]
    assert step.caption() == "Aoi plays 金野. Aoi's academic: +2, to 2 of 10."
    assert step.caption("ja") == "Aoiが金野を場に出す。Aoiの学科+2（2/10）。"


def test_a_position_is_the_table_after_that_step(match):
    fields = [match.position(n).json()["A"]["field"] for n in range(4)]
    assert fields == [[], [], ["金野"], ["金野", "徳光"]]
    assert match.position().json() == match.json()["final"]


@pytest.mark.parametrize("step", [-1, 7])
def test_there_is_no_position_outside_the_match(match, step):
    with pytest.raises(Refusal) as refused:
        match.position(step)
    assert refused.value.code == "no-such-step"


def test_a_step_is_given_by_a_whole_number(match):
    with pytest.raises(TypeError, match="integer"):
        match.position("3")


def test_its_sheet_and_its_pickle_give_the_same_match(match):
    for again in (next(read_matches(match.sheet())), pickle.loads(pickle.dumps(match))):
        assert (again.sheet(), again.json()) == (match.sheet(), next(replay_sheets(TEXT)))


def test_changing_what_it_gave_does_not_change_the_match(match):
    match.players["A"] = "Ren"
    assert match.players["A"] == "Aoi"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_bytes_give_what_text_gives(match, encoding):
    assert next(read_matches(TEXT.encode(encoding))).sheet() == match.sheet()


def test_a_bad_match_names_its_line_and_cause_once_it_is_reached():
    matches = read_matches(sheet("kds", "A concede") + sheet("kds", "A skill 金野"))
    assert next(matches).result.winner == "B"
    with pytest.raises(Refusal, match=r"line 12: .*金野") as refused:
        next(matches)
    assert refused.value.code == "not-in-zone"


def test_a_path_is_refused_with_what_to_give_instead():
    with pytest.raises(TypeError, match="read_bytes"):
        next(read_matches(Path("match.kifuda")))
