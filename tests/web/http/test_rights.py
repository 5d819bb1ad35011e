"""Every route against every kind of reader, by the table in docs/hosting.md."""

import re

import pytest

from tests.client import Client
from tests.players import invitation_for, player_of
from tests.test_docs import rows_of
from tests.tournament import Event
from web import create_app
from web.http.rights import RIGHT_OF, RIGHTS

READERS = (
    "organiser",
    "this player",
    "opponent",
    "another player",
    "revoked",
    "scorer",
    "stranger",
)
TABLE = {
    row[0].strip("`"): dict(zip(READERS, row[2:], strict=True))
    for row in rows_of("docs/hosting.md", under="Right")
}
# All that a stranger may post. None of it is stored in the log's events.
ANYONES_POSTS = re.compile(r"/(check|try|decode|progress|preview)$|^/_ui/(trials|join|uploads)")


class League:
    """Aoi plays Haru at table 1 of a running event."""

    def __init__(self, app):
        self.organiser = Client(app, Client.KEY)
        event = Event(self.organiser, ["Aoi", "Haru", "Ren", "Mio"])
        event.pair("Aoi, Haru\nRen, Mio")
        lost = invitation_for(self.organiser, "Aoi")
        self.organiser.post(f"/api/invitations/{lost['id']}/revoke")
        players = [player_of(self.organiser, name) for name in ("Aoi", "Haru", "Ren")]
        others = Client(app), event.scorer(), Client(app)
        others[0].http.set_cookie("kifuda", lost["key"])
        self.readers = dict(zip(READERS, (self.organiser, *players, *others), strict=True))
        self.values = {"match_id": event.play("A start"), "tournament_id": event.id, "table": 1}
        self.values |= {"pairing_id": event.pairing()["id"], "game": "kds", "step": 1}

    def path_of(self, rule):
        def value(found):
            choice = re.search(r"any\('?(\w+)", found[0])
            return choice[1] if choice else str(self.values.get(found[1], "x"))

        return re.sub(r"<(?:[^>]*:)?(\w+)>", value, rule.rule)


@pytest.fixture(params=[False, True], ids=["open", "members"])
def site(request, log_path):
    app = create_app(log_path, key=Client.KEY, members=request.param)
    with app.extensions["kifuda"].store:
        yield app, League(app), request.param


def test_every_route_against_every_reader(site):
    """A route that is let in is not run, so that no reader changes what the next one meets."""
    app, league, is_closed = site
    app.view_functions.update(dict.fromkeys(app.view_functions, lambda **_: "Let in"))
    wrong, rules = [], list(app.url_map.iter_rules())
    for rule in rules:
        for method in rule.methods - {"OPTIONS"}:
            for kind, reader in league.readers.items():
                cell = TABLE[RIGHT_OF[rule.endpoint].name][kind]
                may = cell == "Yes" or (cell != "No" and not is_closed)
                path = league.path_of(rule)
                answer = reader.http.open(path, method=method, json={}, headers=reader.headers)
                allowed = {200} if may else {401} if kind in ("revoked", "stranger") else {403, 303}
                wrong += [(kind, method, path, answer.status_code)] * (
                    answer.status_code not in allowed
                )
                if may and kind == "stranger" and method == "POST":
                    assert ANYONES_POSTS.search(path)
    assert wrong == [] and len(rules) > 140


def test_the_table_names_each_route_once_and_nothing_else(app):
    named = [
        name for right in RIGHTS for names in right.routes.values() for name in names.split(" ")
    ]
    assert (set(RIGHT_OF), len(named)) == (set(app.view_functions), len(RIGHT_OF))
    assert list(TABLE) == [right.name for right in RIGHTS]


@pytest.mark.own_routes
def test_a_route_with_no_stated_right_is_refused(app, organiser):
    app.add_url_rule("/_ui/forgotten", "forgotten", lambda: "Let in")
    assert organiser.get("/_ui/forgotten").json["code"] == "no-right-stated"


def test_a_stranger_gets_only_the_match_that_is_shared(log_path):
    app = create_app(log_path, key=Client.KEY, members=True)
    with app.extensions["kifuda"].store:
        stranger, aoi = Client(app), player_of(Client(app, Client.KEY), "Aoi")
        shared, other = (aoi.create("game: kds\nA: Aoi\nB: Haru") for _ in range(2))
        paths = [
            f"/matches/{shared}",
            f"/api/matches/{shared}",
            f"/matches/{other}",
            "/matches/none",
            "/",
        ]
        for is_shared in (True, False):
            assert aoi.post(f"/api/matches/{shared}/share", shared=is_shared).status_code == 200
            statuses = [stranger.get(path).status_code for path in paths]
            assert statuses == [200 if is_shared else 401] * 2 + [401] * 3
        assert "Aoi" not in stranger.get("/sign-in").text + stranger.get("/nowhere").text
