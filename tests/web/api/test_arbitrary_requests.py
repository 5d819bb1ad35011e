"""schemathesis sends what our OpenAPI document allows, and what it forbids. Nothing gives a 500."""

import re
from collections import defaultdict
from urllib.parse import quote, urlencode
from uuid import uuid4

import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode

from recorder.statistics.selection import FILTERS
from recorder.upkeep.verifying import verify
from tests.fuzzing import examples
from tests.sheets import sheet

OPENING = "A start\nA play 金野 # a note\nA skill 金野\nA end"
# Random text is refused at the door, so some fields are given a value that the rules will judge.
PLAUSIBLE = {
    "line": ["B play 長尾", "B end", "A end !", "A holds 金野", "result: A", "B set skill > 3"],
    "action": [{"seat": "B", "verb": "end"}, {"seat": "B", "verb": "play", "args": ["長尾"]}],
    "changes": [[{"retract": 2}], [{"replace": 2, "line": "A play 長尾"}], [{"amend": "first: B"}]],
    "sheet": [sheet("kds", OPENING), sheet("umi")],
    "text": [sheet("kds", OPENING), "金野 x3", "Rin\nSora", "新人, 1, 2", "Aoi vs Haru"],
    "card": ["金野", "佐藤/support", {"name": "新人", "kind": "support"}],
    "cards": [[{"name": "金野", "count": 3}]],
    "into": ["長尾"],
    "matches": [["m1"]],
    "step": [0, 1, 2],
    "index": [0],
    "round": [1, 2],
    "game": ["kds"],
}


class Log:
    """A log with one of everything, so that addresses can name what is there."""

    def __init__(self, organiser):
        self.organiser = organiser
        organiser.create(sheet("kds", OPENING, "id: m1"))
        organiser.create(sheet("umi", "A start", "id: m2"))
        organiser.create(sheet("kds", f"{OPENING}\nB concede", "id: m3"))
        events = [self.tournament(paired) for paired in (True, False)]
        event = organiser.get(f"/api/tournaments/{events[0]}").json
        self.ids = {
            "game": ["kds", "umi"],
            "match_id": ["m1", "m2", "m3"],
            "link_id": [self.post("/api/matches/m1/links", {})["id"]],
            "deck_id": [organiser.post("/api/decks", game="kds", name="Rush").json["id"]],
            "tournament_id": events,
            "pairing_id": [pairing["id"] for pairing in event["rounds"][0]["pairings"]],
            "player": [player["id"] for player in event["players"]],
        }
        self.plausible = PLAUSIBLE | {"player": self.ids["player"]}

    def post(self, path, body):
        return self.organiser.http.post(path, json=body, headers=self.organiser.headers).json

    def tournament(self, paired):
        event = self.organiser.post("/api/tournaments", name="Cup", game="kds", seed=0).json["id"]
        path = f"/api/tournaments/{event}"
        self.organiser.post(f"{path}/players", text="Aoi\nHaru\nMio\nRen\nYui")
        if paired:
            pairs = self.post(f"{path}/rounds/check", {})["pairs"]
            self.organiser.post(f"{path}/rounds", round=1, pairs=pairs)
        return event

    def aim(self, case, random):
        """Point a generated request at this log, and give it a new key and the right head."""
        address, body = case.path_parameters or {}, case.body
        address |= {name: random.choice(self.ids[name]) for name in address if name in self.ids}
        if not isinstance(body, dict):
            return
        for name in body:
            if name in self.plausible and random.random() < 0.5:
                body[name] = random.choice(self.plausible[name])
        if isinstance(body.get("key"), str):
            body["key"] = uuid4().hex
        if "head" in body and "match_id" in address:
            body["head"] = self.organiser.read(address["match_id"])["head"]

    def pages(self):
        yield from ("/", "/new", "/decks", "/tournaments")
        for game in self.ids["game"]:
            yield from (f"/cards/{game}", f"/cards/{game}/export.toml", f"/stats/{game}/players")
        for match_id in self.ids["match_id"]:
            yield from (f"/matches/{match_id}/html", f"/_ui/matches/{match_id}/recorder")
        for event in self.ids["tournament_id"]:
            yield from (f"/tournaments/{event}", f"/tournaments/{event}/run")


def test_no_request_meets_a_fault(app, organiser):
    log, answers = Log(organiser), defaultdict(set)
    api = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    api.config.generation.update(with_security_parameters=False)  # Or it would drop our key.

    def send_to(operation):
        allowed = operation.as_strategy()
        forbidden = operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @examples(10)
        @given(allowed | forbidden if operation.body else allowed, st.randoms(use_true_random=True))
        def send(case, random):
            if random.random() < 0.9:
                log.aim(case, random)
            response = case.call(headers=organiser.headers)
            answers[operation.label].add(response.status_code)
            assert response.status_code < 500
            if response.status_code >= 400:
                assert response.json()["code"] and response.json()["message"]

        send()

    for operation in api.get_all_operations():
        send_to(operation.ok())
    succeeded = [label for label, statuses in answers.items() if statuses & {200, 201}]
    assert len(succeeded) > len(answers) / 2, "the requests no longer reach the rules"

    assert list(verify(app.extensions["kifuda"].store)) == []
    assert [page for page in log.pages() if organiser.get(page).status_code != 200] == []


def test_no_address_meets_a_fault(app, organiser):
    """Pages and their query strings are not in the document."""
    log = Log(organiser)
    rules = sorted(rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods)
    odd = [
        "",
        "0",
        "-1",
        "2",
        "²",
        "9" * 30,
        "9" * 5000,
        "\0",
        "%",
        "csv",
        "0001-01-01",
        "金野",
        "Aoi",
    ]
    values = st.sampled_from(odd) | st.text(max_size=8)
    keys = st.sampled_from([*FILTERS, "step", "page", "lang", "key", "name", "sort", "round"])

    @examples(200)
    @given(st.data(), st.sampled_from(rules), st.lists(st.tuples(keys, values), max_size=3))
    def visit(data, rule, query):
        def filled(part):
            real = st.sampled_from(log.ids.get(part[1], odd))
            return quote(data.draw(st.one_of(real, real.map(str), values)), safe="")

        path = re.sub(r"<(?:\w+:)?(\w+)>", filled, rule)
        with organiser.get(f"{path}?{urlencode(query)}") as response:
            assert response.status_code < 500

    visit()
