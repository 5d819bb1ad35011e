"""How a pairing ends, and what that does to standings and statistics."""

import pytest

from tests.tournament import Event, refusal, stored
from tests.web.scoring import correct, write

OPEN = ("open", "", 0, 0, 0)


@pytest.fixture
def duel(organiser):
    def paired(**settings):
        event = Event(organiser, 2, **settings)
        event.pair("Aoi vs Haru")
        return event

    return paired


@pytest.mark.parametrize(
    ("told", "outcome", "points", "counted"),
    [
        ({"wins_b": 1}, ("win", "B", 0, 1, 0), (0, 3), 1),
        ({"draws": 1}, ("draw", "", 0, 0, 1), (1, 1), 1),
        ({"ending": "double-loss"}, ("double-loss", "", 0, 0, 0), (0, 0), 0),
        ({"ending": "no-show", "winner": "A"}, ("no-show", "A", 1, 0, 0), (3, 0), 0),
        ({"ending": "forfeit", "winner": "B"}, ("forfeit", "B", 0, 1, 0), (0, 3), 0),
        ({"ending": "open"}, OPEN, (0, 0), 0),
    ],
)
@pytest.mark.parametrize("earlier", [None, {"wins_a": 1}, {"ending": "time"}])
def test_each_ending_stays_distinct_whatever_was_reported_before(
    duel, earlier, told, outcome, points, counted
):
    event = duel()
    if earlier:
        event.report(**earlier)
    event.report(**told)
    assert event.outcome() == outcome
    assert event.standings() == dict(zip(("Aoi", "Haru"), points, strict=True))
    assert event.counted() == counted


def test_a_bye_is_a_win_that_enters_no_statistics(organiser):
    event = Event(organiser, 3, best_of=3)
    event.pair("Aoi vs Haru\nRen")
    assert event.outcome(table=0) == ("bye", "A", 2, 0, 0)
    assert (event.standings()["Ren"], event.counted()) == (3, 0)
    assert refusal(event.tell(table=0, wins_a=2)) == (404, "no-such-pairing")


@pytest.mark.parametrize("score", [{}, {"wins_a": 1, "wins_b": 1}])
@pytest.mark.parametrize("ends", [("B concede", "A concede"), ("result: A", "result: B")])
def test_a_forfeit_at_one_all_goes_to_the_opponent_and_adds_no_third_match(duel, ends, score):
    event = duel(best_of=3)
    for line in (*ends, "A play 金野"):
        event.play("A start", line)
    event.report(ending="forfeit", winner="B", **score)
    assert event.outcome() == ("forfeit", "B", 1, 2, 0)
    assert (event.standings(), event.counted()) == ({"Haru": 3, "Aoi": 0}, 2)


def test_a_winner_can_be_disqualified_and_the_logged_match_stays(duel, organiser):
    event = duel()
    match = event.play("A start", "B concede")
    event.report(ending="forfeit", winner="B")
    assert event.outcome() == ("forfeit", "B", 0, 1, 0)
    assert organiser.read(match)["result"]["winner"] == "A"


def test_a_best_of_three_goes_on_until_someone_has_two(duel):
    event = duel(best_of=3)
    event.play("B concede")
    event.play("A concede")
    assert event.outcome() == ("open", "", 1, 1, 0)
    event.play("A concede")
    assert (event.outcome(), event.counted()) == (("win", "B", 1, 2, 0), 3)
    assert event.standings("gw") == pytest.approx({"Haru": 2 / 3, "Aoi": 1 / 3})
    assert refusal(event.post(f"pairings/{event.pairing()['id']}/matches")) == (422, "pairing-over")


def test_a_report_adds_only_the_matches_that_nobody_logged(duel):
    event = duel(best_of=3)
    event.play("A concede")
    assert refusal(event.tell(wins_a=2)) == (422, "score-disagrees")
    event.report(wins_a=2, wins_b=1)
    assert (len(event.pairing()["matches"]), event.counted()) == (3, 3)
    event.report(wins_b=2)
    assert (event.outcome(), event.counted()) == (("win", "B", 0, 2, 0), 2)


@pytest.mark.parametrize(
    ("best_of", "told", "code"),
    [
        (1, {}, "bad-score"),
        (1, {"wins_a": 2}, "bad-score"),
        (1, {"wins_a": 1, "wins_b": 1}, "bad-score"),
        (3, {"wins_a": 2, "wins_b": 2}, "bad-score"),
        (3, {"ending": "time", "wins_a": 2}, "bad-score"),
        (1, {"ending": "forfeit"}, "report-needs-winner"),
        (1, {"ending": "no-show"}, "report-needs-winner"),
        (1, {"winner": "A"}, "report-has-winner"),
        (1, {"ending": "time", "winner": "A"}, "report-has-winner"),
    ],
)
def test_an_impossible_report_stores_nothing(duel, best_of, told, code):
    event = duel(best_of=best_of)
    assert refusal(event.tell(**told)) == (422, code)
    assert (event.outcome(), event.pairing()["matches"]) == (OPEN, [])


