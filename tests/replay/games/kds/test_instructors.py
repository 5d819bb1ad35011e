"""What each instructor does. On turn 1, A holds 6 of 20 cards and B holds 5."""

from replay.rules.facts import Looked
from tests.sheets import about, breach, facing, impossible, kds


@about("久慈")
def test_it_rests_to_make_an_enemy_leave(card):
    table = kds(facing(card, "徳光 飯田") + f"B ready 飯田\nA ability {card}\nA choose 飯田")
    assert table.seat("A").rested == [card]
    assert (table.seat("B").field, table.seat("B").out) == (["徳光"], ["飯田"])


@about("久慈")
def test_its_ability_needs_it_ready_and_unused(card):
    assert breach(kds, facing(card) + f"A skill {card}\nA ability {card}") == ["card-resting"]
    again = facing(card) + f"A ability {card}\nA ready {card}\nA ability {card}"
    assert breach(kds, again) == ["once-per-turn"]


@about("井関")
def test_everyone_but_its_namesakes_leaves(card):
    table = kds(facing(f"金野 {card}", f"徳光 {card}") + f"A play {card}")
    assert (table.seat("A").field, table.seat("A").out) == ([card, card], ["金野"])
    assert (table.seat("B").field, table.seat("B").out) == ([card], ["徳光"])


@about("伊藤")
def test_it_takes_an_instructor_back_from_out(card):
    lines = f"A move 金野 > deck > out\nA move 上野 > deck > out\nA play {card}\n"
    table = kds(lines + "A choose 金野")
    assert (table.seat("A").hand, table.seat("A").out, table.known("A")) == (6, ["上野"], ["金野"])
    assert breach(kds, lines + "A choose 上野") == ["not-a-candidate"]


@about("伊藤")
def test_it_asks_nothing_without_an_instructor_in_its_own_out(card):
    assert not kds(f"A move 上野 > deck > out\nB move 金野 > deck > out\nA play {card}").asked


@about("佐々木")
def test_leaving_it_takes_an_enemy_along(card):
    table = kds(facing("徳光 金野", card) + f"A battle 徳光 > {card}\nA resolve\nB choose 金野")
    assert (table.seat("A").out, table.seat("B").out) == (["金野"], [card])


@about("佐藤")
def test_it_sends_a_card_of_the_enemys_hand_out(card):
    table = kds(f"A play {card}\nA choose 上野")
    assert (table.seat("B").hand, table.seat("B").out, table.seat("A").hand) == (4, ["上野"], 5)


@about("佐藤")
def test_it_asks_nothing_of_an_empty_hand(card):
    assert not kds(f"B move ? > hand > deck\nA play {card}", "size B: 1").asked


@about("前田")
def test_it_gives_one_combat_on_either_side_for_the_turn(card):
    lines = facing("", "徳光") + f"A play {card}\n"
    assert kds(lines + f"A choose {card}").stat("A", card, "combat") == 4
    assert kds(lines + "A choose 徳光").stat("B", "徳光", "combat") == 5
    assert kds(lines + "A choose 徳光\nA end").stat("B", "徳光", "combat") == 4


@about("及川")
def test_it_takes_one_combat_from_an_enemy_for_the_turn(card):
    lines = facing("", "奥村") + f"A play {card}\nA choose 奥村\n"
    assert kds(lines).stat("B", "奥村", "combat") == 2
    assert kds(lines + "A end").stat("B", "奥村", "combat") == 3


@about("大柳")
def test_it_draws_and_then_discards(card):
    assert kds(f"A play {card}").seat("A").hand == 6
    seat = kds(f"A play {card}\nA choose 上野").seat("A")
    assert (seat.hand, seat.deck, seat.out) == (5, 13, ["上野"])


@about("大柳")
def test_it_discards_nothing_with_no_hand_and_no_deck(card):
    assert not kds(
        "A start\n" + "A move ? > hand > out\n" * 5 + f"A play {card}", "size A: 6"
    ).asked


@about("奥村")
def test_it_is_no_candidate_for_an_enemys_removal(card):
    for lines in ("A ability 久慈", "A play 小田\nA choose win", "A play 渡辺（勉）"):
        table = kds(facing("久慈", card) + lines)
        assert (table.asked, table.seat("B").field) == (None, [card])
    table = kds(facing(card, "佐々木") + f"A battle {card} > 佐々木\nA resolve")
    assert (table.asked, table.seat("A").field) == (None, [card])


@about("奥村")
def test_only_its_own_sides_sweep_takes_it(card):
    table = kds(facing(card, card) + "A play 井関")
    assert (table.seat("A").out, table.seat("B").field) == ([card], [card])


