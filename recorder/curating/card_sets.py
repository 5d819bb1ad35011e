"""Loads a file's cards into a game's catalogue."""

from collections.abc import Sequence

from recorder.storage.events import Request, Stored
from recorder.store import Store
from schemas.games.spec import GameSpec
from schemas.model.card_changes import card_change
from schemas.model.cards import Card
from schemas.wording.messages import say


def load_card_set(store: Store, spec: GameSpec, cards: Sequence[Card], request: Request) -> Stored:
    """Add the cards, and warn `request` of each one that replaces a different version."""

    def write() -> Stored:
        known = store.catalogue(spec)
        request.warn(
            say("will.overwrite-card", change=card_change(old, card))
            for card in cards
            for old in known.named(card.name, (card.kind,))
            if old != card
        )
        return store.cards.put(spec, cards, request)

    return store.log.write_once(request, write)
