"""The rules for building a deck."""

from collections import Counter
from collections.abc import Iterator

from replay.rules.game import Deck
from schemas.games.umi import SPEC
from schemas.wording.messages import Message, say

COPIES = 3


def check_deck(deck: Deck) -> Iterator[Message]:
    if len(deck.cards) != SPEC.deck_size:
        yield say("deck-not-exact", size=len(deck.cards), exactly=SPEC.deck_size)
    for name, copies in Counter(card.name for card in deck.cards).items():
        if copies > COPIES:
            yield say("too-many-copies", card=name, copies=copies, limit=COPIES)