@about("奥村")
def test_only_its_own_sides_honma_takes_it(card):
    lines = facing("徳光", card) + f"A battle 徳光 > {card}\n"
    table = kds(lines + "A support 本間")
    assert (table.seat("A").field, table.seat("B").field, table.table.fight) == ([], [card], None)
    table = kds(lines + "B support 本間")
    assert (table.seat("A").field, table.seat("B").field) == ([], [])


@about("奥村")
def test_it_still_loses_battles(card):
    assert kds(facing("徳光", card) + f"A battle 徳光 > {card}\nA resolve").seat("B").out == [card]


@about("富野", "諏訪")
def test_it_may_bring_its_partner_from_the_hand(card):
    partner = {"富野": "諏訪", "諏訪": "富野"}[card]
    table = kds(f"A play {card}\nA choose {partner}\nA choose none")
    assert (table.seat("A").field, table.seat("A").hand) == ([card, partner], 4)
    assert kds(f"A play {card}\nA choose none").seat("A").field == [card]
    assert breach(kds, f"A play {card}\nA choose 奥村") == ["not-a-candidate"]


@about("富野", "諏訪", "田中")
def test_it_asks_for_no_companion_from_an_empty_hand(card):
    assert not kds("A start\n" + "A move ? > hand > deck\n" * 5 + f"A play {card}").asked


@about("寺島")
def test_it_draws_three_and_puts_two_under_the_deck(card):
    table = kds(f"A play {card}")
    assert (table.seat("A").hand, table.seat("A").deck, table.asked) == (6, 13, None)


@about("寺島")
def test_it_puts_back_as_many_as_are_held(card):
    lines = "A start\n" + "A move ? > hand > out\n" * 5 + f"A play {card}"
    seat = kds(lines, "size A: 7").seat("A")
    assert (seat.hand, seat.deck) == (0, 1)


@about("小田")
def test_its_janken_removes_an_enemy_or_itself(card):
    lines = facing("", "飯田") + f"A play {card}\n"
    won, lost = kds(lines + "A choose win\nA choose 飯田"), kds(lines + "A choose lose")
    assert (won.seat("A").field, won.seat("B").out) == ([card], ["飯田"])
    assert (lost.seat("A").out, lost.seat("B").field) == ([card], ["飯田"])


@about("平間")
def test_it_has_three_more_combat_in_its_first_turn(card):
    assert kds(f"A play {card}").stat("A", card, "combat") == 5
    assert kds(f"A play {card}\nA end").stat("A", card, "combat") == 2


@about("徳光")
def test_it_draws_one(card):
    seat = kds(f"A play {card}").seat("A")
    assert (seat.hand, seat.deck) == (6, 13)


@about("志萱")
def test_its_owner_plays_no_support_in_its_battles(card):
    attacking = facing(card, "金野") + f"A battle {card} > 金野\n"
    defending = facing("金野", card) + f"A battle 金野 > {card}\n"
    assert breach(kds, attacking + "A support 上野") == ["no-support-in-battle"]
    assert breach(kds, defending + "B support 上野") == ["no-support-in-battle"]
    assert kds(attacking + "B support 上野").stat("B", "金野", "combat") == 3
    assert kds(attacking + "A tantou", "tantou A: 福本").stat("A", card, "combat") == 6


@about("志萱")
def test_it_does_not_bar_supports_from_others_battles(card):
    table = kds(facing(f"{card} 徳光", "金野") + "A battle 徳光 > 金野\nA support 上野")
    assert table.stat("A", "徳光", "combat") == 6


@about("梅本")
def test_leaving_it_takes_a_support_back_from_out(card):
    table = kds(f"""
        {facing("志萱", card)}
        B move 上野 > deck > out
        A battle 志萱 > {card}
        A resolve
        B choose 上野
    """)
    assert (table.seat("B").hand, table.seat("B").out, table.known("B")) == (6, [card], ["上野"])


@about("梨本")
def test_it_rests_then_a_won_janken_adds_two_to_that_lesson(card):
    lines = facing(card) + f"A skill {card}\n"
    assert (kds(lines).seat("A").rested, kds(lines).seat("A").skill) == ([card], 0)
    assert kds(lines + "A choose lose").seat("A").skill == 4
    won = kds(lines + "A choose win")
    assert (won.seat("A").skill, won.stat("A", card, "lesson")) == (6, 4)


@about("武田")
def test_it_takes_an_instructor_from_the_deck(card):
    for answer, known in (("金野", ["金野"]), ("?", [])):
        table = kds(f"A play {card}\nA choose {answer}")
        assert (table.seat("A").hand, table.seat("A").deck, table.known("A")) == (6, 13, known)
    assert breach(kds, f"A play {card}\nA choose 上野") == ["not-a-candidate"]
    assert not kds(f"A play {card}", "size A: 6").asked


