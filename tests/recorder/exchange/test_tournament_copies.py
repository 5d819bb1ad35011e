"""A backup is restored mid-event, play goes on, and then what was lost is imported."""

import pytest

from recorder.exchange.conflicts import list_conflicts, settle
from recorder.store import Store
from tests.client import Client
from tests.recorder.logs import carry
from tests.tournament import Event, words_of
from web import create_app


@pytest.fixture
def copies(organiser, store, tmp_path):
    """One tournament in two logs, with round 1 paired."""
    here = Event(organiser, 6, best_of=3)
    here.pair("Aoi vs Haru\nRen vs Mio\nSota vs Yui")
    app = create_app(tmp_path / "other.db", key=Client.KEY)
    with app.extensions["kifuda"].store, Store(tmp_path / "other.db") as other:
        carry(store, other)
        there = Event.__new__(Event)
        vars(there).update(vars(here), organiser=Client(app, Client.KEY), store=other)
        here.store = store
        yield here, there


def merged(source, target):
    done = carry(source.store, target.store)
    assert carry(source.store, target.store).events == 0
    return done


def in_history(event):
    return event.organiser.get("/api/matches").json["total"]


def assert_alike(here, there):
    merged(here, there), merged(there, here)
    assert here.read() == there.read()
    assert (merged(here, there).events, in_history(here)) == (0, in_history(there))


def test_each_pairing_takes_the_result_that_either_copy_has(copies):
    here, there = copies
    there.report(1, wins_a=2), there.report(2, wins_b=2), there.do("entries", name="Riku")
    here.report(2, wins_b=2), here.report(3, ending="no-show", winner="A"), here.drop("Yui")
    assert merged(there, here).conflicts == 0
    assert [here.outcome(table)[:2] for table in (1, 2, 3)] == [
        ("win", "A"),
        ("win", "B"),
        ("no-show", "A"),
    ]
    assert (in_history(here), len(here.read()["players"])) == (4, 7)
    assert_alike(here, there)


def test_a_logged_match_is_kept_rather_than_a_report_of_it(copies):
    here, there = copies
    logged = [there.play("A start", "B concede") for _ in range(2)]
    here.report(wins_a=2)
    merged(there, here)
    assert (here.pairing()["matches"], in_history(here)) == (logged, 2)
    assert_alike(here, there)


@pytest.mark.parametrize(("kept", "outcome"), [("ours", ("A", 2, 0)), ("theirs", ("B", 1, 2))])
def test_only_two_different_results_ask_and_in_names_and_scores(copies, kifuda, kept, outcome):
    here, there = copies
    there.report(1, wins_a=1, wins_b=2), there.report(2, wins_a=2)
    here.report(1, wins_a=2), here.report(3, wins_a=2)
    assert merged(there, here).conflicts == 1
    assert (here.outcome()[1:4], in_history(here)) == (("A", 2, 0), 6)
    shown = words_of(here.organiser.get("/upkeep").text)
    assert "Round 1, Aoi – Haru" in shown and "Aoi won, 2–0 Haru won, 2–1" in shown
    assert "two different results" in here.organiser.get(f"{here.page}/run").text
    conflict = kifuda("conflicts").stdout.split()[0]
    assert kifuda("conflicts", conflict, "--keep", kept).exit_code == 0
    assert (here.outcome()[1:4], in_history(here)) == (outcome, 4 + sum(outcome[1:]))
    assert merged(there, here).conflicts == 0
    assert_alike(here, there)
    assert list_conflicts(there.store) == []


def test_copies_that_merge_each_others_backups_at_once_lose_neither_result(copies, tmp_path):
    here, there = copies
    here.report(wins_a=2), there.report(wins_b=2)
    with Store(tmp_path / "stick.db") as stick:
        carry(here.store, stick)
        merged(there, here)
        carry(stick, there.store)
    assert_alike(here, there)
    assert (here.outcome()[0], in_history(here), len(list_conflicts(here.store))) == ("win", 2, 1)


