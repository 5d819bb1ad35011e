"""Routes that try another line from a step of a match, and that save one."""

from collections.abc import Sequence
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.recording.saving_variations import save_variation, set_variation_void
from recorder.storage.events import Request, StaleWrite
from replay.narration.replay_json import result_json, table_json
from replay.study.engine_replies import EngineReplies
from replay.study.lines import TriedLine
from schemas import limits
from schemas.games.spec import SEATS
from schemas.model.variations import Variation
from schemas.text.typed import trim
from schemas.validation.fields import Text, choice_field, count_field, seat_field
from schemas.validation.requests import TriedSchema
from web.api.bodies import Answer, Blueprint, CreatedSchema, KeyedSchema, VoidSchema, answer
from web.http.errors import name_players
from web.http.heavy_work import engine_work
from web.http.readers import judged_match, player
from web.http.site import language, site
from web.views.lines import LineView, MoveJson
from web.views.study import review_in
from web.views.variations import readable_variations

blueprint = Blueprint(
    "api_variations", __name__, url_prefix="/api/matches/<match_id>", description="Variations"
)


class TryRequestSchema(TriedSchema):
    next = choice_field(
        ("", "settle", "hint", "deal", "play", "pass"),
        load_default="",
        metadata={"description": "What the engine does after the lines."},
    )
    seat = choice_field(("", *SEATS), load_default="", metadata={"description": "For `next`."})
    seed = count_field(load_default=0)
    viewer = seat_field(metadata={"description": "Judge the chance on what this seat knows."})
    steps = count_field(metadata={"description": "Refuse unless the match has this many steps."})
    include = choice_field(("study",), metadata={"description": "Add what the study page draws."})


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
    played = fields.List(fields.String(), metadata={"description": "With `next`: the whole line."})
    hint = fields.String(allow_none=True, metadata={"description": "If asked for. Null is a pass."})
    study = fields.Dict()


class SaveVariationSchema(KeyedSchema, TriedSchema):
    head = count_field(metadata={"description": "The match's, when `step` was counted."})
    title = Text()
    note = Text(limits.NOTE_LENGTH)
    id = Text(metadata={"description": "Given to save a new version."})
    version = count_field(metadata={"description": "The version that was changed."})


class VariationsSchema(Schema):
    variations = fields.List(fields.Dict(), required=True)


@blueprint.check("/try", TryRequestSchema, AfterLinesSchema)
def try_line(request: Request, match_id: str, **asked: Any) -> dict[str, object]:
    """The table, the chance and the lawful lines, after other lines from a step. Stores nothing

    It is closed whenever the match's review is.
    """
    match = judged_match(match_id)
    name_players(match.header.players)
    if asked.get("steps", len(match.frames)) != len(match.frames):
        raise StaleWrite("match-corrected")
    with engine_work() as check_time:
        line = TriedLine(match, asked["step"], asked["lines"])
        engine = EngineReplies(line, asked["seed"], check_time)
        engine.go_on(asked["next"], asked["seat"])
        view = LineView(line, language())
        chance = engine.chance(asked["viewer"]) if "viewer" in asked else line.chance()
        hint = _hint(view, engine, asked["seat"]) if asked["next"] == "hint" else None
        marked = zip(line.lines(), line.supposed(), strict=True)
        found: dict[str, object] = {
            "table": table_json(line.table),
            "chance": chance,
            "lines": [offer.line for offer in line.offers()],
            "supposed": [text for text, supposed in marked if supposed.step],
            "result": result_json(line.table.result),
        }
        if asked["next"]:
            found["played"] = line.lines()
        if hint:
            found["hint"] = hint["line"]
        if "include" in asked:
            found["study"] = view.playable_json(chance, hint)
    return found


def _hint(view: LineView, engine: EngineReplies, seat: str) -> MoveJson:
    """Follow the review's better line where there is one, so that a hint never contradicts it."""
    line, tried = view.line, view.line.lines()
    review = site().reviews.ready(line.match)
    for each in review_in(review)["decisions"] if review else ():
        begun, rest = each["better_line"][: len(tried)], each["better_line"][len(tried) :]
        if each["step"] == line.step + 1 and begun == tried and rest and rest[0].startswith(seat):
            for move in view.moves():
                if move["line"] == rest[0]:
                    return move
    seat, best = engine.hint(seat)
    return view.move(line.table, seat, best.choice)


@blueprint.read("/variations", VariationsSchema)
def index(match_id: str) -> Response:
    """The saved variations that this reader may see

    A line's `impossible` says why it no longer fits the match.
    """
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
    """Save a line, or a note with no line, or a new version of one. A player's are private

    Give `id` and `version` to change one of your own.
    """
    is_private_note = player() and not lines
    match = site().store.matches.get(match_id) if is_private_note else judged_match(match_id)
    name_players(match.header.players)
    asked = Variation(id, match_id, step, lines, trim(title), trim(note), player(), version=version)
    variation_id, stored = save_variation(site().store, asked, request)
    return answer(stored, id=variation_id)


@blueprint.write("/variations/<variation_id>/void", VoidSchema)
def make_void(request: Request, match_id: str, variation_id: str, void: bool) -> Answer:
    """Put a variation of your own away, or bring it back"""
    asked = Variation(variation_id, match_id, 0, owner=player(), void=void)
    return answer(set_variation_void(site().store, asked, request))
