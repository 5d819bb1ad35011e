"""The list of matches, and importing more."""

from math import ceil

from flask import Blueprint, render_template, request

from replay._captions import result_message
from schemas._header import Result
from schemas._text import decode
from schemas._wording import word
from web._rights import require_organiser
from web._site import language, site

blueprint = Blueprint("matches", __name__)
_PER_PAGE = 30


@blueprint.get("/")
def index() -> str:
    projections = site().archive.projections
    count = projections.count()
    pages = max(1, ceil(count / _PER_PAGE))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    rows = projections.newest(_PER_PAGE, (page - 1) * _PER_PAGE)
    for row in rows:
        if row["winner"]:
            outcome = result_message(Result(row["winner"], row["reason"]))
            row["outcome"] = word(outcome, language(), {"A": row["name_a"], "B": row["name_b"]})
    return render_template("matches.html", rows=rows, count=count, page=page, pages=pages)


@blueprint.get("/import")
def importing() -> str:
    require_organiser()
    return render_template("import.html")


@blueprint.post("/_ui/decode")
def decode_file() -> dict[str, str]:
    """A browser would take a file in CP932 or UTF-16 for UTF-8."""
    return {"text": decode(request.get_data())}
