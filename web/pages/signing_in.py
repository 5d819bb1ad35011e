"""The sign-in link, a player's invitation, and signing out."""

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from marshmallow import Schema, validate
from werkzeug import Response

from recorder.storage.player_keys import DEVICE, PlayerKey
from schemas import limits
from schemas.model.header import Entrant
from schemas.validation.fields import Text, load
from schemas.wording.refusals import Refusal
from web.http import cookies, readers, rights
from web.http.bounds import read_json
from web.http.keys import ORGANISERS_LINK, holder_of, holders, player_key
from web.http.site import site
from web.views.addresses import device_in
from web.views.invitations import entrant_of, own_entrant

blueprint = Blueprint("signing_in", __name__)


class _OpeningSchema(Schema):
    secret = Text(required=True)
    key = Text(limits.KEY_LENGTH)


class JoiningSchema(_OpeningSchema):
    key = Text(limits.KEY_LENGTH, required=True, validate=validate.Length(min=1))


@blueprint.app_template_global()
def signed_in() -> bool:
    try:
        return bool(holders())
    except Refusal:  # A page that reports a wrong key must still be drawn.
        return False


@blueprint.app_template_global()
def is_organiser() -> bool:
    return signed_in() and readers.is_organiser()


@blueprint.app_template_global()
def me() -> Entrant | None:
    return own_entrant() if signed_in() else None


@blueprint.app_template_global()
def may_read() -> bool:
    return rights.may_read() if signed_in() else not site().hosting.members


def _home_of(scope: str) -> str:
    match scope.split(":"):
        case ["match", match_id]:
            return url_for("recording.record", match_id=match_id)
        case ["table", tournament_id, table]:
            return url_for("tournaments.at_table", tournament_id=tournament_id, table=table)
    return url_for("matches.index")


@blueprint.get("/sign-in")
def enter() -> Response | str:
    if "key" not in request.args:
        return render_template("sign_in.html")
    holder = holder_of(key := request.args["key"].strip())
    if isinstance(holder, PlayerKey):
        return redirect(url_for("signing_in.invitation", _anchor=key), 303)
    response = redirect(_home_of(holder.scope), 303)  # The key leaves the address.
    if holder == ORGANISERS_LINK:
        cookies.sign_in_organiser(response, key)
    else:
        cookies.sign_in_scorer(response, holder)
    return response


@blueprint.get("/join")
def invitation() -> str:
    """Its key is in the fragment. Nothing happens until a person presses the button."""
    return render_template("join.html")


@blueprint.post("/_ui/join/check")
def check_invitation() -> dict[str, object]:
    asked = load(_OpeningSchema(), read_json(request.get_data()))
    opened, present = site().store.player_keys.opened_by(asked["secret"]), me()
    is_own = bool(present) and readers.is_own(opened.player)
    if not is_own and site().store.player_keys.is_taken(opened):
        raise Refusal("invitation-taken")
    return {
        "player": opened.player,
        "name": entrant_of(opened).name,
        "isOwn": is_own,
        "present": present and present.name,
    }


@blueprint.post("/_ui/join")
def join() -> Response:
    asked, keys = load(JoiningSchema(), read_json(request.get_data())), site().store.player_keys
    with site().store.database.transaction():
        earlier = player_key()
        secret = keys.join(asked["secret"], device_in(request.user_agent.string), asked["key"])
        joined = keys.holder_of(secret)
        assert joined
        if earlier and earlier.kind == DEVICE and earlier.id != joined.id:
            # Another player's scans stop here, with their device.
            keys.sign_out(earlier)
        cookies.sign_in_player(response := jsonify({}), secret, joined)
    return response


@blueprint.get("/_ui/signed-in")
def status() -> dict[str, bool]:
    """Open pages ask this, so that they clear when their browser's keys stop."""
    return {"signed_out": not holders()}


@blueprint.post("/_ui/sign-out")
def leave() -> Response:
    cookies.sign_out(response := jsonify({}))
    if (key := player_key()) and key.kind == DEVICE:
        site().store.player_keys.sign_out(key)
    if request.is_secure:
        response.headers["Clear-Site-Data"] = '"cache"'
    return response
