"""Catching up: gaps with lawful steps where there are any, and adjustments for the rest."""

import pytest

from replay.catching_up.missed_turns import catch_up
from replay.catching_up.wanted import read_wanted
from replay.narration.replay_json import table_json
from schemas import Refusal
from tests.missed_turns import entered, has
from tests.sheets import facing, match_of, sheet

TANTOU = "tantou A: 徳光\ntantou B: 徳光"


class CaughtUp:
    def __init__(self, lines, wanted, header=TANTOU, game="kds", mid_turn=False):
        table = match_of(sheet(game, lines, header)).table
        self.lines, self.is_lawful = catch_up(table, read_wanted(table.cards, wanted), mid_turn)
        self.table = entered(table, self.lines).table
        self.json = table_json(self.table)
        assert has(self.json, {seat: wanted.get(seat, {}) for seat in "AB"})


def test_each_missed_turn_is_a_gap_of_its_own():
    wanted = {"turn": 3, "A": {"field": ["金野"], "skill": 4}, "B": {"field": ["徳光"]}}
    caught = CaughtUp("", wanted)
    assert caught.lines == [
        *("A start", "A missed", "A play 金野", "A skill 金野", "A end"),
        *("B missed", "B play 徳光", "B end"),
    ]
    assert caught.is_lawful
    assert (caught.json["A"]["academic"], caught.json["B"]["deck"]) == (2, 13)


def test_a_track_may_rise_in_one_missed_turn_and_be_set_back_in_the_next():
    wanted = {"turn": 3, "A": {"field": ["長尾"], "skill": 2}, "B": {"field": ["髙倉"]}}
    assert CaughtUp("A start", wanted).is_lawful


def test_the_present_turn_is_put_right_with_no_gap():
    caught = CaughtUp(facing("奥村"), {"A": {"field": ["長尾"], "skill": 5, "rested": ["長尾"]}})
    assert caught.lines == [
        *("A move 奥村 > field > out", "A move 長尾 > hand > field", "A rest 長尾"),
        "A set skill > 5",
    ]
    assert not caught.is_lawful


def test_an_open_question_is_answered_inside_the_gap():
    assert CaughtUp("A play 大柳", {"turn": 2}).lines == ["A missed", "A choose ?", "A end"]


def test_a_gap_that_is_open_is_not_opened_again():
    assert CaughtUp("A start\nA missed", {"turn": 2}).lines == ["A end"]


def test_a_breach_keeps_the_lawful_part_and_adjusts_the_rest():
    caught = CaughtUp("A start", {"turn": 2, "A": {"field": ["長尾", "奥村"], "skill": 6}})
    assert caught.lines == [
        *("A missed", "A play 長尾", "A skill 長尾", "A move 奥村 > hand > field", "A end")
    ]
    assert (caught.is_lawful, caught.json["A"]["hand"]) == (False, 4)


def test_a_support_that_must_have_been_played_is_recorded_as_unseen():
    caught = CaughtUp(facing("奥村"), {"turn": 2, "A": {"skill": 4}})
    assert (caught.json["A"]["out"], caught.json["A"]["hand"]) == (["?"], 5)


def test_no_instructor_is_invented_for_a_track():
    assert CaughtUp("A start", {"turn": 2, "A": {"skill": 9}}).json["A"]["field"] == []


def test_adjustments_allow_for_what_the_end_of_the_turn_does():
    wanted = {"turn": 2, "A": {"academic": 9, "skill": 12, "out": []}, "B": {"hand": 3}}
    assert CaughtUp(facing("浜田"), wanted).lines[-2] == "A end"  # Then 浜田 picks a track.


def test_a_card_that_rests_in_the_new_turn_is_turned_after_the_gap():
    caught = CaughtUp(facing("", "奥村"), {"turn": 2, "B": {"rested": ["奥村"]}})
    assert caught.lines == ["A missed", "A end", "B rest 奥村"]


def test_the_only_copy_of_a_card_comes_back_from_the_pile():
    caught = CaughtUp("A start\nA move 奥村 > hand > out", {"A": {"field": ["奥村"]}})
    assert caught.lines == ["A move 奥村 > out > field"]


