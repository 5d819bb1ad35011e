"""Routes for statistics, and for the organiser's upkeep of players and archetypes."""

import secrets
from collections.abc import Mapping

from flask import Response, jsonify
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from recorder.curating.labelling import label_seats, undo_labelling
from recorder.curating.people import merge_players, rename_player
from recorder.statistics.report import statistics_json
from recorder.statistics.selection import FILTERS
from recorder.storage.events import Request
from schemas.validation.fields import Text, count_field
from web.api.bodies import Answer, Blueprint, KeyedSchema, answer
from web.http.site import site, spec_of
from web.views.filters import strictly_asked_terms

blueprint = Blueprint("api_statistics", __name__, url_prefix="/api", description="Statistics")


class StatisticsSchema(Schema):
    matches = fields.Int(required=True, metadata={"description": "How many count."})
    first_player = fields.Dict(
        required=True, metadata={"description": "The rate of the seats that went first."}
    )
    players = fields.List(
        fields.Dict(),
        required=True,
        metadata={
            "description": "Each has `name`, `wins`, `losses`, `draws`, `id`, and a `rating` of"
            " `mu` and `sigma`, or null."
        },
    )
    cards = fields.List(
        fields.Dict(),
        required=True,
        metadata={
            "description": "Each has `name`, `kind`, and the rates `in_deck`, `played` and"
            " `opening_hand`."
        },
    )


class RenameSchema(KeyedSchema):
    name = Text(required=True)


class MergePlayerSchema(KeyedSchema):
    into = Text(
        required=True,
        allow_none=True,
        metadata={"description": "The other player's id. Null parts them again."},
    )


class LabelSchema(KeyedSchema):
    filter = fields.List(
        fields.Tuple((fields.String(validate=validate.OneOf(FILTERS)), Text(500))),
        required=True,
        validate=validate.Length(1, 40),
        metadata={"description": "A list of `[key, value]`."},
    )
    seats = count_field(
        1,
        required=True,
        metadata={"description": "How many the filter selects. Any other number is refused."},
    )
    archetype = Text()
    namesake = fields.Boolean(
        truthy={True},
        falsy=set(),
        metadata={"description": "Give these seats of one player a new player id."},
    )

    @validates_schema
    def _one_of_two(self, body: Mapping[str, object], **_: object) -> None:
        if ("archetype" in body) == ("namesake" in body):
            raise ValidationError("Give either archetype or namesake.")


@blueprint.read("/stats/<game>", StatisticsSchema, query=tuple(FILTERS))
def read(game: str) -> Response:
    """What `kifuda stats --json` prints. It takes the filter of the history page

    docs/statistics.md explains the filter's keys. An unknown key or value answers 422.

    A rate has `wins`, `games`, `low` and `high`. `games` counts results, of which a match gives one
    for each seat. `low` and `high` are the 95% Wilson interval, which is 0 to 1 if there is no
    result.
    """
    terms = strictly_asked_terms()
    with site().store.selecting((("game", spec_of(game).name), *terms)) as chosen:
        return jsonify(statistics_json(chosen, game))


@blueprint.write("/players/<player>/name", RenameSchema)
def rename(request: Request, player: str, name: str) -> Answer:
    """Rename a player, on every page and in every export"""
    return answer(rename_player(site().store, player, name.strip(), request))


@blueprint.write("/players/<player>/merge", MergePlayerSchema)
def merge(request: Request, player: str, into: str | None) -> Answer:
    """Make this player another spelling of a second"""
    return answer(merge_players(site().store, player, into or "", request))


@blueprint.write("/labels", LabelSchema)
def label(
    request: Request,
    filter: list[tuple[str, str]],
    seats: int,
    archetype: str = "",
    namesake: bool = False,
) -> Answer:
    """Give every seat that a filter selects an archetype, or a player id of its own

    Give either `archetype` or `namesake`.
    """
    field, value = (
        ("player", secrets.token_hex(6)) if namesake else ("archetype", archetype.strip())
    )
    return answer(label_seats(site().store, tuple(filter), seats, field, value, request))


@blueprint.write("/labels/undo", KeyedSchema)
def unlabel(request: Request) -> Answer:
    """Take the last labelling back

    Seats that have been changed again since stay as they are.
    """
    return answer(undo_labelling(site().store, request))
