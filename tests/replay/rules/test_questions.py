import pytest

from tests.sheets import facing, impossible, kds


def test_a_question_with_one_candidate_still_opens():
    assert kds("A play 前田").asked == "A"


def test_a_question_with_no_candidate_does_not():
    assert not kds("A play 及川").asked


@pytest.mark.parametrize("card", ["富野", "諏訪", "田中", "武田"])
def test_a_deck_list_never_decides_whether_a_question_opens(card):
    assert kds(f"A play {card}", f"deck A: {card}, 上野 x19").asker == card


@pytest.mark.parametrize("card", ["富野", "諏訪", "田中"])
def test_a_known_hand_never_decides_whether_a_question_opens(card):
    lines = f"A start\nA holds {card}, 上野, 中村, 岩瀬, 森田, 白浜\nA play {card}\n"
    assert kds(lines).asker == card
    assert impossible(kds, lines + "A end") == "question-open"


def test_a_holds_does_not_make_an_open_question_lapse():
    assert kds("A play 田中\nA holds 上野, 中村, 岩瀬, 森田, 白浜").asker == "田中"


@pytest.mark.parametrize(
    ("card", "seat", "counts"),
    [("武田", "A", (5, 14)), ("佐藤", "B", (5, 15)), ("田中", "A", (5, 14))],
)
def test_the_card_asked_about_stays_in_its_count_until_the_answer(card, seat, counts):
    side = kds(f"A play {card}").seat(seat)
    assert (side.hand, side.deck) == counts


@pytest.mark.parametrize(
    ("asking", "adjustment"),
    [
        (facing("", "金野") + "A play 及川", "B move 金野 > field > hand"),
        (facing("", "金野") + "A play 渡辺（勉）", "B ready 金野"),
        ("A move 金野 > deck > out\nA play 伊藤", "A move 金野 > out > deck"),
        ("A play 佐藤", "B move ? > hand > deck\n" * 5),
    ],
)
def test_a_question_left_with_no_candidate_lapses(asking, adjustment):
    assert kds(asking).asked == "A"
    assert kds(f"{asking}\n{adjustment}").asked is None


def test_what_waited_behind_a_lapsed_question_goes_on():
    table = kds(facing("金野") + "A support 小林\nA skill 金野\nA end\nA ready 金野")
    assert (table.turn, table.active) == (2, "B")


def test_an_adjustment_can_add_a_candidate():
    table = kds(facing("", "金野") + "A play 及川\nB move 飯田 > hand > field\nA choose 飯田")
    assert table.stat("B", "飯田", "combat") == 4


def test_a_skipped_question_does_nothing_and_the_rest_goes_on():
    table = kds("A support S字\nA skip !")
    assert (table.seat("A").skill, table.asked, table.breaches) == (0, None, ["effect-skipped"])
    assert kds(facing("梨本") + "A skill 梨本\nA skip !").seat("A").skill == 4
    assert kds(facing("浜田") + "A end\nA skip !").turn == 2


def test_only_the_seat_that_is_asked_answers_or_skips():
    assert impossible(kds, "A support S字\nB choose win") == "question-open"
    assert impossible(kds, "A support S字\nB skip") == "question-open"
