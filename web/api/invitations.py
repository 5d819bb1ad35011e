"""Routes with which the organiser invites players."""

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.curating.people import revoke_player
from recorder.storage.events import Request
from schemas.validation.fields import Text
from web.api.bodies import Answer, Blueprint, KeyedSchema, NothingSchema
from web.http.site import site
from web.views.invitations import invite, listed_invitations, names_to_invite

blueprint = Blueprint(
    "api_invitations", __name__, url_prefix="/api/invitations", description="Invitations"
)


class InviteSchema(KeyedSchema):
    name = Text(required=True)


class RevokeSchema(NothingSchema):
    all = fields.Boolean(metadata={"description": "Stop this player's other invitations too."})


class InvitationSchema(Schema):
    id = fields.String(required=True)
    player = fields.String(required=True, metadata={"description": "The player's id."})
    name = fields.String(required=True)
    key = fields.String(required=True, metadata={"description": "A bearer key. It is not kept."})
    url = fields.String(required=True)
    qr = fields.String(required=True, metadata={"description": "The URL's QR code, as a data URI."})


class InvitationsSchema(Schema):
    invitations = fields.List(fields.Dict(), required=True)


@blueprint.read("", InvitationsSchema)
def index() -> Response:
    """Every invitation, with how many devices it has, and without its key"""
    return jsonify(invitations=listed_invitations())


@blueprint.write("", InviteSchema, InvitationSchema)
def create(request: Request, name: str) -> Answer:
    """Invite the player of that name"""
    invitation, is_repeated = invite(names_to_invite([name], request)[0], request.token)
    return dict(invitation), 200 if is_repeated else 201


@blueprint.write("/<invitation_id>/revoke", RevokeSchema, InvitationsSchema)
def revoke(request: Request, invitation_id: str, all: bool = False) -> Answer:
    """Stop an invitation's key and its devices. The player's history stays"""
    keys = site().store.player_keys
    if all:
        revoke_player(site().store, keys.invitation(invitation_id).player)
    else:
        keys.revoke(invitation_id)
    return {"invitations": listed_invitations()}, 200