def test_a_card_that_the_list_rules_out_stands_as_a_breach():
    caught = CaughtUp("A start", {"A": {"field": ["長尾"]}}, "deck A: 奥村 x20")
    assert caught.lines == ["A move 長尾 > hand > field !"]


def test_what_an_unscripted_card_did_is_adjusted():
    cards = 'card: エビ, 1\ncard: フグ, 1, { text = "Beat a card." }'
    wanted = {"turn": 3, "A": {"sea": []}, "B": {"sea": ["フグ"]}}
    assert CaughtUp("A friend ?\nA deploy エビ\nA end", wanted, cards, "umi").lines == [
        *("B missed", "B friend ?", "B deploy フグ", "A move エビ > sea > friends", "B end")
    ]


@pytest.mark.parametrize(("skill", "is_lawful"), [(17, True), (3, False)])
def test_full_tracks_end_the_match_in_the_winners_last_turn(skill, is_lawful):
    lines = facing("奥村") + f"A set academic > 10\nA set skill > {skill}"
    caught = CaughtUp(lines, {"turn": 3, "A": {"skill": 19}})
    assert (caught.table.result, caught.table.turn) == (("A", "graduated"), 1)
    assert caught.is_lawful == is_lawful


def test_a_player_with_no_deck_loses_as_the_wanted_turn_begins():
    caught = CaughtUp("A start", {"turn": 2}, "size B: 5")
    assert (caught.table.result, caught.is_lawful) == (("A", "deck-out"), True)


def test_a_match_that_went_on_did_not_run_out_of_cards():
    caught = CaughtUp("A start", {"turn": 3}, "size B: 5")
    assert (caught.table.result, caught.table.turn) == (None, 3)


SEA = "card: クジラ, 5\ncard: サメ, 4\ncard: カニ, 1"
FINAL_ATTACK = ["A attack クジラ > player", "A resolve"]


def at_sea(life, wanted, then="", mid_turn=False):
    """Catch up from A's turn 5. A has クジラ and サメ, and B has カニ and that much life."""
    lines = "A end\nB end\nA move クジラ > hand > sea\nA move サメ > hand > sea\n"
    lines += "B move カニ > hand > sea\nA end\nB end\n"
    deck = match_of(sheet("umi", lines, SEA)).table.sides["B"].deck
    lines += "B move ? > deck > friends\n" * (deck - life)
    return CaughtUp(lines + then, wanted, SEA, "umi", mid_turn)


@pytest.mark.parametrize("loser", [{}, {"sea": ["カニ"]}, {"sea": ["カニ"], "deck": 0}])
def test_an_attacker_that_rests_against_no_life_made_the_final_attack(loser):
    caught = at_sea(0, {"turn": 6, "A": {"rested": ["クジラ"]}, "B": loser})
    assert (caught.lines, caught.is_lawful) == (["A missed", *FINAL_ATTACK], True)
    assert caught.table.result == ("A", "final-attack")


@pytest.mark.parametrize("loser", [{}, {"deck": 0}])
def test_one_turn_may_take_the_last_life_and_win(loser):
    caught = at_sea(1, {"turn": 6, "A": {"rested": ["クジラ", "サメ"]}, "B": loser})
    assert (caught.table.result, caught.is_lawful) == (("A", "final-attack"), True)


def test_the_final_attack_may_come_in_the_last_of_several_turns():
    caught = at_sea(0, {"turn": 8, "A": {"rested": ["クジラ"]}})
    assert (caught.table.result, caught.table.turn) == (("A", "final-attack"), 7)


@pytest.mark.parametrize("loser", [{"deck": 0}, {"deck": 0, "sea": ["カニ"]}])
def test_over_several_turns_the_last_attack_takes_the_last_life_rather_than_wins(loser):
    caught = at_sea(1, {"turn": 8, "A": {"rested": ["クジラ"]}, "B": loser})
    assert (caught.table.result, caught.is_lawful) == (None, True)
    assert caught.lines[-4:] == [*FINAL_ATTACK, "B choose ?", "A end"]


