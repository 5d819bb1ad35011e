"""Match history, and importing more."""

from itertools import islice
from math import ceil

from flask import Blueprint, render_template, request

from recorder._statistics.report import selecting
from recorder._statistics.seats import match_count
from replay._captions import result_message
from schemas._header import Result
from schemas._text import decode
from schemas._wording import word
from web._pages.filtering import asked_terms, filter_form, query
from web._rights import require_organiser
from web._site import language, site

blueprint = Blueprint("matches", __name__)
_PER_PAGE = 30


@blueprint.get("/")
def index() -> str:
    archive, terms = site().archive, asked_terms()
    with selecting(archive, terms) as chosen:
        count = match_count(chosen.seats)
        pages = max(1, ceil(count / _PER_PAGE))
        page = min(max(request.args.get("page", 1, type=int), 1), pages)
        entries = islice(chosen.newest(chosen.seats), (page - 1) * _PER_PAGE, page * _PER_PAGE)
        rows = archive.projections.rows([entry.id for entry in entries])
        for row in rows:
            for seat in "ab":
                row[f"name_{seat}"] = (
                    chosen.index.name(row[f"player_{seat}"]) or row[f"name_{seat}"]
                )
        form = filter_form(chosen, terms)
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
