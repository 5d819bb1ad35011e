"""Match history, and importing more."""

from itertools import islice
from math import ceil

from flask import Blueprint, Response, render_template, request

from recorder.statistics.history import history_rows, history_table
from recorder.statistics.seats import match_count
from replay.narration.captions import result_message
from schemas.model.header import Result
from schemas.text.decoding import decode
from schemas.wording.phrases import word
from web.http.responses import download
from web.http.rights import require_organiser
from web.http.site import language, site
from web.views.figures import as_csv
from web.views.filters import address, asked_terms, filter_form, query

blueprint = Blueprint("matches", __name__)
_PER_PAGE = 30


@blueprint.get("/")
def index() -> Response | str:
    archive, terms = site().archive, asked_terms()
    if request.args.get("csv"):
        with archive.selecting(terms) as chosen:
            every = history_rows(archive.projections, chosen, chosen.newest(chosen.seats))
        return download(as_csv(history_table(every), language()), "text/csv", "matches.csv")
    with archive.selecting(terms) as chosen:
        count = match_count(chosen.seats)
        pages = max(1, ceil(count / _PER_PAGE))
        page = min(max(request.args.get("page", 1, type=int), 1), pages)
        matches = islice(chosen.newest(chosen.seats), (page - 1) * _PER_PAGE, page * _PER_PAGE)
        rows = list(history_rows(archive.projections, chosen, matches))
        form = filter_form(chosen, terms)
        of_games = sorted(game for game, _ in chosen.groups("game", chosen.counted))
    of_any_game = tuple(term for term in terms if term[0] != "game")
    for row in rows:
        if row["winner"]:
            outcome = result_message(Result(row["winner"], row["reason"]))
            row["outcome"] = word(outcome, language(), {"A": row["name_a"], "B": row["name_b"]})
    return render_template(
        "matches.html",
        rows=rows,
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