def test_a_final_attack_that_was_seen_to_begin_is_not_called_off():
    assert at_sea(0, {"turn": 6}, FINAL_ATTACK[0]).lines == ["A missed", "A resolve"]


def test_what_no_move_explains_is_adjusted_before_the_final_attack():
    own = {"sea": ["クジラ", "サメ", "サメ"], "rested": ["クジラ", "サメ"], "friends": []}
    caught = at_sea(0, {"turn": 6, "A": own, "B": {"sea": ["カニ"]}})
    assert (caught.table.result, caught.is_lawful) == (("A", "final-attack"), False)


@pytest.mark.parametrize("seats", [{}, {"A": {"rested": ["クジラ"]}, "B": {"sea": []}}])
def test_no_win_is_worked_out_with_no_sign_of_it(seats):
    assert at_sea(0, {"turn": 6, **seats}).table.result is None


def test_no_win_is_worked_out_if_the_losers_cards_have_been_readied():
    wanted = {"turn": 6, "A": {"rested": ["クジラ"]}, "B": {"rested": []}}
    caught = at_sea(0, wanted, then="B rest カニ")
    assert (caught.table.result, caught.table.turn) == (None, 6)


def test_an_attack_is_called_off_only_if_nothing_else_fits():
    rested = {"turn": 6, "A": {"rested": ["クジラ", "サメ"]}}
    assert "A cancel" not in at_sea(3, rested | {"B": {"deck": 2}}).lines
    assert "A cancel" in at_sea(3, rested | {"B": {"deck": 2, "sea": ["カニ"]}}).lines


def test_moves_missed_in_the_present_turn_are_marked_and_open_no_gap():
    caught = CaughtUp("A start", {"A": {"field": ["長尾"], "skill": 6}}, mid_turn=True)
    assert (caught.lines, caught.is_lawful) == (["? A play 長尾", "? A skill 長尾"], True)
    assert (caught.table.turn, caught.table.in_gap) == (1, False)


def test_what_the_present_turns_moves_do_not_explain_is_adjusted():
    wanted = {"A": {"field": ["長尾", "奥村"], "skill": 6}}
    assert CaughtUp("A start", wanted, mid_turn=True).lines == [
        *("? A play 長尾", "? A skill 長尾", "? A move 奥村 > hand > field")
    ]


def test_a_question_stays_open_if_the_table_is_already_right():
    assert CaughtUp("A play 大柳", {"turn": 1}, mid_turn=True).lines == []


def test_a_later_turn_has_moves_only_if_they_are_needed():
    wanted = {"turn": 2, "A": {"field": ["金野"], "skill": 4}}
    gap = ["A missed", "A play 金野", "A skill 金野", "A end"]
    assert CaughtUp("A start", wanted, mid_turn=True).lines == gap
    caught = CaughtUp("A start", wanted | {"B": {"field": ["長尾"], "skill": 6}}, mid_turn=True)
    assert (caught.lines, caught.is_lawful) == ([*gap, "? B play 長尾", "? B skill 長尾"], True)
    assert not caught.table.in_gap


@pytest.mark.parametrize("turn", [5, 7])
def test_the_final_attack_may_be_among_the_wanted_turns_moves(turn):
    caught = at_sea(0, {"turn": turn, "A": {"rested": ["クジラ"]}}, mid_turn=True)
    assert caught.lines[-2:] == [f"? {line}" for line in FINAL_ATTACK]


FULL = {"academic": 10, "skill": 19}


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"turn": 0}, "wanted.earlier-turn"),
        ({"turn": 500}, "wanted.too-many-turns"),
        ({"turn": 2, "active": "A"}, "wanted.other-seat"),
        ({"turn": 2, "A": {"hand": 15, "deck": 15}}, "wanted.miscount"),
        ({"turn": 2, "A": FULL, "B": FULL}, "wanted.two-winners"),
    ],
)
def test_a_table_that_cannot_be_is_refused(wanted, code):
    with pytest.raises(Refusal) as caught:
        CaughtUp("A start", wanted)
    assert (caught.value.code, bool(str(caught.value))) == (code, True)
