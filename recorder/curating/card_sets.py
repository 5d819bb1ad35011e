"""Loads a file's cards into a game's catalogue."""

from collections.abc import Sequence

from recorder.archive import Archive
from recorder.storage.events import Request, Stored
from schemas.games.shape import Shape
from schemas.model.card_changes import card_change
from schemas.model.cards import Card
from schemas.wording.messages import say


def load_card_set(
    archive: Archive, shape: Shape, cards: Sequence[Card], request: Request
) -> Stored:
    """Add the cards, and warn `request` of each one that replaces a different version."""

    def write() -> Stored:
        known = archive.catalogue(shape)
        request.warn(
            say("will.overwrite-card", change=card_change(old, card))
            for card in cards
            for old in known.named(card.name, (card.kind,))
            if old != card
        )
        return archive.cards.put(shape, cards, request)

    return archive.log.once(request, write)
