"""Features that meet. The league's lot comes to these particular meetings only now and then."""

import pytest

from replay.analysis.tallies import list_id
from tests.app_codes import CODE
from tests.league.laptop import Laptop, done, readable
from tests.players import player_of
from tests.practice import Practice
from tests.tournament import Event, stored
from tests.trials import as_sent, built_lists, post_trial


@pytest.fixture
def away(tmp_path):
    yield (laptop := Laptop(tmp_path / "away/log.db", members=False))
    laptop.close()


def test_a_missed_turn_in_a_best_of_three_on_two_phones(organiser):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    first = event.play("B concede", client=haru)
    second = event.play("A start", "A holds 久慈", "A end", client=aoi)
    head, wanted = haru.read(second)["head"], {"turn": 3, "B": {"field": ["長尾"], "skill": 6}}
    stored(aoi.send(second, "catch-up", wanted=wanted))
    assert haru.send(second, "catch-up", wanted=wanted, head=head).json["code"] == "stale-head"
    assert haru.read(second)["final"]["B"]["field"] == ["長尾"]
    shown = organiser.get(f"/_ui/matches/{first}/stream").json
    assert (shown["id"], shown["table"]["B"]["gauges"]["skill"]) == (second, 6)
    haru.enter(second, "B concede")
    assert event.outcome() == ("win", "A", 2, 0, 0)
    assert "久慈" not in readable(haru.get(f"/matches/{second}").text)


def test_a_replay_code_stays_practice_in_a_shared_link(organiser, away):
    aoi = player_of(organiser, "Aoi")
    match = aoi.create(CODE)
    link = aoi.get(f"/api/matches/{match}/link").json["url"]
    copy = done(away.organiser.post("/api/match-links", link=link))["id"]
    assert away.organiser.read(copy)["result"] == aoi.read(match)["result"]
    sheet = away.organiser.get(f"/matches/{copy}/sheet").text
    assert "holds" not in sheet and "deck A" not in sheet
    assert away.organiser.get("/api/matches?is=practice").json["total"] == 1
    assert away.organiser.get("/api/stats/kds").json["matches"] == 0


def test_a_practice_match_goes_on_in_a_merged_log(organiser, away):
    begun = Practice(organiser, "umi").to_turn(3)
    away.upload("/_ui/upkeep/import", organiser.get("/_ui/upkeep/export.jsonl").data)
    there = Practice(away.organiser, match_id=begun.id)
    assert there.shown["board"] == begun.shown["board"]
    there.to_turn(5).act("concede")
    back = {"data": away.whole_log(), "headers": organiser.headers}
    done(organiser.http.post("/_ui/upkeep/import", **back))
    assert organiser.lines(begun.id) == away.organiser.lines(begun.id)
    assert organiser.get("/api/stats/umi").json["matches"] == 0


def test_a_closed_deck_in_a_trial_a_picture_and_the_stream(organiser, spectator):
    aoi, (listed,) = player_of(organiser, "Aoi"), built_lists("kds", 1)
    deck = stored(aoi.post("/api/decks", name="Secret rush", **as_sent(listed)))["id"]
    event = Event(organiser, ["Haru"])
    stored(aoi.post(f"/api/me/entries/{event.id}", deck=deck))
    event.pair("Aoi vs Haru")
    match = event.play("A start", "B concede")
    event.do("finish")
    pages = (f"/matches/{match}/stream", f"/matches/{match}/embed", f"/_ui/matches/{match}/public")
    shown = readable("".join(organiser.get(page).text for page in (*pages, event.page)))
    secrets = {"Secret rush", *(f"{card.name}/{card.kind}" for card in listed.cards)}
    assert [each for each in secrets if each in shown] == []
    assert "picture-deck" not in organiser.get(f"/decks/{deck}").text
    mirror = dict.fromkeys(("decks", "against"), (list_id(listed.cards, listed.leader),))
    assert post_trial(spectator, "/of/kds", mirror).status_code == 422
