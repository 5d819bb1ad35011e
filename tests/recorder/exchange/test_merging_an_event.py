"""A venue's laptop goes into the league's log."""

import pytest

from schemas.model.header import player_id
from tests.client import Client
from tests.players import player_of
from tests.tournament import Event, refusal, stored
from web import create_app

DECK = {"game": "kds", "name": "Rush", "owner": "Aoi", "cards": [{"name": "金野", "count": 20}]}


@pytest.fixture
def laptop(tmp_path, kifuda):
    """The export of a finished event."""
    app = create_app(path := tmp_path / "venue.db", key=Client.KEY)
    with app.extensions["kifuda"].store:
        event = Event(venue := Client(app, Client.KEY), ["山田太郎", "Harru", "Ren"])
        event.do("entries", name="AOI", list="金野 x20")
        stored(venue.post("/api/decks", **DECK))
        event.pair()
        event.report_the_rest()
        event.do("finish")
    return kifuda("export", "--events", "--db", path).stdout.encode()


def send(organiser, content, route="", **same):
    return organiser.http.post(
        f"/_ui/upkeep/event{route}", data=content, query_string=same, headers=organiser.headers
    )


def test_the_preview_stores_nothing_and_merging_twice_changes_nothing(organiser, laptop, store):
    aoi, haru, _ = (player_of(organiser, name) for name in ("Aoi", "Haru", "山田 太郎"))
    stored(aoi.post("/api/decks", **DECK))
    before = store.log.size()
    found = send(organiser, laptop, "/preview").json
    assert store.log.size() == before and organiser.get("/api/tournaments").json == {
        "tournaments": []
    }
    assert [found[key] for key in ("events", "known", "decks")] == [
        ["Autumn Cup"],
        ["Aoi"],
        ["Rush"],
    ]
    offered = {
        e["name"]: (found["league"].get(e["likeliest"]), e["is_sure"]) for e in found["newcomers"]
    }
    assert offered == {
        "山田太郎": ("山田 太郎", True),
        "Harru": ("Haru", False),
        "Ren": (None, False),
    }

    same = {each["id"]: each["likeliest"] for each in found["newcomers"]}
    assert send(organiser, laptop, **same).status_code == 200
    names = {each["name"] for each in organiser.get("/api/stats/kds").json["players"]}
    assert names == {"AOI", "Haru", "Ren", "山田 太郎"}
    assert "Autumn Cup" in haru.get("/me").text
    assert [each["name"] for each in organiser.get("/api/decks").json["decks"]].count("Rush") == 1
    after = store.log.size()
    assert send(organiser, laptop, "/preview").json["merged"]["events"] == 0
    assert (send(organiser, laptop, **same).status_code, store.log.size()) == (200, after)


def test_two_newcomers_cannot_be_one_player(organiser, laptop, store):
    player_of(organiser, "Haru")
    same = {player_id(name): player_id("Haru") for name in ("Harru", "Ren")}
    assert (refusal(send(organiser, laptop, **same)), store.log.size()) == (
        (422, "matched-twice"),
        0,
    )
    assert refusal(send(organiser, b"game: kds\nA: Aoi\nB: Ren")) == (422, "not-an-event")
    assert store.log.size() == 0
