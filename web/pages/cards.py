"""The catalogue's page."""

from itertools import groupby, islice

from flask import Blueprint, Response, abort, render_template, request

from recorder.curating.card_sets import archive_of, cards_of_set
from recorder.curating.errata import card_called, matches_behind
from recorder.curating.proposals import waiting_changes
from schemas import limits
from schemas.files.card_archives import ARCHIVE
from schemas.files.card_sets import FORMATS, write_card_set
from schemas.notation.card_lines import write_card_line
from web.http.heavy_work import charged, heavy_work
from web.http.readers import is_organiser
from web.http.responses import download
from web.http.site import language, site, spec_of
from web.views.cards import catalogue_json, proposals_json

blueprint = Blueprint("cards", __name__)
_MATCHES_OFFERED = 200
_TYPES = {
    ARCHIVE: "application/zip",
    "csv": "text/csv",
    "toml": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@blueprint.app_template_global()
def waiting_card_changes(game: str) -> int:
    """How many changes to that game's cards wait for this reader to decide them."""
    return len(waiting_changes(site().store, spec_of(game))) if is_organiser() else 0


@blueprint.get("/cards/<game>")
def index(game: str) -> str:
    store, spec = site().store, spec_of(game)
    return render_template(
        "cards.html",
        game=game,
        catalogue=catalogue_json(spec),
        forms=FORMATS,
        void=list(store.cards.void(spec)),
        sets=sorted({card.written.get("set", "") for card in store.catalogue(spec)} - {""}),
        proposals=proposals_json(spec) if is_organiser() else [],
        largest=limits.SET_BYTES,
    )


@blueprint.get("/cards/<game>/export.<form>")
def export(game: str, form: str) -> Response:
    store, spec = site().store, spec_of(game)
    if form not in _TYPES:
        abort(404)
    cards = cards_of_set(store.catalogue(spec), request.args.get("set", ""))
    if form == ARCHIVE:
        with charged(), heavy_work():
            content = archive_of(store, spec, cards)
    else:
        content = write_card_set(spec, cards, form, language())
    return download(content, _TYPES[form], f"{game}-cards.{form}")


@blueprint.get("/_ui/cards/<game>/history")
def history(game: str) -> dict[str, object]:
    """A card's versions, and the matches that keep an earlier one."""
    store, spec = site().store, spec_of(game)
    card = card_called(store.catalogue(spec), request.args.get("card", ""))
    versions = [
        {"line": write_card_line(spec, version.card, language()), "time": version.time}
        for _, (version, *_) in groupby(store.cards.versions(spec, card), lambda v: v.card)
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
