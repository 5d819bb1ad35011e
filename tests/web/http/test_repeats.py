"""A repeated poll or tap is answered before Flask, and never wrongly."""

import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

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
from web.http import turns
from web.http.login_throttle import TooManyWrongKeys


@pytest.fixture
def reached(app):
    """The paths that got as far as Flask."""
    paths = []
    app.before_request_funcs[None].append(lambda: paths.append(1))
    return paths


def test_a_repeated_poll_follows_the_match_without_flask(organiser, spectator, reached, log_path):
    match, other = (organiser.create(sheet("kds", "A start")) for _ in range(2))
    path = f"/_ui/matches/{match}/story"
    first = spectator.get(path)
    organiser.enter(other, "A end")
    reached.clear()
    assert spectator.get(path, **{"If-None-Match": first.headers["ETag"]}).status_code == 304
    again = spectator.get(path)
    assert (again.data, dict(again.headers)) == (first.data, dict(first.headers))
    with Store(log_path) as elsewhere:
        record(elsewhere, match, "A end", Request())
    assert (len(spectator.get(path).json["steps"]), reached) == (2, [])
    organiser.post(f"/api/players/{player_id('Aoi')}/name", name="Aoi S")
    assert spectator.get(path).json["players"]["A"] == "Aoi S"


@pytest.mark.parametrize("route", ["/api/matches/m", "/_ui/matches/m/story", "/_ui/matches/m/desk"])
@pytest.mark.parametrize("headers", [{}, {"Accept-Encoding": "gzip", "Accept-Language": "ja"}])
def test_a_renewed_answer_is_what_its_route_would_give(organiser, app, reached, route, headers):
    organiser.create(sheet("kds", "A start", "id: m"))
    readers = [organiser, Client(app, invitation_for(organiser, "Haru")["key"])]
    readers += [Client(app)] * ("desk" not in route)
    for reader in readers:
        reader.get(route, **headers)
    for number, line in enumerate(["A holds 寺島", "A play 金野", "A end", "B end", "A concede"]):
        organiser.enter("m", line)
        for reader in readers:
            reached.clear()
            renewed = reader.get(route, **headers)
            assert (renewed.status_code, reached) == (200, [])
            fresh = reader.get(f"{route}?{number}", **headers)
            assert (renewed.data, dict(renewed.headers)) == (fresh.data, dict(fresh.headers))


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
        reader, desk = Client(app, made["key"]), f"/_ui/matches/{match}/desk"
        assert [reader.get(desk).status_code for _ in range(2)] == [200, 200]
        organiser.post(f"/api/{route}/{made['id']}/revoke")
        assert reader.get(desk).status_code == 401


def test_a_tables_phone_loses_the_desk_when_the_next_round_is_paired(organiser):
    event = Event(organiser, 4)
    event.pair()
    scorer = event.scorer()
    desk = f"/_ui/matches/{event.play('A start', client=scorer)}/desk"
    event.report_the_rest()
    assert scorer.get(desk).status_code == 200
    event.pair()
    assert scorer.get(desk).status_code == 403


def test_a_tap_brings_its_desk_and_may_be_retried_by_the_api(organiser):
    match = organiser.create(sheet("kds"))
    body = {"key": "once", "head": 1, "line": "A play 金野"}
    desk = organiser.post(f"/_ui/matches/{match}/events", **body).json["desk"]
    polled = organiser.get(f"/_ui/matches/{match}/desk")
    assert desk == {"body": polled.json, "tag": polled.headers["ETag"]}
    assert organiser.post(f"/api/matches/{match}/events", **body).status_code == 200


def tap(client, match, line, key=None, **headers):
    head = client.get(f"/api/matches/{match}").json.get("head", 0)
    body = {"key": key or line, "head": head, "line": line}
    path = f"/_ui/matches/{match}/events"
    return client.http.post(path, json=body, headers=client.headers | headers)


def test_a_later_tap_is_answered_as_its_route_would(organiser, app, reached):
    match = organiser.create(sheet("kds"))
    scorer = Client(app, new_link(organiser, match)["key"])
    first = tap(scorer, match, "A play 金野")
    reached.clear()
    later = tap(scorer, match, "A skill 金野")
    assert (later.status, dict(later.headers).keys(), reached) == (
        first.status,
        dict(first.headers).keys(),
        [],
    )
    assert later.json["desk"]["body"] == scorer.get(f"/_ui/matches/{match}/desk").json
    assert tap(scorer, match, "A skill 金野").status_code == 200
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
    ("error", "code", "attempts"),
    [(StorageFailure("log-locked"), "log-locked", 1), (ZeroDivisionError(), "fault", 2)],
)
def test_a_later_tap_that_fails_is_told_why(organiser, app, monkeypatch, error, code, attempts):
    app.testing, match = False, organiser.create(sheet("kds"))
    tap(organiser, match, "A start")
    monkeypatch.setattr("web.pages.recording.append_to", failing := Mock(side_effect=error))
    assert (tap(organiser, match, "A end").json["code"], failing.call_count) == (code, attempts)


def test_a_reader_who_was_taken_for_a_guesser_is_not_for_ever(organiser, app, monkeypatch):
    path = f"/api/matches/{organiser.create(sheet('kds', 'A holds 寺島'))}"
    (browser := Client(app)).get(f"/sign-in?key={Client.KEY}")
    with monkeypatch.context() as locked_out:
        locked_out.setattr(
            "web.http.keys._holder_of", Mock(side_effect=TooManyWrongKeys("wrong-key"))
        )
        assert "寺島" not in browser.get(path).text
    assert "寺島" in browser.get(path).text


def test_a_server_that_falls_behind_asks_pages_to_poll_less_often(
    organiser, spectator, monkeypatch
):
    match = organiser.create(sheet("kds"))
    assert "Retry-After" not in spectator.get(f"/_ui/matches/{match}/story").headers
    monkeypatch.setattr(turns, "_RESTS", {-1: 10})
    organiser.enter(match, "A start")
    assert spectator.get(f"/_ui/matches/{match}/story").headers["Retry-After"] == "10"
    assert organiser.get(f"/_ui/matches/{match}/desk").headers["Retry-After"] == "4"
    assert "Retry-After" not in spectator.get(f"/api/matches/{match}").headers


def test_a_read_that_never_ends_holds_the_others_up_only_so_long(monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 0.01)
    hall, done = turns.Turns(), []

    def read():
        with hall.taken(is_write=False):
            done.append(1)

    with hall.taken(is_write=False):
        (other := threading.Thread(target=read)).start()
        other.join()
    monkeypatch.setattr(turns, "_LONGEST_WAIT", -1)  # For ever.
    read()
    assert done == [1, 1]
