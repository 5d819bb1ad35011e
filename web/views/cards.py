"""Cards as the pages' scripts take them."""

from schemas.files.card_sets import write_script
from schemas.games.shape import Shape
from schemas.model.cards import Card, shipped_cards
from web.http.site import language, site
from web.views.json_forms import CardJson, CatalogueJson, KindJson, VocabularyJson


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
        "printed": " ".join(card.written[key] for key in ("set", "number") if key in card.written),
    }


def editable_card_json(shape: Shape, card: Card, language: str) -> CardJson:
    shown = card_json(shape, card, language)
    return shown | {"written": card.written, "script": write_script(card)}


def vocabulary_json(shape: Shape) -> VocabularyJson:
    kinds: dict[str, KindJson] = {
        name: {"stats": [*kind.stats], "keywords": [*kind.keywords], "triggers": [*kind.triggers]}
        for name, kind in shape.kinds.items()
    }
    return {
        "game": shape.name,
        "leader": shape.leader,
        "fighter": shape.fighter,
        "strength": shape.strength,
        "zones": {"play": shape.play, "pile": shape.pile},
        "kinds": kinds,
        "pileTriggers": list(shape.pile_triggers),
        "ownEffects": [
            name
            for name, form in shape.own_effects.items()
            if form.short == "by" and "pick" not in form.settings
        ],
    }


def catalogue_json(shape: Shape) -> CatalogueJson:
    cards = [editable_card_json(shape, c, language()) for c in site().archive.catalogue(shape)]
    return {**vocabulary_json(shape), "cards": cards}
