"""The shipped cards are the 64 of the card list, with its numbers, and each has a test."""

import pytest

from schemas.games.kds import SPEC
from schemas.model.cards import shipped_cards
from schemas.validation.cards import load_card
from tests.replay.games.kds import test_instructors, test_supports, test_tantou
from tests.sheets import facing, kds

CARDS = shipped_cards(SPEC)
# Instructors by their combat and lesson.
NUMBERS = {
    (1, 2): "井関 田中",
    (1, 3): "久慈 浜田",
    (1, 4): "金野 長尾",
    (2, 2): "佐々木 富野 諏訪 渡邊（孝）",
    (2, 3): "平間 渋谷（華） 渋谷 髙倉 渡辺（勉）",
    (2, 4): "梨本",
    (2, 5): "大柳",
    (3, 2): "片岡",
    (3, 3): "佐藤 前田 及川 奥村 寺島 梅本",
    (4, 2): "伊藤 徳光 武田 瀧本 福本",
    (4, 3): "小田",
    (5, 2): "志萱 飯田",
}
INSTRUCTORS = [(name, *numbers) for numbers, names in NUMBERS.items() for name in names.split()]


def names_of(kind):
    return {card.name for card in CARDS if card.kind == kind}


def test_there_are_sixty_four_cards():
    assert [len(names_of(kind)) for kind in ("instructor", "support", "tantou")] == [32, 15, 17]
    assert len(CARDS) == 64
    assert names_of("instructor") == {name for name, _, _ in INSTRUCTORS}


@pytest.mark.parametrize(("name", "combat", "lesson"), INSTRUCTORS)
def test_an_instructor_has_its_printed_numbers(name, combat, lesson):
    table = kds(facing(name))
    assert (table.stat("A", name, "combat"), table.stat("A", name, "lesson")) == (combat, lesson)


@pytest.mark.parametrize(
    ("kind", "module"),
    [("instructor", test_instructors), ("support", test_supports), ("tantou", test_tantou)],
)
def test_every_shipped_card_has_a_test(kind, module):
    tests = [test for name, test in vars(module).items() if name.startswith("test_")]
    marks = [mark for test in tests for mark in getattr(test, "pytestmark", ())]
    tested = {name for mark in marks if mark.args[:1] == ("card",) for name in mark.args[1]}
    assert tested == names_of(kind)


@pytest.mark.parametrize("card", list(CARDS), ids=lambda card: card.id)
def test_a_shipped_card_would_be_accepted_from_a_user(card):
    assert load_card(SPEC, card.written) == card
    assert card.text("ja") != card.text("en")
