"""Routes that create a match, append to it and read it."""

from collections.abc import Mapping

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, validates_schema

from recorder.recording.commands import create_match, record
from recorder.statistics.seats import match_count
from recorder.statistics.selection import FILTERS
from recorder.storage.events import Request
from replay.match.audience import PUBLIC
from schemas.notation.action_lines import Line
from schemas.validation.actions import load_action
from web.api.bodies import (
    ActionField,
    Answer,
    AtHeadSchema,
    Blueprint,
    CreatedSchema,
    KeyedSchema,
    answer,
    long_text,
)
from web.http.errors import name_players
from web.http.memory import remembered
from web.http.rights import audience
from web.http.site import site
from web.views.filters import asked_page, strictly_asked_terms
from web.views.history import listed_match_json, rows_on_page
from web.views.match import match_json

blueprint = Blueprint("api_matches", __name__, url_prefix="/api/matches", description="Matches")


class NewMatchSchema(KeyedSchema):
    sheet = long_text(
        required=True, metadata={"description": "One match, with or without actions."}
    )


class NewEventSchema(AtHeadSchema):
    line = long_text(metadata={"description": "An action, `card:` or `result:` line, or a note."})
    action = ActionField()
    stood = fields.Boolean(
        truthy={True}, falsy={False}, metadata={"description": "As a closing `!`, for `action`."}
    )
    joined = fields.Boolean(metadata={"description": "One undo takes this and the last change."})

    @validates_schema
    def _one_of_two(self, body: Mapping[str, object], **_: object) -> None:
        if ("line" in body) == ("action" in body):
            raise ValidationError("Give either line or action.")


class ReplaySchema(Schema):
    id = fields.String(required=True)
    game = fields.String(required=True)
    players = fields.Dict(fields.String(), fields.String(), required=True)
    turns = fields.List(fields.Dict(), required=True)
    final = fields.Dict(required=True)
    result = fields.Dict(required=True, allow_none=True)
    breaches = fields.List(fields.Dict(), required=True)
    steps = fields.List(fields.Dict(), required=True)
    needs_repair = fields.Boolean(required=True)
    head = fields.Int(metadata={"description": "Only for those who may write to the match."})


class ListedMatchSchema(Schema):
    id = fields.String(required=True)
    game = fields.String(required=True)
    players = fields.Dict(fields.String(), fields.String(), required=True)
    result = fields.Dict(required=True, allow_none=True)
    date = fields.String(required=True)
    event = fields.String(required=True, allow_none=True)
    round = fields.String(required=True, allow_none=True)


class ListedMatchesSchema(Schema):
    matches = fields.List(fields.Nested(ListedMatchSchema), required=True)
    total = fields.Int(required=True, metadata={"description": "On all pages together."})


@blueprint.read("", ListedMatchesSchema, query=(*FILTERS, "page"))
def index() -> Response:
    """What history lists: the matches that a filter selects, newest first and 30 to a page"""
    page = asked_page()
    with site().archive.selecting(strictly_asked_terms("page")) as chosen:
        rows, total = rows_on_page(chosen, page), match_count(chosen.seats)
    return jsonify(matches=list(map(listed_match_json, rows)), total=total)


@blueprint.write("", NewMatchSchema, CreatedSchema)
def create(request: Request, sheet: str) -> Answer:
    """Create a match from its sheet"""
    match_id, stored = create_match(site().archive, sheet, request)
    return answer(stored, id=match_id)


@blueprint.write("/<match_id>/events", NewEventSchema, scorers=True)
def append(
    request: Request,
    match_id: str,
    line: str = "",
    action: Mapping[str, object] | None = None,
    stood: bool = False,
    joined: bool = False,
) -> Answer:
    """Append one line, with any steps that it left out"""
    archive = site().archive
    match = archive.matches.get(match_id)
    name_players(match.header.players)
    addition = line if action is None else Line(load_action(match.cards.shape, action), stood)
    return answer(record(archive, match_id, addition, request, joined))


@blueprint.read("/<match_id>", ReplaySchema)
def read(match_id: str) -> Response:
    """The replay, as far as this audience may see it"""
    match, reader = site().archive.matches.get(match_id), audience()
    head = {} if reader == PUBLIC else {"head": match.head}
    return remembered(match, ("api", reader), lambda: match_json(match.seen_by(reader)) | head)
