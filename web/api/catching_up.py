"""Routes that bring a match up to the table that its scorer sees, after missed turns."""

from typing import TypedDict

from flask import Response, jsonify
from marshmallow import Schema, fields

from recorder.recording.catching_up import CaughtUp, preview_catch_up, store_catch_up
from recorder.storage.events import Request
from replay.narration.captions import caption, result_message
from replay.narration.replay_json import TableJson, table_json
from schemas.validation.fields import VideoTime, count_field
from web.api.bodies import Answer, AtHeadSchema, Blueprint, NothingSchema, answer
from web.http.errors import name_players
from web.http.heavy_work import charged
from web.http.site import language, site
from web.views.json_forms import BoardJson
from web.views.match import MatchView

blueprint = Blueprint(
    "api_catching_up",
    __name__,
    url_prefix="/api/matches/<match_id>/catch-up",
    description="Missed turns",
)


class CaughtUpJson(TypedDict):
    """What a catch-up would store, and the table that it would leave."""

    lines: list[str]
    captions: list[str]  # One for each line, in the reader's language.
    is_lawful: bool  # False if adjustments were needed.
    table: TableJson
    outcome: str | None
    board: BoardJson


class WantedSchema(Schema):
    wanted = fields.Dict(
        required=True,
        metadata={
            "description": 'Any part of a table of the replay JSON, such as `{"turn": 5, "B":'
            ' {"skill": 7}}`. What is left out is free. A list is the whole zone,'
            " in any order, and `?` in a pile is a card that nobody saw. `turn` is"
            " the turn that has begun, so its player has drawn and readied."
        },
    )
    mid_turn = fields.Boolean(
        metadata={"description": "The wanted turn's own moves so far may have been missed too."}
    )


class CatchUpSchema(AtHeadSchema, WantedSchema):
    at = VideoTime(metadata={"description": "The last step's time in a video, in seconds."})


class CatchUpCheckSchema(NothingSchema, WantedSchema):
    head = count_field(required=True, metadata={"description": "As the writer last read it."})


class CaughtUpSchema(Schema):
    lines = fields.List(
        fields.String(), required=True, metadata={"description": "What would be stored."}
    )
    captions = fields.List(
        fields.String(), required=True, metadata={"description": "One for each line."}
    )
    is_lawful = fields.Boolean(
        required=True, metadata={"description": "False if adjustments were needed."}
    )
    table = fields.Dict(required=True)
    outcome = fields.String(required=True, allow_none=True)
    board = fields.Dict(required=True, metadata={"description": "As the recorder page draws it."})


@blueprint.write("", CatchUpSchema)
def store(
    request: Request, match_id: str, wanted: object, mid_turn: bool = False, at: float | None = None
) -> Answer:
    """Store the missed turns and adjustments that lead to a wanted table, as one change

    An undo with `"last": "change"` takes it back whole. It goes by the writer's own view of the
    match, and is refused if a seat's cards do not add up, or if both players' tracks are full.
    """
    name_players(site().store.matches.get(match_id).header.players)
    with charged():
        return answer(store_catch_up(site().store, match_id, wanted, request, mid_turn, at))


@blueprint.check("/check", CatchUpCheckSchema, CaughtUpSchema)
def check(request: Request, match_id: str, wanted: object, mid_turn: bool = False) -> Response:
    """What catching up to a wanted table would store, and the table that it would leave

    It stores nothing.
    """
    name_players(site().store.matches.get(match_id).header.players)
    with charged():  # Not `heavy_work`: the page asks after every touch, so it must not wait.
        caught_up = preview_catch_up(site().store, match_id, wanted, request, mid_turn)
    return jsonify(_caught_up_json(caught_up))


def _caught_up_json(caught_up: CaughtUp) -> CaughtUpJson:
    after = caught_up.after
    view = MatchView(after, language())
    frames = after.frames[len(after.frames) - len(caught_up.lines) :]
    return {
        "lines": caught_up.lines,
        "captions": [caption(frame, view.language, after.header.players) for frame in frames],
        "is_lawful": caught_up.is_lawful,
        "table": table_json(after.table),
        "outcome": view.word(result_message(after.result)) if after.result else None,
        "board": view.board(after.table),
    }
