from tests.sheets import about, breach, facing, impossible, kds, sheet, warnings_of

TEACHING = ("久慈", "富野", "小田", "浜田", "田中", "長尾")
BATTLING = ("徳光", "志萱", "武田", "瀧本", "福本", "諏訪")
BUILDING = ("佐々木", "梅本", "渋谷", "渋谷（華）", "髙倉")
BATTLE = facing("飯田 奥村", "金野 長尾") + "A battle 飯田 > 金野\n"


@about(*TEACHING)
def test_it_gives_one_instructor_one_more_lesson_for_the_turn(card):
    lines = facing("金野 奥村") + "A tantou\nA choose 金野\nA skill 金野\nA academic 奥村\n"
    seat = kds(lines, f"tantou A: {card}").seat("A")
    assert (seat.skill, seat.academic) == (5, 3)
    assert kds(lines + "A end", f"tantou A: {card}").stat("A", "金野", "lesson") == 4


@about(*TEACHING)
def test_it_works_once_in_each_of_its_owners_turns(card):
    header, used = f"tantou A: {card}", facing("金野") + "A tantou\nA choose 金野\n"
    assert breach(kds, used + "A tantou", header) == ["once-per-turn"]
    assert impossible(kds, used + "A end\nA tantou", header) == "not-your-turn"
    assert kds(used + "A end\nB end\nA tantou", header).asked == "A"
    assert kds(BATTLE + "A tantou", header).supplied == ["A resolve"]


@about(*BATTLING)
def test_it_gives_the_attacker_one_combat_whoever_uses_it(card):
    for seat in "AB":
        lines, header = BATTLE + f"{seat} tantou\n", f"tantou {seat}: {card}"
        table = kds(lines, header)
        assert (table.stat("A", "飯田", "combat"), table.stat("B", "金野", "combat")) == (6, 1)
        assert kds(lines + "A resolve", header).stat("A", "飯田", "combat") == 5


@about(*BATTLING)
def test_it_works_in_one_battle_a_turn(card):
    header = f"tantou A: {card}"
    second = BATTLE + "A tantou\nA resolve\nA battle 奥村 > 長尾\nA tantou"
    assert breach(kds, second, header) == ["once-per-turn"]
    assert impossible(kds, "A start\nA tantou", header) == "kds.battle-only"


@about(*BUILDING)
def test_it_lets_the_deck_hold_seven_supports(card):
    deck = "久慈, 井関, 伊藤, 前田, 及川, 大柳, 奥村, 富野, 諏訪, 寺島, 小田, 平間, 徳光"
    deck += ", 上野, 中村, 岩瀬, 森田, 白浜, 本間, 永山"
    assert not warnings_of(sheet("kds", header=f"tantou A: {card}\ndeck A: {deck}"))
    assert warnings_of(sheet("kds", header=f"tantou A: {card}\ndeck A: {deck}, S字"))


@about(*BUILDING)
def test_it_has_nothing_to_use(card):
    assert impossible(kds, "A start\nA tantou", f"tantou A: {card}") == "no-ability"
