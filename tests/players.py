"""Invited players, as programs with their keys and as browsers that have joined."""

from tests.client import Client
from tests.tournament import stored


def invitation_for(organiser, name):
    return stored(organiser.post("/api/invitations", name=name))


def player_of(organiser, name):
    return Client(organiser.http.application, invitation_for(organiser, name)["key"])


def device_by(app, url):
    """A browser that has opened the link and pressed its button."""
    browser = Client(app)
    joined = browser.post("/_ui/join", secret=url.partition("#")[2])
    assert joined.status_code == 200, joined.json
    return browser
