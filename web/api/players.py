"""Routes for the player who is signed in: their devices, and their entries."""

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.storage.events import NotFound, Request
from recorder.storage.player_keys import DEVICE, PASS_MINUTES
from recorder.tournaments.signing_up import sign_up, withdraw
from schemas.text.typed import excerpt
from schemas.validation.fields import Text
from web.api.bodies import Answer, Blueprint, KeyedSchema, NothingSchema, answer
from web.http.keys import player_key
from web.http.readers import player
from web.http.site import site
from web.views.addresses import joining_url, qr_code
from web.views.decks import readable_versions
from web.views.invitations import own_devices, own_entrant, own_keys

blueprint = Blueprint("api_players", __name__, url_prefix="/api/me", description="A player's own")


class DevicesSchema(Schema):
    devices = fields.List(fields.Dict(), required=True)


class MeSchema(DevicesSchema):
    player = fields.String(required=True)
    name = fields.String(required=True)


class PassSchema(Schema):
    url = fields.String(required=True, metadata={"description": "It signs in one device."})
    qr = fields.String(required=True)
    minutes = fields.Int(required=True, metadata={"description": "For how long it works."})


class DeviceNameSchema(NothingSchema):
    name = Text(required=True)


class SignUpSchema(KeyedSchema):
    deck = Text(metadata={"description": "The id of a deck that the player may read."})


def _own_name() -> str:
    entrant = own_entrant()
    assert entrant, "these routes are a player's"
    return entrant.name


@blueprint.read("", MeSchema)
def read() -> Response:
    """Who this player is, and the devices and links that act as them"""
    return jsonify(player=player(), name=_own_name(), devices=own_devices())


@blueprint.write("/devices", NothingSchema, PassSchema)
def add_device(request: Request) -> Answer:
    """Make a link that signs in another device. The last such link stops working"""
    key = player_key()
    assert key
    url = joining_url(site().store.player_keys.new_pass(key))
    return {"url": url, "qr": qr_code(url), "minutes": PASS_MINUTES}, 201


@blueprint.write("/devices/<device_id>/name", DeviceNameSchema, DevicesSchema)
def rename_device(request: Request, device_id: str, name: str) -> Answer:
    """Give one of this player's devices another name

    It answers 200 with the devices.
    """
    for key in own_keys():
        if key.id == device_id and key.kind == DEVICE:
            site().store.player_keys.rename(key, name.strip())
            return {"devices": own_devices()}, 200
    raise NotFound("no-such-device", id=excerpt(device_id))


@blueprint.write("/devices/<device_id>/revoke", NothingSchema, DevicesSchema)
def sign_out_device(request: Request, device_id: str) -> Answer:
    """Sign one of this player's devices out, or stop their invitation's link

    It answers 200 with the devices that are left.
    """
    for key in own_keys():
        if key.id == device_id:
            site().store.player_keys.sign_out(key)
            return {"devices": own_devices()}, 200
    raise NotFound("no-such-device", id=excerpt(device_id))


@blueprint.write("/entries/<tournament_id>", SignUpSchema)
def enter(request: Request, tournament_id: str, deck: str = "") -> Answer:
    """Enter a tournament before its first round, or change the deck that was entered"""
    brought = readable_versions(deck)[-1] if deck else None
    return answer(sign_up(site().store, tournament_id, _own_name(), brought, request))


@blueprint.write("/entries/<tournament_id>/drop", KeyedSchema)
def leave(request: Request, tournament_id: str) -> Answer:
    """Drop from the rounds to come"""
    return answer(withdraw(site().store, tournament_id, player(), request))
