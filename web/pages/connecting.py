"""The "connect phones" page."""

from flask import Blueprint, render_template, request

from web.http.phones import adapters, arrivals, phone_url, phones, qr_code
from web.http.rights import require_organiser, writes

blueprint = Blueprint("connecting", __name__)


@blueprint.get("/connect")
def index() -> str:
    require_organiser()
    url = phone_url("/")
    return render_template(
        "connect.html", phones=phones(), adapters=adapters(), url=url, qr=qr_code(url)
    )


@blueprint.get("/_ui/arrivals")
def arrived() -> dict[str, object]:
    require_organiser()
    return {"arrivals": arrivals()}


@blueprint.post("/_ui/adapter")
@writes(require_organiser)
def choose() -> dict[str, object]:
    phones().chosen = request.args.get("address", "")
    return {}


@blueprint.post("/_ui/phones/<any(on, off):position>")
@writes(require_organiser)
def switch(position: str) -> dict[str, object]:
    phones().let_in(position == "on")
    return {}
