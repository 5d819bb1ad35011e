"""The score that the recorder shows, of a tournament's pairing or a run of rematches."""

from tests.sheets import sheet
from tests.tournament import Event, stored


def series(client, match_id):
    return client.get(f"/_ui/matches/{match_id}/round").json["series"]


def rematch(client, match_id, ending=None):
    path = f"/_ui/matches/{match_id}/rematch"
    new = client.http.post(path, json={"date": "2026-11-03"}, headers=client.headers).json["id"]
    if ending:
        client.enter(new, f"result: {ending}")
    return new


def test_a_run_of_rematches_is_scored_up_to_each_match(organiser):
    organiser.create(sheet("kds", header="result: B\nevent: Another day"))
    first = organiser.create(sheet("kds", header="result: A"))
    second = rematch(organiser, first, "draw")
    third = rematch(organiser, second, "A")
    assert series(organiser, first) is None
    assert series(organiser, second)["wins"] == {"A": 1, "B": 0}
    assert series(organiser, rematch(organiser, third)) == {
        "wins": {"A": 2, "B": 0},
        "draws": 1,
        "bestOf": 0,
        "number": 4,
    }


def test_a_void_match_is_not_scored_and_does_not_end_the_run(organiser):
    first = organiser.create(sheet("umi", header="result: A"))
    stored(organiser.send(rematch(organiser, first, "A"), "void", void=True))
    again = series(organiser, rematch(organiser, first, "B"))
    assert (again["wins"], again["number"]) == ({"A": 1, "B": 1}, 2)


def test_the_score_follows_players_who_change_seats(organiser):
    second = rematch(organiser, organiser.create(sheet("kds", header="result: A")))
    changes = [{"amend": "A: Haru"}, {"amend": "B: Aoi"}]
    stored(organiser.send(second, "corrections", changes=changes))
    assert series(organiser, second)["wins"] == {"A": 0, "B": 1}


def test_a_pairing_is_scored_by_the_seats_of_each_match(organiser):
    event = Event(organiser, best_of=3)
    (a, b), _ = event.pair()
    scorer = event.scorer()
    event.play("B concede", client=scorer)
    second = event.play(client=scorer)
    assert series(scorer, second) == {
        "wins": {"A": 1, "B": 0},
        "draws": 0,
        "bestOf": 3,
        "number": 2,
    }
    changes = [{"amend": f"A: {b}"}, {"amend": f"B: {a}"}]
    stored(organiser.send(second, "corrections", changes=changes))
    assert series(scorer, second)["wins"] == {"A": 0, "B": 1}


def test_a_best_of_one_has_no_score(organiser):
    event = Event(organiser, best_of=1)
    event.pair()
    assert series(organiser, event.play()) is None
