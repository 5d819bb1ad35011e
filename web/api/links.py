"""Routes for scorers' links. Links are not events, so these take no key and no head."""

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.storage.access import Link, match_scope
from recorder.storage.events import Request
from schemas.validation.fields import Text
from web.api.bodies import Answer, Blueprint, NothingSchema
from web.http.site import site
from web.views.addresses import qr_code, sign_in_url

blueprint = Blueprint(
    "api_links", __name__, url_prefix="/api/matches/<match_id>/links", description="Scorers' links"
)


class NewLinkSchema(NothingSchema):
    name = Text(metadata={"description": "Whose it is. Only the organiser sees it."})


class LinkSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    key = fields.String(required=True, metadata={"description": "A bearer key for this match."})
    url = fields.String(required=True)
    qr = fields.String(required=True, metadata={"description": "The URL's QR code, as a data URI."})


class LinksSchema(Schema):
    links = fields.List(fields.Nested(LinkSchema), required=True)


def _scope(match_id: str) -> str:
    return match_scope(site().store.matches.get(match_id).header.id)


def _json(link: Link) -> dict[str, object]:
    """A link that was made on another machine can be revoked here, but its key is not known."""
    key = site().store.access.secret_of(link)
    url = key and sign_in_url(key)
    return {"id": link.id, "name": link.name, "key": key, "url": url, "qr": url and qr_code(url)}


def _all(match_id: str) -> dict[str, object]:
    return {"links": [_json(link) for link in site().store.access.links(_scope(match_id))]}


@blueprint.read("", LinksSchema)
def index(match_id: str) -> Response:
    """The links that can write to this match"""
    return jsonify(_all(match_id))


@blueprint.write("", NewLinkSchema, LinkSchema)
def create(request: Request, match_id: str, name: str = "") -> Answer:
    """Make a link with which a scorer can write to this match and its rematches

    Each request makes another link.
    """
    return _json(site().store.access.new_link(_scope(match_id), name.strip())), 201


@blueprint.write("/<link_id>/revoke", NothingSchema, LinksSchema)
def revoke(request: Request, match_id: str, link_id: str) -> Answer:
    """Stop a link, and those to its rematches. What it has written stays

    It answers 200 with the links that are left.
    """
    site().store.access.revoke(_scope(match_id), link_id)
    return _all(match_id), 200
