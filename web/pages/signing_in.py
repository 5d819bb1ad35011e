"""The sign-in link, and signing out."""

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from replay.match.audience import PUBLIC
from schemas.wording.refusals import Refusal
from web.http.rights import audience, has_key, link_for, require_key, sign_in, sign_out, writes

blueprint = Blueprint("signing_in", __name__)


@blueprint.app_template_global()
def signed_in() -> bool:
    try:
        return has_key()
    except Refusal:  # A page that reports a wrong key must still be drawn.
        return False


@blueprint.app_template_global()
def is_organiser() -> bool:
    return signed_in() and audience().sees_all


@blueprint.app_template_global()
def may_write() -> bool:
    return audience() != PUBLIC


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
    key = request.args["key"].strip()
    response = redirect(_home_of(link_for(key).scope), 303)  # The key leaves the address.
    sign_in(response, key)
    return response


@blueprint.post("/_ui/sign-out")
@writes(require_key)
def leave() -> Response:
    response = jsonify({})
    sign_out(response)
    return response
