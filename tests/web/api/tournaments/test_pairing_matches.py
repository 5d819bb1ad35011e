"""No unfinished match outlives its pairing, and reopening the pairing brings the match back."""

import pytest

from recorder.store import Store
from recorder.streams.pairing_matches import PairingMatches
from recorder.upkeep.verifying import verify
from tests.client import Client
from tests.recorder.logs import carry
from tests.tournament import Event, refusal, stored
from web import create_app


def duel(organiser, cut=False, **settings):
    event = Event(organiser, 2, **settings)
    event.pair("Aoi vs Haru", cut=cut)
    return event


def undecided(client):
    return client.get("/api/matches?result=undecided").json["total"]


def winners(event):
    return [event.organiser.read(each)["result"]["winner"] for each in event.pairing()["matches"]]


def reported(event, *results):
    """Ends a match in the recorder for each result, with no moves."""
    return [event.play(f"result: {result}") for result in results]


CLOSINGS = {
    "no-show": {"ending": "no-show", "winner": "B"},
    "both lose": {"ending": "double-loss"},
    "forfeit": {"ending": "forfeit", "winner": "B"},
    "agreed draw": {"ending": "agreed-draw"},
}


@pytest.mark.parametrize("lines", [(), ("A play 金野",)])
@pytest.mark.parametrize("closing", CLOSINGS)
def test_a_report_sets_the_match_aside_and_taking_it_back_returns_it(organiser, closing, lines):
    event = duel(organiser)
    match = event.play(*lines)
    moves = organiser.lines(match)
    event.report(**CLOSINGS[closing])
    assert (undecided(organiser), organiser.lines(match)) == (0, moves)
    event.report(ending="open")
    assert (event.pairing()["matches"], organiser.lines(match)) == ([match], moves)
    organiser.enter(match, "B concede")
    assert event.outcome()[:2] == ("win", "A")


def test_a_walkover_sets_the_match_aside_until_the_player_is_brought_back(organiser):
    event = duel(organiser, cut=True)
    match = event.play("A play 金野")
    event.drop("Haru")
    assert (event.outcome()[0], undecided(organiser)) == ("walkover", 0)
    assert f"/matches/{match}" in organiser.get(f"{event.page}/run").text
    event.drop("Haru", dropped=False)
    assert (event.pairing()["matches"], undecided(organiser)) == ([match], 1)


def test_correcting_match_two_to_make_two_nil_sets_match_three_aside(organiser, store):
    event = duel(organiser, best_of=3)
    event.play("B concede")
    second = event.play("A play 金野", "result: B")
    third = event.play("A play 金野")
    organiser.enter(second, "result: A")
    assert (event.outcome(), undecided(organiser)) == (("win", "A", 2, 0, 0), 0)
    assert "set aside" in organiser.send(third, line="A end").json["problems"][-1]["message"]
    assert refusal(organiser.send(third, "void", void=False)) == (422, "match-set-aside")
    stored(organiser.send(second, "undo", last="change"))
    organiser.enter(third, "A concede")
    assert (event.outcome(), list(verify(store))) == (("win", "B", 1, 2, 0), [])


def test_a_partly_logged_result_that_becomes_a_no_show_keeps_its_moves(organiser):
    event = duel(organiser)
    match = event.play("A play 金野")
    event.report(wins_a=1)
    event.report(ending="no-show", winner="B")
    assert (undecided(organiser), event.counted()) == (0, 0)
    event.report(wins_b=1)
    assert (event.pairing()["matches"], winners(event), event.counted()) == ([match], ["B"], 1)


def test_a_match_that_is_reopened_holds_its_pairing_open(organiser):
    event = duel(organiser, best_of=3)
    first, *_ = (event.play(f"{loser} concede") for loser in "BAA")
    stored(organiser.send(first, "undo"))
    assert event.outcome() == ("open", "", 0, 2, 0)
    organiser.enter(first, "result: draw")
    assert event.outcome() == ("win", "B", 0, 2, 1)


def test_a_knockout_match_can_be_corrected_after_its_loser_has_gone_home(organiser):
    event = duel(organiser, cut=True)
    match = event.play("B concede")
    event.drop("Haru")
    stored(organiser.send(match, "undo"))
    organiser.enter(match, "A play 金野", "B concede")
    assert event.outcome()[:2] == ("win", "A")


def test_a_match_that_was_made_void_does_not_come_back_with_its_pairing(organiser):
    event = duel(organiser)
    stored(organiser.send(event.play("A play 金野"), "void"))
    event.report(ending="double-loss")
    event.report(ending="open")
    assert undecided(organiser) == 0


