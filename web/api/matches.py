"""Routes that create a match, append to it and read it."""

from collections.abc import Mapping

import msgspec
from flask import Response, jsonify, url_for
from marshmallow import Schema, ValidationError, fields, validates_schema

from recorder.recording.commands import confirm, create_match, record
from recorder.statistics.seats import match_count
from recorder.statistics.selection import FILTERS
from recorder.storage.events import Request
from replay.match.audience import PUBLIC
from replay.match.replayed import ReplayedMatch
from schemas.notation.action_lines import Line
from schemas.validation.actions import load_action
from schemas.validation.fields import VideoTime
from schemas.validation.requests import long_text
from web.api.bodies import (
    ActionField,
    Answer,
    AtHeadSchema,
    Blueprint,
    CreatedSchema,
    HeadSchema,
    KeyedSchema,
    NothingSchema,
    answer,
    includes,
)
from web.http.authorisation import starting_matches
from web.http.errors import name_players
from web.http.readers import audience, selecting
from web.http.site import language, site
from web.http.views import CachedBody, cached_view, view_response
from web.views.addresses import phone_url
from web.views.filters import asked_page, strictly_asked_terms
from web.views.history import listed_match_json, rows_on_page
from web.views.json_forms import RecorderStateJson
from web.views.match import match_json
from web.views.recorder import RecorderView

blueprint = Blueprint("api_matches", __name__, url_prefix="/api/matches", description="Matches")


class NewMatchSchema(KeyedSchema):
    sheet = long_text(
        required=True, metadata={"description": "One match, with or without actions."}
    )


class NewEventSchema(AtHeadSchema):
    line = long_text(
        metadata={"description": "An action line, a `card:` or `result:` line, or a `#` note."}
    )
    action = ActionField(metadata={"description": "An action as its `seat`, `verb` and `args`."})
    stood = fields.Boolean(
        truthy={True}, falsy={False}, metadata={"description": "As a closing `!`, for `action`."}
    )
    joined = fields.Boolean(
        metadata={"description": "One undo takes this and the writer's last change."}
    )
    at = VideoTime(metadata={"description": "An action's time in a video, in seconds."})

    @validates_schema
    def _one_of_two(self, body: Mapping[str, object], **_: object) -> None:
        if ("line" in body) == ("action" in body):
            raise ValidationError("Give either line or action.")


class AppendedSchema(HeadSchema):
    recorder = fields.Dict(
        metadata={"description": "With `?include=recorder`: the recorder page's own state."}
    )


class ShareSchema(NothingSchema):
    shared = fields.Boolean(
        load_default=True, metadata={"description": "False closes it to strangers again."}
    )


class SharedSchema(Schema):
    shared = fields.Boolean(required=True)
    url = fields.String(required=True)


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
    inferred = fields.List(
        fields.Int(), metadata={"description": "The steps that nobody saw, if any."}
    )
    unconfirmed = fields.List(
        fields.String(), metadata={"description": "The seats that have yet to confirm it, if any."}
    )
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
    """What history lists: the matches that a filter selects, newest first and 30 to a page

    The query is a filter, whose keys docs/statistics.md explains. `page` asks for a further page.
    """
    page = asked_page()
    with selecting(strictly_asked_terms("page")) as chosen:
        rows, total = rows_on_page(chosen, page), match_count(chosen.seats)
    return jsonify(matches=list(map(listed_match_json, rows)), total=total)


@blueprint.write("", NewMatchSchema, CreatedSchema)
def create(request: Request, sheet: str) -> Answer:
    """Create a match from its sheet

    A player must have a seat in the match. It keeps the sheet's `id` if that is free.

    `sheet` may be a replay code from the game's app, which seats a player as A. A code that is
    stored already answers 200 with that match.
    """
    with starting_matches():
        match_id, stored = create_match(site().store, sheet, request)
    return answer(stored, id=match_id)


@blueprint.write("/<match_id>/confirm", AtHeadSchema)
def confirm_match(request: Request, match_id: str) -> Answer:
    """Agree that a match which a player started went as it is recorded, so that it counts

    The other player or the organiser confirms. Until then, the match's JSON lists the awaited seats
    as `unconfirmed`.
    """
    name_players(site().store.matches.get(match_id).header.players)
    return answer(confirm(site().store, match_id, request))


@blueprint.write("/<match_id>/share", ShareSchema, SharedSchema)
def share(request: Request, match_id: str, shared: bool) -> Answer:
    """On a members' site, let anyone who has its address watch and study it; or stop that

    It answers 200, not 201.
    """
    store = site().store
    store.access.share(store.matches.get(match_id).header.id, shared)
    return {"shared": shared, "url": phone_url(url_for("replays.replay", match_id=match_id))}, 200


@blueprint.write("/<match_id>/events", NewEventSchema, AppendedSchema)
def append(
    request: Request,
    match_id: str,
    line: str = "",
    action: Mapping[str, object] | None = None,
    stood: bool = False,
    joined: bool = False,
    at: float | None = None,
) -> tuple[Response, int]:
    """Append one line, with any steps that it left out

    Give either `line` or `action`. A line that is refused as a breach answers 422 with `breaches`,
    and can be sent again with a closing `!`.

    `?include=recorder` adds the recorder page's state, whose form is private.
    """
    match = site().store.matches.get(match_id)
    name_players(match.header.players)
    addition = line if action is None else Line(load_action(match.cards.spec, action), stood)
    body, status = answer(record(site().store, match_id, addition, request, joined, at))
    if includes("recorder"):  # Saves the phone a second round trip.
        state = recorder_state(match_id)
        body["recorder"] = {"body": msgspec.Raw(state.body), "tag": state.etag}
    return Response(msgspec.json.encode(body), content_type="application/json"), status


def recorder_state(match_id: str) -> CachedBody:
    """Give what the recorder page shows this writer: the table, and what may be tapped on it."""
    match = site().store.matches.get(match_id)
    catalogue = site().store.catalogue(match.cards.spec)

    def make(view: ReplayedMatch) -> RecorderStateJson:
        shown = RecorderView(view, catalogue, language()).json(match, audience().author)
        return {**shown, "head": match.head, "awaited": view.awaited}

    return cached_view(match, ("recorder", catalogue.digest), make)


@blueprint.read("/<match_id>", ReplaySchema)
def read(match_id: str) -> Response:
    """The replay, as far as this audience may see it

    It is the replay JSON that docs/sheets.md describes, with `id`, `players` and `steps`.
    """
    match = site().store.matches.get(match_id)

    def make(view: ReplayedMatch) -> object:
        more = {"unconfirmed": view.awaited, "head": audience() != PUBLIC and match.head}
        return match_json(view, language()) | {key: each for key, each in more.items() if each}

    return view_response(match, "api", make)
