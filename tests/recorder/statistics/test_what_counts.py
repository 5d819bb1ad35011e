"""Which matches enter which figures. The expected numbers were counted from league.py's sheets."""

import pytest

from tests.recorder.statistics.league import (
    LEAGUE,
    STANDARD,
    card_rates,
    figures,
    match,
    records,
    store_sheets,
)
from tests.recorder.statistics.reading import basis, listed, texts


@pytest.fixture
def league(organiser, spectator):
    store_sheets(organiser, LEAGUE)
    return spectator


def test_players_count_every_decided_match_but_no_no_show(league):
    assert figures(league)["matches"] == 6
    assert records(league) == [("Aoi", 2, 2, 0), ("Haru", 2, 1, 1), ("Ren", 1, 2, 1)]


def test_going_first_counts_only_where_it_is_known_and_a_draw_is_no_win(league):
    assert texts(league, "/stats/kds", "first") == [["First", "1/5"], ["Second", "3/5"]]


def test_a_card_is_in_deck_without_a_whole_log_but_played_only_with_one(league):
    assert card_rates(league, "金野") == [(2, 4), (1, 1)]
    assert card_rates(league, "徳光") == [(2, 5), (0, 1)]


def test_archetypes_and_matchups_count_matches_however_they_were_logged(league):
    assert texts(league, "/stats/kds", "archetype") == [
        ["Rush", "7/11", "3/7"],
        ["Wall", "4/11", "2/4"],
    ]
    assert texts(league, "/stats/kds", "matchups") == [["Rush", "–", "1/4"], ["Wall", "2/4", "–"]]
    assert texts(league, "/stats/kds", "archetype-shares") == [
        ["2026-03", "2/4", "2/4"],
        ["2026-04", "5/7", "2/7"],
    ]
    assert texts(league, "/stats/kds", "tantou-wins") == [
        ["2026-03", "1/2", "0/1"],
        ["2026-04", "1/3", "–"],
    ]


def test_length_and_race_need_a_whole_log_but_endings_do_not(league):
    assert texts(league, "/stats/kds", "lengths") == [["2", "1/2"], ["5", "1/2"]]
    endings = texts(league, "/stats/kds", "endings")
    assert [share for _, share in endings] == ["3/6", "2/6", "1/6"]
    # 金野 gives 2 academic on entry, and a lesson of 4. The other winner did nothing.
    assert texts(league, "/stats/kds", "race")[:3] == [
        ["1", "2", "0.0", "0.0", "0.0", "0.0"],
        ["2", "2", "1.0", "0.0", "2.0", "0.0"],
        ["3", "1", "2.0", "0.0", "4.0", "0.0"],
    ]


def test_short_concessions_and_mirror_matches_can_be_left_out(league):
    assert card_rates(league, "徳光", "not=short") == [(2, 4), (0, 0)]
    assert texts(league, "/stats/kds?not=mirror", "archetype")[0] == ["Rush", "5/9", "2/5"]
    *_, short, mirror = basis(league, "/stats/kds?not=short&not=mirror")
    assert short.text == "Left out by the filter: 2 very short concessions."
    assert listed(league, short.link) == ["repair", "short"]
    assert listed(league, mirror.link) == ["partial"]


@pytest.mark.parametrize(("ends", "is_short"), [(2, True), (3, False)])
def test_a_concession_is_short_up_to_turn_three(organiser, ends, is_short):
    turns = ["A end", "B end", "A end"][:ends]
    store_sheets(organiser, match("Aoi", "Haru", *turns, "A concede", first="A"))
    assert figures(organiser, "is=short")["matches"] == is_short


@pytest.mark.parametrize(
    ("address", "left_out"),
    [
        ("/players", []),
        ("/cards", ["repair", "drawn bare", "partial", "drawn bare partial short"]),
        ("", ["repair", "drawn bare", "partial", "bare", "bare"]),
    ],
)
def test_a_page_says_what_its_own_figures_leave_out(league, address, left_out):
    lines = basis(league, f"/stats/kds{address}")
    assert [line.text for line in lines[:3]] == [
        "These figures rest on 6 matches.",
        "Left out: 1 undecided.",
        "Left out: 1 no-show.",
    ]
    behind = [" ".join(listed(league, line.link)) for line in lines]
    assert behind == ["drawn repair bare partial short whole", "live", "absent", *left_out]


def test_a_double_loss_is_two_losses_and_rates_nobody(organiser):
    store_sheets(organiser, match("Aoi", "Haru", result="double-loss"))
    assert records(organiser) == [("Aoi", 0, 1, 0), ("Haru", 0, 1, 0)]
    rows = texts(organiser, "/stats/kds/players", "leaderboard")
    assert sorted(row[:3] for row in rows) == [["–", "Aoi", "–"], ["–", "Haru", "–"]]


def test_a_reopened_match_takes_its_list_out_of_every_figure_and_filter(organiser, spectator):
    match_id = organiser.create(match("Aoi", "Haru", deck_A=STANDARD, result="A"))
    assert listed(spectator, "/?card=金野") == [match_id]
    assert organiser.send(match_id, "undo").status_code == 201
    assert listed(spectator, "/?card=金野") == []
    assert figures(spectator)["cards"] == []
    assert "金野" not in spectator.get("/").text


def test_a_bye_never_counts_and_a_tournaments_lists_wait_for_its_end(organiser, spectator):
    made = organiser.post("/api/tournaments", name="Cup", game="kds").json
    cup = f"/api/tournaments/{made['id']}"
    for name in ("Aoi", "Haru", "Ren"):
        organiser.post(f"{cup}/entries", name=name, list=STANDARD, tantou="久慈")
    ids = {player["name"]: player["id"] for player in organiser.get(cup).json["players"]}
    organiser.post(f"{cup}/rounds", round=1, pairs=[[ids["Aoi"], ids["Haru"]], [ids["Ren"], None]])
    pairing = next(p for p in organiser.get(cup).json["rounds"][0]["pairings"] if p["b"])
    organiser.post(f"{cup}/pairings/{pairing['id']}/result", wins_a=1)
    assert records(spectator) == [("Aoi", 1, 0, 0), ("Haru", 0, 1, 0)]
    assert figures(spectator)["cards"] == []
    organiser.post(f"{cup}/finish")
    assert card_rates(spectator, "金野") == [(1, 2), (0, 0)]
