"""`GET /api/matches` gives what the history page lists."""

import pytest

from tests.recorder.statistics.league import LEAGUE, match, store_sheets
from tests.recorder.statistics.reading import listed


def ids(client, query=""):
    return [each["id"] for each in client.get(f"/api/matches?{query}").json["matches"]]


def test_a_match_is_listed_with_its_players_and_result(organiser, spectator):
    store_sheets(organiser, LEAGUE)
    answer = spectator.get("/api/matches").json
    assert answer["total"] == 8
    assert answer["matches"][0]["result"] is None
    assert answer["matches"][-1] == {
        "id": "whole",
        "game": "kds",
        "players": {"A": "Aoi", "B": "Haru"},
        "result": {"winner": "A", "reason": "concession"},
        "date": "2026-03-01",
        "event": "Spring Cup",
        "round": None,
    }


@pytest.mark.parametrize(
    "query", ["", "game=umi", "player=Haru", "player=Aoi&opponent=Ren", "from=2026-04-03"]
)
def test_a_filter_selects_what_it_does_in_history(organiser, spectator, query):
    store_sheets(organiser, LEAGUE)
    assert ids(spectator, query) == listed(spectator, f"/?{query}")


def test_pages_hold_each_match_once_and_then_run_out(organiser):
    store_sheets(organiser, *(match("Aoi", "Haru", id=f"m{n}", result="A") for n in range(35)))
    pages = [ids(organiser, f"page={page}") for page in (1, 2, 3, 999)]
    assert list(map(len, pages)) == [30, 5, 0, 0]
    assert len({*pages[0], *pages[1]}) == 35
    assert organiser.get("/api/matches?page=3").json["total"] == 35


def test_a_search_by_card_does_not_find_a_closed_deck_list(organiser, spectator):
    store_sheets(organiser, LEAGUE)
    assert "live" not in ids(spectator, "card=長尾/instructor")
    organiser.enter("live", "A concede")
    assert "live" in ids(spectator, "card=長尾/instructor")


@pytest.mark.parametrize(
    ("query", "named"), [("page=0", "page"), ("page=two", "two"), ("playr=Aoi", "playr")]
)
def test_a_bad_query_is_refused_by_name(spectator, query, named):
    response = spectator.get(f"/api/matches?{query}")
    assert response.status_code == 422
    assert named in response.json["message"]


def test_a_search_finds_two_sides_several_words_and_part_of_a_name(organiser):
    for a, b in (
        ("Aoi Kitano", "Mio"),
        ("Mio", "Aoi Kitano"),
        ("Aoi Kitano", "Ren"),
        ("Mi", "Ren"),
    ):
        organiser.create(f"game: kds\nA: {a}\nB: {b}\nevent: {b} cup")
    totals = {
        "q=Aoi vs Mio": 2,
        "q=mio対aoi": 2,
        "q=Mio vs Ren": 0,
        "q=kitano ren": 1,
        "player=kita": 3,
        "player=Mi": 1,
        "player=Aoi&opponent=re": 1,
    }
    assert {q: organiser.get(f"/api/matches?{q}").json["total"] for q in totals} == totals
