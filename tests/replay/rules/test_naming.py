"""Which card a name means."""

import pytest

from tests.sheets import breach, facing, impossible, kds, refusal, refusal_of, sheet


def resting(table, seat):
    """Whether each card in play rests, oldest first."""
    return [piece.resting for piece in table.table.sides[seat].play]


def test_the_verb_settles_a_shared_name():
    assert kds("A play 佐藤").asker == "佐藤"
    assert kds("A support 佐藤").seat("A").field == []
    assert kds("A move 佐藤 > hand > field").seat("A").field == ["佐藤"]


@pytest.mark.parametrize(
    "line", ["A holds 佐藤", "A move 佐藤 > hand > out", "A play 大柳\nA choose 佐藤"]
)
def test_a_shared_name_that_nothing_settles_needs_its_kind(line):
    assert impossible(kds, line) == "ambiguous-kind"
    assert "佐藤/instructor or 佐藤/support" in str(refusal(kds, line))
    assert kds(line.replace("佐藤", "佐藤/support")).breaches == []


def test_an_open_question_settles_the_kind():
    both = "A move 佐藤/support > deck > out\nA move 佐藤/instructor > deck > out\n"
    side = kds(both + "A play 伊藤\nA choose 佐藤").table.sides["A"]
    assert [card.kind for card in side.known + side.pile] == ["instructor", "support"]
    assert kds("A play 武田\nA choose 佐藤").table.sides["A"].known[0].kind == "instructor"
    assert kds("A play 田中\nA choose 佐藤").seat("A").field == ["田中", "佐藤"]


def test_a_deck_list_does_not_settle_the_kind():
    assert impossible(kds, "A holds 佐藤", "deck A: 佐藤/support, 金野 x19") == "ambiguous-kind"
    assert refusal_of(sheet("kds", header="deck A: 佐藤")).code == "ambiguous-kind"


def test_a_kind_and_a_seat_may_always_be_added():
    plain = "A play 徳光\nA battle 徳光 > 金野\nB support 上野\nB holds 中村"
    full = """
        A play A:徳光/instructor
        A battle A:徳光/instructor#1 > B:金野#1/instructor
        B support B:上野/support
        B holds B:中村/support
    """
    assert kds(facing("", "金野") + full).table == kds(facing("", "金野") + plain).table


@pytest.mark.parametrize("line", ["A play 佐藤/support", "A play 上野", "A support 金野"])
def test_the_wrong_kind_is_impossible(line):
    assert impossible(kds, line) == "wrong-kind"


def test_a_tantou_never_clashes_with_a_deck_card():
    assert kds("A holds 久慈\nA move 久慈 > hand > out", "tantou A: 久慈").seat("A").out == ["久慈"]


@pytest.mark.parametrize(
    "line",
    ["A holds 久慈/tantou", "A move 久慈/tantou > deck > out", "A play 大柳\nA choose 久慈/tantou"],
)
def test_a_tantou_is_in_no_zone(line):
    assert impossible(kds, line, "tantou A: 久慈") == "wrong-kind"


def test_a_card_on_both_sides_needs_its_seat():
    lines = facing("", "前田") + "A play 前田\n"
    assert impossible(kds, lines + "A choose 前田") == "ambiguous-seat"
    table = kds(lines + "A choose B:前田")
    assert (table.stat("A", "前田", "combat"), table.stat("B", "前田", "combat")) == (3, 4)


def test_no_seat_is_needed_where_only_one_side_can_be_meant():
    assert (
        kds(facing("金野", "金野") + "A play 及川\nA choose 金野").stat("B", "金野", "combat") == 0
    )


def test_the_wrong_seat_is_impossible():
    assert impossible(kds, facing("金野", "金野") + "A skill B:金野") == "wrong-side"


def test_a_number_counts_the_copies_now_there_from_the_oldest():
    lines = facing("金野 金野 金野")
    assert resting(kds(lines + "A skill 金野#2"), "A") == [False, True, False]
    assert resting(kds(lines + "A move 金野 > field > out\nA skill 金野#2"), "A") == [False, True]
    assert impossible(kds, lines + "A skill 金野#4") == "no-such-copy"


def test_a_bare_name_is_the_oldest_copy_for_which_the_line_is_lawful():
    table = kds(facing("金野 金野 金野") + "A wait 金野\nA skill 金野")
    assert resting(table, "A") == [False, True, False]


def test_a_bare_name_is_the_oldest_when_no_copy_is_lawful():
    table = kds(facing("金野 金野") + "A wait 金野\nA wait 金野\nA skill 金野 !")
    assert resting(table, "A") == [True, False]


def test_a_numbered_copy_is_never_swapped_for_a_lawful_one():
    assert breach(kds, facing("金野 金野") + "A skill 金野\nA skill 金野#1") == ["already-acted"]


def test_both_names_of_a_battle_find_their_lawful_copies():
    lines = facing("徳光 徳光", "金野 金野") + "A wait 徳光\nB ready 金野\nA battle 徳光 > 金野\n"
    table = kds(lines + "A resolve")
    assert (resting(table, "A"), resting(table, "B")) == ([False, True], [False])


def test_a_bare_answer_is_the_oldest_candidate():
    table = kds(facing("", "金野 金野") + "B ready 金野\nA play 渡辺（勉）\nA choose 金野")
    assert resting(table, "B") == [False]


@pytest.mark.parametrize(("card", "seat"), [("佐藤", "B"), ("大柳", "A")])
def test_an_unseen_card_may_be_discarded(card, seat):
    assert kds(f"A play {card}\nA choose ?").seat(seat).out == ["?"]


@pytest.mark.parametrize(
    "line", ["A play ?", "A support ?", "A move ? > hand > field", "A play 田中\nA choose ?"]
)
def test_an_unseen_card_is_never_played(line):
    assert impossible(kds, line) in ("must-be-named", "unseen-in-play")


def test_an_unseen_card_in_out_is_picked_by_no_effect_and_moved_only_as_unseen():
    lines = "A move ? > hand > out\n"
    assert not kds(lines + "A play 伊藤").asked
    assert impossible(kds, lines + "A move 金野 > deck > out\nA play 伊藤\nA choose ?")
    assert impossible(kds, lines + "A move 金野 > out > hand") == "not-in-zone"
    assert kds(lines + "A move ? > out > hand").seat("A").hand == 5


def test_a_seen_card_in_out_is_not_moved_as_unseen():
    assert impossible(kds, "A move 金野 > hand > out\nA move ? > out > hand") == "not-in-zone"


def test_a_quoted_name_is_a_card_and_not_an_answer_word():
    header = "card: none, instructor, 1, 1"
    assert kds('A play 田中\nA choose "none"', header).seat("A").field == ["田中", "none"]
    assert kds("A play 田中\nA choose none", header).seat("A").field == ["田中"]
