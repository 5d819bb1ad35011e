import pytest

from replay.games.kds.deck_rules import check_deck
from replay.rules.game import Deck
from schemas.games.kds import SPEC
from schemas.model.cards import shipped_cards
from tests.sheets import kds, sheet, warnings_of

CARDS = shipped_cards(SPEC)
INSTRUCTORS = [card for card in CARDS if card.kind == "instructor" and card.name != "佐藤"]
SUPPORTS = [card for card in CARDS if card.kind == "support" and card.name != "佐藤"]
STANDARD = (
    "渋谷（華）, 髙倉, 金野, 長尾, 浜田, 徳光, 武田, 寺島, 片岡, 田中, 前田, 及川, 平間, 飯田, "
    "奥村, 大柳, 上野, 中村, 効果測定, S字, 本間"
)
CHALLENGER = (
    "渋谷, 久慈, 井関, 伊藤, 佐々木, 佐藤/instructor, 小田, 福本, 梨本, 志萱, 渡辺（勉）, "
    "渡邊（孝）, 瀧本, 諏訪, 富野, 梅本, 岩瀬, 森田, 白浜, クランク, 釧路の夕日"
)


def broken(cards, tantou="久慈"):
    deck = Deck(tuple(cards), CARDS.find(tantou, "tantou") if tantou else None)
    return [message.code for message in check_deck(deck)]


@pytest.mark.parametrize(("size", "rules"), [(19, ["deck-too-small"]), (20, []), (31, [])])
def test_a_deck_has_twenty_cards_or_more_besides_the_tantou(size, rules):
    assert broken(INSTRUCTORS[:size]) == rules


def test_no_name_is_there_twice():
    assert broken([*INSTRUCTORS, INSTRUCTORS[0]]) == ["name-twice"]


def test_a_name_is_not_shared_across_kinds():
    assert broken([*INSTRUCTORS, *CARDS.named("佐藤")]) == ["name-twice"]


def test_the_tantou_may_share_a_name_with_a_deck_card():
    assert CARDS.find("久慈") in INSTRUCTORS
    assert broken(INSTRUCTORS, tantou="久慈") == []


@pytest.mark.parametrize(
    ("tantou", "count", "rules"),
    [
        ("久慈", 5, []),
        ("久慈", 6, ["supports-need-tantou"]),
        ("", 6, ["supports-need-tantou"]),
        ("梅本", 7, []),
        ("梅本", 8, ["too-many-supports"]),
    ],
)
def test_supports_are_limited_to_five_or_by_the_tantou_to_seven(tantou, count, rules):
    assert broken(INSTRUCTORS + SUPPORTS[:count], tantou) == rules


def test_the_stock_decks_are_lawful():
    header = f"tantou A: 久慈\ndeck A: {STANDARD}\ntantou B: 田中\ndeck B: {CHALLENGER}"
    assert warnings_of(sheet("kds", header=header)) == []
    assert kds("", header).seat("B").deck == 21 - 5


def test_an_unlawful_list_is_warned_of_and_still_replays():
    header = "deck A: 金野 x2, 上野, 中村, 岩瀬, 森田, 白浜, 本間"
    warnings = warnings_of(sheet("kds", "A play 金野", header))
    assert [(w.line, w.message.params["cause"].code) for w in warnings] == [
        (5, "deck-too-small"),
        (5, "name-twice"),
        (5, "supports-need-tantou"),
    ]
    assert kds("A play 金野", header).seat("A").academic == 2
