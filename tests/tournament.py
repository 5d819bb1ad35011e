"""Runs a tournament through the API, as an organiser would. The players' names are invented."""

import html
import io
import re
import zipfile

from tests.client import Client

NAMES = ("Aoi", "Haru", "Ren", "Mio", "Sota", "Yui", "Riku", "Hina")


def stored(response):
    assert response.status_code == 201, response.json
    return response.json


def refusal(response):
    return response.status_code, response.json["code"]


class Event:
    def __init__(self, organiser, players=4, **settings):
        settings = {"name": "Autumn Cup", "game": "kds", "seed": 1} | settings
        self.organiser = organiser
        self.id = stored(organiser.post("/api/tournaments", **settings))["id"]
        self.api, self.page = f"/api/tournaments/{self.id}", f"/tournaments/{self.id}"
        for name in NAMES[:players] if isinstance(players, int) else players:
            self.do("entries", name=name)

    def post(self, route, client=None, **body):
        return (client or self.organiser).post(f"{self.api}/{route}", **body)

    def do(self, route, client=None, **body):
        return stored(self.post(route, client, **body))

    def read(self):
        return self.organiser.get(self.api).json

    def player(self, name):
        return next(each["id"] for each in self.read()["players"] if each["name"] == name)

    def check(self, **asked):
        path = f"{self.api}/rounds/check"
        return self.organiser.http.post(path, json=asked, headers=self.organiser.headers)

    def pair(self, text=None, **asked):
        """Stores the round that is proposed, or typed. Gives its pairs by name."""
        proposed = self.check(**asked, **({"text": text} if text else {}))
        assert proposed.status_code == 200, proposed.json
        self.do("rounds", **{key: proposed.json[key] for key in ("round", "pairs", "cut")})
        return self.pairs()

    def pairs(self):
        read = self.read()
        names = {each["id"]: each["name"] for each in read["players"]}
        return [(names.get(p["a"]), names.get(p["b"])) for p in read["rounds"][-1]["pairings"]]

    def pairing(self, table=1, round=0):
        pairings = self.read()["rounds"][round - 1]["pairings"]
        return next(pairing for pairing in pairings if pairing["table"] == table)

    def outcome(self, table=1, round=0):
        pairing = self.pairing(table, round)
        return tuple(pairing[key] for key in ("kind", "winner", "wins_a", "wins_b", "draws"))

    def tell(self, table=1, round=0, client=None, **told):
        return self.post(f"pairings/{self.pairing(table, round)['id']}/result", client, **told)

    def report(self, table=1, round=0, client=None, **told):
        return stored(self.tell(table, round, client, **told))

    def report_the_rest(self):
        """Seat A wins wherever there is no result yet."""
        read = self.read()
        for pairing in read["rounds"][-1]["pairings"]:
            if pairing["kind"] == "open":
                self.report(pairing["table"], wins_a=read["settings"]["best_of"] // 2 + 1)

    def play(self, *lines, table=1, client=None):
        """Logs these lines in the table's next match, which A begins. Gives the match's id."""
        client = client or self.organiser
        match = self.do(f"pairings/{self.pairing(table)['id']}/matches", client)["id"]
        stored(client.send(match, "corrections", changes=[{"amend": "first: A"}]))
        client.enter(match, *lines)
        return match

    def drop(self, name, dropped=True):
        self.do("drops", player=self.player(name), dropped=dropped)

    def standings(self, figure="points"):
        return {row["player"]: row[figure] for row in self.read()["standings"]}

    def flags(self):
        return [each["flags"] for each in self.organiser.get(f"{self.api}/board").json["tables"]]

    def keys(self):
        """From the sheet of QR codes, table by table."""
        return re.findall(r"sign-in\?key=([\w-]+)", self.organiser.get(f"{self.page}/codes").text)

    def scorer(self, table=1):
        return Client(self.organiser.http.application, self.keys()[table - 1])

    def counted(self):
        """How many matches the statistics rest on."""
        return self.organiser.get("/api/stats/kds").json["matches"]


def published(*events, options=""):
    """The zip's files as text."""
    chosen = "&".join(f"id={event.id}" for event in events)
    response = events[0].organiser.get(f"/tournaments/published.zip?lang=en&{chosen}&{options}")
    assert response.status_code == 200
    with zipfile.ZipFile(io.BytesIO(response.data)) as pages:
        return {name: pages.read(name).decode() for name in pages.namelist()}


def words_of(page):
    """What a reader sees of a page's main part."""
    main = page.partition("<main")[2].partition(">")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())
