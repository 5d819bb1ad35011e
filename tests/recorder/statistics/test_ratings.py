"""Ratings against openskill called directly, on results put in order in the test."""

from itertools import count

import pytest
from openskill.models import PlackettLuce

from recorder.storage import events
from schemas.model.header import player_id
from tests.recorder.statistics.league import figures, match, store_sheets
from tests.recorder.statistics.reading import listed, page, tables, texts


def rated(*results):
    """Each result is the winner and the loser, or two who drew and `draw`."""
    model, ratings = PlackettLuce(), {}
    for a, b, *drawn in map(str.split, results):
        teams = [[ratings.get(name, model.rating())] for name in (a, b)]
        (ratings[a],), (ratings[b],) = model.rate(teams, [1, 1] if drawn else [1, 2])
    return {name: pytest.approx({"mu": r.mu, "sigma": r.sigma}) for name, r in ratings.items()}


def ratings(client, game="kds"):
    return {player["name"]: player["rating"] for player in figures(client, game=game)["players"]}


def won(winner, loser, **header):
    return match(winner, loser, result="A", **header)


def test_results_are_rated_by_date_then_round_then_creation_then_id(organiser, monkeypatch):
    moments = count(1_780_000_000_000)
    monkeypatch.setattr(events, "now", lambda: next(moments))
    day = {"date": "2026-05-02"}
    store_sheets(organiser, won("Mio", "Aoi", id="z", round="Final", **day))
    store_sheets(organiser, won("Ren", "Mio", id="y", round="10", **day))
    store_sheets(organiser, won("Aoi", "Ren", id="x", round="10", **day))
    monkeypatch.setattr(events.EventStore, "_moment", lambda *_: 1_790_000_000_000)
    store_sheets(organiser, won("Haru", "Aoi", id="b", round="第９回戦", **day))
    store_sheets(organiser, won("Ren", "Haru", id="a", round="9", **day))
    store_sheets(
        organiser, match("Aoi", "Haru", id="c", date="2026-05-01", round="11", result="draw")
    )
    assert listed(organiser, "/") == ["z", "x", "y", "b", "a", "c"]
    in_order = ("Aoi Haru draw", "Ren Haru", "Haru Aoi", "Ren Mio", "Aoi Ren", "Mio Aoi")
    assert ratings(organiser) == rated(*in_order)


def test_each_game_has_its_own_ratings_and_a_no_show_moves_none(organiser):
    store_sheets(organiser, won("Aoi", "Haru"), won("Haru", "Aoi", game="umi"))
    store_sheets(organiser, match("Aoi", "Haru", result="B no-show"))
    assert (ratings(organiser), ratings(organiser, "umi")) == (rated("Aoi Haru"), rated("Haru Aoi"))


def test_late_imports_corrections_and_merges_rate_as_a_rebuild_does(organiser, kifuda):
    store_sheets(organiser, won("Aoi", "Haru", id="m2", date="2026-05-02"))
    store_sheets(organiser, won("Haru", "Ren", id="m3", date="2026-05-03"))
    assert ratings(organiser) == rated("Aoi Haru", "Haru Ren")
    store_sheets(organiser, won("Ren", "Aoy", id="m1", date="2026-05-01"))
    assert ratings(organiser) == rated("Ren Aoy", "Aoi Haru", "Haru Ren")
    store_sheets(
        organiser, match("Aoi", "Haru", id="m2", date="2026-05-04", result="B"), correct=True
    )
    assert ratings(organiser) == rated("Ren Aoy", "Haru Ren", "Haru Aoi")
    organiser.post(f"/api/players/{player_id('Aoy')}/merge", into=player_id("Aoi"))
    assert ratings(organiser) == rated("Ren Aoi", "Haru Ren", "Haru Aoi")

    kept_up = figures(organiser)
    assert kifuda("rebuild").exit_code == 0
    assert figures(organiser) == kept_up


def test_a_match_finished_reopened_and_finished_is_rated_once(organiser, kifuda):
    match_id = organiser.create(match("Aoi", "Haru", "A start", "B concede", first="A"))
    assert ratings(organiser) == rated("Aoi Haru")
    organiser.send(match_id, "undo")
    assert ratings(organiser) == {}
    organiser.enter(match_id, "A concede")
    assert ratings(organiser) == rated("Haru Aoi")
    kept_up = figures(organiser)
    assert kifuda("rebuild").exit_code == 0
    assert figures(organiser) == kept_up


def test_a_best_of_three_reported_reopened_and_reported_is_rated_once(organiser, kifuda):
    made = organiser.post("/api/tournaments", name="Cup", game="kds", best_of=3).json
    cup = f"/api/tournaments/{made['id']}"
    organiser.post(f"{cup}/players", text="Aoi\nHaru")
    ids = {player["name"]: player["id"] for player in organiser.get(cup).json["players"]}
    organiser.post(f"{cup}/rounds", round=1, pairs=[[ids["Aoi"], ids["Haru"]]])
    (pairing,) = organiser.get(cup).json["rounds"][0]["pairings"]
    for report in ({"wins_a": 2}, {"ending": "open"}, {"wins_a": 2}):
        assert organiser.post(f"{cup}/pairings/{pairing['id']}/result", **report).status_code == 201
        kept_up = figures(organiser)
    assert ratings(organiser) == rated("Aoi Haru", "Aoi Haru")
    assert kifuda("rebuild").exit_code == 0
    assert figures(organiser) == kept_up


def test_a_filter_changes_records_but_no_rank_or_rating(organiser):
    store_sheets(
        organiser, won("Aoi", "Haru", date="2026-05-01"), won("Aoi", "Ren", date="2026-05-02")
    )
    whole = texts(organiser, "/stats/kds/players", "leaderboard")
    assert [row[:2] for row in whole] == [["1", "Aoi"], ["2", "Ren"], ["3", "Haru"]]
    assert texts(organiser, "/stats/kds/players?q=haru", "leaderboard") == whole[2:]
    aoi = tables(page(organiser, "/stats/kds/players?from=2026-05-02"))["leaderboard"][1]
    assert [cell.text for cell in aoi[:4]] == whole[0][:4]
    assert [len(listed(organiser, aoi[column].link)) for column in (2, 4)] == [2, 1]


def test_a_players_rating_table_begins_with_the_latest_day(organiser):
    store_sheets(
        organiser, won("Aoi", "Haru", date="2026-05-01"), won("Aoi", "Ren", date="2026-05-02")
    )
    shown = tables(page(organiser, f"/stats/kds/players/{player_id('Aoi')}?opponent=Ren"))
    days = [(row[0].text, len(listed(organiser, row[1].link))) for row in shown["rating"][1:]]
    assert days == [("2026-05-02", 2), ("2026-05-01", 1)]
