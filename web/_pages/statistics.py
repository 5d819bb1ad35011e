"""The statistics pages. Each is a list of figures; `?csv=` and `?chart=` ask for one of them."""

import gzip
from base64 import b64encode
from collections.abc import Mapping
from importlib.metadata import version
from itertools import islice
from typing import Any

from flask import Blueprint, Response, abort, g, jsonify, render_template, request, url_for

from recorder._log import NotFound
from recorder._statistics.figures import Builder, Cell, basis
from recorder._statistics.of_cards import card_figures, cards_figures
from recorder._statistics.of_decks import decks_figures, known_lists
from recorder._statistics.of_game import game_figures
from recorder._statistics.of_players import player_figures, players_figures
from recorder._statistics.report import selecting
from recorder._statistics.selection import Selection, Terms
from replay._audience import PUBLIC
from replay._rates import FEW, Rate
from replay._sheet_writer import write_sheet
from schemas._text import excerpt
from web._api.decks import readable_decks, readable_versions
from web._figure_charts import as_chart
from web._figures import as_csv, as_text
from web._offline import static_text
from web._pages.filtering import address, asked_terms, filter_form, query
from web._pages.replays import as_page
from web._responses import download
from web._site import language, shape_of, site

blueprint = Blueprint("statistics", __name__, url_prefix="/stats/<game>")
_ROWS_SHOWN = 60
_REPLAYS_IN_FILE = 100


def _terms(game: str, *more: tuple[str, str]) -> Terms:
    return (("game", shape_of(game).name), *more, *(t for t in asked_terms() if t[0] != "game"))


def drawn(chosen: Selection, figures: Mapping[str, Builder]) -> dict[str, Any]:
    return {
        "figures": {name: build(chosen) for name, build in figures.items()},
        "basis": list(basis(chosen)),
        "text": lambda value: as_text(value, language()),
        "is_rate": lambda value: isinstance(value, Rate),
        "few": FEW,
    }


def _page(
    chosen: Selection, game: str, figures: Mapping[str, Builder], **more: Any
) -> Response | str:
    if wanted := request.args.get("csv") or request.args.get("chart"):
        figure = figures[wanted](chosen) if wanted in figures else abort(404)
        if request.args.get("csv"):
            return download(as_csv(figure, language()), "text/csv", f"{game}-{wanted}.csv")
        return jsonify(as_chart(figure, language())) if figure.chart and figure.rows else abort(404)
    asked = tuple(term for term in asked_terms() if term[0] != "game")
    kept = tuple(pair for pair in request.args.items(multi=True) if pair[0] in ("deck", "key"))
    history = url_for("matches.index", lang=None)

    def link(cell: Cell) -> str | None:
        match cell.page:
            case ("player", player):
                return address("statistics.player", asked, game=game, player=player)
            case ("card", key):
                return address("statistics.card", (("key", key), *asked), game=game)
            case ("deck", deck_id):
                return url_for("decks.edit", deck_id=deck_id)
            case ("match", match_id):
                return url_for("replays.replay", match_id=match_id)
        return None if cell.terms is None else history + query((*chosen.terms, *cell.terms))

    g.has_charts = True
    return render_template(
        "statistics.html",
        game=game,
        **drawn(chosen, figures),
        link=link,
        behind=lambda terms: link(Cell("", terms)),
        here=lambda **changes: request.path + query((*kept, *asked), **changes),
        to=lambda endpoint, **values: address(endpoint, asked, **{"game": game, **values}),
        rows_shown=None if request.args.get("all") else _ROWS_SHOWN,
        filter=filter_form(chosen, asked, kept),
        plotly=url_for("replays.plotly", release=version("plotly"), lang=None),
        **more,
    )


@blueprint.get("")
def overview(game: str) -> Response | str:
    with selecting(site().archive, _terms(game)) as chosen:
        return _page(chosen, game, game_figures(shape_of(game)), tab="overview")


@blueprint.get("/cards")
def cards(game: str) -> Response | str:
    with selecting(site().archive, _terms(game)) as chosen:
        return _page(chosen, game, cards_figures(shape_of(game)), tab="cards")


@blueprint.get("/card")
def card(game: str) -> Response | str:
    key, shape = request.args.get("key", ""), shape_of(game)
    with selecting(site().archive, _terms(game)) as chosen:
        defined = site().archive.catalogue(shape).by_key.get(key)
        if not (known := defined or chosen.cards.get(key)):
            abort(404)
        about = defined.text(language()) if defined else ""
        invented = bool(defined and defined.invented)
        figures = card_figures(shape, key)
        return _page(
            chosen, game, figures, tab="cards", subject=known.name, about=about, invented=invented
        )


@blueprint.get("/decks")
def decks(game: str) -> Response | str:
    saved = [
        v for deck in readable_decks() if deck.game == game for v in readable_versions(deck.id)
    ]
    with selecting(site().archive, _terms(game)) as chosen:
        lists = known_lists(chosen, saved)
        by_id = {known.id: known for known in lists}
        pair = [by_id[each] for each in request.args.getlist("deck") if each in by_id]
        return _page(chosen, game, decks_figures(saved, pair), tab="decks", lists=lists, pair=pair)


@blueprint.get("/players")
def players(game: str) -> Response | str:
    with selecting(site().archive, _terms(game)) as chosen:
        return _page(chosen, game, players_figures(shape_of(game)), tab="players")


def _person(chosen: Selection, player: str) -> str:
    if not chosen.index.name(player):
        raise NotFound("no-such-player", id=excerpt(player))
    return chosen.index.register.person(player)


@blueprint.get("/players/<player>")
def player(game: str, player: str) -> Response | str:
    with selecting(site().archive, _terms(game, ("player", player))) as chosen:
        index, person = chosen.index, _person(chosen, player)
        about = {
            "id": person,
            "spellings": {
                each: index.typed_names[each]
                for each in index.ids_of(person)[1:]
                if each in index.typed_names
            },
            "others": sorted(
                (index.name(other), other) for other in index.people() if other != person
            ),
        }
        figures = player_figures(shape_of(game), person)
        return _page(chosen, game, figures, tab="players", subject=index.name(person), person=about)


@blueprint.get("/players/<player>/sheets")
def player_sheets(game: str, player: str) -> Response:
    archive = site().archive
    with selecting(archive, _terms(game, ("player", player))) as chosen:
        person, ids = _person(chosen, player), [entry.id for entry in chosen.newest(chosen.seats)]
    views = (archive.matches.get(each, remember=False).seen_by(PUBLIC) for each in reversed(ids))
    return download("\n".join(map(write_sheet, views)), "text/plain", f"{game}-{person}.kifuda")


@blueprint.get("/players/<player>/html")
def player_file(game: str, player: str) -> Response:
    """The record and the latest replays in one file. Each replay is a whole page, compressed."""
    archive = site().archive
    with selecting(archive, _terms(game, ("player", player))) as chosen:
        person = _person(chosen, player)
        figures = drawn(chosen, player_figures(shape_of(game), person))
        name, ids = (
            chosen.index.name(person),
            [e.id for e in islice(chosen.newest(chosen.counted), _REPLAYS_IN_FILE)],
        )
    replays = [
        row | {"page": b64encode(gzip.compress(as_page(row["id"]).get_data(), mtime=0)).decode()}
        for row in archive.projections.rows(ids)
    ]
    page = render_template(
        "player_file.html",
        game=game,
        subject=name,
        **figures,
        replays=replays,
        style=static_text("site.css") + static_text("statistics.css"),
        script=static_text("player_file.js"),
    )
    return download(page, "text/html", f"{game}-{person}.html")
