"""Rulings for the engine: positions in which the rules alone say what is right."""

from random import Random

import pytest

from replay import advise, read_matches
from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import Effort
from replay.engine.player import EnginePlayer
from replay.engine.simulation import simulate
from replay.engine.successors import Branching
from schemas import Refusal
from tests.sheets import facing, match_of, sheet

SEA = """
card: エビ, 1
card: カニ, 2, guard
card: サメ, 5
card: クジラ, 6, guard
"""


def position(lines, header="", game="kds"):
    return next(read_matches(sheet(game, lines, header))).position()


def played_out(at, seat="A"):
    """The lines of the turn, as advised, and where they end."""
    lines, turn = [], at.turn
    while not at.result and at.turn == turn:
        lines.append(advise(at, seat)[0].line)
        at = at.play(lines[-1])
    return lines, at


def test_it_finds_a_win_that_takes_a_card_the_tantou_and_the_right_tracks():
    lines = facing("大柳") + "A set academic > 4\nA set skill > 13\nA holds 金野, 志萱"
    at = position(lines, "tantou A: 小田")
    assert advise(at, "A")[0].chance == 1
    steps, end = played_out(at)
    assert end.result == ("A", "graduated")
    assert {"A play 金野", "A academic 金野", "A skill 大柳", "A choose 大柳"} < set(steps)


def test_it_takes_a_sure_win_over_one_that_hangs_on_janken():
    at = position("A start\nA set academic > 10\nA set skill > 17\nA holds S字, 長尾")
    assert advise(at, "A")[0].line == "A play 長尾"


def test_it_sets_back_an_enemy_who_is_about_to_graduate():
    lines = facing("", "大柳") + "B ready 大柳\nB set academic > 10\nB set skill > 14\n"
    lines += "B move ? > hand > out\n" * 5 + "A set skill > 17\nA holds 渋谷, 奥村"
    assert advise(position(lines), "A")[0].line == "A play 渋谷"


def test_it_answers_an_effects_question():
    at = position(facing("久慈", "大柳 田中") + "A ability 久慈")
    assert [advice.line for advice in advise(at, "A")] == ["A choose 大柳", "A choose 田中"]


@pytest.mark.parametrize(("attacker", "line"), [("奥村", "B support 上野"), ("志萱", None)])
def test_a_defender_uses_a_support_only_if_it_changes_the_battle(attacker, line):
    at = position(facing(attacker, "大柳") + f"B holds 上野\nA battle {attacker} > 大柳")
    assert advise(at, "B")[0].line == line


def test_it_allows_for_a_support_that_the_enemys_list_may_have_dealt():
    def after_battle(filler):
        advice = advise(
            position(facing("奥村", "大柳"), f"deck B: 大柳, {filler} x19"), "A", "full"
        )
        return next(each.chance for each in advice if each.line.startswith("A battle"))

    assert after_battle("上野") < after_battle("田中") - 0.05


@pytest.mark.parametrize(
    ("hand", "line"),
    [("河野, 小林, S字, 永山, 釧路の夕日", "A mulligan"), ("上野, 中村, 奥村, 飯田, 徳光", None)],
)
def test_it_takes_a_mulligan_with_no_instructor_and_keeps_a_strong_hand(hand, line):
    assert advise(position(f"A holds {hand}"), "A")[0].line == line


def test_it_clears_a_guard_with_the_one_card_that_can_and_lands_the_final_attack():
    lines = "A move エビ > deck > sea\nA move サメ > deck > sea\nB move カニ > deck > sea\n"
    lines += "B move ? > deck > friends\n" * 9 + "A end\nB end"
    steps, end = played_out(position(lines, SEA, "umi"))
    assert steps == ["A attack サメ > カニ", "A resolve", "A attack エビ > player", "A resolve"]
    assert end.result == ("A", "final-attack")


def test_it_deploys_a_guard_rather_than_lose():
    lines = "B move サメ > deck > sea\n" + "A move ? > deck > friends\n" * 10
    _, end = played_out(position(lines + "A end\nB end\nA holds クジラ, サメ", SEA, "umi"))
    assert "クジラ" in end.json()["A"]["sea"]


