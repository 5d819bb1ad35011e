"""The "connect phones" page."""

from flask import Blueprint, render_template, request

from web.http.phones import phones
from web.views.addresses import adapters, arrivals, phone_url, qr_code

blueprint = Blueprint("connecting", __name__)


@blueprint.get("/connect")
def index() -> str:
    url = phone_url("/")
    return render_template(
        "connect.html", phones=phones(), adapters=adapters(), url=url, qr=qr_code(url)
    )


@blueprint.get("/_ui/arrivals")
def arrived() -> dict[str, object]:
    return {"arrivals": arrivals()}


@blueprint.post("/_ui/adapter")
def choose() -> dict[str, object]:
    phones().chosen = request.args.get("address", "")
    return {}


@blueprint.post("/_ui/phones/<any(on, off):position>")
def switch(position: str) -> dict[str, object]:
    phones().let_in(position == "on")
    return {}
