"""One test for each entry of the rulebook's Q&A, in its order."""

import pytest

from tests.sheets import breach, facing, impossible, kds


@pytest.mark.parametrize("action", ["skill 奥村", "academic 奥村", "battle 奥村 > 金野"])
def test_an_instructor_may_act_in_the_turn_it_is_played(action):
    table = kds(facing("", "金野") + f"A play 奥村\nA {action}")
    assert table.seat("A").rested == ["奥村"]


def test_only_one_instructor_is_played_in_a_turn():
    assert breach(kds, "A play 奥村\nA play 飯田") == ["one-instructor-per-turn"]


@pytest.mark.parametrize("action", ["skill 小田", "academic 小田", "battle 小田 > 金野"])
def test_the_tantou_neither_teaches_nor_battles(action):
    assert impossible(kds, facing("", "金野") + f"A {action}", "tantou A: 小田") == "not-in-zone"


def test_any_number_of_supports_may_be_used():
    table = kds(f"""
        {facing("金野", "飯田")}
        A battle 金野 > 飯田
        A support 上野
        A support 中村
        A support 岩瀬
        A resolve
    """)
    assert table.seat("A").field == ["金野"]  # 1 + 6 against 5.
    assert table.seat("B").out == ["飯田"]


def test_some_supports_are_used_outside_a_battle():
    assert kds("A support 効果測定\nA choose win").seat("A").academic == 2


def test_a_lesson_cannot_be_split_between_the_tracks():
    lines = facing("金野") + "A skill 金野\n"
    seat = kds(lines).seat("A")
    assert (seat.skill, seat.academic) == (4, 0)
    assert breach(kds, lines + "A academic 金野") == ["already-acted"]


def test_a_lesson_of_four_with_one_to_go_gives_one():
    seat = kds(facing("金野") + "A set academic > 9\nA academic 金野").seat("A")
    assert (seat.academic, seat.skill) == (10, 0)


def test_whoever_cannot_draw_as_their_turn_starts_loses():
    assert kds("A start\nA end", "size A: 6").result is None
    assert kds("A start\nA end\nB end", "size A: 6").result == ("B", "deck-out")


def test_a_ready_instructor_cannot_be_attacked():
    lines = facing("徳光", "金野") + "B ready 金野\nA battle 徳光 > 金野"
    assert breach(kds, lines) == ["target-not-resting"]


def test_a_stronger_instructor_may_be_attacked():
    table = kds(facing("金野", "飯田") + "A battle 金野 > 飯田\nA resolve")
    assert (table.seat("A").out, table.seat("B").field) == (["金野"], ["飯田"])


def test_a_support_may_answer_the_enemys():
    table = kds(f"""
        {facing("徳光", "奥村")}
        A battle 徳光 > 奥村
        B support 上野
        A support 中村
        A resolve
    """)
    assert (table.seat("A").field, table.seat("B").field) == (["徳光"], [])  # 6 against 5.


def test_a_support_can_save_the_defender():
    table = kds(facing("徳光", "奥村") + "A battle 徳光 > 奥村\nB support 上野\nA resolve")
    assert (table.seat("A").field, table.seat("B").field) == ([], ["奥村"])  # 4 against 5.


def test_takeda_finding_no_instructor_leaves_both_cards_in_the_deck():
    seat = kds("A play 武田\nA choose none").seat("A")
    assert (seat.hand, seat.deck, seat.out) == (5, 14, [])


@pytest.mark.parametrize(
    ("card", "track", "goal"), [("渋谷（華）", "academic", 10), ("髙倉", "skill", 19)]
)
def test_a_finished_track_can_be_pushed_back(card, track, goal):
    assert kds(f"B set {track} > {goal}\nA play {card}").seat("B")[track] == goal - 4
