"""Costs, the budget under either reading, and the size of the sea."""

import pytest

from tests.replay.games.umi.sea import afloat, friends, umi
from tests.sheets import breach, impossible

COUNTS_SEA = "option: budget-counts-sea"


def test_a_card_is_deployed_resting_and_its_friends_stay():
    seat = umi("A friend ?\nA deploy イワシ").seat("A")
    assert (seat.sea, seat.rested, seat.friends, seat.hand) == (["イワシ"], ["イワシ"], ["?"], 4)


def test_costs_may_add_up_to_the_number_of_friends():
    lines = friends(5) + "A deploy イルカ\nA deploy カニ\n"
    assert not umi(lines).breaches
    assert breach(umi, lines + "A deploy イワシ") == ["overspending"]


def test_friends_gained_after_the_first_deploy_add_nothing():
    lines = f"{friends(1)}A deploy イワシ\n{friends(1)}A deploy イワシ"
    assert breach(umi, lines) == ["overspending"]


def test_friends_lost_after_the_first_deploy_take_nothing_away():
    lines = f"{friends(2)}A deploy イワシ\nA move ? > friends > hand\nA deploy イワシ"
    assert not umi(lines).breaches


def test_points_are_new_each_turn_and_are_not_saved_up():
    lines = friends(3) + "A deploy イワシ\nA end\nB end\nA deploy イルカ\n"
    assert breach(umi, lines + "A deploy イワシ") == ["overspending"]


def test_a_card_moved_into_the_sea_rests_and_uses_no_points():
    seat = umi(friends(1) + "A start\nA move サメ > hand > sea\nA deploy イワシ").seat("A")
    assert sorted(seat.rested) == ["イワシ", "サメ"]


def test_a_deployed_card_must_be_named():
    assert impossible(umi, "A deploy ?") == "must-be-named"
    assert impossible(umi, "A move ? > hand > sea") == "unseen-in-play"


@pytest.mark.parametrize("line", ["A deploy プランクトン", "A move サメ > deck > sea"])
def test_a_seventh_sea_card_is_a_breach(line):
    five = "A move イワシ > deck > sea\n" * 5
    assert len(umi(five + line).seat("A").sea) == 6
    assert breach(umi, f"{five}{line}\n{line}") == ["no-room"]


def test_with_the_option_the_cards_in_the_sea_count():
    lines = friends(4) + afloat("イルカ")
    assert not umi(lines + "A deploy カニ").breaches
    assert not umi(lines + "A deploy イワシ", COUNTS_SEA).breaches
    assert breach(umi, lines + "A deploy カニ", COUNTS_SEA) == ["overspending"]


def test_with_the_option_a_card_that_left_the_sea_no_longer_counts():
    lines = friends(3) + "A deploy イルカ\nA move イルカ > sea > hand\nA deploy イルカ"
    assert not umi(lines, COUNTS_SEA).breaches


def test_a_boost_changes_power_and_not_cost():
    lines = friends(4) + afloat("イルカ") + "A boost イルカ > +3\nA deploy イワシ"
    assert not umi(lines, COUNTS_SEA).breaches


def test_a_sea_already_over_the_budget_has_no_room_for_a_free_card():
    assert breach(umi, afloat("サメ") + "A deploy プランクトン", COUNTS_SEA) == ["overspending"]