def test_a_match_of_a_round_that_was_taken_back_cannot_be_played_on(organiser):
    event = duel(organiser)
    match = event.play("A play 金野", "B concede")
    event.do("rounds/undo", round=1, keep_played=True)
    assert refusal(organiser.send(match, "undo")) == (422, "round-taken-back")


def test_a_match_stays_set_aside_in_another_log(organiser, store, tmp_path):
    event = duel(organiser)
    match = event.play("A play 金野")
    event.report(ending="double-loss")
    with Store(tmp_path / "other.db") as other:
        carry(store, other)
    event.organiser = Client(create_app(tmp_path / "other.db", key=Client.KEY), Client.KEY)
    event.report(ending="open")
    assert event.pairing()["matches"] == [match]


def test_a_match_that_an_older_release_stranded_is_not_being_played(tmp_path, monkeypatch):
    def serve():
        return Client(create_app(tmp_path / "older.db", key=Client.KEY), Client.KEY)

    with monkeypatch.context() as older:
        older.setattr(PairingMatches, "settle", lambda *_: None)
        event = duel(serve())
        event.play("A play 金野")
        event.report(ending="double-loss")
        event.do("finish")
        assert undecided(event.organiser) == 1
    assert undecided(serve()) == 0


@pytest.mark.parametrize(
    ("told", "outcome", "counted"),
    [
        ({"wins_b": 2}, ("win", "B", 0, 2, 0), 2),
        ({"wins_a": 2, "wins_b": 1}, ("win", "A", 2, 1, 0), 3),
        ({"ending": "no-show", "winner": "B"}, ("no-show", "B", 0, 2, 0), 0),
        ({"ending": "agreed-draw"}, ("draw", "", 0, 0, 0), 0),
        ({"ending": "open"}, ("open", "", 0, 0, 0), 0),
    ],
)
def test_results_with_no_moves_behind_them_can_be_changed(organiser, told, outcome, counted):
    event = duel(organiser, best_of=3)
    reported(event, "A concession", "A")
    event.report(**told)
    assert (event.outcome(), event.counted(), undecided(organiser)) == (outcome, counted, 0)


def test_a_table_cannot_report_over_what_the_organiser_gave_in_the_recorder(organiser):
    event = duel(organiser)
    reported(event, "A ruling")
    assert refusal(event.tell(client=event.scorer(), wins_b=1)) == (409, "organisers-result")


def test_a_refusal_names_the_logged_match_that_disagrees(organiser):
    event = duel(organiser)
    match = event.play("A play 金野", "B concede")
    assert event.tell(wins_b=1).json["match"] == match


@pytest.mark.parametrize("before", [None, {"wins_a": 2}, {"wins_a": 1, "wins_b": 2}])
def test_two_to_one_is_stored_in_an_order_that_can_happen(organiser, before):
    event = duel(organiser, best_of=3)
    if before:
        event.report(**before)
    event.report(wins_a=2, wins_b=1)
    assert winners(event) in (["A", "B", "A"], ["B", "A", "A"])


def test_an_unlogged_match_goes_before_the_logged_one_that_ended_the_pairing(organiser):
    event = duel(organiser, best_of=3)
    logged = [event.play("B concede") for _ in range(2)]
    event.report(wins_a=2, wins_b=1)
    assert (winners(event), event.pairing()["matches"][::2]) == (["A", "B", "A"], logged)


def test_nobody_joins_once_the_knockout_has_begun(organiser):
    event = Event(organiser, 3)
    event.drop("Ren")
    event.pair("Aoi vs Haru", cut=True)
    tries = (
        event.post("entries", name="Mio"),
        event.post("players", text="Aoi\nMio"),
        event.post("drops", player=event.player("Ren"), dropped=False),
    )
    assert set(map(refusal, tries)) == {(422, "knockout-begun")}
    assert set(event.standings()) == {"Aoi", "Haru"}


def test_a_merge_sets_aside_a_match_whose_pairing_the_other_log_closed(organiser, store, tmp_path):
    event = duel(organiser)
    with Store(tmp_path / "other.db") as other:
        carry(store, other)
        match = event.play("A play 金野")
        event.organiser = Client(create_app(tmp_path / "other.db", key=Client.KEY), Client.KEY)
        event.report(ending="double-loss")
        carry(other, store)
        carry(store, other)
        assert (undecided(organiser), undecided(event.organiser)) == (0, 0)
        event.report(ending="open")
        assert event.pairing()["matches"] == [match]
