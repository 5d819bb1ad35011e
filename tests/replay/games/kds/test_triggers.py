"""When triggers fire, and in which order."""

import pytest

from tests.sheets import facing, impossible, kds

JANKEN = "[{ janken = { win = [{ skill = 1 }] } }]"


def rookie(trigger, name="新人"):
    return f"card: {name}, instructor, 3, 3, {{ {trigger} = {JANKEN} }}\n"


def test_an_instructor_brought_in_by_an_effect_fires_its_entry_trigger():
    assert kds("A play 田中\nA choose 金野").seat("A").academic == 2


def test_a_return_to_the_hand_is_not_leaving():
    table = kds(facing("金野", "佐々木") + "A play 渡辺（勉）\nA choose 佐々木")
    assert (table.asked, table.seat("B").hand) == (None, 6)


def test_a_discard_is_not_leaving():
    assert not kds(facing("", "金野") + "A play 大柳\nA choose 佐々木").asked


def test_a_trigger_is_mandatory_and_its_owner_chooses():
    lines = facing("久慈 金野", "佐々木") + "A ability 久慈\nA choose 佐々木\n"
    assert kds(lines).asked == "B"
    assert impossible(kds, lines + "B choose none") == "wrong-answer"
    assert impossible(kds, lines + "A choose 金野") == "question-open"


@pytest.mark.parametrize("ending", ["A resolve", "A support 本間", "B support 本間"])
def test_both_fighters_go_then_the_defenders_trigger_comes_first(ending):
    lines = facing("佐々木 金野", "佐々木 長尾") + f"A battle 佐々木 > 佐々木\n{ending}\n"
    table = kds(lines)
    assert (table.seat("A").field, table.seat("B").field, table.asked) == (["金野"], ["長尾"], "B")
    assert kds(lines + "B choose 金野").asked == "A"


def test_those_that_leave_together_cannot_pick_each_other():
    assert not kds(facing("佐々木", "佐々木") + "A battle 佐々木 > 佐々木\nA resolve").asked


def test_a_support_that_made_umemoto_leave_is_already_there_to_take_back():
    table = kds(facing("飯田", "梅本") + "A battle 飯田 > 梅本\nB support 本間\nB choose 本間")
    assert (table.seat("B").out, table.known("B")) == (["梅本"], ["本間"])


def test_after_iseki_the_enemys_newest_is_first_and_then_its_own_sides():
    header = "".join(rookie("on_leave", name) for name in "甲乙丙丁")
    lines = facing("甲 乙", "丙 丁") + "A play 井関\n"
    assert (kds(lines, header).seat("A").field, kds(lines, header).seat("B").field) == (
        ["井関"],
        [],
    )
    for seat, name in ("B丁", "B丙", "A乙", "A甲"):
        assert kds(lines, header).asker == name
        lines += f"{seat} choose lose\n"
    assert not kds(lines, header).asked


def test_a_trigger_raised_during_another_comes_before_those_waiting():
    lines = f"""
        {facing("佐々木 梅本", "佐々木 長尾")}
        A move 上野 > deck > out
        A battle 佐々木 > 佐々木
        A resolve
        B choose 梅本
    """
    assert kds(lines).asker == "梅本"
    assert kds(lines + "A choose 上野").asker == "佐々木"


@pytest.mark.parametrize(
    ("trigger", "asked"), [("on_attack", "A"), ("on_attacked", "B"), ("on_battle", "AB")]
)
def test_battle_triggers_fire_for_the_attacker_and_then_the_defender(trigger, asked):
    lines = facing("新人", "新人") + "A battle 新人 > 新人\n"
    for seat in asked:
        assert kds(lines, rookie(trigger)).asked == seat
        lines += f"{seat} choose win\n"
    assert not kds(lines, rookie(trigger)).asked


def test_a_battle_trigger_ignores_the_battles_of_others():
    assert not kds(
        facing("新人 徳光", "新人 金野") + "A battle 徳光 > 金野", rookie("on_battle")
    ).asked


@pytest.mark.parametrize("order", [("浜田", "新人"), ("新人", "浜田")])
def test_turn_end_triggers_go_in_order_of_entry(order):
    lines, header = facing(" ".join(order)) + "A end\n", rookie("on_turn_end")
    for name in order:
        assert (kds(lines, header).asker, kds(lines, header).turn) == (name, 1)
        lines += "A choose skill\n" if name == "浜田" else "A choose win\n"
    assert (kds(lines, header).turn, kds(lines, header).seat("A").skill) == (2, 2)


def test_booked_readying_follows_the_turn_end_triggers():
    lines = facing("浜田") + "A support 小林\nA skill 浜田\nA end\n"
    assert kds(lines).asker == "浜田"
    assert kds(lines + "A choose skill").asker == "小林"


def test_one_who_readied_itself_is_no_candidate_for_a_booked_readying():
    table = kds(facing("渡邊（孝）") + "A support 小林\nA skill 渡邊（孝）\nA end")
    assert (table.asked, table.turn) == (None, 2)


def test_each_support_books_a_readying_of_its_own():
    table = kds(f"""
        {facing("金野 長尾 徳光")}
        A support 小林
        A support 河野
        A skill 金野
        A skill 長尾
        A skill 徳光
        A end
        A choose 金野
        A choose 徳光
    """)
    assert (table.seat("A").rested, table.turn) == (["長尾"], 2)


def test_modifiers_expire_last_of_all():
    lines = "A play 平間\nA support 小林\nA skill 平間\nA end\n"
    assert kds(lines).stat("A", "平間", "combat") == 5
    assert kds(lines + "A choose 平間").stat("A", "平間", "combat") == 2
