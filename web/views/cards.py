"""Cards as the pages' scripts take them."""

from schemas.files.card_sets import write_script
from schemas.games.spec import GameSpec
from schemas.model.cards import Card, shipped_cards
from web.http.site import language, site
from web.views.json_forms import CardJson, CatalogueJson, KindJson, VocabularyJson


def card_json(spec: GameSpec, card: Card, language: str) -> CardJson:
    shipped = shipped_cards(spec).by_id.get(card.id)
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


def editable_card_json(spec: GameSpec, card: Card, language: str) -> CardJson:
    shown = card_json(spec, card, language)
    return shown | {"written": card.written, "script": write_script(card)}


def vocabulary_json(spec: GameSpec) -> VocabularyJson:
    kinds: dict[str, KindJson] = {
        name: {"stats": [*kind.stats], "keywords": [*kind.keywords], "triggers": [*kind.triggers]}
        for name, kind in spec.kinds.items()
    }
    return {
        "game": spec.name,
        "leader": spec.leader,
        "fighter": spec.fighter,
        "strength": spec.strength,
        "zones": {"play": spec.play, "pile": spec.pile},
        "kinds": kinds,
        "pileTriggers": list(spec.pile_triggers),
        "ownEffects": [
            name
            for name, form in spec.own_effects.items()
            if form.short == "by" and "pick" not in form.settings
        ],
    }


def catalogue_json(spec: GameSpec) -> CatalogueJson:
    cards = [editable_card_json(spec, c, language()) for c in site().store.catalogue(spec)]
    return {**vocabulary_json(spec), "cards": cards}
