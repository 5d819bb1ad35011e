"""Who may attack what, and how a fight comes out."""

import pytest

from tests.replay.games.umi.sea import afloat, friends, umi
from tests.sheets import breach, impossible

MUST_BE_READY = "option: guards-must-be-ready"
BOTH_KINDS = pytest.mark.parametrize("verb", ["attack", "technique"])


@BOTH_KINDS
def test_the_first_player_cannot_attack_on_turn_one(verb):
    lines = f"A move トビウオ > hand > sea\nA start\nA {verb} トビウオ > player"
    assert breach(umi, lines) == ["attack-on-turn-one"]


def test_the_second_player_may_attack_on_turn_two():
    assert not umi("B move サメ > hand > sea\nA end\nB attack サメ > player").breaches


def test_a_card_cannot_attack_on_the_turn_it_was_deployed():
    lines = friends(1) + afloat() + "A deploy イワシ\nA attack イワシ > player"
    assert breach(umi, lines) == ["card-resting"]


@BOTH_KINDS
def test_the_attacker_rests(verb):
    assert umi(f"{afloat('トビウオ')}A {verb} トビウオ > player").seat("A").rested == ["トビウオ"]


@BOTH_KINDS
def test_a_readied_card_gains_no_second_attack(verb):
    lines = afloat("トビウオ") + "A attack トビウオ > player\nA cancel\nA ready トビウオ\n"
    assert breach(umi, f"{lines}A {verb} トビウオ > player") == ["already-acted"]


@pytest.mark.parametrize("before", ["", "B rest イワシ\n"])
def test_a_target_may_be_resting_or_not(before):
    assert not umi(afloat("イルカ", "イワシ") + before + "A attack イルカ > イワシ").breaches


@pytest.mark.parametrize("line", ["A attack サメ > player", "A attack イルカ > イルカ"])
def test_both_cards_must_be_in_their_own_seas(line):
    assert impossible(umi, afloat("イルカ", "サメ") + line) == "not-in-zone"


@pytest.mark.parametrize("target", ["player", "イワシ"])
def test_while_there_is_a_guard_the_target_must_be_one(target):
    lines = afloat("イルカ", "イワシ カニ") + f"A attack イルカ > {target}"
    assert breach(umi, lines) == ["past-a-guard"]


def test_any_of_the_guards_will_do():
    assert not umi(afloat("イルカ", "カニ カニ") + "A attack イルカ > カニ#2").breaches


def test_a_guard_guards_only_its_own_side_and_only_from_the_sea():
    lines = afloat("イルカ カニ") + "B move カニ > hand > friends\nA attack イルカ > player"
    assert not umi(lines).breaches


def test_a_resting_guard_guards_unless_the_option_says_otherwise():
    lines = afloat("イルカ", "カニ") + "B rest カニ\nA attack イルカ > player"
    assert breach(umi, lines) == ["past-a-guard"]
    assert not umi(lines, MUST_BE_READY).breaches


def test_with_the_option_a_resting_guard_is_no_target_beside_a_ready_one():
    lines = afloat("イルカ", "カニ カニ") + "B rest カニ#1\nA attack イルカ > カニ#1"
    assert breach(umi, lines, MUST_BE_READY) == ["past-a-guard"]


def test_a_technique_may_ignore_guards_but_a_plain_attack_by_that_card_may_not():
    lines = afloat("トビウオ", "カニ")
    assert not umi(lines + "A technique トビウオ > player").breaches
    assert breach(umi, lines + "A attack トビウオ > player") == ["past-a-guard"]


def test_a_technique_without_the_keyword_is_a_breach():
    assert breach(umi, afloat("イルカ") + "A technique イルカ > player") == ["no-technique"]


@pytest.mark.parametrize(
    ("target", "ours", "theirs"),
    [("イワシ", [], ["イワシ"]), ("サメ", ["イルカ"], []), ("イルカ", ["イルカ"], ["イルカ"])],
)
def test_the_lower_power_goes_to_its_owners_friends_and_both_on_a_tie(target, ours, theirs):
    table = umi(afloat("イルカ", target) + f"A attack イルカ > {target}\nA resolve")
    assert (table.seat("A").friends, table.seat("B").friends) == (ours, theirs)
    assert (table.seat("B").deck, table.asked) == (10, None)


def test_damage_to_a_card_does_not_add_up():
    lines = afloat("イルカ イルカ", "サメ") + "A attack イルカ > サメ\nA resolve\n" * 2
    assert umi(lines).seat("B").sea == ["サメ"]


def test_a_boost_in_an_open_attack_counts_and_ends_with_it():
    lines = afloat("イルカ", "サメ") + "A attack イルカ > サメ\nA boost イルカ > +3\nA resolve"
    assert (umi(lines).seat("B").friends, umi(lines).stat("A", "イルカ", "power")) == (["サメ"], 3)


@pytest.mark.parametrize("after", ["A resolve", "A resolve\nB choose ?"])
def test_a_boost_after_the_attack_lasts_the_turn(after):
    lines = afloat("イルカ") + f"A attack イルカ > player\n{after}\nA boost イルカ > +2\n"
    lines += "B choose ?\n" * ("choose" not in after)
    assert umi(lines).stat("A", "イルカ", "power") == 5
    assert umi(lines + "A end").stat("A", "イルカ", "power") == 3


@BOTH_KINDS
@pytest.mark.parametrize("target", ["player", "イワシ"])
def test_cancel_closes_an_attack_with_no_fight_and_no_damage(verb, target):
    table = umi(afloat("トビウオ", "イワシ") + f"A {verb} トビウオ > {target}\nA cancel")
    assert (table.seat("B").sea, table.seat("B").deck, table.asked) == (["イワシ"], 10, None)
    assert (table.seat("A").rested, table.table.fight) == (["トビウオ"], None)


@pytest.mark.parametrize("verb", ["resolve", "cancel"])
def test_only_the_attacker_closes_an_attack(verb):
    assert impossible(umi, f"{afloat()}A {verb}") == "no-fight"
    impossible(umi, f"{afloat('イルカ', 'サメ')}A attack イルカ > サメ\nB {verb}")


def test_an_attack_is_over_when_a_fighter_leaves_the_sea():
    lines = afloat("イルカ") + "A attack イルカ > player\nA move イルカ > sea > hand\n"
    assert impossible(umi, lines + "A resolve") == "no-fight"


def test_a_typist_may_leave_out_resolve():
    table = umi(afloat("イルカ", "イワシ") + "A attack イルカ > イワシ\nA end")
    assert (table.supplied, table.seat("B").friends) == (["A resolve"], ["イワシ"])
