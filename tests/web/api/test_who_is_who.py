"""Invited players stay themselves through renamings, merges and slips in a name."""

from recorder.store import Store
from recorder.upkeep.verifying import verify
from schemas.model.header import player_id
from tests.client import Client, asked
from tests.players import player_of
from tests.recorder.logs import carry
from tests.tournament import Event, refusal, stored
from tests.web.scoring import scorer_of, write


def result(opponent, winner="A", more=""):
    return f"game: kds\nA: Aoi\nB: {opponent}\nresult: {winner}\n{more}"


def counted(client):
    return client.get("/api/matches?is=counted").json["total"]


def test_a_renaming_does_not_merge_two_invited_players(organiser):
    organiser.create(result("Haru"))
    ren = player_of(organiser, "Ren")
    _, go_ahead = asked(organiser.post, f"/api/players/{player_id('Haru')}/name", name="Ren")
    stored(go_ahead())
    assert ren.get("/api/me").json["player"] == player_id("Ren")


def test_whether_a_match_counts_follows_a_merge_and_its_undoing(organiser, store, tmp_path):
    organiser.create(result("Haru"))
    aoi, haru = player_of(organiser, "Aoi"), player_of(organiser, "Haru")
    match, merge = aoi.create(result("H")), f"/api/players/{player_id('H')}/merge"
    stored(organiser.post(merge, into=player_id("Haru")))
    write(haru, match, "confirm")
    with Store(tmp_path / "other.db") as other:
        carry(store, other)
        assert (counted(organiser), list(verify(other))) == (2, [])
    stored(organiser.post(merge, into=None))
    assert (counted(organiser), list(verify(store))) == (1, [])


def test_a_player_cannot_give_another_a_new_name(organiser):
    aoi, false_name = player_of(organiser, "Aoi"), f"player B: {player_id('Haru')}"
    assert aoi.post("/api/matches", sheet=result("Cheat", more=false_name)).status_code == 403
    match = aoi.create(result("Haru"))
    changes = [{"amend": "B: Cheat"}, {"amend": false_name}]
    assert aoi.send(match, "corrections", changes=changes).status_code == 403


def test_an_opponent_is_found_despite_a_space_and_a_slip_is_queried(organiser):
    aoi, taro = player_of(organiser, "Aoi"), player_of(organiser, "北野太郎")
    write(taro, aoi.create(result("北野 太郎")), "confirm")
    assert (
        "Did you mean 北野太郎?"
        in asked(aoi.post, "/api/matches?lang=en", sheet=result("北野太朗"))[0]
    )


def test_an_invitation_finds_the_history_of_a_name_spaced_otherwise(organiser):
    organiser.create(result("Bot 02"))
    made = organiser.post("/api/invitations/list", text="bot02\nRen").json["made"]
    assert [(each["name"], each["matches"]) for each in made] == [("Bot 02", 1), ("Ren", 0)]


def test_a_scorers_rematch_of_a_players_match_needs_confirming(organiser):
    aoi = player_of(organiser, "Aoi")
    match = aoi.create(result("Haru"))
    scorer, path = scorer_of(organiser, match), f"/_ui/matches/{match}/rematch"
    again = scorer.http.post(path, json={"date": "2026-11-03"}, headers=scorer.headers)
    aoi.enter(again.json["id"], "result: A")
    assert counted(organiser) == 0


def test_the_organisers_result_stands_and_keeps_counting(organiser):
    aoi, haru = player_of(organiser, "Aoi"), player_of(organiser, "Haru")
    theirs = organiser.create("game: kds\nA: Aoi\nB: Haru\nfirst: A")
    aoi.enter(theirs, "A start")
    organiser.enter(theirs, "result: B")
    assert refusal(aoi.send(theirs, line="result: A")) == (403, "record-is-closed")
    own = aoi.create("game: kds\nA: Aoi\nB: Haru")
    haru.enter(own, "result: A")
    write(haru, own, "confirm")
    organiser.enter(own, "result: B")
    assert counted(organiser) == 2


def test_reopening_a_confirmed_match_warns_and_shows_to_the_opponent(organiser):
    aoi, haru = player_of(organiser, "Aoi"), player_of(organiser, "Haru")
    match = aoi.create(result("Haru"))
    head = haru.read(match)["head"]
    write(haru, match, "confirm")
    assert refusal(haru.send(match, "confirm", head=head))[1] == "nothing-to-confirm"
    _, go_ahead = asked(aoi.send, match, "undo")
    stored(go_ahead())
    assert "Changed since it was confirmed" in haru.get("/me?lang=en").text


def test_an_entrant_who_is_renamed_keeps_their_table_and_sees_its_result(organiser):
    aoi, event = player_of(organiser, "Aoi"), Event(organiser, 2)
    event.pair()
    _, go_ahead = asked(event.post, f"entries/{event.player('Aoi')}", name="Aoi S")
    stored(go_ahead())
    event.do(f"pairings/{event.pairing()['id']}/result", aoi, wins_a=1)
    assert f"{event.pairs()[0][0]} won" in aoi.get("/me?lang=en").text.replace("wins", "won")


def test_every_write_takes_what_a_page_sends_with_it(spectator):
    document = spectator.get("/api/openapi.json").json
    bodies = (
        path["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        for path in document["paths"].values()
        if "201" in path.get("post", {}).get("responses", ())
    )
    fields = {
        ref: document["components"]["schemas"][ref.split("/")[-1]]["properties"] for ref in bodies
    }
    assert [ref for ref, each in fields.items() if not {"key", "confirm"} <= each.keys()] == []


def test_a_link_for_one_device_needs_a_key_by_which_to_tell_a_retry(organiser, app):
    secret = player_of(organiser, "Aoi").post("/api/me/devices").json["url"].partition("#")[2]
    assert Client(app).http.post("/_ui/join", json={"secret": secret}).status_code == 422
