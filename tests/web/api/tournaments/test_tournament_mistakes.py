"""In a tournament, a result says what happened, and none is changed in silence."""

import pytest

from tests.client import Client, asked
from tests.tournament import Event, refusal, stored, words_of
from tests.web.scoring import write


def in_history(event):
    return event.organiser.get("/api/matches").json["total"]


def board(event):
    return words_of(event.organiser.get(f"{event.page}/run").text)


@pytest.fixture
def paired(organiser):
    def pair(players=4, **settings):
        event = Event(organiser, players, **settings)
        event.pair("Aoi vs Haru\nRen vs Mio" if players == 4 else None)
        return event

    return pair


@pytest.fixture
def semi_finals(organiser):
    event = Event(organiser)
    event.pair("Aoi vs Haru\nRen vs Mio", cut=True)
    event.report_the_rest()
    return event


def test_a_pasted_list_shows_who_is_added_and_whose_deck_is_replaced(organiser):
    event = Event(organiser, 0)
    event.do("players", text="name,archetype\n田村,Rush", confirm="")
    warned, _ = asked(event.post, "players", text="name,archetype\n田村,Wall\nSota,Wall")
    assert (
        "田村 is already entered" in warned and "Rush → Wall" in warned and "added: Sota" in warned
    )
    assert len(event.read()["players"]) == 1


@pytest.mark.parametrize("rounds_later", [0, 1])
def test_a_result_keeps_the_time_out_rule_that_it_was_given_under(paired, rounds_later):
    event = paired()
    event.report(1, ending="time")
    event.play("A start", "result: draw time", table=2)
    if rounds_later:
        event.pair()
    stored(asked(event.post, "settings", timeout="double-loss")[1]())
    assert [event.outcome(table, 1)[0] for table in (1, 2)] == ["draw", "draw"]
    if rounds_later:
        event.play("A start", "result: draw time")
        assert event.outcome()[0] == "double-loss"


def test_a_score_asks_who_won_a_partly_logged_match(paired, organiser):
    event = paired(best_of=3)
    match = event.play("A play 金野")
    refused = event.tell(wins_a=1, wins_b=2)
    assert refusal(refused) == (422, "who-won-logged")
    assert (refused.json["match"], refused.json["choices"]) == (match, ["A", "B"])
    event.report(wins_a=1, wins_b=2, winners={match: "B"})
    assert (organiser.read(match)["result"]["winner"], event.outcome()) == (
        "B",
        ("win", "B", 1, 2, 0),
    )
    event.report(wins_a=0, wins_b=2)
    assert (organiser.read(match)["result"]["winner"], in_history(event)) == ("B", 2)


@pytest.mark.parametrize("lines", [("A play 金野", "result: B"), ("result: B ruling",)])
def test_a_score_cannot_contradict_a_result_given_in_the_recorder(paired, lines):
    event = paired(best_of=3)
    event.play(*lines)
    assert refusal(event.tell(wins_a=2)) == (422, "score-disagrees")
    event.report(wins_a=2, wins_b=1)


def test_the_organisers_entry_is_final_for_the_table_by_every_route(paired):
    event = paired()
    table = event.scorer()
    match = event.play("A play 金野", client=table)
    event.report(ending="forfeit", winner="B")
    tries = (
        event.tell(client=table, wins_a=1),
        event.tell(client=table, ending="open"),
        table.send(match, line="B concede"),
    )
    assert set(map(refusal, tries)) == {(409, "organisers-result")}
    assert event.outcome()[:2] == ("forfeit", "B")
    assert "only the organiser can change it" in table.get(f"{event.page}/tables/1").text
    event.report(ending="open")
    event.report(client=table, wins_a=1)


def test_a_table_cannot_take_back_a_ruling_given_in_the_recorder(paired):
    event = paired()
    match = event.play("A start", "result: B ruling")
    assert refusal(event.scorer().send(match, "undo")) == (409, "organisers-result")


def test_the_board_shows_a_changed_result_and_who_changed_it(paired, organiser):
    event = paired()
    event.report(1, client=event.scorer(1), wins_a=1)
    match = event.play("A start", "A concede", table=2, client=event.scorer(2))
    assert "Changed" not in board(event)
    warned, go_ahead = asked(event.tell, client=event.scorer(1), wins_b=1)
    assert "already has a result: Aoi won. It would become: Haru won" in warned
    stored(go_ahead())
    write(organiser, match, "corrections", changes=[{"replace": 2, "line": "B concede"}])
    assert event.flags() == [["changed"], ["changed"]]
    assert "Changed by the table. It was: Aoi won" in board(event)
    assert "Changed by the organiser. It was: Mio won" in board(event)


def test_scanning_a_table_ends_that_phones_right_to_the_last(paired, app):
    event, phone = paired(), Client(app)
    first, second = event.keys()
    for key in (first, second):
        phone.get(f"/sign-in?key={key}")
    assert refusal(event.tell(1, client=phone, wins_a=1)) == (403, "not-your-table")
    event.report(2, client=phone, wins_a=1)


def test_matches_that_were_never_played_leave_the_history(paired):
    event = paired(best_of=3)
    event.report(1, wins_a=2, wins_b=1)
    event.report(1, wins_a=2)
    event.do(f"pairings/{event.pairing(2)['id']}/matches")
    event.report(2, ending="no-show", winner="A")
    assert (in_history(event), event.counted(), len(event.pairing(1)["matches"])) == (2, 2, 2)
    event.report(1, wins_a=1, wins_b=2)
    assert (in_history(event), event.outcome()) == (3, ("win", "B", 1, 2, 0))


