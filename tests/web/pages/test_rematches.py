"""A rematch keeps the players and decks, and a scorer's link follows it."""

import pytest

from tests.client import Client
from tests.sheets import sheet
from tests.tournament import Event
from tests.web.scoring import new_link, scorer_of

ABOUT = "deck A: 金野, 長尾, 徳光, 上野, 中村, 寺島\ntantou B: 小田\nevent: Cup\nround: 2"


@pytest.fixture
def match(organiser):
    return organiser.create(sheet("kds", "A play 金野\nB concede", ABOUT))


def rematch(client, match_id):
    path = f"/_ui/matches/{match_id}/rematch"
    return client.http.post(path, json={"date": "2026-11-03"}, headers=client.headers)


def passed_on(app, response):
    return Client(app, response.headers["Set-Cookie"].split(";")[0].partition("=")[2])


def test_it_has_the_same_kit_and_no_steps_and_there_is_only_one(organiser, match):
    again = rematch(organiser, match).json["id"]
    before, after = (
        organiser.get(f"/_ui/matches/{m}/recorder").json["header"] for m in (match, again)
    )
    changed = {key: value for key, value in after.items() if value != before[key]}
    assert changed.items() >= {"first": "", "round": "", "date": "2026-11-03"}.items()
    assert changed.keys() <= {"first", "round", "date", "id"}
    assert organiser.lines(again) == []
    assert rematch(organiser, match).json["id"] == again
    organiser.send(again, "void", void=True)
    assert rematch(organiser, match).json["id"] != again


def test_only_a_finished_match_outside_a_tournament_has_one(organiser, spectator, match):
    event = Event(organiser)
    event.pair()
    for other in (organiser.create(sheet("kds", "A start")), event.play("A start", "B concede")):
        assert rematch(organiser, other).json["code"] == "no-rematch"
    assert rematch(spectator, match).status_code == 401
    stranger = scorer_of(organiser, organiser.create(sheet("kds", "A start")))
    assert rematch(stranger, match).status_code == 403


def test_revoking_a_link_stops_it_in_the_rematch_too(app, organiser, match):
    link = new_link(organiser, match)
    response = rematch(Client(app, link["key"]), match)
    again, scorer = response.json["id"], passed_on(app, response)
    assert scorer.get(f"/_ui/matches/{again}/recorder").status_code == 200
    assert scorer.get(f"/_ui/matches/{match}/recorder").status_code == 403
    revoke = f"/api/matches/{match}/links/{link['id']}/revoke"
    organiser.http.post(revoke, json={}, headers=organiser.headers)
    assert scorer.get(f"/_ui/matches/{again}/recorder").status_code in (401, 403)
    assert organiser.get(f"/api/matches/{again}/links").json["links"] == []


def test_a_link_has_the_name_that_it_was_given(organiser, match):
    path = f"/api/matches/{match}/links"
    for body in ({"name": " Aoi's phone "}, {}):
        organiser.http.post(path, json=body, headers=organiser.headers)
    assert [link["name"] for link in organiser.get(path).json["links"]] == ["Aoi's phone", ""]


def test_the_first_link_leads_past_rematches_that_are_over(organiser, match):
    scorer, played = scorer_of(organiser, match), []
    for _ in range(3):
        played.append(rematch(scorer, match).json["id"])
        # With no bearer key, as a browser would ask.
        assert scorer.http.get(f"/_ui/matches/{played[-1]}/recorder").status_code == 200
        organiser.enter(played[-1], "result: A")
    assert len(set(played)) == 3