def test_it_judges_a_users_own_card_by_what_it_does():
    script = '{ on_entry = [{ move = { pick = "ask", side = "enemy", to = "out" } }] }'
    header = f"card: 甲, instructor, 2, 2\ncard: 乙, instructor, 2, 2, {script}"
    at = position(facing("", "大柳") + "A holds 甲, 乙", header)
    assert advise(at, "A")[0].line == "A play 乙"


def test_it_offers_no_card_that_is_not_known_to_be_held_and_none_without_a_script():
    at = position(facing("金野") + "A holds 応援", "card: 応援, support")
    assert {each.line for each in advise(at, "A")} == {"A skill 金野", "A academic 金野", "A end"}


def test_it_spends_no_support_that_no_instructor_can_gain_by():
    at = position(facing("金野") + "A holds 永山, 河野")
    assert "A support 永山" in (lines := [each.line for each in advise(at, "A")])
    assert "A support 河野" not in lines
    lines = [each.line for each in advise(at.play("A skill 金野"), "A")]
    assert sorted(lines) == ["A end", "A support 河野"]


def test_one_seed_gives_one_answer_whatever_the_enemy_holds():
    def advice(theirs, seed):
        return advise(position(f"A start\nB holds {theirs}\nA holds 大柳, 寺島"), "A", seed=seed)

    assert advice("井関", 1) == advice("上野, 金野", 1) != advice("井関", 2)


def test_a_seat_with_nothing_to_choose_passes():
    ((line, chance),) = advise(position("A start\nA set skill > 18\nA set academic > 9"), "B")
    assert line is None and chance < 0.2
    assert advise(position("A support S字"), "A")[0].line is None  # Janken is luck.


def test_scripts_that_go_round_for_ever_do_not_hang_it():
    again = '{ move = { to = "hand" } }, { move = { pick = "ask", from = "hand", to = "field" } }'
    header = f"card: 渦, instructor, 1, 1, {{ on_entry = [{again}] }}"
    header += """
card: 輪, support, { in_turn = [{ move = { pick = "self", from = "out", to = "hand" } }] }
"""
    assert "A end" in [
        each.line for each in advise(position("A start\nA holds 輪, 渦", header), "A")
    ]


@pytest.mark.parametrize(
    ("lines", "arguments", "code"),
    [
        ("A concede", ("A",), "match-over"),
        ("A start", ("C",), "not-a-seat"),
        ("A start", ("A", "deep"), "unknown-effort"),
        (facing("金野 " * 13, "金野 " * 12), ("A",), "unjudged.too-crowded"),
    ],
)
def test_what_it_cannot_advise_on_is_refused_by_name(lines, arguments, code):
    with pytest.raises(Refusal) as caught:
        advise(position(lines), *arguments)
    assert caught.value.code == code and str(caught.value)


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_its_matches_are_lawful_and_so_is_its_advice_all_through_them(game):
    played = next(simulate(game, 1, Random(1), player=EnginePlayer(Effort(10, 2))))
    match = next(read_matches(write_sheet(played)))
    assert match.result and not match.json()["breaches"]
    for step in match.steps[::5]:
        at = match.position(step.number - 1)
        for seat in "AB":
            advice = advise(at, seat)
            assert {each.line for each in advice} <= {None, *at.lines(seat)}
            assert [each.chance for each in advice] == sorted(
                (a.chance for a in advice), reverse=True
            )


def test_a_discard_from_an_enemy_hand_that_is_given_names_a_card():
    lines = "A start\nB holds 金野, 上野, 大柳, 飯田, 長尾\nA play 佐藤"
    advice = advise(next(read_matches(sheet("kds", lines))).position(), "A")
    assert {each.line for each in advice} == {
        f"A choose {card}" for card in ("金野", "上野", "大柳", "飯田", "長尾")
    }


def test_an_enemy_that_answers_with_its_tantou_gets_no_second_chance_to_hold_a_support():
    lines = facing("徳光", "奥村") + "A battle 徳光 > 奥村"
    table = match_of(sheet("kds", lines, "tantou B: 徳光")).table
    branching = Branching(table, "A", 4, 0)
    fork = branching.fork(table, False)
    (_, tantou) = fork.sets[0][1]
    (answered,) = branching.outcomes(fork.first_table, tantou, 1)
    assert len(fork.sets) > 1 and branching.fork(answered, False).sets == [(1, [None])]
