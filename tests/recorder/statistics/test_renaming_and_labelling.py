"""The organiser's upkeep of players and archetypes."""

import pytest

from recorder.storage.events import Request, stream_id
from schemas.model.events import JOINED, Event
from schemas.model.header import player_id
from tests.recorder.statistics.league import LEAGUE, figures, match, records, store_sheets
from tests.recorder.statistics.reading import listed, page, texts

AOI, HARU, REN = map(player_id, ("Aoi", "Haru", "Ren"))
AS_STORED = [("Aoi", 2, 2, 0), ("Haru", 2, 1, 1), ("Ren", 1, 2, 1)]


@pytest.fixture(autouse=True)
def league(organiser):
    store_sheets(organiser, LEAGUE)


def label(organiser, seats, terms, **body):
    return organiser.post("/api/labels", seats=seats, filter=list(terms.items()), **body)


def test_a_renamed_player_keeps_their_matches_under_either_name(organiser, kifuda):
    assert organiser.post(f"/api/players/{AOI}/name", name=" Sora ").status_code == 201
    store_sheets(organiser, match("Sora", "Mio", result="A"), match("Aoi", "Mio", result="A"))
    assert ("Sora", 4, 2, 0) in records(organiser)
    assert listed(organiser, "/?player=Sora") == listed(organiser, "/?player=Aoi")
    assert "Aoi" not in page(organiser, "/")
    assert "Aoi" not in kifuda("export").stdout


def test_taking_anothers_name_does_not_merge_them_and_pages_tell_them_apart(organiser):
    organiser.post(f"/api/players/{AOI}/name", name="Ren")
    assert records(organiser) == [("Haru", 2, 1, 1), ("Ren", 1, 2, 1), ("Ren", 2, 2, 0)]
    names = {row[1] for row in texts(organiser, "/stats/kds/players", "leaderboard")}
    assert names == {"Haru", f"Ren #{AOI[:4]}", f"Ren #{REN[:4]}"}


def test_a_new_name_does_not_take_over_someone_known_only_by_a_merged_spelling(organiser):
    store_sheets(
        organiser, match("Mio", "Haru", id="m", result="A"), match("Myo", "Haru", result="A")
    )
    organiser.post(f"/api/players/{player_id('Myo')}/merge", into=player_id("Mio"))
    organiser.send("m", "corrections", changes=[{"amend": "A: Ren"}])
    organiser.post(f"/api/players/{AOI}/name", name="Mio")
    assert {("Mio", 2, 2, 0), ("Mio", 1, 0, 0)} <= set(records(organiser))


def test_two_spellings_are_merged_and_parted_again(organiser):
    store_sheets(organiser, match("あおい", "Haru", id="m", result="A"))
    apart, spelling = figures(organiser), f"/api/players/{player_id('あおい')}/merge"
    assert organiser.post(spelling, into=AOI).status_code == 201
    assert records(organiser) == [("Aoi", 3, 2, 0), ("Haru", 2, 2, 1), ("Ren", 1, 2, 1)]
    against = texts(organiser, f"/stats/kds/players/{HARU}", "head-to-head")
    assert ["Aoi", "1", "2", "0", "1/3"] in against
    assert "m" in listed(organiser, "/?opponent=Aoi")
    assert organiser.post(f"/api/players/{AOI}/merge", into=player_id("あおい")).status_code == 422
    assert organiser.post(spelling, into=None).status_code == 201
    assert figures(organiser) == apart


def test_a_pair_merged_both_ways_as_by_two_laptops_is_one_player(organiser, store):
    both_ways = [{"player": AOI, "into": REN}, {"player": REN, "into": AOI}]
    for number, payload in enumerate(both_ways, 1):
        store.log.append(stream_id(b"u", "players"), [Event(number, JOINED, payload)], Request())
    assert records(organiser) == [("Haru", 2, 1, 1), ("Ren", 3, 4, 1)]


def test_sheets_tell_namesakes_apart_by_id(organiser):
    store_sheets(
        organiser, match("Mio", "Mio", id="m", player_A="elder", player_B="younger", result="A")
    )
    assert {("Mio", 1, 0, 0), ("Mio", 0, 1, 0)} <= set(records(organiser))
    assert records(organiser, "player=Mio") == [("Mio", 0, 1, 0), ("Mio", 1, 0, 0)]
    assert records(organiser, "player=elder") == [("Mio", 1, 0, 0)]


def test_some_of_a_players_seats_become_a_namesakes(organiser):
    assert (
        label(organiser, 2, {"player": HARU, "month": "2026-03"}, namesake=True).status_code == 201
    )
    assert records(organiser, "player=Haru") == [("Haru", 1, 0, 1), ("Haru", 1, 1, 0)]


def test_seats_of_several_people_or_of_one_table_cannot_become_one_namesake(organiser):
    store_sheets(organiser, match("Mio", "Mio", result="A"))
    for seats, terms in ((4, {"month": "2026-03"}), (2, {"player": "Mio"})):
        assert label(organiser, seats, terms, namesake=True).json["code"] == "not-one-player"
    assert label(organiser, 1, {"player": "Mio", "result": "win"}, namesake=True).status_code == 201


def test_archetypes_are_labelled_merged_and_cleared_in_bulk(organiser, kifuda):
    def shares():
        return [row[:2] for row in texts(organiser, "/stats/kds", "archetype")]

    label(organiser, 1, {"is": "counted", "not": "labelled"}, archetype="Rogue")
    assert shares() == [["Rush", "7/12"], ["Wall", "4/12"], ["Rogue", "1/12"]]
    label(organiser, 5, {"archetype": "Wall"}, archetype="Rogue")
    assert shares() == [["Rush", "7/12"], ["Rogue", "5/12"]]
    label(organiser, 6, {"archetype": "Rogue"}, archetype="")
    assert shares() == [["Rush", "7/7"]]
    assert "Rogue" not in kifuda("export").stdout
    assert kifuda("verify").exit_code == 0


def test_a_label_is_refused_if_the_selection_changed_but_its_retry_is_answered(organiser):
    assert (
        label(organiser, 4, {"archetype": "Wall"}, archetype="X").json["code"]
        == "selection-changed"
    )
    tries = [label(organiser, 5, {"archetype": "Wall"}, archetype="X", key="k") for _ in range(2)]
    assert [each.status_code for each in tries] == [201, 200]


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("players/nobody/name", {"name": "Sora"}, 404),
        (f"players/{AOI}/name", {"name": " "}, 422),
        (f"players/{AOI}/merge", {"into": "nobody"}, 404),
        (f"players/{AOI}/merge", {"into": AOI}, 422),
        (f"players/{AOI}/merge", {"into": None}, 422),
        ("labels", {"filter": [], "seats": 16, "archetype": "X"}, 422),
        ("labels", {"filter": [["not", "shrot"]], "seats": 16, "archetype": "X"}, 422),
        ("labels", {"filter": [["game", "kds"]], "seats": 16}, 422),
    ],
)
def test_a_bad_request_changes_nothing(organiser, spectator, route, body, status):
    assert spectator.post(f"/api/{route}", **body).status_code == 401
    assert organiser.post(f"/api/{route}", **body).status_code == status
    assert records(organiser) == AS_STORED
