"""A result that has been given is not changed by something else that happens around it."""

import pytest

from schemas.model.header import player_id
from tests.tournament import Event, refusal, stored, words_of
from tests.web.scoring import correct, history, write

SWAP = [{"amend": "A: Haru"}, {"amend": "B: Aoi"}]


def duel(organiser, **settings):
    event = Event(organiser, [], **settings)
    event.do("entries", name="Aoi", archetype="Rush", tantou="久慈")
    event.do("entries", name="Haru", archetype="Wall", tantou="田中")
    event.pair("Aoi vs Haru")
    return event


def knockout(organiser, top):
    event = Event(organiser, 4)
    event.pair(), event.report_the_rest()
    return event, event.pair(top=top)


def sheet_of(client, match):
    return client.get(f"/matches/{match}/sheet").text


@pytest.mark.parametrize("is_swapped", [False, True])
@pytest.mark.parametrize(
    ("route", "body"), [("name", {"name": "Aoi"}), ("merge", {"into": player_id("Aoi")})]
)
def test_renaming_or_merging_an_opponent_keeps_the_winner(organiser, route, body, is_swapped):
    event = duel(organiser)
    match = event.play("A start", "B concede")
    if is_swapped:
        correct(organiser, match, *SWAP)
    event.do("finish")
    stored(organiser.post(f"/api/players/{player_id('Haru')}/{route}", **body))
    assert event.outcome()[1] == "AB"[is_swapped]


def test_a_table_cannot_turn_the_organisers_result_round_by_its_names(organiser):
    event = duel(organiser)
    event.report(wins_a=1)
    [match] = event.pairing()["matches"]
    for changes in (SWAP, [{"amend": "A: Ren"}]):
        answer = event.scorer().send(match, "corrections", changes=changes)
        assert refusal(answer) == (409, "organisers-result")


def test_swapping_the_names_of_a_finished_match_warns_and_leaves_a_trace(organiser):
    event = duel(organiser)
    scorer = event.scorer()
    match = event.play("A start", "B concede", client=scorer)
    for changes in (SWAP, [{"amend": "A: Ren"}]):
        asked = scorer.send(match, "corrections", changes=changes, confirm="")
        assert refusal(asked) == (409, "needs-confirming")
    correct(scorer, match, *SWAP)
    assert (event.outcome()[1], event.flags()) == ("B", [["changed"]])


def test_players_change_seats_with_their_decks_which_stay_closed(organiser):
    event = duel(organiser)
    scorer = event.scorer()
    match = event.play("A start", client=scorer)
    before = sheet_of(organiser, match)
    correct(scorer, match, *SWAP)
    after = sheet_of(organiser, match).split("\n")
    assert {"A: Haru", "archetype A: Wall", "tantou A: 田中", "archetype B: Rush"} <= set(after)
    assert "tantou A: 田中" in sheet_of(scorer, match)
    assert "Wall" not in sheet_of(scorer, match)
    write(scorer, match, "undo", last="change")
    assert sheet_of(organiser, match) == before
    assert "Wall" not in sheet_of(scorer, match)


def test_a_right_guess_at_a_closed_decks_name_is_refused_like_a_wrong_one(organiser):
    event = duel(organiser)
    scorer = event.scorer()
    match = event.play("A start", client=scorer)
    for guess in ("Rush", "Wall"):
        answer = scorer.send(match, "corrections", changes=[{"amend": f"archetype A: {guess}"}])
        assert refusal(answer) == (422, "deck-is-closed")


def test_restoring_a_match_cannot_give_more_wins_than_are_needed(organiser):
    event = duel(organiser, best_of=3)
    first = event.play("A start", "B concede")
    write(organiser, first, "void")
    event.report(wins_a=2)
    assert refusal(organiser.send(first, "void", void=False)) == (422, "pairing-full")


def test_undo_at_the_recorder_passes_over_what_the_tournament_did(organiser):
    event = duel(organiser, best_of=3)
    scorer = event.scorer()
    event.report(client=scorer, wins_a=2, wins_b=1)
    matches = event.pairing()["matches"]
    event.report(client=scorer, wins_a=2)
    [void] = set(matches) - set(event.pairing()["matches"])
    assert refusal(scorer.send(void, "undo", last="change")) == (422, "nothing-of-yours")
    event.report(ending="open")
    match = event.play("A start", "A end")
    event.do("settings", name="Winter Cup")
    write(organiser, match, "undo", last="change")
    assert organiser.lines(match) == ["A start"]
    assert "event: Winter Cup" in sheet_of(organiser, match)


def test_an_agreed_draw_makes_a_begun_match_void(organiser):
    event = duel(organiser)
    scorer = event.scorer()
    match = event.play("A start", client=scorer)
    asked = event.tell(client=scorer, ending="agreed-draw", confirm="")
    assert refusal(asked) == (409, "needs-confirming")
    event.report(client=scorer, ending="agreed-draw")
    assert refusal(scorer.send(match, line="B concede")) == (422, "match-void")
    assert history(organiser, match)[-1] == "Made the match void."


def test_a_walkover_is_the_organisers_result(organiser):
    event, [(gone, _)] = knockout(organiser, 2)
    scorer = event.scorer()
    event.drop(gone)
    assert refusal(event.tell(client=scorer, wins_a=1)) == (409, "organisers-result")
    asked = event.post("drops", player=event.player(gone), dropped=False, confirm="")
    assert refusal(asked) == (409, "needs-confirming")
    event.drop(gone, dropped=False)
    assert (event.outcome()[0], "changed" in event.flags()[0]) == ("open", True)


def test_a_final_that_was_never_paired_is_shown_as_a_walkover(organiser):
    event, [(gone, _), (stays, _)] = knockout(organiser, 4)
    event.report_the_rest(), event.drop(gone)
    assert f"Winner {stays} by walkover" in words_of(organiser.get(event.page).text)


def test_the_bracket_keeps_its_seeds_when_a_swiss_result_is_corrected(organiser):
    event, [(first, _), _] = knockout(organiser, 4)
    for table in (1, 2):
        event.report(table, 1, wins_b=1)
    bracket = words_of(organiser.get(event.page).text).partition("Semi-final")[2]
    assert list(event.standings()).index(first) > 1
    assert f" 1 {first} " in bracket


def test_a_void_tournament_has_no_champion_no_pages_and_no_matches(organiser):
    event = duel(organiser)
    match = event.play("A start", "B concede")
    event.do("finish"), event.do("void")
    assert event.read()["champion"] is None
    assert refusal(organiser.send(match, "void", void=False)) == (422, "tournament-void")
    assert organiser.get(f"/tournaments/published.zip?id={event.id}").status_code == 422


def test_an_entry_is_not_renamed_to_a_name_that_would_not_be_shown(organiser):
    event = duel(organiser)
    event.report(wins_a=1)
    stored(organiser.post(f"/api/players/{player_id('Aoi')}/name", name="Yuki"))
    answer = event.post(f"entries/{player_id('Aoi')}", name="Aoi")
    assert refusal(answer) == (422, "name-given-up")


def test_a_phone_that_moved_to_another_table_is_told_so_by_its_old_match(organiser):
    event = Event(organiser, 4)
    event.pair()
    answer = event.scorer(2).send(event.play("A start"), line="A end", head=3)
    assert answer.json["problems"][-1]["code"] == "moved.other-table"
