"""Routes with which the organiser invites players."""

from typing import Unpack

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.curating.people import revoke_player
from recorder.storage.events import Request, StaleWrite
from schemas.files.player_lists import entry_from, read_players
from schemas.validation.fields import Text
from schemas.validation.requests import PlayersSchema, Upload, uploaded
from web.api.bodies import Answer, Blueprint, KeyedSchema, NothingSchema, ProblemSchema
from web.http.errors import problem_json
from web.http.site import site
from web.views.invitations import (
    InvitationJson,
    as_shown,
    invite,
    listed_invitations,
    names_to_invite,
)

blueprint = Blueprint(
    "api_invitations", __name__, url_prefix="/api/invitations", description="Invitations"
)


class InviteSchema(KeyedSchema):
    name = Text(required=True)
    only_new = fields.Boolean(metadata={"description": "Refuse a player who is invited already."})


class InviteListSchema(KeyedSchema, PlayersSchema):
    pass


class RevokeSchema(NothingSchema):
    all = fields.Boolean(metadata={"description": "Stop this player's other invitations too."})


class InvitationSchema(Schema):
    id = fields.String(required=True)
    player = fields.String(required=True, metadata={"description": "The player's id."})
    name = fields.String(required=True)
    key = fields.String(required=True, metadata={"description": "A bearer key. It is not kept."})
    url = fields.String(required=True)
    qr = fields.String(required=True, metadata={"description": "The URL's QR code, as a data URI."})
    matches = fields.Int(required=True, metadata={"description": "How many they have played."})


class InvitedListSchema(Schema):
    made = fields.List(fields.Nested(InvitationSchema), required=True)
    kept = fields.List(
        fields.String(), required=True, metadata={"description": "Those who were invited already."}
    )
    warnings = fields.List(fields.Nested(ProblemSchema), required=True)


class InvitationsSchema(Schema):
    invitations = fields.List(fields.Dict(), required=True)


def _invited_players() -> set[str]:
    """Those who have a working invitation."""
    person = site().store.players.player_names().person
    return {person(key.player) for key in site().store.player_keys.standing()}


def _was_invited(name: str, token: str, invited: set[str]) -> bool:
    """Whether that player is among the invited, and this request is not a retry."""
    store = site().store
    player = store.players.player_names().person(entry_from({"name": name}).id)
    return player in invited and not store.player_keys.has_answered(token)


def _invitation_answer(invitation: InvitationJson, is_repeated: bool) -> Answer:
    (shown,) = as_shown([invitation])
    return dict(shown), 200 if is_repeated else 201


@blueprint.read("", InvitationsSchema)
def index() -> Response:
    """Every invitation, with how many devices it has, and without its key"""
    return jsonify(invitations=listed_invitations())


@blueprint.write("", InviteSchema, InvitationSchema)
def create(request: Request, name: str, only_new: bool = False) -> Answer:
    """Invite the player of that name

    With `only_new`, a player who is invited already answers 409 `already-invited`.
    """
    (name,) = names_to_invite([name], request)
    with site().store.database.transaction():
        if only_new and _was_invited(name, request.token, _invited_players()):
            raise StaleWrite("already-invited", name=name)
        invitation, is_repeated = invite(name, request.token)
    return _invitation_answer(invitation, is_repeated)


@blueprint.write("/list", InviteListSchema, InvitedListSchema)
def invite_list(request: Request, **upload: Unpack[Upload]) -> Answer:
    """Invite everyone on a list of players who has no invitation yet"""
    listed = read_players(uploaded(upload), upload.get("columns"), upload.get("leave_out", ()))
    request.warn(listed.questions)
    names = names_to_invite([entry.name for entry in listed.entries], request)
    made, kept, status = [], [], 200
    with site().store.database.transaction():
        invited = _invited_players()
        for name in dict.fromkeys(names):
            token = f"{request.token} {entry_from({'name': name}).id}"
            if _was_invited(name, token, invited):
                kept.append(name)
                continue
            invitation, is_repeated = invite(name, token)
            made.append(invitation)
            invited.add(invitation["player"])
            if not is_repeated:
                status = 201
    warnings = [problem_json(warning) for warning in listed.warnings]
    return {"made": as_shown(made), "kept": kept, "warnings": warnings}, status


@blueprint.write("/<invitation_id>/replace", KeyedSchema, InvitationSchema)
def replace(request: Request, invitation_id: str) -> Answer:
    """Stop all of this player's invitations and devices, and invite them again"""
    store = site().store
    with store.database.transaction():
        lost = store.player_keys.invitation(invitation_id)
        # A retry must not stop the invitation that its first attempt made.
        if not store.player_keys.has_answered(request.token):
            revoke_player(store, lost.player)
        invitation, is_repeated = invite(lost.name, request.token, lost.player)
    return _invitation_answer(invitation, is_repeated)


@blueprint.write("/<invitation_id>/revoke", RevokeSchema, InvitationsSchema)
def revoke(request: Request, invitation_id: str, all: bool = False) -> Answer:
    """Stop an invitation's key and its devices. The player's history stays

    It answers 200 with the invitations.
    """
    keys = site().store.player_keys
    if all:
        revoke_player(site().store, keys.invitation(invitation_id).player)
    else:
        keys.revoke(invitation_id)
    return {"invitations": listed_invitations()}, 200
