"""Results, warnings, `~` lines, and the replay as JSON."""

import json

import pytest

from replay import replay_sheets
from schemas import Refusal
from schemas.wording.phrases import LANGUAGES, word
from tests.sheets import Played, facing, kds, refusal_of, sheet, warnings_of

EXAMPLE = """
    B mulligan
    A start
    A play 金野
    A skill 金野
    A end

    B play 徳光
    B battle 徳光 > 金野
    A support 上野            # not quite enough
    B resolve
    B end

    A concede
"""


def seat(hand, deck, academic=0, skill=0, field=(), rested=(), out=()):
    numbers = {"academic": academic, "skill": skill, "hand": hand, "deck": deck}
    return numbers | {"field": list(field), "rested": list(rested), "out": list(out)}


def test_a_replay_gives_each_turns_start_and_the_final_table():
    (replay,) = json.loads(json.dumps(list(replay_sheets(sheet("kds", EXAMPLE, "size B: 21")))))
    third = {
        "turn": 3,
        "active": "A",
        "A": seat(5, 13, 2, 4, out=["上野", "金野"]),
        "B": seat(6, 14, field=["徳光"], rested=["徳光"]),
    }
    assert all(0 < turn.pop("win_chance") < 1 for turn in replay["turns"])
    assert replay["turns"] == [
        {"turn": 1, "active": "A", "A": seat(6, 14), "B": seat(5, 16)},
        {"turn": 2, "active": "B", "A": seat(5, 14, 2, 4, ["金野"], ["金野"]), "B": seat(6, 15)},
        third,
    ]
    assert replay["final"] == third
    assert replay["result"] == {"winner": "B", "reason": "concession"}
    assert replay["breaches"] == []


def test_before_the_start_the_hands_are_dealt_and_nothing_is_decided():
    replay = kds("").json
    assert replay["final"] == {"turn": 0, "active": "A", "A": seat(5, 15), "B": seat(5, 15)}
    assert (replay["turns"], replay["result"]) == ([], None)


def test_a_turn_that_begins_with_a_deck_out_is_included():
    assert [turn["active"] for turn in kds("A end", "size B: 5").json["turns"]] == ["A", "B"]


def test_a_breachs_step_counts_supplied_and_unfit_steps():
    replay = kds("A play 金野  # a note\n~ A skill 飯田\nA play 長尾 !").json
    assert replay["breaches"] == [{"step": 4, "rule": "one-instructor-per-turn"}]


def test_replaying_a_file_stops_at_the_first_refusal():
    replays = replay_sheets(sheet("kds", "A concede") + sheet("kds", "B start") + sheet("kds"))
    assert next(replays)["result"]["winner"] == "B"
    with pytest.raises(Refusal):
        next(replays)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("A", ("A", "reported")),
        ("A time", ("A", "time")),
        ("B, ruling", ("B", "ruling")),
        ("B no-show", ("B", "no-show")),
        ("A concession", ("A", "concession")),
        ("A graduated", ("A", "graduated")),
        ("B deck-out", ("B", "deck-out")),
        ("draw time", ("draw", "time")),
        ("引き分け", ("draw", "reported")),
        ("double-loss", ("double-loss", "reported")),
        ("両者敗北", ("double-loss", "reported")),
    ],
)
def test_a_result_records_a_match_with_no_actions(typed, result):
    assert Played(f"game: kds\nA: Aoi\nB: Haru\nresult: {typed}").result == result


def test_a_result_takes_effect_after_the_last_action_wherever_it_stands():
    above, below = kds("A play 金野", "result: B time"), kds("A play 金野\nresult: B time")
    assert above.json == below.json
    assert (above.result, above.seat("A").academic) == (("B", "time"), 2)


def test_where_the_actions_decide_their_reason_stands():
    assert kds("A concede\nresult: B time").result == ("B", "concession")


@pytest.mark.parametrize("outcome", ["A", "draw", "double-loss"])
def test_another_outcome_than_the_actions_is_an_error(outcome):
    (problem,) = refusal_of(sheet("kds", "A concede", f"result: {outcome}")).problems
    assert (problem.message.code, problem.line) == ("result-disagrees", 5)


@pytest.mark.parametrize("line", ["A play 長尾", "A skill 飯田", "B end", "A skip !", "A concede"])
def test_an_unfit_line_is_kept_but_not_applied(line):
    table = kds(f"A start\n~ {line}\nA play 金野")
    assert table.json["final"] == kds("A play 金野").json["final"]
    assert (len(table.match.frames), table.match.needs_repair, table.breaches) == (3, True, [])


def test_an_unfit_line_has_no_steps_supplied_for_it():
    assert kds("~ A play 金野").turn == 0


def test_an_unfit_answer_leaves_its_question_open():
    assert kds("A support S字\n~ A choose win").asked == "A"


@pytest.mark.parametrize(
    ("lines", "header", "codes"),
    [
        (EXAMPLE, "", []),
        ("A play 金野", "", []),
        ("A play 前田", "", ["ends-with-question"]),
        (facing("徳光", "金野") + "A battle 徳光 > 金野", "", ["ends-with-fight"]),
        (facing("徳光", "金野") + "A battle 徳光 > 金野\nB concede", "", []),
        ("~ A end", "", ["sheet-needs-repair"]),
        ("", "size A: 30\ndeck A: 金野 x20", ["deck-warning", "size-ignored"]),
    ],
)
def test_warnings(lines, header, codes):
    warnings = warnings_of(sheet("kds", lines, header))
    assert [warning.message.code for warning in warnings] == codes
    assert all(word(w.message, language) and w.line for w in warnings for language in LANGUAGES)
