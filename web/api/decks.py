"""Routes for saved decks, and for checking a deck list."""

from collections.abc import Mapping
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from recorder.storage.events import Stored
from replay.games.deck_check import with_broken_rules
from schemas import limits
from schemas.files.deck_lists import DeckList, kind_called, read_deck_list
from schemas.games import LEADERS, SHAPES
from schemas.model.cards import Catalogue
from schemas.model.decks import SavedDeck
from schemas.validation.fields import Text, count_field, leader_fields
from web.api.bodies import (
    Answer,
    Blueprint,
    CreatedSchema,
    KeyedSchema,
    UploadSchema,
    answer,
    request_for,
    uploaded,
)
from web.http.site import language, shape_of, site
from web.views.decks import deck_json, deck_report, readable_decks, readable_versions

blueprint = Blueprint("api_decks", __name__, url_prefix="/api/decks", description="Decks")


class DeckCardSchema(Schema):
    name = Text(required=True)
    kind = Text()
    count = count_field(1, limits.DECK_SIZE, load_default=1)


class ListedSchema(Schema):
    game = fields.String(required=True, validate=validate.OneOf(list(SHAPES)))
    cards = fields.List(
        fields.Nested(DeckCardSchema), validate=validate.Length(max=limits.DECK_SIZE)
    )

    class Meta:
        include = leader_fields(allow_none=True)


class CheckDeckSchema(ListedSchema, UploadSchema):
    @validates_schema
    def _one_of_two(self, body: dict[str, Any], **_: object) -> None:
        if len(body.keys() & {"cards", "text", "file"}) != 1:
            raise ValidationError("Give one of cards, text and file.")


class DeckReportSchema(Schema):
    cards = fields.List(fields.Dict(), required=True)
    problems = fields.List(fields.Dict(), required=True)
    warnings = fields.List(fields.Dict(), required=True)
    name = fields.String()
    archetype = fields.String()
    owner = fields.String()

    class Meta:
        include = leader_fields(required=True, allow_none=True)


class SaveDeckSchema(KeyedSchema, ListedSchema):
    id = Text(metadata={"description": "Given to save a new version of a deck."})
    head = count_field(metadata={"description": "The version that was changed."})
    name = Text(required=True, validate=validate.Regexp(r"\s*\S", error="Must not be empty."))
    archetype = Text()
    owner = Text()
    open = fields.Boolean(metadata={"description": "Whether anyone may read it."})


class DecksSchema(Schema):
    decks = fields.List(fields.Dict(), required=True)


def _listed(cards: Catalogue, body: Mapping[str, Any]) -> DeckList:
    deck = DeckList()
    for item in body.get("cards", ()):
        kind = kind_called(cards.shape, item["kind"]) if item.get("kind") else ""
        deck.add(cards.find(item["name"], kind), item["count"])
    for kind in filter(body.get, LEADERS):
        deck.add(cards.find(body[kind], kind), 1)
    return deck


@blueprint.read("", DecksSchema)
def index() -> Response:
    """The latest version of every deck that this audience may read"""
    return jsonify(decks=[deck_json(deck) for deck in readable_decks()])


@blueprint.read("/<deck_id>", DecksSchema)
def read(deck_id: str) -> Response:
    """Every version of one deck, oldest first"""
    return jsonify(decks=[deck_json(deck) for deck in readable_versions(deck_id)])


@blueprint.check("/check", CheckDeckSchema, DeckReportSchema)
def check(body: dict[str, Any]) -> dict[str, Any]:
    """Read a deck list, and check it against the deck rules"""
    cards = site().archive.catalogue(shape_of(body["game"]))
    deck = _listed(cards, body) if "cards" in body else read_deck_list(cards, uploaded(body))
    return deck_report(cards, with_broken_rules(cards, deck), language())


@blueprint.write("", SaveDeckSchema, CreatedSchema)
def save(body: dict[str, Any]) -> Answer:
    """Save a deck, or a new version of one. It need not be legal yet"""
    archive, request = site().archive, request_for(body)
    about = {key: body.get(key, "").strip() for key in ("id", "game", "name", "archetype", "owner")}

    def write() -> Stored:  # A retry is answered even if a name has since left the catalogue.
        listed = _listed(archive.catalogue(shape_of(body["game"])), body)
        cards, is_open = tuple(listed.cards.values()), body.get("open", False)
        deck = SavedDeck(**about, cards=cards, leader=listed.leader, open=is_open)
        return archive.decks.save(deck, request)[1]

    stored = archive.log.once(request, write)
    return answer(stored, id=archive.decks.id_of(stored))