def test_the_same_round_announced_in_both_is_one_round(copies):
    here, there = copies
    for event, table in ((here, 1), (there, 2)):
        event.report_the_rest()
        event.pair()
        event.report(table, wins_b=2)
    assert merged(there, here).conflicts == 0
    assert ([here.outcome(table)[0] for table in (1, 2, 3)], in_history(here)) == (
        ["win", "win", "open"],
        10,
    )
    assert_alike(here, there)


def test_results_of_a_round_that_the_other_copy_took_back_are_void(copies):
    here, there = copies
    here.report(wins_a=2)
    there.do("rounds/undo", round=1)
    merged(there, here)
    assert (here.read()["rounds"], in_history(here)) == ([], 0)
    assert_alike(here, there)


def test_rounds_paired_differently_are_chosen_whole_and_nothing_counts_twice(copies):
    here, there = copies
    for event, pairs in (
        (here, "Aoi vs Ren\nHaru vs Sota\nMio vs Yui"),
        (there, "Aoi vs Yui\nHaru vs Ren\nMio vs Sota"),
    ):
        event.report_the_rest()
        event.pair(pairs)
    assert merged(there, here).conflicts == 1
    (conflict,) = list_conflicts(here.store)
    assert "Round 2, Aoi – Yui: no result" in conflict.theirs
    for kept in ("ours", "theirs"):
        settle(here.store, conflict.id, kept)
        assert (in_history(here), here.standings()["Aoi"]) == (6, 3)
    assert here.pairs()[0] == ("Aoi", "Yui")


def begun_in_both(copies):
    here, there = copies
    match = here.play("A start")
    merged(here, there)
    return match


@pytest.mark.parametrize("choice", ["ours", "theirs"])
@pytest.mark.parametrize("logs_on", [False, True])
def test_two_results_of_a_match_begun_before_the_copy_are_one_choice(copies, logs_on, choice):
    here, there = copies
    match = begun_in_both(copies)
    if logs_on:
        there.organiser.enter(match, "A concede")
    there.report(wins_b=2), here.report(wins_a=2)
    assert (merged(there, here).conflicts, here.outcome()) == (1, ("win", "A", 2, 0, 0))
    [conflict] = list_conflicts(here.store)
    assert (conflict.ours, conflict.theirs) == ("Aoi won, 2–0\n", "Haru won, 2–0\n")
    settle(here.store, conflict.id, choice)
    chosen = ("win", "A", 2, 0, 0) if choice == "ours" else ("win", "B", 0, 2, 0)
    assert_alike(here, there)
    assert (here.outcome(), in_history(here), list_conflicts(there.store)) == (chosen, 2, [])


def test_a_match_logged_on_in_one_copy_and_reported_in_the_other_keeps_its_steps(copies):
    here, there = copies
    match = begun_in_both(copies)
    there.organiser.enter(match, "A end", "B concede"), here.report(wins_a=2)
    here.do("settings", name="Winter Cup")
    assert (merged(there, here).conflicts, here.outcome()) == (0, ("win", "A", 2, 0, 0))
    assert here.organiser.lines(match) == there.organiser.lines(match)
    assert "event: Winter Cup" in here.organiser.get(f"/matches/{match}/sheet").text
    assert_alike(here, there)


def test_a_clock_of_a_round_that_was_taken_back_is_passed_over(copies):
    here, there = copies
    here.do("rounds/undo", round=1), there.do("clock", minutes=30)
    assert (merged(there, here).conflicts, here.read()["rounds"]) == (0, [])
    assert_alike(here, there)


def test_new_names_and_being_void_reach_the_matches_that_arrive(copies):
    here, there = copies
    there.report(1, wins_a=2)
    here.do(f"entries/{here.player('Aoi')}", name="Aoi K"), here.do("settings", name="Winter Cup")
    merged(there, here)
    listed = here.organiser.get("/api/matches").json["matches"]
    assert {(each["players"]["A"], each["event"]) for each in listed} == {("Aoi K", "Winter Cup")}
    there.report(2, wins_a=2), here.do("void")
    merged(there, here)
    assert in_history(here) == 0
    here.do("void", void=False)
    assert in_history(here) == 4


