"""The route that gives the engine's review of a match."""

from typing import get_args

from flask import Response, jsonify, make_response
from marshmallow import Schema, fields

from recorder.reviews.reviews import Pending
from replay.analysis.figures import Need
from web.api.bodies import Blueprint
from web.http.readers import judged_match
from web.views.study import ask_review

blueprint = Blueprint("api_reviews", __name__, url_prefix="/api/matches", description="Reviews")


def _in_each_language(meaning: str) -> fields.Dict:
    about = {"description": f"{meaning} It has `en` and `ja`, or is null if nothing is sound."}
    return fields.Dict(
        fields.String(), fields.String(), required=True, allow_none=True, metadata=about
    )


def _if_supported(meaning: str) -> fields.Float:
    about = {"description": f"{meaning} Null where the record cannot support it."}
    return fields.Float(required=True, allow_none=True, metadata=about)


class HabitSchema(Schema):
    kind = fields.String(required=True)
    steps = fields.List(
        fields.Int(),
        required=True,
        metadata={"description": "Where it showed, including a win that was missed through it."},
    )
    loss = fields.Float(required=True)


class ReviewedSeatSchema(Schema):
    errors = fields.Float(required=True, metadata={"description": "The chance that it gave up."})
    luck = _if_supported("The change in its chance that no choice accounts for.")
    accuracy = _if_supported("From 0 to 100.")
    accuracy_needs = fields.String(
        required=True,
        allow_none=True,
        metadata={
            "description": "Why `accuracy` is null. The record lacks some `play`, four"
            " `choices`, the seat's whole `hand` at some choice, its `list`, or"
            " enough `verdicts`.",
            "enum": [*get_args(Need), None],
        },
    )
    choices = fields.Int(
        required=True,
        metadata={
            "description": "How many it made. A gap counts as one, and so does each worked-out"
            " move."
        },
    )
    judged = fields.Int(
        required=True, metadata={"description": "How many of its choices were judged."}
    )
    coverage = fields.Float(
        required=True,
        metadata={"description": "The share of its choices that were judged with the whole hand."},
    )
    unseen = fields.Float(metadata={"description": "The change in its chance in unseen play."})
    lesson = _in_each_language("What to do next time.")
    lesson_step = fields.Int(required=True, allow_none=True)
    went_well = _in_each_language("A clearly better choice, a win taken, or a habit avoided.")
    went_well_step = fields.Int(required=True, allow_none=True)
    habits = fields.List(fields.Nested(HabitSchema), required=True)
    avoided = fields.List(
        fields.String(),
        required=True,
        metadata={"description": "The habits that had an occasion, and never happened."},
    )


class ReviewSchema(Schema):
    chances = fields.List(
        fields.Float(),
        required=True,
        metadata={
            "description": "Seat A's, at the set-up and after each step. While a question or a"
            " gap is open, it stays as it was."
        },
    )
    decisions = fields.List(
        fields.Dict(),
        required=True,
        metadata={
            "description": "Each judged choice has `step`, `turn`, `seat`, `line`, `best`,"
            " `loss`, `grade`, that seat's `chance` after the best, and"
            " `whole_hand`, which says whether all of the hand was known. A graded"
            " one, and the one that shows a lesson, also fills in `better_line`, a"
            " list of lines; `played`, `better` and `reason`, each with `en` and"
            " `ja`; `kind`, its habit; and `options`, each with an open `line`,"
            " its `loss`, and whether a puzzle accepts it as `good`. `from_hand`"
            " is null, or the verb of a better move whose card the record does not"
            " name. `best` is then null, and there is no better line and no"
            " option."
        },
    )
    seats = fields.Dict(
        fields.String(),
        fields.Nested(ReviewedSeatSchema),
        required=True,
        metadata={"description": "By `A` and `B`."},
    )
    not_judged = fields.List(
        fields.Dict(),
        required=True,
        metadata={
            "description": "Each has `step`, `seat`, `line`, `code`, and `cause` with `en` and"
            " `ja`. The codes are `depends-on-hand`, `depends-on-deck`,"
            " `hand-unknown`, `missed`, `worked-out`, `adjusted`, `unlogged`,"
            " `unscripted`, `needs-repair`, `breach`, `cards-unseen` and"
            " `too-crowded`."
        },
    )


class PendingSchema(Schema):
    progress = fields.Float(required=True, metadata={"description": "From 0 to 1."})
    ahead = fields.Int(required=True, metadata={"description": "Reviews before it in the queue."})


@blueprint.read("/<match_id>/review", ReviewSchema, pending=PendingSchema)
def review(match_id: str) -> Response:
    """The engine's review, once the match is over and its secrets are open to this reader

    It answers 202 while the review is worked out, and then 200 with the review of your view of the
    match. It answers 409 during play, and 403 to all but the organiser while the match's tournament
    is running. It answers 503 with `Retry-After` if the queue is full or the work failed.

    Chances and losses run from 0 to 1. A `line` or `best` of null is a pass, such as keeping the
    hand. A sheet has no line for a pass, so it stands at the `start` or `resolve` that follows it.
    """
    found = ask_review(judged_match(match_id))
    if isinstance(found, Pending):
        return make_response(jsonify(found._asdict()), 202)
    return Response(found, content_type="application/json")