@about("武田")
def test_the_card_it_takes_is_private(card):
    frames = kds(f"A play {card}\nA choose 金野").match.frames
    assert [frame.private for frame in frames] == [False, False, True]


@about("浜田")
def test_it_adds_one_to_either_track_as_its_owners_turn_ends(card):
    for track in ("skill", "academic"):
        table = kds(f"A play {card}\nA end\nA choose {track}\nB end")
        assert (table.seat("A")[track], table.turn) == (1, 3)


@about("浜田")
def test_it_offers_a_finished_track_too(card):
    table = kds(f"A set academic > 10\nA play {card}\nA end\nA choose academic")
    assert (table.seat("A").academic, table.seat("A").skill) == (10, 0)


@about("渋谷（華）", "渋谷", "髙倉")
def test_it_pushes_the_enemy_back(card):
    table = kds(f"B set skill > 9\nB set academic > 9\nA set skill > 5\nA play {card}")
    expected = {"渋谷（華）": (9, 5), "渋谷": (7, 7), "髙倉": (5, 9)}[card]
    assert (table.seat("B").skill, table.seat("B").academic) == expected
    assert table.seat("A").skill == 5


@about("渡辺（勉）")
def test_it_returns_a_resting_enemy_to_the_hand(card):
    lines = facing("", "徳光 飯田") + f"B ready 飯田\nA play {card}\n"
    table = kds(lines + "A choose 徳光")
    assert (table.seat("B").field, table.seat("B").hand) == (["飯田"], 6)
    assert table.known("B") == ["徳光"]
    assert breach(kds, lines + "A choose 飯田") == ["not-a-candidate"]


@about("渡邊（孝）")
def test_it_readies_as_its_owners_turn_ends(card):
    table = kds(facing(f"{card} 金野", card) + f"A skill {card}\nA skill 金野\nA end")
    assert table.seat("A").rested == ["金野"]


@about("瀧本")
def test_it_sees_the_enemys_hand_and_asks_nothing(card):
    table = kds(f"A play {card}")
    assert Looked("A", "B") in table.match.frames[-1].facts
    assert (table.asked, table.seat("B").hand) == (None, 5)
    assert kds(f"A play {card}\nB holds 上野").known("B") == ["上野"]


@about("片岡")
def test_it_draws_one_and_another_on_a_won_janken(card):
    assert kds(f"A play {card}").seat("A").hand == 6
    assert kds(f"A play {card}\nA choose lose").seat("A").hand == 6
    assert kds(f"A play {card}\nA choose win").seat("A").hand == 7


@about("田中")
def test_it_rests_and_may_bring_another_instructor(card):
    seat = kds(f"A play {card}\nA choose 飯田").seat("A")
    assert (seat.field, seat.rested, seat.hand) == ([card, "飯田"], [card], 4)
    assert kds(f"A play {card}\nA choose none").seat("A").rested == [card]
    assert impossible(kds, f"A play {card}\nA choose 上野") == "cannot-enter"


@about("福本")
def test_attacking_it_gains_two_for_the_battle_on_a_won_janken(card):
    lines = facing(card, "飯田") + f"A battle {card} > 飯田\n"
    won = kds(lines + "A choose win\nA resolve")
    assert (won.seat("B").out, won.stat("A", card, "combat")) == (["飯田"], 4)
    assert kds(lines + "A choose lose\nA resolve").seat("A").out == [card]
    assert not kds(facing("飯田", card) + f"A battle 飯田 > {card}").asked


@about("福本")
def test_its_bonus_does_not_outlive_a_battle_that_ended_before_the_janken(card):
    table = kds(f"""
        {facing(card, "飯田")}
        A battle {card} > 飯田
        B move 飯田 > field > hand
        A choose win
    """)
    assert table.stat("A", card, "combat") == 4


@about("金野", "長尾")
def test_it_advances_its_owner_by_two(card):
    seat = kds(f"A play {card}").seat("A")
    assert (seat.academic, seat.skill) == {"金野": (2, 0), "長尾": (0, 2)}[card]


@about("飯田")
def test_it_cannot_attack_in_the_turn_it_entered(card):
    lines = facing("", "金野") + f"A play {card}\n"
    assert breach(kds, lines + f"A battle {card} > 金野") == ["attack-on-entry-turn"]
    assert kds(lines + f"A skill {card}").seat("A").skill == 2
    later = kds(lines + f"A end\nB skill 金野\nB end\nA battle {card} > 金野\nA resolve")
    assert later.seat("B").out == ["金野"]
