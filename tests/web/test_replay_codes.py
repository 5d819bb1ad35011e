"""A replay code is stored once, as practice, by every route and command that takes a sheet."""

import json

from tests.app_codes import CODE, code_of
from tests.players import player_of


def listed(client, query=""):
    return [match["id"] for match in client.get(f"/api/matches?{query}").json["matches"]]


def test_the_commands_replay_review_and_import_a_code(kifuda, write):
    path = write(f"{CODE}\r\n{CODE}\r\n".encode("utf-8-sig"), "codes.txt")
    replayed = kifuda("replay", "--json", path).stdout.splitlines()
    assert [json.loads(line)["result"]["reason"] for line in replayed] == ["graduated"] * 2
    assert "Player" in kifuda("review", "-", input=CODE).stdout
    assert [kifuda("import", path).exit_code for _ in range(2)] == [0, 0]
    exported = kifuda("export").stdout
    assert exported.count("game: kds") == 1
    assert kifuda("import", write(exported)).exit_code == 0
    assert kifuda("export").stdout == exported


def test_both_routes_store_one_match_however_often_the_code_comes(organiser):
    (added,) = organiser.post("/api/imports", text=CODE).json["added"]
    assert organiser.send(added, "corrections", changes=[{"amend": "A: Aoi"}]).status_code == 201
    again = organiser.post("/api/imports", text=CODE.rstrip("="), correct=True).json
    assert (again["skipped"], again["corrected"], again["warnings"]) == ([added], [], [])
    created = organiser.post("/api/matches", sheet=f" {CODE}\n")
    assert (created.status_code, created.json["id"]) == (200, added)
    assert organiser.read(added)["players"] == {"A": "Aoi", "B": "CPU"}
    assert listed(organiser) == [added]


def test_two_matches_that_differ_in_one_input_are_not_taken_for_one(organiser):
    for inputs in ("A play 0", "A play 1"):
        assert organiser.post("/api/imports", text=code_of(inputs=inputs), confirm="").json["added"]


def test_one_bad_code_keeps_a_whole_file_out(organiser):
    refused = organiser.post("/api/imports?lang=ja", text=f"{CODE}\n{CODE[:-9]}")
    (problem,) = refused.json["problems"]
    assert (refused.status_code, problem["line"]) == (422, 2)
    assert "途中で切れている" in problem["message"]
    assert organiser.post("/api/matches", sheet=CODE[:-9]).status_code == 422
    assert listed(organiser) == []


def test_a_code_is_played_with_the_apps_cards_whatever_errata_the_log_has(organiser):
    erratum = "name,kind,combat,lesson\n金野,instructor,1,1\n"
    assert organiser.post("/api/cards/kds/sets", text=erratum).status_code == 201
    assert organiser.read(organiser.create(CODE))["result"]["winner"] == "A"


def test_a_player_takes_seat_a_and_nobody_has_to_confirm(organiser):
    aoi, ren = player_of(organiser, "Aoi"), player_of(organiser, "Ren")
    match_id = aoi.create(f"{CODE}\nA: Ren")
    shown = aoi.read(match_id)
    assert shown["players"] == {"A": "Aoi", "B": "CPU"} and "unconfirmed" not in shown
    assert {"A holds", "B holds"} <= {step["line"][:7] for step in shown["steps"]}
    sheets = [each.get(f"/matches/{match_id}/sheet").text for each in (aoi, ren)]
    assert ["deck A" in sheet for sheet in sheets] == [True, False]
    assert aoi.post("/api/matches", sheet=CODE).json["id"] == match_id
    assert organiser.post("/api/imports", text=f"{CODE}\nA: Aoi").json["skipped"] == [match_id]
    assert ren.read(ren.create(CODE))["players"]["A"] == "Ren"
    assert aoi.send(match_id, "void", void=True).status_code == 201


def test_practice_is_listed_but_is_in_no_rating_or_figure(organiser):
    aoi = player_of(organiser, "Aoi")
    organiser.create("game: kds\nA: Aoi\nB: Ren\nresult: B")
    before = organiser.get("/api/stats/kds").json
    assert "Aoi" in json.dumps(before)
    match_id = aoi.create(CODE)
    assert organiser.get("/api/stats/kds").json == before
    assert listed(organiser, "is=practice") == [match_id]
    assert "1 practice match" in organiser.get("/stats/kds").text
    assert "CPU" not in organiser.get("/new").text


def test_giving_the_computers_seat_to_a_person_needs_their_confirmation(organiser):
    aoi = player_of(organiser, "Aoi")
    match_id = aoi.create(CODE)
    assert aoi.send(match_id, "corrections", changes=[{"amend": "B: Ren"}]).status_code == 201
    assert aoi.read(match_id)["unconfirmed"] == ["B"]
    assert listed(organiser, "is=counted") == []


def test_a_player_never_gets_a_match_that_has_since_been_given_to_another(organiser):
    given_away = organiser.create(f"{CODE}\nA: Ren")
    organiser.send(given_away, "corrections", changes=[{"amend": "A: Mio"}])
    ren = player_of(organiser, "Ren")
    own, again = (ren.post("/api/matches", sheet=CODE).json["id"] for _ in range(2))
    assert own == again != given_away
    assert ren.read(own)["players"]["A"] == "Ren"
