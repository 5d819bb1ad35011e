from tests.sheets import about, breach, facing, impossible, kds

BOOSTS = ("上野", "中村", "岩瀬", "森田", "白浜")
READYING = ("佐藤", "小林", "河野", "渡邊")
BATTLE = facing("飯田 長尾", "金野") + "A battle 飯田 > 金野\n"


@about(*BOOSTS)
def test_it_gives_its_owners_fighter_two_combat(card):
    def combats(table):
        fighters = (("A", "飯田"), ("A", "長尾"), ("B", "金野"))
        return [table.stat(seat, name, "combat") for seat, name in fighters]

    assert combats(kds(BATTLE + f"A support {card}")) == [7, 1, 1]
    assert combats(kds(BATTLE + f"B support {card}")) == [5, 1, 3]


@about(*BOOSTS)
def test_its_bonus_ends_with_the_battle(card):
    table = kds(BATTLE + f"A support {card}\nA resolve")
    assert (table.stat("A", "飯田", "combat"), table.seat("A").out) == (5, [card])


@about(*BOOSTS, "本間")
def test_it_needs_a_battle(card):
    assert impossible(kds, f"A start\nA support {card}") == "kds.battle-only"


@about("本間")
def test_both_fighters_leave_with_no_resolve(card):
    table = kds(BATTLE + f"B support {card}")
    assert (table.seat("A").field, table.seat("A").out) == (["長尾"], ["飯田"])
    assert sorted(table.seat("B").out) == sorted([card, "金野"])
    assert impossible(kds, BATTLE + f"B support {card}\nA resolve") == "no-fight"


@about(*READYING)
def test_it_readies_one_instructor_as_this_turn_ends(card):
    lines = facing("金野 長尾 徳光") + f"A support {card}\nA skill 金野\nA skill 長尾\n"
    assert kds(lines).seat("A").rested == ["金野", "長尾"]
    table = kds(lines + "A end\nA choose 長尾")
    assert (table.seat("A").rested, table.turn) == (["金野"], 2)
    assert breach(kds, lines + "A end\nA choose 徳光") == ["not-a-candidate"]


@about(*READYING)
def test_its_readying_is_lost_if_nobody_rests(card):
    table = kds(facing("金野") + f"A support {card}\nA end\nB end\nA skill 金野\nA end")
    assert (table.seat("A").rested, table.turn) == (["金野"], 4)


@about("S字", "クランク", "効果測定")
def test_its_janken_gives_two_or_one(card):
    track = "academic" if card == "効果測定" else "skill"
    for answer, gain in (("win", 2), ("lose", 1)):
        seat = kds(f"A support {card}\nA choose {answer}").seat("A")
        assert (seat[track], seat.skill + seat.academic) == (gain, gain)


@about("永山")
def test_it_adds_one_to_every_lesson_of_this_turn_later_entrants_too(card):
    lines = facing("金野", "長尾") + f"A support {card}\nA play 奥村\nA skill 金野\nA skill 奥村\n"
    assert kds(lines).seat("A").skill == 5 + 4
    later = kds(lines + "A end\nB skill 長尾\nB end\nA academic 金野")
    assert (later.seat("B").skill, later.seat("A").academic) == (4, 4)


@about("釧路の夕日")
def test_it_shuffles_its_owners_other_supports_into_the_deck(card):
    table = kds(f"""
        A move 上野 > deck > out
        A move S字 > deck > out
        A move 金野 > deck > out
        A move ? > deck > out
        B move 中村 > deck > out
        A support {card}
    """)
    assert sorted(table.seat("A").out) == sorted(["金野", "?", card])
    assert (table.seat("A").deck, table.seat("B").out) == (14 - 4 + 2, ["中村"])


@about(*READYING, "S字", "クランク", "効果測定", "永山", "釧路の夕日")
def test_it_is_for_its_owners_turn_outside_a_battle(card):
    assert impossible(kds, f"A start\nB support {card}") == "not-your-turn"
    assert kds(BATTLE + f"A support {card}").supplied == ["A resolve"]
