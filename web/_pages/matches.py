"""The list of matches, and a match's replay."""

from math import ceil

from flask import Blueprint, Response, render_template, request

from replay._captions import result_message
from replay._sheet_writer import write_sheet
from replay._story import Story
from schemas._header import Result
from schemas._text import decode
from schemas._wording import word
from web._rights import audience, require_organiser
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


@blueprint.get("/matches/<match_id>")
def replay(match_id: str) -> str:
    match = site().archive.matches.get(match_id).seen_by(audience())
    story = Story(match, language())
    told = {**story.heading(), "cards": story.cards(), "steps": story.steps()}
    return render_template("replay.html", match=match, story=told | {"boards": story.boards()})


@blueprint.get("/matches/<match_id>/sheet")
def sheet(match_id: str) -> Response:
    match = site().archive.matches.get(match_id).seen_by(audience())
    response = Response(write_sheet(match), mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=f"{match.header.id}.kifuda")
    return response
