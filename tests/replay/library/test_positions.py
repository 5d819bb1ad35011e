import copy
import pickle
from dataclasses import FrozenInstanceError
from random import Random
from textwrap import dedent

import pytest

from replay import Match, read_matches
from replay.engine.simulation import simulate
from replay.games import GAMES
from schemas import Refusal
from tests.sheets import facing, sheet


def position_after(lines, game="kds", header=""):
    return next(read_matches(sheet(game, lines, header))).position()


def test_playing_gives_a_new_position_and_leaves_the_old_one():
    before = position_after("A start")
    table = before.json()
    after = before.play("A play 金野")
    assert (before.json(), after.json()["A"]["field"]) == (table, ["金野"])
    assert after != before


def test_a_position_cannot_be_changed():
    position = position_after("A play 金野")
    position.json()["A"]["field"].clear()
    with pytest.raises(FrozenInstanceError):
        position.turn = 9
    assert (position.turn, position.json()["A"]["field"]) == (1, ["金野"])
    assert copy.deepcopy(position) == position


def test_each_seat_has_its_own_lawful_lines():
    position = position_after(facing("金野", "徳光"))
    lines = set(position.lines("A"))
    assert {"A skill 金野", "A battle 金野 > 徳光", "A play 長尾", "A end"} <= lines
    assert position.lines("B") == []


def test_a_known_hand_narrows_the_lines():
    position = position_after("A start\nA holds 金野, 長尾, 徳光, 上野, 中村, 片岡")
    played = {line.split()[-1] for line in position.lines("A") if " play " in line}
    assert played == {"金野", "長尾", "徳光", "片岡"}  # The other two are supports.


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("A fly 金野", "unknown-verb"),
        ("A play 金田", "unknown-card"),
        ("B play 徳光", "not-your-turn"),
        ("A play 徳光", "one-instructor-per-turn"),
        ("A end\nB end", "one-line-only"),
        ("", "one-line-only"),
    ],
)
def test_a_bad_line_is_refused_by_its_cause(line, code):
    with pytest.raises(Refusal) as refused:
        position_after("A play 金野").play(line)
    assert refused.value.code == code


def test_a_breach_stands_if_it_is_marked():
    position = position_after("A play 金野").play("A play 徳光 !")
    assert position.json()["A"]["field"] == ["金野", "徳光"]


def test_a_line_can_decide_the_match():
    position = position_after(facing("金野") + "A set academic > 10\nA set skill > 18")
    assert position.result is None
    assert position.play("A skill 金野").result == ("A", "graduated")
    assert position.play("A skill 金野").lines("A") == []


def test_two_orders_of_play_reach_one_position():
    start = position_after(facing("金野 徳光"))
    one = start.play("A skill 金野").play("A academic 徳光")
    other = start.play("A academic 徳光").play("A skill 金野")
    assert len({one, other}) == 1
    assert one != start.play("A academic 金野").play("A skill 徳光")


@pytest.mark.parametrize("game", GAMES)
def test_a_matchs_own_lines_lead_through_its_positions(game):
    match = Match(next(simulate(game, 1, Random(3))))
    position = match.position(0)
    for step in match.steps:
        position = position.play(step.line)
        assert position == match.position(step.number)
        for line in position.lines("A") + position.lines("B"):
            assert position.play(line) != position


def test_it_prints_as_a_table_in_either_language():
    lines = facing("金野", "徳光") + "A holds 長尾\nA battle 金野 > 徳光"
    position = position_after(lines, header="tantou A: 久慈")
    assert f"{position}\n" == dedent("""\
        KDS Card Game. Turn 1: Aoi to play.
        A Aoi: academic 0/10, skill 0/19, hand 6, deck 13, tantou 久慈
          known to hold: 長尾
          field: 金野 1/4 (resting)
          out pile: –
        B Haru: academic 0/10, skill 0/19, hand 5, deck 14
          field: 徳光 4/2 (resting)
          out pile: –
        Open battle: 金野 → 徳光
    """)
    assert position.text("ja").startswith("KDSカードゲーム　第1ターン、Aoiの番。")


def test_an_attack_on_a_player_prints_their_name():
    lines = "A move イルカ > deck > sea\nA start\nA end\nB end\nA attack イルカ > player"
    position = position_after(lines, "umi", "card: イルカ, 3")
    assert str(position).endswith("Open attack: イルカ → Haru")


def test_a_slip_in_an_argument_is_named():
    match = next(read_matches(sheet("kds", "A play 金野")))
    with pytest.raises(Refusal, match="Aoi"):
        match.position().lines("Aoi")
    with pytest.raises(Refusal, match="en or ja"):
        match.position().text("jp")
    with pytest.raises(TypeError, match=r"step\.line"):
        match.position(0).play(match.steps[0])


def test_it_says_who_has_a_question_to_answer():
    position = position_after("A play 片岡")
    assert (position.asked, position.lines("A")) == ("A", ["A choose win", "A choose lose"])
    assert position.play("A choose win").asked is None


def test_positions_with_different_cards_differ():
    assert position_after("A start") != position_after(
        "A start", header="card: 金野, instructor, 1, 4"
    )


def test_a_refusal_and_a_step_can_cross_to_another_process_and_a_position_says_it_cannot():
    match = next(read_matches(sheet("kds", "A play 金野")))
    with pytest.raises(Refusal) as refused:
        match.position().play("A play 徳光")
    refusal, step = pickle.loads(pickle.dumps((refused.value, match.steps[1])))
    assert (refusal.code, str(refusal)) == ("one-instructor-per-turn", str(refused.value))
    assert step.line == "A play 金野"
    with pytest.raises(TypeError, match="Pickle its match"):
        pickle.dumps(match.position())
