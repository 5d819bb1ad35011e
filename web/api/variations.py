"""Routes that try another line from a step of a match, and that save one."""

from collections.abc import Sequence

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.recording.saving_variations import save_variation, set_variation_void
from recorder.storage.events import Request
from replay.narration.replay_json import result_json, table_json
from replay.study.lines import TriedLine
from schemas import limits
from schemas.model.variations import Variation
from schemas.text.typed import trim
from schemas.validation.fields import Text, count_field
from schemas.validation.lines import TriedSchema
from web.api.bodies import Answer, Blueprint, CreatedSchema, KeyedSchema, VoidSchema, answer
from web.http.authorisation import engine_work
from web.http.errors import name_players
from web.http.readers import judged_match, player
from web.http.site import site
from web.views.variations import readable_variations

blueprint = Blueprint(
    "api_variations", __name__, url_prefix="/api/matches/<match_id>", description="Variations"
)


class AfterLinesSchema(Schema):
    table = fields.Dict(required=True)
    chance = fields.Float(required=True, metadata={"description": "Seat A's."})
    lines = fields.List(fields.String(), required=True, metadata={"description": "Lawful next."})
    supposed = fields.List(
        fields.String(),
        required=True,
        metadata={"description": "The lines that took a card or a luck that the record lacks."},
    )
    result = fields.Dict(required=True, allow_none=True)


class SaveVariationSchema(KeyedSchema, TriedSchema):
    head = count_field(metadata={"description": "The match's, when `step` was counted."})
    title = Text()
    note = Text(limits.NOTE_LENGTH)
    id = Text(metadata={"description": "Given to save a new version."})
    version = count_field(metadata={"description": "The version that was changed."})


class VariationsSchema(Schema):
    variations = fields.List(fields.Dict(), required=True)


@blueprint.check("/try", TriedSchema, AfterLinesSchema)
def try_line(request: Request, match_id: str, step: int, lines: Sequence[str]) -> dict[str, object]:
    """The table, the chance and the lawful lines, after other lines from a step. Stores nothing"""
    match = judged_match(match_id)
    name_players(match.header.players)
    with engine_work():
        line = TriedLine(match, step, lines)
        marked = zip(line.lines(), line.supposed(), strict=True)
        return {
            "table": table_json(line.table),
            "chance": line.chance(),
            "lines": [offer.line for offer in line.offers()],
            "supposed": [text for text, supposed in marked if supposed.step],
            "result": result_json(line.table.result),
        }


@blueprint.read("/variations", VariationsSchema)
def index(match_id: str) -> Response:
    """The saved variations that this reader may see"""
    return jsonify(variations=readable_variations(site().store.matches.get(match_id)))


@blueprint.write("/variations", SaveVariationSchema, CreatedSchema)
def save(
    request: Request,
    match_id: str,
    step: int,
    lines: Sequence[str],
    title: str = "",
    note: str = "",
    id: str = "",
    version: int = 0,
) -> Answer:
    """Save a line, or a note with no line, or a new version of one. A player's are private"""
    is_private_note = player() and not lines
    match = site().store.matches.get(match_id) if is_private_note else judged_match(match_id)
    name_players(match.header.players)
    asked = Variation(id, match_id, step, lines, trim(title), trim(note), player(), version=version)
    variation_id, stored = save_variation(site().store, asked, request)
    return answer(stored, id=variation_id)


@blueprint.write("/variations/<variation_id>/void", VoidSchema)
def make_void(request: Request, match_id: str, variation_id: str, void: bool) -> Answer:
    """Put a variation away, or bring it back"""
    asked = Variation(variation_id, match_id, 0, owner=player(), void=void)
    return answer(set_variation_void(site().store, asked, request))
