"""Set-up, readying, drawing, adding a friend, and the order of a turn's steps."""

import pytest

from tests.replay.games.umi.sea import afloat, friends, umi
from tests.sheets import breach, impossible, refusal

STEPS = ["A draw", "A friend ?", "A deploy プランクトン", "A attack イルカ > player\nA cancel"]


def test_each_draws_six_and_the_other_ten_are_life():
    table = umi("A start")
    empty = {"hand": 6, "deck": 10, "sea": [], "rested": [], "friends": []}
    assert table.seat("A") == table.seat("B") == empty


def test_there_is_no_mulligan():
    assert impossible(umi, "A mulligan") == "unknown-verb"


def test_there_is_no_discard_pile():
    assert impossible(umi, "A move ? > hand > out") == "unknown-word"


def test_there_is_no_hand_limit():
    assert umi("A draw\nA end\nB end\n" * 10).seat("A").hand == 16


def test_every_step_is_optional():
    table = umi("A end\nB end")
    assert (table.turn, table.seat("A").hand, table.seat("B").hand) == (3, 6, 6)


def test_only_the_turn_players_cards_ready():
    lines = "A move イルカ > hand > sea\nB move サメ > hand > sea\nA start\nA rest イルカ\n"
    assert umi(lines).seat("B").rested == ["サメ"]
    after = umi(lines + "A end")
    assert (after.seat("A").rested, after.seat("B").rested) == (["イルカ"], [])


def test_the_first_player_may_draw_on_turn_one_and_it_costs_a_life():
    seat = umi("A draw").seat("A")
    assert (seat.hand, seat.deck) == (7, 9)


def test_a_second_draw_is_a_breach():
    assert breach(umi, "A draw\nA draw") == ["one-draw-per-turn"]


def test_an_empty_deck_does_not_lose_but_cannot_be_drawn_from():
    lines = friends(10) + "A end\nB end\n"
    assert (umi(lines).turn, umi(lines).result) == (3, None)
    assert impossible(umi, lines + "A draw") == "zone-empty"


@pytest.mark.parametrize("name", ["サメ", "?"])
def test_any_card_becomes_a_friend_for_free(name):
    seat = umi(f"A friend {name}").seat("A")
    assert (seat.friends, seat.hand) == ([name], 5)


def test_one_friend_a_turn():
    assert breach(umi, "A friend ?\nA friend ?") == ["one-friend-per-turn"]
    assert not umi("A friend ?\nA end\nB end\nA friend ?").breaches


@pytest.mark.parametrize("line", ["A friend ?", "A deploy プランクトン"])
def test_nothing_comes_from_an_empty_hand(line):
    assert impossible(umi, "A move ? > hand > deck\n" * 6 + line) == "zone-empty"


@pytest.mark.parametrize("line", ["A friend クラゲ", "A deploy プランクトン"])
@pytest.mark.parametrize(
    ("known", "rule"),
    [
        ("deck A: イワシ x16\n", "not-in-list"),
        ("A holds " + "イワシ, " * 5 + "サメ\n", "not-in-hand"),
    ],
)
def test_a_card_that_is_ruled_out_is_a_breach(line, known, rule):
    assert breach(umi, known + line) == [rule]


def test_the_four_steps_in_order_are_lawful():
    assert not umi(afloat("イルカ") + "\n".join(STEPS)).breaches


@pytest.mark.parametrize(("later", "earlier"), [(a, b) for a in range(4) for b in range(a)])
def test_going_back_a_step_is_a_breach(later, earlier):
    assert breach(umi, f"{afloat('イルカ')}{STEPS[later]}\n{STEPS[earlier]}") == ["step-order"]


@pytest.mark.parametrize("line", ["B draw", "B friend ?", "B deploy プランクトン", "B end"])
def test_a_turn_action_by_the_other_seat_is_impossible(line):
    assert impossible(umi, "A start\n" + line) == "not-your-turn"


def test_an_unknown_name_is_refused_with_near_ones():
    assert "イルカ" in str(refusal(umi, "A friend イルガ"))


@pytest.mark.parametrize(
    "before", ["", "A start\n", afloat("イルカ") + "A attack イルカ > player\nA resolve\n"]
)
def test_an_ability_is_lawful_at_any_point_and_changes_nothing(before):
    marked, plain = umi(before + "B ability サメ"), umi(before)
    assert (marked.json["final"], marked.asked) == (plain.json["final"], plain.asked)
