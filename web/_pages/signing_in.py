"""The sign-in link, and signing out."""

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from replay._audience import PUBLIC
from schemas._messages import Refusal
from web._rights import audience, sign_in, sign_out, writes

blueprint = Blueprint("signing_in", __name__)


@blueprint.app_template_global()
def signed_in() -> bool:
    try:
        return audience() != PUBLIC
    except Refusal:  # A page that reports a wrong key must still be drawn.
        return False


@blueprint.app_template_global()
def is_organiser() -> bool:
    return signed_in() and audience().sees_all


@blueprint.get("/sign-in")
def enter() -> Response | str:
    if "key" not in request.args:
        return render_template("sign_in.html")
    response = redirect(url_for("matches.index"), 303)  # So that the key leaves the address bar.
    sign_in(response, request.args["key"].strip())
    return response


@blueprint.post("/_ui/sign-out")
@writes
def leave() -> Response:
    response = jsonify({})
    sign_out(response)
    return response
