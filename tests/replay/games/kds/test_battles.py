from itertools import permutations

import pytest

from tests.sheets import facing, impossible, kds


@pytest.mark.parametrize(
    ("defender", "ours", "theirs"),
    [("奥村", [], ["奥村"]), ("伊藤", ["徳光"], ["伊藤"]), ("飯田", ["徳光"], [])],
)
def test_the_lower_combat_leaves_and_both_do_on_a_tie(defender, ours, theirs):
    table = kds(facing("徳光", defender) + f"A battle 徳光 > {defender}\nA resolve")
    assert (table.seat("A").out, table.seat("B").out) == (ours, theirs)


def test_the_attacker_rests_at_once_and_nobody_leaves_before_resolve():
    table = kds(facing("徳光", "金野") + "A battle 徳光 > 金野")
    assert (table.seat("A").rested, table.seat("B").field) == (["徳光"], ["金野"])


def test_a_defender_that_survives_stays_resting_and_may_be_attacked_again():
    table = kds(
        facing("金野 志萱", "徳光") + "A battle 金野 > 徳光\nA battle 志萱 > 徳光\nA resolve"
    )
    assert (table.seat("A").out, table.seat("B").out) == (["金野"], ["徳光"])


@pytest.mark.parametrize(
    "supports", list(permutations(["A support 上野", "A support 中村", "B support 岩瀬"]))
)
def test_supports_are_lawful_in_any_order(supports):
    lines = "\n".join([facing("奥村", "徳光"), "A battle 奥村 > 徳光", *supports, "A resolve"])
    assert kds(lines).seat("B").field == []  # 7 against 6.


def test_a_modifier_for_the_turn_counts_in_a_battle_and_outlasts_it():
    table = kds(facing("", "徳光") + "A play 平間\nA battle 平間 > 徳光\nA resolve")
    assert (table.seat("B").out, table.stat("A", "平間", "combat")) == (["徳光"], 5)


def test_a_fighter_leaving_early_ends_the_battle_and_its_modifiers():
    lines = facing("徳光", "奥村") + "A battle 徳光 > 奥村\nB support 上野\nA support 本間\n"
    assert kds(lines).stat("B", "奥村", "combat") == 3
    assert impossible(kds, lines + "B support 中村") == "kds.battle-only"


def test_attack_triggers_come_before_supports():
    lines = facing("福本", "金野") + "A battle 福本 > 金野\nB support 上野"
    assert impossible(kds, lines) == "question-open"


def test_only_the_attackers_seat_resolves():
    assert impossible(kds, facing("徳光", "金野") + "A battle 徳光 > 金野\nB resolve") == "no-fight"
