"""Routes that group tournaments into seasons."""

from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from recorder.storage.events import Request
from replay.tournaments.seasons import season_records
from schemas.model.seasons import Season
from schemas.validation.fields import Text
from schemas.validation.tournaments import SeasonChangeSchema
from web.api.bodies import Answer, Blueprint, CreatedSchema, KeyedSchema, answer
from web.http.site import site
from web.views.season import readable_season

blueprint = Blueprint("api_seasons", __name__, url_prefix="/api/seasons", description="Seasons")


class ChangeSeasonSchema(KeyedSchema, SeasonChangeSchema):
    head = fields.Int(
        strict=True,
        validate=validate.Range(0, 2**31),
        metadata={"description": "As you read it. Points that have changed since are asked about."},
    )


class BeginSeasonSchema(KeyedSchema, SeasonChangeSchema):
    name = Text(required=True, validate=validate.Regexp(r"\s*\S", error="Must not be empty."))


class SeasonSchema(CreatedSchema):
    name = fields.String()
    points = fields.List(fields.Int())
    tournaments = fields.List(fields.String())
    void = fields.Boolean()


class SeasonListSchema(Schema):
    seasons = fields.List(fields.Nested(SeasonSchema))


class SeasonPlacingSchema(Schema):
    tournament = fields.String()
    place = fields.Int()
    points = fields.Int()


class SeasonStandingSchema(Schema):
    rank = fields.Int()
    player = fields.String()
    points = fields.Int()
    placings = fields.List(fields.Nested(SeasonPlacingSchema))


class SeasonStandingsSchema(SeasonSchema):
    standings = fields.List(fields.Nested(SeasonStandingSchema))


def _standings(season: Season) -> list[dict[str, object]]:
    return [
        {
            "rank": record.rank,
            "player": record.name,
            "points": record.points,
            "placings": [
                {"tournament": tournament, "place": each.place, "points": each.points}
                for tournament, each in record.placings.items()
            ],
        }
        for record in season_records(season, site().store.seasons.events_of(season))
    ]


@blueprint.read("", SeasonListSchema)
def index() -> Response:
    """The seasons that are not void, the newest first."""
    seasons = site().store.seasons.newest()
    return jsonify(seasons=[each._asdict() for each in seasons if not each.void])


@blueprint.read("/<season_id>", SeasonStandingsSchema)
def read(season_id: str) -> Response:
    """A season and its standings."""
    season = readable_season(season_id)
    return jsonify(**season._asdict(), standings=_standings(season))


@blueprint.write("", BeginSeasonSchema, CreatedSchema)
def begin(request: Request, **given: Any) -> Answer:
    """Start a season."""
    season_id, stored = site().store.seasons.begin(given, request)
    return answer(stored, id=season_id)


@blueprint.write("/<season_id>", ChangeSeasonSchema, CreatedSchema)
def change(request: Request, season_id: str, **given: Any) -> Answer:
    """Change a season. What the body leaves out stays as it is."""
    return answer(site().store.seasons.change(season_id, given, request), id=season_id)
