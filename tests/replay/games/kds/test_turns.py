"""Set-up, the course of a turn, the tracks, and the two ways to win."""

import pytest

from tests.sheets import Played, breach, facing, impossible, kds, sheet


def counts(table, seat):
    return table.seat(seat).hand, table.seat(seat).deck


def test_each_is_dealt_five():
    table = kds("", "size B: 23")
    assert (counts(table, "A"), counts(table, "B")) == ((5, 15), (5, 18))


def test_each_seat_may_redraw_once():
    table = kds("B mulligan\nA mulligan")
    assert counts(table, "A") == counts(table, "B") == (5, 15)
    assert breach(kds, "B mulligan\nB mulligan") == ["one-mulligan"]


def test_the_first_player_draws_on_turn_one():
    table = kds("A start")
    assert (table.turn, counts(table, "A"), counts(table, "B")) == (1, (6, 14), (5, 15))


def test_either_seat_may_go_first():
    table = Played(sheet("kds", "B start\nB end").replace("first: A", "first: B"))
    assert [(turn["turn"], turn["active"]) for turn in table.json["turns"]] == [(1, "B"), (2, "A")]


def test_a_turn_readies_only_its_own_players_instructors():
    table = kds(facing("金野", "長尾") + "A skill 金野\nA end")
    assert (table.seat("A").rested, table.seat("B").rested) == (["金野"], [])
    assert counts(table, "B") == (6, 13)


def test_a_played_instructor_enters_ready():
    seat = kds("A play 奥村").seat("A")
    assert (seat.field, seat.rested, seat.hand) == (["奥村"], [], 5)


def test_each_turn_allows_another_instructor():
    assert kds("A play 奥村\nA end\nB end\nA play 飯田").seat("A").field == ["奥村", "飯田"]


@pytest.mark.parametrize(
    "action", ["skill 徳光", "academic 徳光", "wait 徳光", "battle 徳光 > 金野"]
)
def test_any_action_closes_the_window_to_play(action):
    assert breach(kds, facing("徳光", "金野") + f"A {action}\nA play 奥村") == ["play-after-action"]


@pytest.mark.parametrize("use", ["support 永山", "ability 久慈", "tantou\nA choose 久慈"])
def test_a_support_or_an_ability_leaves_the_window_open(use):
    table = kds(facing("久慈") + f"A {use}\nA play 奥村", "tantou A: 小田")
    assert table.seat("A").field == ["久慈", "奥村"]


def test_waiting_is_the_action_and_stays_ready():
    assert kds(facing("金野") + "A wait 金野").seat("A").rested == []
    assert breach(kds, facing("金野") + "A wait 金野\nA skill 金野") == ["already-acted"]


def test_a_turn_may_end_with_instructors_that_never_acted():
    table = kds(facing("金野 長尾") + "A end")
    assert (table.turn, table.active, table.supplied) == (2, "B", [])


def test_an_ability_may_follow_waiting():
    table = kds(facing("久慈", "金野") + "A wait 久慈\nA ability 久慈\nA choose 金野")
    assert table.seat("B").out == ["金野"]


def test_an_ability_is_not_the_instructors_action():
    table = kds(facing("久慈") + "A ability 久慈\nA ready 久慈\nA skill 久慈")
    assert table.seat("A").skill == 3


def test_an_ability_may_be_used_with_no_candidate():
    table = kds(facing("久慈") + "A ability 久慈")
    assert (table.asked, table.seat("A").rested) == (None, ["久慈"])


def test_once_per_turn_is_counted_for_each_copy_and_each_turn():
    both = "A ability 久慈\nA ability 久慈\n"
    assert (
        kds(facing("久慈 久慈") + both + "A end\nB end\n" + both).seat("A").rested == ["久慈"] * 2
    )


def test_once_per_turn_resets_as_the_enemys_turn_starts_too():
    lines = f"""
        {facing("飯田", "金野 徳光")}
        A battle 飯田 > 金野
        A tantou
        A end
        B battle 徳光 > 飯田
        A tantou
    """
    assert kds(lines, "tantou A: 福本").stat("B", "徳光", "combat") == 5


def test_a_support_is_out_before_it_resolves():
    table = kds("A support S字")
    assert (table.seat("A").out, table.seat("A").hand, table.asked) == (["S字"], 5, "A")


def test_a_track_stops_at_zero():
    seat = kds("B set skill > 1\nA play 渋谷").seat("B")
    assert (seat.skill, seat.academic) == (0, 0)


@pytest.mark.parametrize(("track", "goal"), [("academic", 10), ("skill", 19)])
def test_a_finished_track_may_be_taught_to_no_effect_and_does_not_win(track, goal):
    table = kds(facing("金野") + f"A set {track} > {goal}\nA {track} 金野")
    assert (table.seat("A")[track], table.seat("A").rested, table.result) == (goal, ["金野"], None)


def test_filling_both_tracks_wins_at_once():
    lines = facing("金野") + "A set academic > 10\nA set skill > {}\nA skill 金野\n"
    assert kds(lines.format(14)).result is None
    assert kds(lines.format(15)).result == ("A", "graduated")
    assert impossible(kds, lines.format(15) + "A end") == "match-over"


def test_graduating_cuts_an_effect_short():
    header = "card: 新人, instructor, 1, 1, { on_entry = [{ skill = 1 }, { draw = 1 }] }"
    table = kds("A set academic > 10\nA set skill > 18\nA play 新人", header)
    assert (table.result, table.seat("A").hand) == (("A", "graduated"), 5)


def test_graduating_at_the_turns_end_leaves_the_rest_unasked():
    lines = facing("浜田 浜田") + "A set academic > 10\nA set skill > 18\nA end\nA choose skill"
    table = kds(lines, "size B: 5")
    assert (table.result, table.asked, table.turn) == (("A", "graduated"), None, 1)


def test_the_first_player_can_deck_out_on_turn_one():
    assert kds("A start", "size A: 5").result == ("B", "deck-out")


@pytest.mark.parametrize(("size", "hand"), [(6, 5), (7, 6), (8, 7)])
def test_a_draw_by_an_effect_takes_what_there_is_and_never_loses(size, hand):
    table = kds("A play 片岡\nA choose win", f"size A: {size}")
    assert (counts(table, "A"), table.result) == ((hand, 0), None)
