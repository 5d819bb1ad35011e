"""What is known of a hand, and which cards that rules out."""

import pytest

from tests.sheets import breach, impossible, kds

FULL = "A start\nA holds 金野, 長尾, 徳光, 飯田, 上野, 中村\n"
LIST = "deck A: 金野, 奥村 x2, 武田, 上野 x16"


def test_holds_raises_each_name_to_the_times_it_is_given():
    table = kds("A holds 金野, 上野\nA holds 金野, 金野\nA holds 金野")
    assert (table.known("A"), table.seat("A").hand) == (sorted(["金野", "金野", "上野"]), 5)


def test_a_named_card_that_enters_is_added_and_one_that_leaves_is_removed():
    assert kds("A holds 金野\nA move 金野 > deck > hand").known("A") == ["金野", "金野"]
    assert kds("A holds 金野, 金野, 上野\nA play 金野").known("A") == sorted(["金野", "上野"])


def test_a_named_card_that_was_not_known_takes_nothing_with_it():
    assert kds("A holds 金野\nA play 奥村").known("A") == ["金野"]


def test_when_an_unseen_card_leaves_every_name_loses_a_copy():
    assert kds("A holds 金野, 金野, 上野\nA move ? > hand > out").known("A") == ["金野"]


def test_two_unseen_cards_put_under_the_deck_cost_two_copies():
    assert kds("A holds 金野, 金野, 金野, 上野, 上野\nA play 寺島").known("A") == ["金野"]


def test_a_mulligan_clears_what_was_known():
    assert kds("A holds 金野, 上野\nA mulligan").known("A") == []


@pytest.mark.parametrize("line", ["A play 奥村", "A support 永山", "A move 奥村 > hand > out"])
def test_a_hand_full_of_known_cards_rules_out_any_other(line):
    assert breach(kds, FULL + line) == ["not-in-hand"]


def test_a_draw_makes_room_for_an_unknown_card():
    assert kds(FULL + "A end\nB end\nA play 奥村").seat("A").field == ["奥村"]


def test_an_answer_from_the_enemys_hand_can_be_ruled_out():
    lines = "B holds 金野, 長尾, 徳光, 飯田, 上野\nA play 佐藤\nA choose 中村"
    assert breach(kds, lines) == ["not-in-hand"]


def test_no_more_is_known_than_is_held_after_a_ruled_out_card_stood():
    table = kds(FULL + "A play 奥村 !")
    assert len(table.known("A")) <= table.seat("A").hand == 5


@pytest.mark.parametrize("line", ["A play 飯田", "A holds 飯田", "A holds 金野, 金野"])
def test_a_list_rules_out_what_it_lacks(line):
    assert breach(kds, line, LIST) == ["not-in-list"]


@pytest.mark.parametrize("zone", ["field", "out"])
def test_a_list_rules_out_copies_beyond_those_face_up(zone):
    one = f"A move 奥村 > deck > {zone}\n"
    assert kds(one + "A play 奥村", LIST).breaches == []
    assert breach(kds, one + one + "A play 奥村", LIST) == ["not-in-list"]


def test_a_card_known_to_be_in_hand_is_ruled_out_of_the_deck():
    assert breach(kds, "A holds 金野\nA play 武田\nA choose 金野", LIST) == ["not-in-list"]
    assert kds("A holds 奥村\nA play 武田\nA choose 奥村", LIST).known("A") == ["奥村", "奥村"]


def test_without_a_list_a_repeated_name_is_lawful():
    assert kds("A play 金野\nA end\nB end\nA play 金野").seat("A").field == ["金野", "金野"]


def test_a_holds_that_overfills_is_a_breach_and_then_replaces_what_was_known():
    lines = "B holds 金野, 長尾, 徳光, 飯田\nB holds 上野, 中村"
    assert breach(kds, lines) == ["hand-overfilled"]
    assert kds(lines + " !").known("B") == sorted(["上野", "中村"])


def test_a_holds_naming_more_than_the_hand_is_impossible():
    assert impossible(kds, "B holds 金野, 長尾, 徳光, 飯田, 上野, 中村") == "holds-too-many"
