"""The route by which a recorder follows its round."""

from flask import Blueprint

from web.http.site import site
from web.views.rounds import RecorderRoundJson, round_json

blueprint = Blueprint("rounds", __name__)


@blueprint.get("/_ui/matches/<match_id>/round")
def round_of(match_id: str) -> RecorderRoundJson:
    return round_json(site().store.matches.get(match_id))