def test_a_result_keeps_its_time_out_rule_in_both_copies(copies):
    here, there = copies
    there.report(ending="time", wins_a=1, wins_b=1), here.do("settings", timeout="double-loss")
    assert_alike(here, there)
    assert here.outcome()[0] == "draw"
    here.report(ending="time", wins_a=1, wins_b=1)
    assert here.outcome()[0] == "draw"


def test_a_logged_result_that_the_organiser_also_reported_stays_the_organisers(copies):
    here, there = copies
    logged = [there.play("A start", "B concede") for _ in range(2)]
    here.report(wins_a=2)
    merged(there, here)
    assert here.scorer().send(logged[1], "undo").json["code"] == "organisers-result"


@pytest.mark.parametrize("corrects", [0, 1])
def test_a_report_corrected_after_the_other_copy_set_it_aside_is_still_a_choice(copies, corrects):
    one, other = copies[corrects], copies[1 - corrects]
    one.report(wins_a=2), other.report(wins_a=2)
    merged(one, other)
    one.report(wins_a=1, wins_b=2)
    merged(one, other)
    for conflict in list_conflicts(other.store):
        assert (conflict.ours, conflict.theirs) == ("Aoi won, 2–0\n", "Haru won, 2–1\n")
        settle(other.store, conflict.id, "theirs")
    assert_alike(other, one)
    assert (one.outcome(), in_history(one)) == (("win", "B", 1, 2, 0), 3)


HARU_WINS, AOI_WINS = ("A start", "A play 金野", "A concede"), ("A start", "A end", "B concede")


def counted_matches(event, table=1):
    """The winner of each of a pairing's matches, and whether it has moves."""
    matches = map(event.store.matches.get, event.pairing(table)["matches"])
    return [(match.result and match.result.winner, bool(match.frames)) for match in matches]


@pytest.mark.parametrize("first_to_merge", [0, 1])
def test_logged_matches_stay_when_the_other_copy_typed_the_score(copies, first_to_merge):
    here, there = copies
    logged = [here.play(*AOI_WINS), here.play(*HARU_WINS)]
    there.report(wins_a=2, wins_b=1)
    assert merged(copies[1 - first_to_merge], copies[first_to_merge]).warnings == []
    assert_alike(here, there)
    assert (here.pairing()["matches"][:2], in_history(here)) == (logged, 3)
    assert counted_matches(here) == [("A", True), ("B", True), ("A", False)]


def test_matches_that_each_copy_logged_are_both_kept(copies):
    here, there = copies
    here.play(*AOI_WINS), there.play(*HARU_WINS)
    assert merged(there, here).warnings == []
    assert (here.outcome(), in_history(here)) == (("open", "", 1, 1, 0), 2)


def test_a_partly_logged_match_takes_the_only_result_that_the_score_leaves(copies):
    here, there = copies
    here.play("A start", "A end"), there.report(wins_a=2)
    merged(there, here)
    assert counted_matches(here) == [("A", True), ("A", False)]
    assert_alike(here, there)


def test_nobody_guesses_who_won_a_partly_logged_match(copies):
    here, there = copies
    match = here.play("A start", "A end")
    there.report(wins_a=2, wins_b=1)
    assert [each.message.code for each in merged(there, here).warnings] == ["logged-in-part"]
    here.report(wins_a=2, wins_b=1, winners={match: "B"})
    assert (here.store.matches.get(match).result.winner, in_history(here)) == ("B", 3)


@pytest.mark.parametrize(
    ("kept", "matches"), [("ours", [("B", True)]), ("theirs", [("A", False)] * 2)]
)
def test_a_score_that_a_logged_match_contradicts_is_asked_about(copies, kept, matches):
    here, there = copies
    here.play(*HARU_WINS), there.report(wins_a=2)
    assert (merged(there, here).conflicts, counted_matches(here)) == (1, [("B", True)])
    settle(here.store, list_conflicts(here.store)[0].id, kept)
    assert counted_matches(here) == matches
    assert_alike(here, there)


