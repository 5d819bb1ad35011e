"""Routes for a game's card catalogue."""

from collections.abc import Mapping
from typing import Unpack

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from recorder.curating.card_sets import load_card_set
from recorder.curating.errata import apply_card, merge_cards, save_card, void_card
from recorder.storage.events import Request, Stored
from schemas import limits
from schemas.files.card_sets import read_card_set
from schemas.notation.card_lines import write_card_line
from schemas.validation.fields import Text
from schemas.validation.requests import TableSchema, Upload, uploaded
from schemas.wording.phrases import word
from web.api.bodies import (
    Answer,
    Blueprint,
    KeyedSchema,
    ProblemSchema,
    VoidSchema,
    answer,
    includes,
)
from web.http.errors import problem_json
from web.http.site import language, site, spec_of
from web.views.cards import catalogue_json

blueprint = Blueprint("api_cards", __name__, url_prefix="/api/cards", description="Cards")
_A_CARD = {"description": "As a sheet names it, such as `佐藤/support`."}


class CatalogueSchema(Schema):
    cards = fields.List(fields.Dict(), required=True)


class CardsSchema(CatalogueSchema):
    display = fields.List(
        fields.Dict(),
        metadata={"description": "With `?include=display`: the cards as the pages show them."},
    )


class SaveCardSchema(KeyedSchema):
    card = fields.Dict(required=True, metadata={"description": "With the keys of a card file."})
    replaces = Text(2 * limits.NAME_LENGTH, metadata=_A_CARD)
    seen = fields.Dict(metadata={"description": "The version replaced. Refused if it has changed."})


class VoidCardSchema(VoidSchema):
    card = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)


class CardSetSchema(KeyedSchema, TableSchema):
    pass


class CardSetPreviewSchema(CatalogueSchema):
    added = fields.Int()
    changed = fields.Int()
    same = fields.Int()
    lines = fields.List(fields.String(), metadata={"description": "Each card, as a sheet has it."})
    changes = fields.List(fields.String(), metadata={"description": "Of each changed card."})
    warnings = fields.List(fields.Nested(ProblemSchema))


class MergeSchema(KeyedSchema):
    card = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)
    into = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)


class ApplySchema(KeyedSchema):
    card = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)
    matches = fields.List(Text(), required=True, validate=validate.Length(1, 1000))


@blueprint.read("/<game>", CardsSchema, query=("include",))
def read(game: str) -> Response:
    """Every card, in its present version"""
    spec = spec_of(game)
    cards = [card.written for card in site().store.catalogue(spec)]
    if includes("display"):
        return jsonify(cards=cards, display=catalogue_json(spec)["cards"])
    return jsonify(cards=cards)


@blueprint.write("/<game>", SaveCardSchema)
def save(
    request: Request,
    game: str,
    card: Mapping[str, object],
    replaces: str = "",
    seen: Mapping[str, object] | None = None,
) -> Answer:
    """Add a card, or make a new version of the one that it replaces"""
    return answer(save_card(site().store, spec_of(game), card, replaces, request, seen))


@blueprint.check("/<game>/sets/check", TableSchema, CardSetPreviewSchema)
def check_set(request: Request, game: str, **upload: Unpack[Upload]) -> dict[str, object]:
    """Read a card set, and say what loading it would change"""
    known = site().store.catalogue(spec_of(game))
    found = read_card_set(known, uploaded(upload), upload.get("columns"))
    return {
        "cards": [card.written for card in found.cards.values()],
        "lines": [write_card_line(known.spec, card, language()) for card in found.cards.values()],
        "warnings": [problem_json(warning) for warning in found.warnings],
        "changes": [word(change, language()) for change in found.changes_to(known)],
        **found.compared_with(known),
    }


@blueprint.write("/<game>/sets", CardSetSchema)
def load_set(request: Request, game: str, **upload: Unpack[Upload]) -> Answer:
    """Load a card set, whole or not at all"""
    store, spec = site().store, spec_of(game)

    def write() -> Stored:
        found = read_card_set(store.catalogue(spec), uploaded(upload), upload.get("columns"))
        return load_card_set(store, spec, list(found.cards.values()), request)

    return answer(store.log.write_once(request, write))


@blueprint.write("/<game>/merges", MergeSchema)
def merge(request: Request, game: str, card: str, into: str) -> Answer:
    """Make one card another spelling of a second"""
    return answer(merge_cards(site().store, spec_of(game), card, into, request))


@blueprint.write("/<game>/fixes", ApplySchema)
def fix(request: Request, game: str, card: str, matches: list[str]) -> Answer:
    """Give chosen matches a card's present version"""
    return answer(apply_card(site().store, spec_of(game), card, matches, request))


@blueprint.write("/<game>/void", VoidCardSchema)
def make_void(request: Request, game: str, card: str, void: bool) -> Answer:
    """Take a card out of the catalogue, or put it back. Matches that have it keep it"""
    return answer(void_card(site().store, spec_of(game), card, void, request))
