"""The order of the cards in one seat's hand, deck and out pile.

A table has no such order, but a code names a card by its place. So these lists follow the facts
that the reducer tells, and judge nothing themselves.
"""

from collections.abc import Sequence

from replay.games.kds.app_codes.chance import Mulberry32
from schemas.games.kds import SPEC
from schemas.model.cards import Card


class ZoneOrders:
    def __init__(self, cards: Sequence[Card], chance: Mulberry32) -> None:
        self._chance = chance
        self.deck = list(cards)  # From the top.
        self.hand: list[Card] = []
        self.out: list[Card] = []
        self.deal()

    def zone(self, name: str) -> list[Card]:
        return {"deck": self.deck, "hand": self.hand, "out": self.out}[name]

    def deal(self) -> None:
        """Shuffle any hand back, and draw an opening one."""
        self.deck += self.hand
        self.hand.clear()
        self._chance.shuffle(self.deck)
        self.draw(SPEC.hand_size)

    def draw(self, count: int) -> None:
        self.hand += self.deck[:count]
        del self.deck[:count]

    def move(self, card: Card, source: str, to: str) -> None:
        """Put a card last in a zone. The field's order is the table's own, and is not kept here."""
        if source != SPEC.play:
            self.zone(source).remove(card)
        if to != SPEC.play:
            self.zone(to).append(card)

    def put_under(self, count: int, kept: Card | None) -> None:
        """Send the deck's top cards to the bottom, in order, but for one that is being taken."""
        seen = self.deck[:count]
        del self.deck[:count]
        self.deck += [card for card in seen if card is not kept]
        if kept:
            self.deck.insert(0, kept)

    def shuffle_in(self, cards: Sequence[Card]) -> None:
        """Shuffle those cards of the out pile into the deck."""
        for card in [card for card in self.out if card in cards]:
            self.move(card, "out", "deck")
        self._chance.shuffle(self.deck)
