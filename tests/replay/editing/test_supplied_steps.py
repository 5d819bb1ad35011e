"""What a typist may leave out."""

import pytest

from tests.sheets import breach, facing, impossible, kds, refusal

BATTLE = facing("徳光 長尾", "奥村") + "A battle 徳光 > 奥村\n"


@pytest.mark.parametrize(
    ("before", "step", "after"),
    [
        ("B mulligan", "A start", "A play 金野"),
        (BATTLE, "A resolve", "A skill 長尾"),
        (BATTLE, "A resolve", "A end"),
        ("A start\nA play 前田", "A choose 前田", "A skill 前田"),
        ("A start\nA move 金野 > deck > out\nA play 伊藤", "A choose 金野", "A end"),
    ],
)
def test_a_step_left_out_is_supplied_and_stored_like_any_other(before, step, after):
    terse, full = kds(f"{before}\n{after}"), kds(f"{before}\n{step}\n{after}")
    assert (terse.supplied, full.supplied) == ([step], [])
    assert terse.table == full.table
    assert [f.step.action for f in terse.match.frames] == [f.step.action for f in full.match.frames]


def test_steps_are_supplied_as_often_as_that_applies():
    table = kds(facing("徳光", "佐々木") + "A battle 徳光 > 佐々木\nA end")
    assert table.supplied == ["A resolve", "B choose 徳光"]
    assert (table.seat("A").out, table.turn) == (["徳光"], 2)


def test_an_answer_can_call_for_the_resolve_that_asks_it():
    table = kds(facing("徳光 金野", "佐々木") + "A battle 徳光 > 佐々木\nB choose 金野")
    assert (table.supplied, table.seat("A").out) == (["A resolve"], ["金野"])


def test_one_who_cannot_be_picked_is_not_counted_as_a_candidate():
    assert kds(facing("久慈", "奥村 金野") + "A ability 久慈\nA end").supplied == ["A choose 金野"]


@pytest.mark.parametrize(
    "asking",
    [
        facing("金野") + "A play 前田",
        facing("", "金野 金野") + "A play 及川",
        "A support S字",
        facing("浜田") + "A set academic > 10\nA end",
        "B move ? > hand > deck\n" * 4 + "B holds 上野\nA play 佐藤",
    ],
    ids=["two cards", "two copies", "janken", "tracks", "a hidden card"],
)
def test_no_other_answer_is_supplied(asking):
    assert impossible(kds, f"{asking}\nA end") == "question-open"


def test_the_end_of_a_turn_is_never_supplied():
    assert impossible(kds, "A play 金野\nB play 長尾") == "not-your-turn"


def test_a_marked_line_has_steps_supplied_only_where_it_is_impossible():
    table = kds(BATTLE + "A skill 徳光 !")
    assert (table.supplied, table.breaches) == (["A resolve"], ["already-acted"])
    table = kds(facing("志萱", "金野") + "A battle 志萱 > 金野\nA support 上野 !")
    assert (table.supplied, table.stat("A", "志萱", "combat")) == ([], 7)


def test_a_breach_that_a_supplied_step_cures_is_lawful():
    table = kds("A holds 上野, 中村, 岩瀬, 森田, 白浜\nA move 金野 > hand > out")
    assert (table.supplied, table.breaches) == (["A start"], [])


def test_the_cause_given_is_the_first_breach_met():
    assert breach(kds, "A mulligan\nA mulligan") == ["one-mulligan"]
    assert refusal(kds, BATTLE + "A skill 徳光").code == "already-acted"


def test_failing_a_breach_the_cause_is_the_last_impossibility():
    assert refusal(kds, BATTLE + "B end").code == "not-your-turn"
    assert refusal(kds, "A skill 金野").code == "not-in-zone"


@pytest.mark.parametrize("line", ["B support 上野", "B boost 奥村 > +2", "B holds 上野"])
def test_always_lawful_lines_and_battle_supports_fall_inside_the_fight(line):
    table = kds(BATTLE + line)
    assert (table.supplied, table.seat("B").field) == ([], ["奥村"])


def test_nothing_is_supplied_after_the_last_line():
    assert kds("A mulligan").turn == 0
    assert kds(BATTLE + "result: A").seat("B").field == ["奥村"]
    assert kds("A play 前田").stat("A", "前田", "combat") == 3
