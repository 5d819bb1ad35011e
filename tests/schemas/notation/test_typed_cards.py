"""Cards that a sheet defines with a `card:` line."""

import pytest

from schemas.model.cards import shipped_cards
from tests.sheets import facing, impossible, kds, refusal_of, sheet

ROOKIE = "card: 新人, instructor, 3, 2"
BATTLE = facing("徳光", "金野") + "A battle 徳光 > 金野\n"
USES = pytest.mark.parametrize(
    ("use", "header"),
    [
        ("support 応援", "card: 応援, support"),
        ("tantou", "card: 所長, tantou\ntantou A: 所長\ntantou B: 所長"),
    ],
)


def test_its_numbers_are_combat_and_then_lesson():
    table = kds("A play 新人\nA skill 新人", ROOKIE)
    assert (table.stat("A", "新人", "combat"), table.seat("A").skill) == (3, 2)


def test_it_is_defined_for_the_whole_match_wherever_its_line_stands():
    table = kds(f"A play 新人\n{ROOKIE}\nA skill 新人", "deck A: 新人, 金野 x19")
    assert table.seat("A").skill == 2


def test_it_wins_over_the_catalogue_and_has_no_script():
    table = kds("A play 金野\nA skill 金野", "card: 金野, instructor, 2, 7")
    assert (table.seat("A").academic, table.seat("A").skill) == (0, 7)
    assert shipped_cards(table.table.spec).find("金野").stats["lesson"] == 4


def test_it_loses_the_limits_of_the_card_it_replaces():
    lines = facing("", "金野") + "A play 飯田\nA battle 飯田 > 金野"
    assert kds(lines, "card: 飯田, instructor, 5, 2").breaches == []


@USES
def test_a_support_or_tantou_is_lawful_in_a_battle_or_its_owners_turn(use, header):
    assert kds(f"A start\nA {use}", header).asked is None
    table = kds(BATTLE + f"B {use}\nA {use}", header)
    assert (table.supplied, table.stat("B", "金野", "combat")) == ([], 1)
    assert impossible(kds, f"A start\nB {use}", header) == "not-your-turn"


def test_its_effects_are_adjustments():
    lines = BATTLE + "B support 応援\nB boost 金野 > +4\nA resolve"
    table = kds(lines, "card: 応援, support")
    assert (table.seat("A").out, table.seat("B").out) == (["徳光"], ["応援"])


def test_an_instructors_ability_is_lawful_in_its_owners_turn_outside_a_battle():
    lines = facing("新人 徳光", "金野")
    assert kds(lines + "A ability 新人", ROOKIE).seat("A").rested == []
    assert kds(lines + "A battle 徳光 > 金野\nA ability 新人", ROOKIE).supplied == ["A resolve"]
    assert impossible(kds, lines + "A end\nA ability 新人", ROOKIE) == "not-your-turn"


def test_an_action_that_sets_off_too_many_effects_is_refused():
    again = "{ at_turn_end = [{ draw = 1 }] }"
    wide = f"[{', '.join([again] * 20)}]"
    header = f"card: 応援, support, {{ in_turn = {wide} }}"
    lines = "A start\n" + "A support 応援\nA move 応援 > out > hand\n" * 51 + "A end"
    assert refusal_of(sheet("kds", lines, header)).code == "effects-never-end"
