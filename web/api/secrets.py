"""Routes by which an owner opens a list or a hand."""

from marshmallow import ValidationError, fields, validates_schema

from recorder.recording.closed_lists import choose_for_all, reveal
from recorder.storage.events import Request
from schemas.model.events import author_for
from schemas.validation.fields import seat_field
from web.api.bodies import Answer, AtHeadSchema, Blueprint, KeyedSchema, answer
from web.http.errors import name_players
from web.http.readers import player
from web.http.site import site

blueprint = Blueprint("api_secrets", __name__, url_prefix="/api", description="Opening secrets")


class RevealSchema(AtHeadSchema):
    lists = fields.Dict(
        seat_field(),
        fields.Boolean(),
        load_default=dict,
        metadata={"description": "For each seat given, whether its list is to be open."},
    )
    hands = fields.Boolean(
        load_default=False,
        metadata={"description": "Stand by the result, which opens your hands and notes."},
    )

    @validates_schema
    def _one_or_both(self, body: dict[str, object], **_: object) -> None:
        if not (body["lists"] or body["hands"]):
            raise ValidationError("Give lists, hands or both.")


class ChoiceSchema(KeyedSchema):
    open = fields.Boolean(required=True)


@blueprint.write("/matches/<match_id>/reveal", RevealSchema)
def open_secrets(request: Request, match_id: str, lists: dict[str, bool], hands: bool) -> Answer:
    """Open your list or your hands in a match, or close your list again

    Give `lists`, `hands` or both. `lists` is such as `{"A": true}`.
    """
    match = site().store.matches.get(match_id)
    name_players(match.header.players)
    if match.seat_of(player()) in lists:  # The organiser's browser may hold a player's key too.
        request = request._replace(author=author_for(player()))
    return answer(reveal(site().store, match_id, lists, hands, request))


@blueprint.write("/me/lists", ChoiceSchema)
def choose(request: Request, open: bool) -> Answer:
    """Have your list open after every match, or stay closed

    The choice covers past matches too.
    """
    return answer(choose_for_all(site().store, player(), open, request))
