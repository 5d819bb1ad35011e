"""Cards as the pages' scripts take them."""

from typing import Any

from schemas.files.card_sets import write_script
from schemas.games.shape import Shape
from schemas.model.cards import Card, shipped_cards
from web.http.site import language, site


def card_json(shape: Shape, card: Card, language: str) -> dict[str, Any]:
    shipped = shipped_cards(shape).by_id.get(card.id)
    return {
        "key": card.id,
        "name": card.name,
        "kind": card.kind,
        "stats": card.stats,
        "keywords": card.keywords,
        "reading": card.reading,
        "reading_unverified": bool(shipped and card.reading and shipped.reading == card.reading),
        "aliases": card.aliases,
        "text": card.text(language),
        "invented": card.invented,
    }


def kinds_json(shape: Shape) -> dict[str, Any]:
    """What a form needs to define a card."""
    parts = ("stats", "keywords", "triggers")
    return {name: {p: list(getattr(kind, p)) for p in parts} for name, kind in shape.kinds.items()}


def catalogue_json(shape: Shape) -> dict[str, Any]:
    cards = [
        card_json(shape, card, language()) | {"written": card.written, "script": write_script(card)}
        for card in site().archive.catalogue(shape)
    ]
    return {"game": shape.name, "leader": shape.leader, "kinds": kinds_json(shape), "cards": cards}
