"""The organiser's page of players and their invitations."""

from collections import Counter

from flask import Blueprint, render_template

from recorder.recording.suggestions import recent_players
from web.http.phones import phones
from web.http.site import site
from web.views.invitations import listed_invitations

blueprint = Blueprint("inviting", __name__)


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
