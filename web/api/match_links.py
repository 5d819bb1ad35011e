"""Routes that put a match into a link, and that preview and store one."""

from flask import Response, jsonify
from flask import request as http
from marshmallow import Schema, fields

from recorder.exchange.link_offers import linked_match
from recorder.exchange.link_storing import apply_link, store_link
from recorder.storage.events import Request
from schemas.notation.sheets import read_link
from schemas.validation.fields import Text, seat_field
from schemas.validation.requests import long_text
from schemas.wording.refusals import Refusal
from web.api.bodies import Answer, AtHeadSchema, Blueprint, CreatedSchema, KeyedSchema, answer
from web.http.authorisation import starting_matches
from web.http.errors import name_players
from web.http.heavy_work import charged, heavy_work
from web.http.site import site
from web.views.invitations import own_entrant
from web.views.match_links import LinkPreviewJson, Secret, match_link_json, preview_json

blueprint = Blueprint(
    "api_match_links", __name__, url_prefix="/api", description="A match in a link"
)
_SECRETS: tuple[Secret, ...] = ("hand", "list")


class MatchLinkSchema(Schema):
    url = fields.String(required=True)
    qr = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "Null if the link is too long for a QR code."},
    )
    offered = fields.List(
        fields.String(), required=True, metadata={"description": "The secrets that you may add."}
    )
    holds = fields.List(
        fields.String(), required=True, metadata={"description": "The secrets that the link has."}
    )


class PastedLinkSchema(Schema):
    link = long_text(required=True, metadata={"description": "It may have words around it."})


class LinkPreviewSchema(Schema):
    offer = fields.String(
        required=True,
        metadata={
            "description": "`new` if the log lacks the match. Otherwise `same` if the link adds"
            " nothing, `add` if it adds secrets, `update` if it changes the play,"
            " and `older` if the stored match once read as the link does."
        },
    )
    copy = fields.Dict(
        required=True, allow_none=True, metadata={"description": "The stored match: `id`, `head`."}
    )
    changes = fields.List(fields.String(), required=True)
    left_out = fields.List(fields.String(), required=True)
    secrets = fields.List(fields.String(), required=True)
    may_store = fields.Boolean(required=True)
    must_play = fields.Boolean(required=True)
    is_unnamed = fields.Boolean(required=True)
    seats = fields.List(fields.String(), required=True)
    seat = fields.String(required=True, metadata={"description": "The one with your name, if any."})
    occasion = fields.List(fields.String(), required=True)
    replay = fields.Dict(required=True, metadata={"description": "The preview page's own state."})


class NewLinkedMatchSchema(KeyedSchema, PastedLinkSchema):
    seat = seat_field(metadata={"description": "Yours, if you played. A player must give it."})
    opponent = Text(metadata={"description": "With `seat`: the other's name, as it is known here."})


class AppliedLinkSchema(AtHeadSchema, PastedLinkSchema):
    pass


@blueprint.read("/matches/<match_id>/link", MatchLinkSchema, query=_SECRETS)
def read(match_id: str) -> Response:
    """The match as a link. `hand=yes` and `list=yes` add the secrets of the reader's own seat"""
    wanted = [secret for secret in _SECRETS if http.args.get(secret) == "yes"]
    if site().is_example:
        raise Refusal("owner.example-not-shared")
    match = site().store.matches.get(match_id)
    with charged(), heavy_work():
        return jsonify(match_link_json(match, wanted))


@blueprint.check("/match-links/preview", PastedLinkSchema, LinkPreviewSchema)
def preview(request: Request, link: str) -> LinkPreviewJson:
    """What a link holds, and what storing it would do

    It stores nothing. `secrets`, `changes` and `left_out` are in words.
    """
    with charged(), heavy_work():
        return preview_json(linked_match(read_link(link)))


@blueprint.write("/match-links", NewLinkedMatchSchema, CreatedSchema)
def create(request: Request, link: str, seat: str = "", opponent: str = "") -> Answer:
    """Store a link's match as a new one, unless it is stored already

    A player must take a `seat` in it. If the match's id is stored already, it answers 200.
    """
    sheet = read_link(link)
    with charged(), starting_matches():
        stored = store_link(site().store, sheet, request, own_entrant(), seat, opponent)
    return answer(stored, id=site().store.matches.id_of(stored))


@blueprint.write("/matches/<match_id>/link", AppliedLinkSchema)
def apply(request: Request, match_id: str, link: str) -> Answer:
    """Update the match from a link, or add the link's hand and list to it, as its preview says

    It is one change. A link offers nothing to a scorer who has no seat in the match.
    """
    name_players(site().store.matches.get(match_id).header.players)
    with charged(), heavy_work():
        return answer(apply_link(site().store, match_id, read_link(link), request))
