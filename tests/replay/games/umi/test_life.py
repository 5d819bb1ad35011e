"""Attacks on the player, traps, and the ways in which a match ends."""

import pytest

from replay.narration.captions import caption
from tests.replay.games.umi.sea import afloat, friends, umi
from tests.sheets import breach, impossible

HIT = afloat("イルカ") + "A attack イルカ > player\nA resolve\n"


def last_caption(lines, language="en"):
    match = umi(lines).match
    return caption(match.frames[-1], language, match.header.players)


def test_the_defender_is_asked_and_until_then_the_card_stays_in_the_deck():
    assert (umi(HIT).asked, umi(HIT).seat("B").deck) == ("B", 10)


@pytest.mark.parametrize("name", ["サメ", "?"])
def test_the_turned_card_joins_the_friends(name):
    seat = umi(f"{HIT}B choose {name}").seat("B")
    assert (seat.friends, seat.deck, seat.hand) == ([name], 9, 6)


@pytest.mark.parametrize("line", ["A end", "A choose サメ", "A stalemate"])
def test_nothing_else_happens_until_the_card_is_named(line):
    assert impossible(umi, HIT + line) == "question-open"


def test_the_damage_cannot_be_declined():
    assert impossible(umi, HIT + "B choose none") == "wrong-answer"
    assert breach(umi, HIT + "B skip") == ["effect-skipped"]


def test_a_turned_card_that_the_list_rules_out_is_a_breach():
    lines = HIT + "B holds サメ\nB choose サメ"
    assert breach(umi, lines, "deck B: サメ, イワシ x15") == ["not-in-list"]


def test_taking_the_last_life_does_not_win():
    table = umi(friends(9, "B") + HIT + "B choose ?")
    assert (table.seat("B").deck, table.result) == (0, None)


def test_an_attack_on_a_player_with_no_deck_wins_once_it_resolves():
    lines = friends(10, "B") + afloat("イルカ") + "A attack イルカ > player\n"
    assert umi(lines).result is umi(lines + "A cancel").result is None
    assert umi(lines + "A resolve").json["result"] == {"winner": "A", "reason": "final-attack"}
    assert impossible(umi, lines + "A resolve\nB ability サメ") == "match-over"


def test_beating_a_card_of_a_player_with_no_deck_does_not_win():
    lines = friends(10, "B") + afloat("イルカ", "イワシ") + "A attack イルカ > イワシ\nA resolve"
    assert umi(lines).result is None


@pytest.mark.parametrize("seat", "AB")
@pytest.mark.parametrize(("lost", "winner"), [("A", "B"), ("B", "A"), ("AB", "draw")])
def test_in_a_stalemate_more_deck_cards_win(seat, lost, winner):
    lines = "".join(friends(1, each) for each in lost) + f"A start\n{seat} stalemate"
    assert umi(lines).json["result"] == {"winner": winner, "reason": "stalemate"}


def test_a_stalemate_comes_after_an_attack_and_not_in_it():
    table = umi(afloat("イルカ", "イワシ") + "A attack イルカ > イワシ\nB stalemate")
    assert table.supplied == ["A resolve"]


@pytest.mark.parametrize(
    ("language", "credit"), [("en", "The trap of クラゲ"), ("ja", "クラゲのトラップ")]
)
@pytest.mark.parametrize("between", ["", "A rest イルカ\n", "B ability クラゲ\n"])
def test_adjustments_straight_after_a_trap_are_shown_as_its(between, language, credit):
    lines = f"{HIT}B choose クラゲ\n{between}A move イルカ > sea > hand"
    assert credit in last_caption(lines, language)


@pytest.mark.parametrize(
    "before",
    [HIT + "B choose サメ", HIT + "B choose クラゲ\nA end", afloat("イルカ") + "A friend クラゲ"],
)
def test_other_adjustments_are_not(before):
    assert "trap" not in last_caption(before + "\nA move イルカ > sea > hand")


@pytest.mark.parametrize("wrap", ["{}", "{{ at_turn_end = [{}] }}"])
def test_a_trap_does_not_count_for_its_own_effect(wrap):
    effect = wrap.format('{ move = { pick = "all", from = "friends", to = "hand" } }')
    card = f"card: ウニ, 2, trap, {{ on_trap = [{effect}] }}"
    lines = "B move ウニ > deck > friends\nB move サメ > deck > friends\n" + HIT
    table = umi(lines + "B choose ウニ\nA end", card)
    assert (table.seat("B").friends, table.known("B")) == (["ウニ"], ["ウニ", "サメ"])


def test_an_unseen_friend_is_moved_only_as_unseen():
    lines = HIT + "B choose ?\n"
    assert impossible(umi, lines + "B move サメ > friends > hand") == "not-in-zone"
    assert umi(lines + "B move ? > friends > hand").seat("B").hand == 7
