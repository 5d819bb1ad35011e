"""Cards as the pages' scripts take them."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from recorder.curating.proposals import waiting_changes
from replay.games.traits import yields
from schemas.files.card_sets import write_script
from schemas.games.spec import GameSpec
from schemas.model.card_changes import card_change
from schemas.model.cards import Card, lacks_effect, shipped_cards
from schemas.model.events import ORGANISER, player_in
from schemas.notation.card_lines import write_card_line
from schemas.wording.phrases import word
from web.http.site import language, site
from web.views.json_forms import CardJson, CatalogueJson, KindJson, VocabularyJson


class CardProposalJson(TypedDict):
    """A change to a card that waits for the organiser."""

    id: str
    card: Mapping[str, object]  # As it would be, once accepted.
    change: str
    before: str
    after: str
    by: Literal["organiser", "player", "scorer"]
    player: str
    match: str
    time: int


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
        "does": [kind for kind, gain in yields(card, *card.script).items() if gain >= 0],
    }


def editable_card_json(spec: GameSpec, card: Card, language: str) -> CardJson:
    shown = card_json(spec, card, language)
    shown["lacksEffect"] = lacks_effect(spec, card)
    return shown | {"written": card.plain.written, "script": write_script(card)}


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


def proposals_json(spec: GameSpec) -> list[CardProposalJson]:
    shown: list[CardProposalJson] = []
    for proposals, present, wanted in waiting_changes(site().store, spec):
        last = proposals[-1]
        player = player_in(last.author)
        shown.append(
            {
                "id": last.id,
                "card": wanted.written,
                "change": word(card_change(present, wanted), language()),
                "before": write_card_line(spec, present, language()),
                "after": write_card_line(spec, wanted, language()),
                "by": "organiser" if last.author == ORGANISER else "player" if player else "scorer",
                "player": _name_at(last.match, player),
                "match": last.match,
                "time": last.time,
            }
        )
    return shown


def _name_at(match_id: str, player: str) -> str:
    """A player's present name. A catalogue can have come from another log without its matches."""
    if not player or not site().store.matches.has(match_id):
        return ""
    match = site().store.matches.get(match_id, remember=False)
    return match.header.players.get(match.seat_of(player), "")
