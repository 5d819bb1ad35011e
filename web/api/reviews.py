"""The route that gives the engine's review of a match."""

from flask import Response, jsonify, make_response
from marshmallow import Schema, fields

from recorder.reviews.reviews import Pending
from web.api.bodies import Blueprint
from web.http.readers import judged_match
from web.views.study import ask_review

blueprint = Blueprint("api_reviews", __name__, url_prefix="/api/matches", description="Reviews")


class ReviewSchema(Schema):
    chances = fields.List(fields.Float(), required=True)
    decisions = fields.List(fields.Dict(), required=True)
    seats = fields.Dict(fields.String(), fields.Dict(), required=True)
    not_judged = fields.List(fields.Dict(), required=True)


class PendingSchema(Schema):
    progress = fields.Float(required=True, metadata={"description": "From 0 to 1."})
    ahead = fields.Int(required=True, metadata={"description": "Reviews before it in the queue."})


@blueprint.read("/<match_id>/review", ReviewSchema, pending=PendingSchema)
def review(match_id: str) -> Response:
    """The engine's review, once the match is over and its secrets are open to this reader"""
    found = ask_review(judged_match(match_id))
    if isinstance(found, Pending):
        return make_response(jsonify(found._asdict()), 202)
    return Response(found, content_type="application/json")
