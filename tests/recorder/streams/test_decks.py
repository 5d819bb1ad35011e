"""Saved decks and their versions, and the decks that ship."""

import pytest

from recorder.storage.events import NotFound, Request, StaleWrite
from replay.games.deck_check import broken_rules
from schemas import Refusal
from schemas.games import SPECS
from schemas.model.decks import SavedDeck
from schemas.model.header import DeckCard

DECK = SavedDeck("", "kds", "速攻", (DeckCard("金野", "instructor", 1),), "久慈", "Rush", "Aoi")
STOCK = {
    "kds-standard": (
        "久慈",
        "渋谷（華） 髙倉 金野 長尾 浜田 徳光 武田 寺島 片岡 田中 前田 及川 平間 飯田 奥村 大柳",
        "上野 中村 効果測定 S字 本間",
    ),
    "kds-challenger": (
        "田中",
        "渋谷 久慈 井関 伊藤 佐々木 佐藤 小田 福本 梨本 志萱 渡辺（勉） 渡邊（孝）"
        " 瀧本 諏訪 富野 梅本",
        "岩瀬 森田 白浜 クランク 釧路の夕日",
    ),
}


@pytest.mark.parametrize("deck_id", STOCK)
def test_a_stock_deck_is_as_published_and_legal(store, deck_id):
    (deck,), (tantou, instructors, supports) = store.decks.versions(deck_id), STOCK[deck_id]
    cards = [(name, "instructor", 1) for name in instructors.split()]
    cards += [(name, "support", 1) for name in supports.split()]
    assert (deck.leader, list(deck.cards)) == (tantou, cards)
    assert broken_rules(store.catalogue(SPECS["kds"]), deck.cards, deck.leader) == []


def test_each_save_is_a_version_and_the_earlier_ones_stay(store):
    deck_id, _ = store.decks.save(DECK, Request())
    first = DECK._replace(id=deck_id, version=1)
    second = first._replace(name="遅攻", cards=(), version=2)
    store.decks.save(second, Request(head=1))
    assert store.decks.versions(deck_id) == [first, second]
    assert [deck.id for deck in store.decks.newest()] == [deck_id, *STOCK]


def test_a_change_to_a_version_that_is_no_longer_the_latest_is_refused(store):
    deck = DECK._replace(id=store.decks.save(DECK, Request())[0])
    store.decks.save(deck, Request(head=1))
    with pytest.raises(StaleWrite):
        store.decks.save(deck, Request(head=1))


def test_a_retry_gives_the_same_deck(store):
    ids = {store.decks.save(DECK, Request("key", "deck"))[0] for _ in range(2)}
    assert (len(ids), len(store.decks.newest())) == (1, 3)


def test_a_stock_deck_and_a_decks_game_cannot_be_changed(store):
    deck_id, _ = store.decks.save(DECK, Request())
    for changed in (DECK._replace(id="kds-standard"), DECK._replace(id=deck_id, game="umi")):
        with pytest.raises(Refusal, match="Save this as a new deck"):
            store.decks.save(changed, Request())


def test_an_unknown_id_makes_no_deck(store):
    with pytest.raises(NotFound):
        store.decks.save(DECK._replace(id="mine"), Request())
