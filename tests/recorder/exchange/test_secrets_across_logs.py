"""Merging, settling and importing neither open a secret nor confirm a result."""

import pytest

from tests.client import Client
from tests.league.laptop import Laptop
from tests.players import player_of
from tests.sheets import sheet
from tests.tournament import Event, stored
from tests.web.scoring import correct, write

LIST = "deck A: 金野, 寺島 x19\narchetype A: Ambush"


@pytest.fixture
def laptops(tmp_path):
    both = [Laptop(tmp_path / name / "log.db", members=False) for name in ("here", "there")]
    yield both
    for laptop in both:
        laptop.run("verify")
        laptop.close()


@pytest.fixture
def players(laptops):
    return [player_of(laptops[0].organiser, name) for name in ("Aoi", "Haru")]


def on(laptop, player):
    client = Client(laptop.app)
    client.headers = player.headers
    return client


def is_public(laptop, match, word="寺島"):
    return word in Client(laptop.app).get(f"/matches/{match}/sheet").text


def confirmed(aoi, haru):
    match = aoi.create(sheet("kds", "A start\nB concede", LIST))
    write(haru, match, "confirm")
    return match


@pytest.mark.parametrize("chooser", ["here takes theirs", "there keeps ours"])
def test_a_choice_does_not_confirm_a_claimed_win(laptops, players, chooser):
    (here, there), (aoi, haru) = laptops, players
    match = aoi.create(sheet("kds", "A start\nA holds 寺島"))
    there.take_in(here)
    aoi.enter(match, "A play 金野")
    on(there, haru).enter(match, "result: B")
    one, other, kept = (
        (here, there, "theirs") if "here" in chooser.split() else (there, here, "ours")
    )
    one.take_in(other)
    one.upload(f"/_ui/upkeep/conflicts/{one.conflicts().pop()}/{kept}", b"")
    other.take_in(one)
    for laptop in laptops:
        assert laptop.organiser.read(match)["unconfirmed"] == ["A"]
        assert not is_public(laptop, match)
    write(aoi, match, "confirm")
    there.take_in(here)
    for laptop in laptops:
        assert "unconfirmed" not in laptop.organiser.read(match) and is_public(laptop, match)


def test_a_list_entered_on_one_laptop_stays_closed_when_the_other_reports(laptops, players):
    here, there = laptops
    event = Event(here.organiser, 2)
    event.pair("Aoi, Haru")
    match = event.play("A start")
    there.take_in(here)
    correct(on(there, players[0]), match, {"amend": "deck A: 寺島 x20"})
    event.report(wins_a=1)
    here.take_in(there)
    event.do("finish")
    assert "寺島" in here.organiser.get(f"/matches/{match}/sheet").text
    assert not is_public(here, match)


def test_closing_a_list_on_one_laptop_holds_on_both(laptops, players):
    (here, there), aoi = laptops, players[0]
    match = confirmed(*players)
    write(aoi, match, "reveal", lists={"A": True})
    there.take_in(here)
    write(on(there, aoi), match, "reveal", lists={"A": False})
    write(aoi, match, "reveal", hands=True)
    here.take_in(there)
    assert not is_public(here, match)


def test_a_losers_change_needs_confirming_where_the_match_came_by_its_sheet(laptops, players):
    (here, there), haru = laptops, players[1]
    match = confirmed(*players)
    text = here.organiser.get(f"/matches/{match}/sheet").text
    stored(there.organiser.post("/api/imports", text=text))
    there.take_in(here)
    write(haru, match, "undo")
    haru.enter(match, "result: B")
    there.take_in(here)
    for laptop in laptops:
        (listed,) = laptop.organiser.get("/api/matches?is=unconfirmed").json["matches"]
        assert listed["result"]["winner"] == "A"


def test_a_players_download_opens_nothing_where_it_is_imported(laptops, players):
    match = players[0].create(sheet("kds", "A start\nA holds 金野\nB concede", LIST))
    laptops[1].upload("/_ui/upkeep/import", players[0].get("/me/download").data)
    assert laptops[1].organiser.lines(match)[1] == "A holds 金野"
    assert not any(is_public(laptops[1], match, word) for word in ("寺島", "Ambush", "holds"))


def test_two_spellings_that_were_entered_on_two_laptops_become_one(laptops):
    here, there = laptops
    event = Event(here.organiser, ["Aoi"])
    there.take_in(here)
    event.do("entries", name="山田 花")
    stored(there.organiser.post(f"{event.api}/entries", name="山田花"))
    here.take_in(there)
    there.take_in(here)
    for laptop in laptops:
        assert [each["name"] for each in laptop.organiser.get(event.api).json["players"]] == [
            "Aoi",
            "山田 花",
        ]
