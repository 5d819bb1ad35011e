"""Cards as the pages' scripts take them."""

from schemas.files.card_sets import write_script
from schemas.games.shape import Shape
from schemas.model.cards import Card, shipped_cards
from web.http.site import language, site
from web.views.json_forms import CardJson, CatalogueJson, KindJson


def card_json(shape: Shape, card: Card, language: str) -> CardJson:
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


def kinds_json(shape: Shape) -> dict[str, KindJson]:
    """What a form needs to define a card."""
    return {
        name: {"stats": [*kind.stats], "keywords": [*kind.keywords], "triggers": [*kind.triggers]}
        for name, kind in shape.kinds.items()
    }


def catalogue_json(shape: Shape) -> CatalogueJson:
    cards = [
        card_json(shape, card, language()) | {"written": card.written, "script": write_script(card)}
        for card in site().archive.catalogue(shape)
    ]
    return {"game": shape.name, "leader": shape.leader, "kinds": kinds_json(shape), "cards": cards}
