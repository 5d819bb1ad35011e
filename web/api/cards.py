"""Routes for a game's card catalogue."""

from collections.abc import Mapping
from functools import partial
from typing import Unpack

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from recorder.curating.card_sets import load_card_set, organisers_preview, public_preview
from recorder.curating.errata import apply_card, merge_cards, save_card, void_card
from recorder.curating.proposals import decide_change
from recorder.storage.events import Request
from schemas import limits
from schemas.files.card_archives import read_set
from schemas.files.card_sets import CardSet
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
from web.http.heavy_work import charged
from web.http.large_sets import allow_large_set
from web.http.readers import is_organiser
from web.http.site import language, site, spec_of
from web.views.cards import catalogue_json, proposals_json

blueprint = Blueprint("api_cards", __name__, url_prefix="/api/cards", description="Cards")
blueprint.before_request(partial(allow_large_set, "api_cards.check_set", "api_cards.load_set"))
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
    only_new = fields.Boolean(metadata={"description": "Replace no card and no photo."})


class SortedNamesSchema(Schema):
    added = fields.List(fields.String())
    changed = fields.List(fields.String())
    same = fields.List(fields.String())


class CardProposalSchema(Schema):
    id = fields.String()
    card = fields.Dict(metadata={"description": "As it would be, once accepted."})
    change = fields.String(metadata={"description": "In words."})
    before = fields.String(metadata={"description": "The present version, as a sheet has it."})
    after = fields.String()
    by = fields.String(metadata={"description": "`player`, `scorer` or `organiser`."})
    player = fields.String(metadata={"description": "The player's name."})
    match = fields.String()
    time = fields.Int()


class CardProposalsSchema(Schema):
    proposals = fields.List(fields.Nested(CardProposalSchema), required=True)


class DecisionSchema(KeyedSchema):
    proposal = Text(required=True, metadata={"description": "The `id` of a change that waits."})
    accept = fields.Boolean(required=True, metadata={"description": "False declines it."})


class CardSetPreviewSchema(CatalogueSchema):
    added = fields.Int()
    changed = fields.Int()
    same = fields.Int()
    lines = fields.List(fields.String(), metadata={"description": "Each card, as a sheet has it."})
    changes = fields.List(fields.String(), metadata={"description": "Of each changed card."})
    names = fields.Nested(SortedNamesSchema)
    photos = fields.Nested(SortedNamesSchema, metadata={"description": "By their cards' names."})
    warnings = fields.List(fields.Nested(ProblemSchema))


class MergeSchema(KeyedSchema):
    card = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)
    into = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)


class ApplySchema(KeyedSchema):
    card = Text(2 * limits.NAME_LENGTH, required=True, metadata=_A_CARD)
    matches = fields.List(
        Text(),
        required=True,
        validate=validate.Length(1, 1000),
        metadata={"description": "The matches' ids."},
    )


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
    """Add a card, or make a new version of the one that it replaces

    docs/cards.md describes a card's fields. If `seen` is no longer the card's version, it answers
    409 `card-changed`.
    """
    return answer(save_card(site().store, spec_of(game), card, replaces, request, seen))


def _uploaded_set(game: str, upload: Upload) -> CardSet:
    with charged():
        known = site().store.catalogue(spec_of(game))
        return read_set(known, uploaded(upload), upload.get("columns"))


@blueprint.check("/<game>/sets/check", TableSchema, CardSetPreviewSchema)
def check_set(request: Request, game: str, **upload: Unpack[Upload]) -> dict[str, object]:
    """Read a card file, or a ZIP file of one and photos, and say what loading it would change

    It stores nothing. Only the organiser may send more than `REQUEST_BYTES` of schemas/limits.py.
    """
    store, spec, found = site().store, spec_of(game), _uploaded_set(game, upload)
    preview = (organisers_preview if is_organiser() else public_preview)(store, spec, found)
    names, photos = (
        {what: [card.name for card in cards] for what, cards in each._asdict().items()}
        for each in (preview.cards, preview.photos)
    )
    return {
        "cards": [card.written for card in found.cards.values()],
        "lines": [write_card_line(spec, card, language()) for card in found.cards.values()],
        "warnings": [problem_json(warning) for warning in found.warnings],
        "changes": [word(change, language()) for change in preview.changes],
        "names": names,
        "photos": photos,
        **preview.cards.counts,
    }


@blueprint.write("/<game>/sets", CardSetSchema)
def load_set(
    request: Request, game: str, only_new: bool = False, **upload: Unpack[Upload]
) -> Answer:
    """Load a card set, whole or not at all

    The set is a card file, or a ZIP file of one and its photos.
    """
    found = _uploaded_set(game, upload)  # Photos take long to read, so not under the write lock.
    return answer(load_card_set(site().store, spec_of(game), found, request, only_new))


@blueprint.read("/<game>/proposals", CardProposalsSchema)
def proposals(game: str) -> Response:
    """The changes to cards that were made at tables, and wait for the organiser"""
    return jsonify(proposals=proposals_json(spec_of(game)))


@blueprint.write("/<game>/proposals", DecisionSchema)
def decide(request: Request, game: str, proposal: str, accept: bool) -> Answer:
    """Accept or decline a change that waits

    A change that has since been decided, undone or added to answers 409 `no-such-proposal`.
    """
    return answer(decide_change(site().store, spec_of(game), proposal, accept, request))


@blueprint.write("/<game>/merges", MergeSchema)
def merge(request: Request, game: str, card: str, into: str) -> Answer:
    """Make one card another spelling of a second

    `card` becomes an alias of `into`.
    """
    return answer(merge_cards(site().store, spec_of(game), card, into, request))


@blueprint.write("/<game>/fixes", ApplySchema)
def fix(request: Request, game: str, card: str, matches: list[str]) -> Answer:
    """Give chosen matches a card's present version"""
    return answer(apply_card(site().store, spec_of(game), card, matches, request))


@blueprint.write("/<game>/void", VoidCardSchema)
def make_void(request: Request, game: str, card: str, void: bool) -> Answer:
    """Take a card out of the catalogue, or put it back. Matches that have it keep it"""
    return answer(void_card(site().store, spec_of(game), card, void, request))