def test_choosing_the_other_score_keeps_the_logged_matches_that_fit_it(copies):
    here, there = copies
    here.play(*AOI_WINS), here.report(wins_a=2), there.report(wins_a=1, wins_b=2)
    merged(there, here)
    settle(here.store, list_conflicts(here.store)[0].id, "theirs")
    assert counted_matches(here) == [("A", True), ("B", False), ("B", False)]
    assert_alike(here, there)


def test_a_logged_match_of_a_round_that_the_other_copy_took_back_stays(copies):
    here, there = copies
    here.play(*AOI_WINS), there.do("rounds/undo", round=1)
    merged(there, here)
    assert (here.read()["rounds"], in_history(here)) == ([], 1)


@pytest.fixture
def paired_apart(copies):
    """Round 2 differs, but Aoi meets Ren in both. Each copy has results that the other lacks."""
    here, there = copies
    here.report_the_rest()
    merged(here, there)
    here.pair("Aoi vs Ren\nHaru vs Sota\nMio vs Yui")
    there.pair("Haru vs Yui\nMio vs Sota\nRen vs Aoi")
    here.report(3, round=1, wins_b=2)
    here.play(*AOI_WINS), here.report(1, wins_a=2, wins_b=1)
    here.play(*AOI_WINS, table=2), here.report(3, wins_a=2)
    there.play(*HARU_WINS), there.report(2, wins_a=2)
    return copies


def test_only_this_copys_matches_count_until_the_organiser_chooses(paired_apart):
    here, there = paired_apart
    before = in_history(here), here.counted(), in_history(there)
    assert merged(there, here).conflicts == merged(here, there).conflicts == 1
    assert (in_history(here), here.counted(), in_history(there)) == before
    assert there.outcome(3, round=1)[:2] == ("win", "B")
    assert "Round 2, Mio – Sota: Mio won, 2–0" in list_conflicts(here.store)[0].theirs


@pytest.mark.parametrize("has_seen_it", [False, True])
@pytest.mark.parametrize("kept", ["ours", "theirs"])
def test_a_choice_of_rounds_loses_no_shared_result_and_holds_in_both(
    paired_apart, kept, has_seen_it
):
    here, there = paired_apart
    assert not has_seen_it or merged(here, there).conflicts
    merged(there, here)
    settle(here.store, list_conflicts(here.store)[0].id, kept)
    assert merged(here, there).conflicts == merged(there, here).conflicts == 0
    assert_alike(here, there)
    for copy in paired_apart:
        assert ("Haru", "Sota" if kept == "ours" else "Yui") in copy.pairs()
        assert (copy.standings()["Aoi"], copy.outcome(3, round=1)[:2]) == (6, ("win", "B"))
        # Round 1, Aoi against Ren, the kept round's report, and the two other logged matches.
        assert in_history(copy) == 6 + 3 + 2 + 2
        assert not any(match.header.void for match in copy.store.matches if match.frames)


def test_a_choice_of_rounds_can_be_changed_back(paired_apart):
    here, there = paired_apart
    before = here.pairs(), here.standings()
    merged(there, here)
    settle(here.store, list_conflicts(here.store)[0].id, "theirs")
    merged(here, there)
    assert "Change back" in here.organiser.get("/upkeep").text
    settle(here.store, list_conflicts(here.store)[0].id, "theirs")
    assert_alike(here, there)
    assert (there.pairs(), there.standings()) == before


def test_a_result_that_the_other_copy_gains_after_the_choice_is_not_asked_about(paired_apart):
    here, there = paired_apart
    merged(there, here)
    settle(here.store, list_conflicts(here.store)[0].id, "ours")
    logged = there.play(*AOI_WINS)
    assert merged(there, here).conflicts == 0
    assert not here.store.matches.get(logged).header.void
