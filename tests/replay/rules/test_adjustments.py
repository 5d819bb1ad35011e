from itertools import permutations

import pytest

from tests.sheets import breach, facing, impossible, kds

ZONES = ("deck", "hand", "field", "out")
BATTLE = facing("徳光 長尾", "奥村") + "A battle 徳光 > 奥村\n"


def sizes(table):
    seat = table.seat("A")
    return {"deck": seat.deck, "hand": seat.hand, "field": len(seat.field), "out": len(seat.out)}


@pytest.mark.parametrize(("source", "to"), list(permutations(ZONES, 2)))
def test_a_card_moves_between_any_two_zones(source, to):
    lines = "A move 金野 > deck > field\nA move 金野 > deck > out\n"
    expected = {"deck": 13, "hand": 5, "field": 1, "out": 1}
    expected[source] -= 1
    expected[to] += 1
    assert sizes(kds(lines + f"A move 金野 > {source} > {to}")) == expected


def test_a_move_fires_no_trigger():
    assert kds("A start\nA move 金野 > hand > field").seat("A").academic == 0
    assert not kds(facing("佐々木", "金野") + "A move 佐々木 > field > out").asked


def test_a_move_into_play_uses_no_play_and_is_allowed_after_actions():
    table = kds("A start\nA move 奥村 > hand > field\nA play 飯田\nA skill 飯田")
    assert table.seat("A").field == ["奥村", "飯田"]
    assert kds("A play 飯田\nA skill 飯田\nA move 奥村 > hand > field").seat("A").rested == ["飯田"]


def test_a_card_moved_into_play_is_new():
    lines = f"""
        {facing("飯田", "金野")}
        A boost 飯田 > +3
        A skill 飯田
        A move 飯田 > field > hand
        A move 飯田 > hand > field
    """
    assert (kds(lines).stat("A", "飯田", "combat"), kds(lines).seat("A").rested) == (5, [])
    assert kds(lines + "A skill 飯田").seat("A").skill == 4
    assert breach(kds, lines + "A battle 飯田 > 金野") == ["attack-on-entry-turn"]


def test_okumura_is_not_proof_against_an_adjustment():
    assert kds(facing("", "奥村") + "B move 奥村 > field > out").seat("B").out == ["奥村"]


@pytest.mark.parametrize(("verb", "rested"), [("rest", ["金野"]), ("ready", [])])
def test_rest_and_ready_are_lawful_on_a_card_already_so(verb, rested):
    assert kds(facing("金野") + f"A {verb} 金野\nA {verb} 金野").seat("A").rested == rested


def test_a_readied_card_gains_no_second_action():
    lines = facing("金野") + "A skill 金野\nA ready 金野\nA skill 金野"
    assert breach(kds, lines) == ["already-acted"]


def test_a_boost_outside_a_battle_lasts_the_turn():
    lines = facing("奥村", "徳光") + "A boost 奥村 > +2\nA battle 奥村 > 徳光\nA resolve\n"
    assert (kds(lines).seat("B").out, kds(lines).stat("A", "奥村", "combat")) == (["徳光"], 5)
    assert kds(lines + "A end").stat("A", "奥村", "combat") == 3


@pytest.mark.parametrize(("name", "combat"), [("徳光", 4), ("長尾", 1)])
def test_a_boost_in_a_battle_ends_with_it(name, combat):
    lines = BATTLE + f"A boost {name} > +2\n"
    assert kds(lines).stat("A", name, "combat") == combat + 2
    assert kds(lines + "A resolve").stat("A", name, "combat") == combat


def test_a_negative_boost_has_no_floor():
    table = kds(BATTLE + "A boost 徳光 > -5\nB boost 奥村 > -5\nA resolve")
    assert (table.seat("A").out, table.seat("B").out) == ([], ["奥村"])  # −1 against −2.


def test_set_puts_a_track_anywhere_on_it():
    seat = kds("A set skill > 19\nA set skill > 0\nA set academic > 7").seat("A")
    assert (seat.skill, seat.academic) == (0, 7)


def test_victory_is_checked_after_an_adjustment():
    assert kds("A start\nB set skill > 19\nB set academic > 10").result == ("B", "graduated")


@pytest.mark.parametrize(
    "moment",
    ["", "A start", "A start\nA end", "A battle 福本 > 金野", "A battle 福本 > 金野\nA choose win"],
    ids=["set-up", "enemy's turn", "own turn", "question", "battle"],
)
@pytest.mark.parametrize(
    "line",
    [
        "move ? > deck > hand",
        "rest 金野",
        "ready 金野",
        "boost 金野 > -1",
        "set skill > 3",
        "holds 上野",
        "concede",
    ],
)
def test_some_lines_are_lawful_at_any_point_until_the_end(moment, line):
    lines = f"A move 福本 > deck > field\nB move 金野 > deck > field\nB rest 金野\n{moment}\n"
    assert kds(lines + f"B {line}").supplied == kds(lines).supplied
    assert impossible(kds, lines + f"A concede\nB {line}") == "match-over"


@pytest.mark.parametrize("move", ["A move 徳光 > field > hand", "B move 奥村 > field > out"])
def test_taking_a_fighter_out_of_play_ends_the_fight(move):
    assert impossible(kds, BATTLE + f"{move}\nA resolve") == "no-fight"


def test_taking_a_bystander_out_of_play_does_not():
    assert kds(BATTLE + "A move 長尾 > field > out\nA resolve").seat("B").out == ["奥村"]