@pytest.mark.parametrize(("choice", "left"), [({}, 0), ({"keep_played": True}, 1)])
def test_a_round_taken_back_is_void_but_for_played_matches_that_are_kept(paired, choice, left):
    event = paired(6)
    event.play("A start", "B concede")
    event.play("A start", table=2)
    event.report(3, wins_a=1)
    event.do("rounds/undo", round=1, **choice)
    assert (in_history(event), event.counted()) == (left, left)


def test_a_void_match_reopens_its_pairing_and_cannot_come_back_to_a_full_one(paired, organiser):
    event = paired()
    match = event.play("A start", "B concede")
    warned, go_ahead = asked(organiser.send, match, "void")
    assert "It would become: no result" in warned
    stored(go_ahead())
    assert event.outcome()[0] == "open"
    event.report(wins_b=1)
    assert refusal(organiser.send(match, "void", void=False)) == (422, "pairing-full")


def test_a_test_tournament_can_be_made_void_and_restored(paired, organiser):
    event = paired(best_of=3)
    event.report(wins_a=2, wins_b=1)
    event.report(wins_a=2)
    before = event.read()
    event.do("void")
    assert (in_history(event), organiser.get("/api/tournaments").json["tournaments"]) == (0, [])
    assert refusal(event.tell(2, wins_a=2)) == (422, "tournament-void")
    event.do("void", void=False)
    assert (in_history(event), event.read()) == (2, before)


@pytest.mark.parametrize("is_final_paired", [False, True])
def test_a_finalist_who_drops_gives_the_other_a_walkover(semi_finals, is_final_paired):
    event = semi_finals
    if is_final_paired:
        event.pair()
        assert "by walkover" in asked(event.post, "drops", player=event.player("Aoi"))[0]
    event.drop("Aoi")
    event.do("finish", confirm="")
    assert (event.read()["champion"], list(event.standings())[:2]) == (
        event.player("Ren"),
        ["Ren", "Aoi"],
    )
    assert event.counted() == 2


def test_finishing_after_the_semi_finals_warns_and_crowns_nobody(semi_finals, spectator):
    warned, go_ahead = asked(semi_finals.post, "finish")
    assert "no champion" in warned
    stored(go_ahead())
    assert semi_finals.read()["champion"] is None
    assert 'class="champion"' not in spectator.get(semi_finals.page).text


@pytest.mark.parametrize("best_of", [1, 3])
def test_an_agreed_draw_is_a_point_each_and_no_match(paired, organiser, kifuda, write, best_of):
    event = paired(best_of=best_of)
    event.report(draws=1)
    event.report(ending="agreed-draw")
    assert (event.outcome(), event.standings()["Aoi"], event.standings()["Haru"]) == (
        ("draw", "", 0, 0, 0),
        1,
        1,
    )
    assert (in_history(event), organiser.get("/api/stats/kds").json["players"]) == (0, [])
    assert "An agreed draw" in board(event)
    results = write(organiser.get(f"{event.page}/results.csv").data, "results.csv")
    assert '"points":1' in kifuda("standings", results, "--json").stdout.replace(" ", "")


def test_nothing_that_was_played_or_needs_a_winner_is_drawn_by_agreement(paired, semi_finals):
    event = paired(best_of=3)
    event.play("A start", "B concede")
    assert refusal(event.tell(ending="agreed-draw")) == (422, "agreed-after-play")
    assert refusal(semi_finals.tell(ending="agreed-draw")) == (422, "knockout-needs-winner")


def test_correcting_a_swiss_result_after_the_cut_warns(paired):
    event = paired()
    event.report_the_rest()
    event.pair(top=2)
    assert "The knockout was seeded with the old result" in asked(event.tell, 1, 1, wins_b=1)[0]


def test_a_finished_event_is_reopened_before_a_result_is_taken_back(paired, organiser):
    event = paired()
    match = event.play("A start", "B concede")
    event.report_the_rest()
    event.do("finish")
    tries = (
        event.tell(2, ending="open"),
        organiser.send(match, "undo"),
        organiser.send(match, "void"),
    )
    assert set(map(refusal, tries)) == {(422, "tournament-over")}
    event.do("finish", finished=False)
    event.report(2, ending="open")


def test_a_first_knockout_round_can_be_typed(paired):
    event = paired()
    event.report_the_rest()
    assert event.pair("Aoi vs Mio", cut=True) == [("Aoi", "Mio")]
    assert event.read()["rounds"][-1]["cut"]


@pytest.mark.parametrize(
    ("go_on", "code"),
    [
        (lambda event: event.pair(), "moved.next-round"),
        (lambda event: event.do("rounds/undo", round=1), "moved.taken-back"),
        (lambda event: event.do("finish"), "moved.finished"),
    ],
)
def test_a_phone_left_on_its_match_is_told_what_happened(paired, go_on, code):
    event = paired()
    table = event.scorer()
    match = event.play("A start", "B concede", client=table)
    event.report_the_rest()
    go_on(event)
    answer = table.get(f"/_ui/matches/{match}/recorder").json
    assert [problem["code"] for problem in answer["problems"]] == ["not-your-table", code]
