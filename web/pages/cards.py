"""The catalogue's page."""

from itertools import islice

from flask import Blueprint, Response, abort, render_template, request

from recorder.curating.errata import card_called, matches_behind
from schemas.files.card_sets import FORMATS, write_card_set
from schemas.notation.card_lines import write_card_line
from web.http.responses import download
from web.http.site import language, site, spec_of
from web.views.cards import catalogue_json

blueprint = Blueprint("cards", __name__)
_MATCHES_OFFERED = 200
_TYPES = {
    "csv": "text/csv",
    "toml": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@blueprint.get("/cards/<game>")
def index(game: str) -> str:
    return render_template(
        "cards.html",
        game=game,
        catalogue=catalogue_json(spec_of(game)),
        forms=FORMATS,
        void=list(site().store.cards.void(spec_of(game))),
    )


@blueprint.get("/cards/<game>/export.<form>")
def export(game: str, form: str) -> Response:
    spec = spec_of(game)
    if form not in FORMATS:
        abort(404)
    content = write_card_set(spec, site().store.catalogue(spec), form, language())
    return download(content, _TYPES[form], f"{game}-cards.{form}")


@blueprint.get("/_ui/cards/<game>/history")
def history(game: str) -> dict[str, object]:
    """A card's versions, and the matches that keep an earlier one."""
    store, spec = site().store, spec_of(game)
    card = card_called(store.catalogue(spec), request.args.get("card", ""))
    versions = [
        {"line": write_card_line(spec, version.card, language()), "time": version.time}
        for version in store.cards.versions(spec, card)
    ]
    matches = [
        {
            "id": match.header.id,
            "title": " – ".join(match.header.players.values()),
            "date": match.header.date,
            "breaks": fixed.needs_repair and not match.needs_repair,
        }
        for match, fixed in islice(matches_behind(store, spec, card), _MATCHES_OFFERED)
    ]
    return {"versions": versions, "matches": matches}
