"""Every request passes through Flask and its check of rights, however often it is repeated."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from flask import abort

from recorder.recording.commands import record
from recorder.storage.database import StorageFailure
from recorder.storage.events import Request
from recorder.store import Store
from schemas import limits
from schemas.model.header import player_id
from tests.client import Client
from tests.players import invitation_for
from tests.sheets import sheet
from tests.tournament import Event
from tests.web.scoring import new_link
from web.http.login_throttle import TooManyWrongKeys


@pytest.mark.own_routes
def test_a_hook_that_refuses_everything_stops_repeated_polls_and_taps(organiser, app):
    match = organiser.create(sheet("kds"))
    paths = (
        f"/api/matches/{match}",
        f"/_ui/matches/{match}/replay",
        f"/_ui/matches/{match}/recorder",
    )
    assert tap(organiser, match, "A start").status_code == 201
    tags = {path: organiser.get(path).headers["ETag"] for path in paths}
    app.before_request_funcs[None].append(lambda: abort(403))
    for path, tag in tags.items():
        assert organiser.get(path, **{"If-None-Match": tag}).status_code == 403
    body = {"key": "later", "head": 2, "line": "A end"}
    assert organiser.post(f"{paths[0]}/events?include=recorder", **body).status_code == 403
    assert app.extensions["kifuda"].store.matches.get(match).head == 2


def test_a_repeated_poll_follows_the_match(organiser, spectator, log_path):
    match, other = (organiser.create(sheet("kds", "A start")) for _ in range(2))
    path = f"/_ui/matches/{match}/replay"
    first = spectator.get(path)
    organiser.enter(other, "A end")
    assert spectator.get(path, **{"If-None-Match": first.headers["ETag"]}).status_code == 304
    with Store(log_path) as elsewhere:
        record(elsewhere, match, "A end", Request())
    assert len(spectator.get(path).json["steps"]) == 2
    organiser.post(f"/api/players/{player_id('Aoi')}/name", name="Aoi S")
    assert spectator.get(path).json["players"]["A"] == "Aoi S"


@pytest.mark.parametrize("route", ["/api/matches/m", "/_ui/matches/m/replay"])
def test_no_reader_gets_the_view_that_was_cached_for_another(organiser, app, route):
    organiser.create(sheet("kds", "A start", "id: m"))
    aoi, haru = (Client(app, invitation_for(organiser, name)["key"]) for name in ("Aoi", "Haru"))
    aoi.enter("m", "A holds 寺島")
    readers = [organiser, haru, aoi, Client(app)] * 2
    assert ["寺島" in each.get(route).text for each in readers] == [True, False, True, False] * 2
    assert aoi.get(f"{route}?lang=ja").data != aoi.get(f"{route}?lang=en").data


def test_a_player_whose_seat_is_given_to_another_sees_its_secrets_no_more(organiser, app):
    match = organiser.create(sheet("kds", "A holds 寺島"))
    aoi, path = Client(app, invitation_for(organiser, "Aoi")["key"]), f"/api/matches/{match}"
    assert "寺島" in aoi.get(path).text
    organiser.send(match, "corrections", changes=[{"amend": "A: Ren"}])
    assert "寺島" not in aoi.get(path).text


def test_a_key_that_is_revoked_gets_no_more(organiser, app):
    match = organiser.create(sheet("kds", "A start"))
    link, invited = new_link(organiser, match), invitation_for(organiser, "Aoi")
    for made, route in ((link, f"matches/{match}/links"), (invited, "invitations")):
        reader, recorder = Client(app, made["key"]), f"/_ui/matches/{match}/recorder"
        assert [reader.get(recorder).status_code for _ in range(2)] == [200, 200]
        organiser.post(f"/api/{route}/{made['id']}/revoke")
        assert reader.get(recorder).status_code == 401


def test_a_tables_phone_loses_the_recorder_when_the_next_round_is_paired(organiser):
    event = Event(organiser, 4)
    event.pair()
    scorer = event.scorer()
    recorder = f"/_ui/matches/{event.play('A start', client=scorer)}/recorder"
    event.report_the_rest()
    assert scorer.get(recorder).status_code == 200
    event.pair()
    assert scorer.get(recorder).status_code == 403


def test_a_tap_brings_the_recorder_state_and_may_be_retried_without(organiser):
    match = organiser.create(sheet("kds"))
    body = {"key": "once", "head": 1, "line": "A play 金野"}
    recorder = organiser.post(f"/api/matches/{match}/events?include=recorder", **body).json[
        "recorder"
    ]
    polled = organiser.get(f"/_ui/matches/{match}/recorder")
    assert recorder == {"body": polled.json, "tag": polled.headers["ETag"]}
    assert organiser.post(f"/api/matches/{match}/events", **body).status_code == 200


def tap(client, match, line, key=None, **headers):
    head = client.get(f"/api/matches/{match}").json.get("head", 0)
    body = {"key": key or line, "head": head, "line": line}
    path = f"/api/matches/{match}/events?include=recorder"
    return client.http.post(path, json=body, headers=client.headers | headers)


def test_a_tap_is_stored_once_and_a_refusal_names_the_player(organiser, app):
    match = organiser.create(sheet("kds"))
    scorer = Client(app, new_link(organiser, match)["key"])
    lines = "A play 金野", "A skill 金野", "A skill 金野"
    assert [tap(scorer, match, line).status_code for line in lines] == [201, 201, 200]
    refused = tap(scorer, match, "B end")
    assert (refused.status_code, "Aoi" in refused.json["message"]) == (422, True)
    assert len(organiser.get(f"/api/matches/{match}").json["steps"]) == 3


def test_a_tap_is_not_let_in_on_the_strength_of_an_earlier_one(organiser, app):
    event = Event(organiser, 4)
    event.pair()
    at_table = event.scorer()
    played = event.play("A start", client=at_table)
    match = organiser.create(sheet("kds"))
    link, browser = new_link(organiser, match), Client(app)
    browser.get(f"/sign-in?key={link['key']}")
    assert tap(browser, match, "A start").status_code == 201
    for elsewhere in ({"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site"}):
        assert tap(browser, match, "A end", **elsewhere).json["code"] == "cross-site"
    organiser.post(f"/api/matches/{match}/links/{link['id']}/revoke")
    assert tap(browser, match, "A end").status_code == 401
    assert tap(at_table, played, "A end").status_code == 201
    event.report_the_rest()
    event.pair()
    assert tap(at_table, played, "B end").status_code == 403


def test_every_tap_of_a_player_is_counted(organiser, app, monkeypatch):
    match = organiser.create(sheet("kds"))
    aoi = Client(app, invitation_for(organiser, "Aoi")["key"])
    monkeypatch.setattr(limits, "WRITES_A_MINUTE", 2)
    statuses = [tap(aoi, match, line).status_code for line in ("A start", "A end", "B end")]
    assert statuses == [201, 201, 429]


def test_a_seat_that_is_lost_during_a_poll_is_not_held_on_to(organiser, app, monkeypatch):
    match = organiser.create(sheet("kds", "A start"))
    aoi, path = Client(app, invitation_for(organiser, "Aoi")["key"]), f"/api/matches/{match}"

    def reseat():
        monkeypatch.undo()
        change = {"head": 2, "changes": [{"amend": "A: Ren"}]}
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(organiser.post, f"{path}/corrections", **change).result()
        return "en"

    monkeypatch.setattr("web.api.matches.language", reseat)
    aoi.get(path)
    organiser.enter(match, "A holds 寺島")
    assert "寺島" not in aoi.get(path).text


@pytest.mark.parametrize(
    ("error", "code"),
    [(StorageFailure("log-locked"), "log-locked"), (ZeroDivisionError(), "fault")],
)
def test_a_tap_that_fails_is_told_why(organiser, app, monkeypatch, error, code):
    app.testing, match = False, organiser.create(sheet("kds"))
    monkeypatch.setattr("web.api.matches.record", Mock(side_effect=error))
    assert tap(organiser, match, "A end").json["code"] == code


def test_a_reader_who_was_taken_for_a_guesser_is_not_for_ever(organiser, app, monkeypatch):
    path = f"/api/matches/{organiser.create(sheet('kds', 'A holds 寺島'))}"
    (browser := Client(app)).get(f"/sign-in?key={Client.KEY}")
    with monkeypatch.context() as locked_out:
        locked_out.setattr(
            "web.http.keys._holder_of", Mock(side_effect=TooManyWrongKeys("wrong-key"))
        )
        assert "寺島" not in browser.get(path).text
    assert "寺島" in browser.get(path).text


def test_an_answer_says_whether_the_request_is_worth_repeating(organiser, spectator, app):
    match, other = (organiser.create(sheet("kds")) for _ in range(2))
    scorer = Client(app, new_link(organiser, other)["key"])
    unjudged = [tap(client, match, "A start") for client in (spectator, scorer)]
    final = [
        tap(organiser, match, "B start"),
        organiser.get("/api/nowhere"),
        organiser.post(f"/api/matches/{match}"),
    ]
    assert [(each.status_code, each.json["retry"]) for each in unjudged + final] == [
        *((401, True), (403, True)),
        *((422, False), (404, False), (405, False)),
    ]


def test_the_button_that_opens_a_list_goes_once_its_player_is_invited(organiser):
    match = organiser.create(sheet("kds", "A start", "deck A: 金野 x20"))
    organiser.enter(match, "A concede")
    organiser.send(match, "reveal", lists={"A": False})
    path = f"/_ui/matches/{match}/replay"
    assert organiser.get(path).json["closed"]["lists"] == {"A": False}
    invitation_for(organiser, "Aoi")
    assert "closed" not in organiser.get(path).json
