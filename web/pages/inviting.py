"""The organiser's page of players: inviting one or a list, and replacing a lost invitation."""

from collections import Counter

from flask import Blueprint, render_template, request
from marshmallow import Schema

from recorder.curating.people import revoke_player
from recorder.recording.suggestions import recent_players
from recorder.statistics.seats import match_count
from recorder.storage.consent import Consent
from recorder.storage.events import Request
from schemas import limits
from schemas.files.player_lists import PlayerList, entry_from, read_players
from schemas.validation.fields import Text, load
from schemas.validation.uploads import PlayersSchema, uploaded
from web.http.bounds import read_json
from web.http.errors import problem_json
from web.http.phones import phones
from web.http.site import site
from web.views.invitations import InvitationJson, invite, listed_invitations, names_to_invite

blueprint = Blueprint("inviting", __name__)


class _KeySchema(Schema):
    key = Text(limits.KEY_LENGTH, required=True)
    confirm = Text()


class InviteListSchema(_KeySchema, PlayersSchema):
    pass


class _InviteOneSchema(_KeySchema):
    name = Text(required=True)


@blueprint.get("/players")
def index() -> str:
    """Each person is listed once, however many invitations they have had."""
    every, devices = listed_invitations(), Counter[str]()
    for each in every:
        devices[each["player"]] += each["devices"]
    latest = {each["player"]: each for each in sorted(every, key=lambda each: not each["revoked"])}
    listed = [each | {"devices": devices[player]} for player, each in latest.items()]
    return render_template(
        "players.html",
        invitations=sorted(listed, key=lambda each: each["name"]),
        known=recent_players(site().store),
        reachable=phones().listening,
    )


@blueprint.post("/_ui/invitations")
def invite_list() -> dict[str, object]:
    """Those who have an invitation keep it, and get no other."""
    body, store = read_json(request.get_data()), site().store
    is_one = isinstance(body, dict) and "name" in body
    asked = load(_InviteOneSchema() if is_one else InviteListSchema(), body)
    listed = (
        PlayerList([entry_from(dict(asked))], [])
        if is_one
        else read_players(uploaded(asked), asked.get("columns"), asked.get("leave_out", ()))
    )
    asking = Request(consent=Consent(asked.get("confirm", "")))
    asking.warn(listed.questions)
    names = names_to_invite([entry.name for entry in listed.entries], asking)
    entries, made, kept = [entry_from({"name": name}) for name in dict.fromkeys(names)], [], []
    with store.database.transaction():
        person = store.players.player_names().person
        invited = {person(key.player) for key in store.player_keys.standing()}
        for entry in entries:
            token = f"{asked['key']} {entry.id}"
            if person(entry.id) in invited and not store.player_keys.has_answered(token):
                kept.append(entry.name)
            else:
                made.append(invite(entry.name, token)[0])
                invited.add(person(entry.id))
    return {
        "made": _with_history(made),
        "kept": kept,
        "warnings": list(map(problem_json, listed.warnings)),
    }


@blueprint.post("/_ui/invitations/<invitation_id>/replace")
def replace(invitation_id: str) -> dict[str, object]:
    token = load(_KeySchema(), read_json(request.get_data()))["key"]
    keys = site().store.player_keys
    with site().store.database.transaction():
        lost = keys.invitation(invitation_id)
        if not keys.has_answered(token):  # A retry must not stop the invitation that it made.
            revoke_player(site().store, lost.player)
        made = invite(lost.name, token, lost.player)[0]
    return {"made": _with_history([made]), "kept": [], "warnings": []}


def _with_history(made: list[InvitationJson]) -> list[dict[str, object]]:
    with site().store.selecting(()) as chosen:
        seats = (chosen.index.of_player(each["player"]) & chosen.seats for each in made)
        return [
            {**each, "matches": match_count(own)} for each, own in zip(made, seats, strict=True)
        ]
