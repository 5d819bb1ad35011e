"""The rules for building a deck."""

from collections import Counter
from collections.abc import Iterator

from replay.rules.game import Deck
from schemas.games.kds import SPEC
from schemas.model.cards import shipped_cards
from schemas.text.spelling import fold
from schemas.wording.messages import Message, say

SUPPORTS = 5
SUPPORTS_WITH_TANTOU = 7


def support_limit(deck: Deck) -> int:
    allows_more = deck.leader and "seven-supports" in deck.leader.keywords
    return SUPPORTS_WITH_TANTOU if allows_more else SUPPORTS


def check_deck(deck: Deck) -> Iterator[Message]:
    if len(deck.cards) < SPEC.deck_size:
        yield say("deck-too-small", size=len(deck.cards), least=SPEC.deck_size)
    names = {fold(card.name): card.name for card in deck.cards}
    for name, copies in Counter(fold(card.name) for card in deck.cards).items():
        if copies > 1:
            yield say("name-twice", card=names[name], copies=copies)
    supports = sum(1 for card in deck.cards if card.kind == "support")
    if supports > SUPPORTS_WITH_TANTOU == support_limit(deck):
        yield say("too-many-supports", count=supports, limit=SUPPORTS_WITH_TANTOU)
    elif supports > support_limit(deck):
        allowing = [card.name for card in shipped_cards(SPEC) if "seven-supports" in card.keywords]
        yield say("supports-need-tantou", count=supports, limit=SUPPORTS, tantou=allowing)
