"""Routes for saved decks, and for checking a deck list."""

from collections.abc import Mapping, Sequence

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from recorder.curating.names import known_name
from recorder.recording.closed_lists import follow_deck
from recorder.storage.access import Forbidden
from recorder.storage.events import Request, Stored
from replay.games.deck_check import with_broken_rules
from schemas import limits
from schemas.files.deck_lists import read_deck_list
from schemas.files.spreadsheets import Picked
from schemas.model.decks import CountedCardJson, SavedDeck
from schemas.notation.deck_codes import write_deck_code
from schemas.validation.fields import Text, count_field, leader_fields
from schemas.validation.requests import ListedSchema, TableSchema, uploaded
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal
from web.api.bodies import Answer, Blueprint, CreatedSchema, KeyedSchema, VoidSchema, answer
from web.http.keys import player_key
from web.http.readers import is_organiser, is_own
from web.http.site import language, site, spec_of
from web.views.decks import (
    deck_json,
    deck_listed,
    deck_report,
    may_keep,
    readable_decks,
    readable_versions,
)
from web.views.invitations import own_entrant

blueprint = Blueprint("api_decks", __name__, url_prefix="/api/decks", description="Decks")


class CheckDeckSchema(ListedSchema, TableSchema):
    name = Text(metadata={"description": "Asks for the deck's code, under this name."})

    @validates_schema
    def _one_of_two(self, body: Mapping[str, object], **_: object) -> None:
        if len(body.keys() & {"cards", "text", "file"}) != 1:
            raise ValidationError("Give one of cards, text and file.")


class DeckReportSchema(Schema):
    cards = fields.List(
        fields.Dict(),
        required=True,
        metadata={"description": "Each has `name`, `kind` and `count`."},
    )
    problems = fields.List(
        fields.Dict(),
        required=True,
        metadata={
            "description": "Each has `line`, `code`, `message`, and as `choices` the cards that"
            " an unread entry may mean."
        },
    )
    warnings = fields.List(
        fields.Dict(), required=True, metadata={"description": "In the same form as `problems`."}
    )
    name = fields.String()
    archetype = fields.String()
    owner = fields.String()
    deck_code = fields.String(
        metadata={"description": "Given if the request has a `name`, and the deck has a code."}
    )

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


@blueprint.read("", DecksSchema)
def index() -> Response:
    """The latest version of every deck that this audience may read"""
    return jsonify(decks=[deck_json(deck) for deck in readable_decks()])


@blueprint.read("/<deck_id>", DecksSchema)
def read(deck_id: str) -> Response:
    """Every version of one deck, oldest first"""
    return jsonify(decks=[deck_json(deck) for deck in readable_versions(deck_id)])


@blueprint.check("/check", CheckDeckSchema, DeckReportSchema)
def check(
    request: Request,
    game: str,
    cards: list[CountedCardJson] | None = None,
    text: str | None = None,
    file: str = "",
    columns: Picked | None = None,
    name: str = "",
    **leaders: str | None,
) -> dict[str, object]:
    """Read a deck list, and check it against the deck rules

    Give one of `text`, `file` and `cards`. The answer is what `kifuda deck --json` prints, and
    nothing is stored.
    """
    known = site().store.catalogue(spec_of(game))
    if cards is None:
        deck = read_deck_list(known, uploaded({"file": file}) if text is None else text, columns)
    else:
        deck = deck_listed(known, cards, leaders)
    report = deck_report(known, with_broken_rules(known, deck), language())
    code = name and write_deck_code(known, name, [*deck.cards.values()], deck.leader)
    return report | ({"deck_code": code} if code else {})


def _kept_deck(deck_id: str) -> SavedDeck:
    if not may_keep(latest := readable_versions(deck_id)[-1]):
        raise Forbidden("not-your-deck")
    return latest


def _with_known_owner(deck: SavedDeck, request: Request) -> SavedDeck:
    """The organiser types an owner's name. One that the deck has already is not asked about."""
    if not (deck.owner and is_organiser()) or (deck.id and _kept_deck(deck.id).owner == deck.owner):
        return deck
    return deck._replace(owner=known_name(site().store, deck.owner, request))


def _as_kept(deck: SavedDeck) -> SavedDeck:
    """With its keeper. A player cannot put a deck under another's name."""
    key = player_key()  # Its own player's id, which holds if a merge of players is undone.
    keeper = _kept_deck(deck.id).player if deck.id else key.player if key else ""
    own = own_entrant()
    if not own or (is_organiser() and (deck.id or deck.owner not in ("", own.name))):
        return deck._replace(player=keeper if deck.id else "")
    count = sum(is_own(each.player) for each in site().store.decks.newest() if not each.void)
    if not deck.id and site().available.other_devices and count >= limits.PLAYERS_DECKS:
        raise Refusal("too-many-decks", limit=limits.PLAYERS_DECKS)
    return deck._replace(player=keeper, owner=own.name)


@blueprint.write("", SaveDeckSchema, CreatedSchema)
def save(
    request: Request,
    game: str,
    name: str,
    id: str = "",
    cards: Sequence[CountedCardJson] = (),
    archetype: str = "",
    owner: str = "",
    open: bool = False,
    **leaders: str | None,
) -> Answer:
    """Save a deck, or a new version of one. It need not be legal yet

    A player may save only their own decks. To save a new version, give `id`, and the version that
    you changed as `head`.
    """
    store = site().store
    about = SavedDeck(
        id.strip(), game, name.strip(), archetype=archetype.strip(), owner=owner.strip(), open=open
    )

    def write() -> Stored:  # A retry is answered even if a name has since left the catalogue.
        kept = _as_kept(_with_known_owner(about, request))
        listed = deck_listed(store.catalogue(spec_of(game)), cards, leaders)
        deck = kept._replace(cards=tuple(listed.cards.values()), leader=listed.leader)
        was_open = bool(deck.id) and store.decks.versions(deck.id)[-1].open
        _, stored = store.decks.save(deck, request)
        if is_own(deck.player):
            if deck.open or was_open:
                follow_deck(store, deck, request.author)
        elif deck.player and deck.open and not was_open:
            request.warn([say("will.open-others-deck", name=deck.owner)])
        return stored

    stored = store.log.write_once(request, write)
    return answer(stored, id=store.decks.id_of(stored))


@blueprint.write("/<deck_id>/void", VoidSchema)
def make_void(request: Request, deck_id: str, void: bool) -> Answer:
    """Take a deck out of every list, or put it back

    A player may do this only to their own decks.
    """
    _kept_deck(deck_id)
    return answer(site().store.decks.set_void(deck_id, void, request))
