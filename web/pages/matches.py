"""Match history, and importing more."""

from flask import Blueprint, Response, render_template, request

from recorder.statistics.history import history_rows, history_table
from recorder.statistics.seats import match_count
from schemas.text.decoding import decode
from web.http.responses import download
from web.http.rights import require_organiser
from web.http.site import language, site
from web.views.figures import as_csv
from web.views.filters import address, asked_terms, filter_form, query
from web.views.history import page_count, result_in_words, rows_on_page

blueprint = Blueprint("matches", __name__)


@blueprint.get("/")
def index() -> Response | str:
    archive, terms = site().archive, asked_terms()
    if request.args.get("csv"):
        with archive.selecting(terms) as chosen:
            every = history_rows(archive.projections, chosen, chosen.newest(chosen.seats))
        return download(as_csv(history_table(every), language()), "text/csv", "matches.csv")
    with archive.selecting(terms) as chosen:
        count, pages = match_count(chosen.seats), page_count(chosen)
        page = min(max(request.args.get("page", 1, type=int), 1), pages)
        rows = rows_on_page(chosen, page)
        form = filter_form(chosen, terms)
        of_games = sorted(game for game, _ in chosen.groups("game", chosen.counted))
    of_any_game = tuple(term for term in terms if term[0] != "game")
    return render_template(
        "matches.html",
        rows=[{**row, "outcome": result_in_words(row)} for row in rows],
        count=count,
        page=page,
        pages=pages,
        to_page=lambda number: request.path + query(terms, page=number),
        filter=form,
        csv=request.path + query(terms, csv="matches"),
        statistics={
            game: address("statistics.overview", of_any_game, game=game) for game in of_games
        },
        selected={"filter": terms, "seats": chosen.seats.bit_count()},
    )


@blueprint.get("/import")
def importing() -> str:
    require_organiser()
    return render_template("import.html")


@blueprint.post("/_ui/decode")
def decode_file() -> dict[str, str]:
    """A browser would take a file in CP932 or UTF-16 for UTF-8."""
    return {"text": decode(request.get_data())}