@pytest.mark.parametrize(
    ("timeout", "best_of", "told", "ended"),
    [
        ("draw", 1, {}, ("draw", "")),
        ("double-loss", 1, {}, ("double-loss", "")),
        ("ruling", 1, {"winner": "B"}, ("win", "B")),
        ("draw", 3, {"wins_a": 1, "wins_b": 1}, ("draw", "")),
        ("draw", 3, {"wins_a": 1}, ("win", "A")),
        ("double-loss", 3, {"wins_a": 1, "wins_b": 1}, ("double-loss", "")),
        ("double-loss", 3, {"wins_b": 1}, ("win", "B")),
        ("ruling", 3, {"winner": "A"}, ("win", "A")),
        ("ruling", 3, {"wins_a": 1, "wins_b": 1, "winner": "B"}, ("win", "B")),
    ],
)
def test_what_running_out_of_time_gives(duel, timeout, best_of, told, ended):
    event = duel(timeout=timeout, best_of=best_of)
    event.report(ending="time", **told)
    assert event.outcome()[:2] == ended


@pytest.mark.parametrize("timeout", ["draw", "double-loss"])
def test_time_entered_in_the_recorder_follows_the_events_rule(duel, timeout):
    event = duel(timeout=timeout, best_of=3)
    event.play("A start", "result: draw time")
    assert event.outcome()[0] == timeout


def test_the_judge_decides_at_time_in_a_knockout(organiser):
    event = Event(organiser, 2, timeout="draw")
    event.pair(top=2)
    assert refusal(event.tell(ending="time")) == (422, "report-needs-winner")
    event.report(ending="time", winner="B")
    assert event.outcome()[:2] == ("win", "B")


def test_a_corrected_match_corrects_the_standings_after_the_next_round_is_paired(organiser):
    event = Event(organiser)
    event.pair("Aoi vs Haru\nRen vs Mio")
    match = event.play("A start", "B concede")
    event.report_the_rest()
    second = event.pair()
    correct(organiser, match, {"replace": 2, "line": "A concede"})
    assert event.standings() == {"Haru": 3, "Ren": 3, "Aoi": 0, "Mio": 0}
    assert event.pairs() == second


@pytest.mark.parametrize("told", [{"wins_a": 1}, {"ending": "time"}])
def test_reopening_a_reported_match_reopens_its_pairing(duel, organiser, told):
    event = duel()
    event.report(**told)
    write(organiser, event.pairing()["matches"][0], "undo")
    assert event.outcome() == OPEN


def test_correcting_two_nil_to_one_all_leaves_a_third_match_to_play(duel, organiser):
    event = duel(best_of=3)
    event.report(wins_a=2)
    second = event.pairing()["matches"][1]
    write(organiser, second, "undo")
    organiser.enter(second, "result: B")
    assert event.outcome() == ("open", "", 1, 1, 0)


def test_a_logged_result_cannot_be_taken_back_by_a_report(duel):
    event = duel()
    event.play("A concede")
    assert refusal(event.tell(ending="open")) == (422, "decided-by-log")


def test_a_win_follows_the_player_when_a_scorer_swaps_the_seats(duel, organiser):
    event = duel(best_of=3)
    first = event.play("A start", "B concede")
    correct(organiser, first, {"amend": "A: Haru"}, {"amend": "B: Aoi"})
    second = event.play("A start")
    correct(organiser, second, {"amend": "A: Haru"}, {"amend": "B: Aoi"})
    event.report(wins_b=2)
    assert event.standings() == {"Haru": 3, "Aoi": 0}
    assert organiser.read(second)["result"]["winner"] == "A"


def test_two_phones_at_one_table_get_one_match(duel):
    event = duel()
    route = f"pairings/{event.pairing()['id']}/matches"
    assert [event.do(route)["id"] for _ in range(2)] == event.pairing()["matches"] * 2


def test_a_retry_gets_the_first_answer_though_the_pairing_has_moved_on(duel, organiser):
    event = duel(best_of=3)
    route = f"pairings/{event.pairing()['id']}/matches"
    first = stored(event.post(route, key="once"))
    organiser.enter(first["id"], "result: A")
    event.do(route)
    assert event.post(route, key="once").json == first


def test_the_board_flags_each_table(organiser, monkeypatch):
    event = Event(organiser, 8)
    event.pair()
    event.report(1, wins_a=1)
    event.play("A play 金野", "A play 長尾 !", table=2)
    broken = event.play("A play 金野", "A end", "B end", "A academic 金野", table=3)
    correct(organiser, broken, {"retract": 2})
    assert event.flags() == [[], ["unfinished", "breach"], ["unfinished", "repair"], ["unfinished"]]
    assert organiser.get(f"{event.api}/board").json["tables"][2]["turn"] == 3
    monkeypatch.setattr("recorder.tournaments.board.SILENT_MINUTES", -1)
    assert ["silent" in flags for flags in event.flags()] == [False, True, True, False]


@pytest.mark.parametrize(
    ("told", "outcome"),
    [
        ({"ending": "no-show", "winner": "B"}, ("no-show", "B", 1, 2, 0)),
        ({"ending": "double-loss"}, ("double-loss", "", 1, 0, 0)),
    ],
)
@pytest.mark.parametrize("end", ["B concede", "result: A"])
def test_a_finished_match_outlasts_a_no_show_or_double_loss(duel, end, told, outcome):
    event = duel(best_of=3)
    event.play("A play 金野", end)
    event.report(**told)
    assert (event.outcome(), event.counted()) == (outcome, 1)
