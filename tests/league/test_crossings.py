"""Features that meet. The league's lot comes to these particular meetings only now and then."""

import io
import re
import zipfile

import pytest

from recorder.exchange.conflicts import list_conflicts, settle
from replay.analysis.tallies import list_id
from tests.app_codes import CODE, code_of
from tests.client import asked
from tests.league.laptop import Laptop, done, readable
from tests.players import player_of
from tests.practice import Practice
from tests.tournament import Event, stored, words_of
from tests.trials import as_sent, built_lists, post_trial


@pytest.fixture
def away(tmp_path):
    yield (laptop := Laptop(tmp_path / "away/log.db", members=False))
    laptop.close()


def test_a_missed_turn_in_a_best_of_three_on_two_phones(organiser):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    first = event.play("B concede", client=haru)
    second = event.play("A start", "A holds 久慈", "A end", client=aoi)
    head, wanted = haru.read(second)["head"], {"turn": 3, "B": {"field": ["長尾"], "skill": 6}}
    stored(aoi.send(second, "catch-up", wanted=wanted))
    assert haru.send(second, "catch-up", wanted=wanted, head=head).json["code"] == "stale-head"
    assert haru.read(second)["final"]["B"]["field"] == ["長尾"]
    shown = organiser.get(f"/_ui/matches/{first}/stream").json
    assert (shown["id"], shown["table"]["B"]["gauges"]["skill"]) == (second, 6)
    haru.enter(second, "B concede")
    assert event.outcome() == ("win", "A", 2, 0, 0)
    assert "久慈" not in readable(haru.get(f"/matches/{second}").text)


def test_a_replay_code_stays_practice_in_a_shared_link(organiser, away):
    aoi = player_of(organiser, "Aoi")
    match = aoi.create(CODE)
    link = aoi.get(f"/api/matches/{match}/link").json["url"]
    copy = done(away.organiser.post("/api/match-links", link=link))["id"]
    assert away.organiser.read(copy)["result"] == aoi.read(match)["result"]
    sheet = away.organiser.get(f"/matches/{copy}/sheet").text
    assert "holds" not in sheet and "deck A" not in sheet
    assert away.organiser.get("/api/matches?is=practice").json["total"] == 1
    assert away.organiser.get("/api/stats/kds").json["matches"] == 0


def test_a_practice_match_goes_on_in_a_merged_log(organiser, away):
    begun = Practice(organiser, "umi").to_turn(3)
    away.upload("/_ui/upkeep/import", organiser.get("/_ui/upkeep/export.jsonl").data)
    there = Practice(away.organiser, match_id=begun.id)
    assert there.shown["board"] == begun.shown["board"]
    there.to_turn(5).act("concede")
    back = {"data": away.whole_log(), "headers": organiser.headers}
    done(organiser.http.post("/_ui/upkeep/import", **back))
    assert organiser.lines(begun.id) == away.organiser.lines(begun.id)
    assert organiser.get("/api/stats/umi").json["matches"] == 0


def test_a_closed_deck_in_a_trial_a_picture_and_the_stream(organiser, spectator):
    aoi, (listed,) = player_of(organiser, "Aoi"), built_lists("kds", 1)
    deck = stored(aoi.post("/api/decks", name="Secret rush", **as_sent(listed)))["id"]
    event = Event(organiser, ["Haru"])
    stored(aoi.post(f"/api/me/entries/{event.id}", deck=deck))
    event.pair("Aoi vs Haru")
    match = event.play("A start", "B concede")
    event.do("finish")
    pages = (f"/matches/{match}/stream", f"/matches/{match}/embed", f"/_ui/matches/{match}/public")
    shown = readable("".join(organiser.get(page).text for page in (*pages, event.page)))
    secrets = {"Secret rush", *(f"{card.name}/{card.kind}" for card in listed.cards)}
    assert [each for each in secrets if each in shown] == []
    assert "picture-deck" not in organiser.get(f"/decks/{deck}").text
    mirror = dict.fromkeys(("decks", "against"), (list_id(listed.cards, listed.leader),))
    assert post_trial(spectator, "/of/kds", mirror).status_code == 422


def stored_by_link(sender, match, receiver, **more):
    link = sender.get(f"/api/matches/{match}/link").json["url"]
    return stored(receiver.post("/api/match-links", link=link, seat="A", **more))["id"]


def test_a_player_stores_a_link_to_practice_in_a_log_that_has_met_no_program(organiser, away):
    here, there = (player_of(each, "Aoi") for each in (organiser, away.organiser))
    (practice := Practice(here).to_turn(2)).act("concede")
    match = stored_by_link(here, practice.id, there, opponent="Haru")
    assert there.read(match)["players"] == {"A": "Aoi", "B": "CPU Lv.1"}
    assert [each["id"] for each in there.get("/api/matches?is=practice").json["matches"]] == [match]
    renaming = "game: kds\nA: Aoi\nB: Rude name\nplayer B: computer"
    assert there.post("/api/matches", sheet=renaming).json["code"] == "seats-are-set"


def test_a_code_completes_the_match_that_came_by_link(organiser, away):
    here, there = (player_of(each, "Aoi") for each in (organiser, away.organiser))
    match = stored_by_link(here, here.create(CODE), there)
    assert len(there.lines(match)) < len(here.lines(match))
    pasted = [there.post("/api/matches", sheet=CODE) for _ in range(2)]
    assert [(each.status_code, each.json["id"]) for each in pasted] == [(201, match), (200, match)]
    assert there.lines(match) == here.lines(match)
    path = f"/_ui/matches/{match}/public"
    assert there.get(path).json["steps"] == here.get(path).json["steps"]
    assert "deck A" in there.get(f"/matches/{match}/sheet").text
    assert "deck A" not in player_of(away.organiser, "Ren").get(f"/matches/{match}/sheet").text


def test_both_versions_of_a_practice_match_go_on_when_both_are_kept(organiser, away):
    here = Practice(organiser, first="A").to_turn(1)
    away.upload("/_ui/upkeep/import", organiser.get("/_ui/upkeep/export.jsonl").data)
    here.to_turn(3)
    Practice(away.organiser, match_id=here.id).act("choose", line="A end")
    away.upload("/_ui/upkeep/import", organiser.get("/_ui/upkeep/export.jsonl").data)
    store = away.organiser.http.application.extensions["kifuda"].store
    (conflict,) = list_conflicts(store)
    settle(store, conflict.id, "both")
    (beside,) = {match.header.id for match in store.matches} - {here.id}
    assert Practice(away.organiser, match_id=beside).shown["board"] == here.shown["board"]


def test_each_result_of_a_best_of_three_has_the_score_as_it_stood(organiser, spectator):
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    matches = [event.play(f"{loser} concede") for loser in "BAB"]
    series = [spectator.get(f"/_ui/matches/{each}/public").json["finalScore"] for each in matches]
    assert [(each["number"], *each["wins"].values()) for each in series] == [
        *((1, 1, 0), (2, 1, 1), (3, 2, 1))
    ]


def test_a_title_that_the_lot_decided_says_so_on_its_page_and_in_a_servable_zip(organiser):
    event = Event(organiser, 4)
    event.pair()
    event.report_the_rest()
    assert "by lot" not in words_of(organiser.get(event.page).text)
    event.do("finish")
    assert words_of(organiser.get(event.page).text).count("Tied: by lot") == 4
    packed = organiser.get(f"/tournaments/published.zip?lang=en&id={event.id}").data
    with zipfile.ZipFile(io.BytesIO(packed)) as pages:
        assert pages.read(f"{event.id}.html").count(b"Tied: by lot") == 4
        assert {entry.external_attr >> 16 for entry in pages.infolist()} == {0o644}


def test_a_final_parts_players_whom_the_standings_do_not(organiser):
    event = Event(organiser, 4)
    event.pair()
    event.report_the_rest()
    event.pair(top=2)
    event.report_the_rest()
    event.do("finish")
    assert words_of(organiser.get(event.page).text).count("Tied: by lot") == 2


def test_a_decks_page_counts_only_its_own_matches(organiser):
    (listed,) = built_lists("kds", 1)
    deck = stored(organiser.post("/api/decks", name="Rush", **as_sent(listed)))["id"]
    for entered in ({"deck": deck}, {}, {}):
        event = Event(organiser, ["Haru"])
        event.do("entries", name="Aoi", **entered)
        event.pair()
        event.play("B concede")
        event.do("finish")
    assert "this has 1 so far" in words_of(organiser.get(f"/decks/{deck}").text)


def test_a_table_is_asked_before_it_reopens_a_match_once_the_next_has_begun(organiser):
    haru, event = player_of(organiser, "Haru"), Event(organiser, ["Aoi", "Haru"], best_of=3)
    event.pair("Aoi vs Haru")
    first = event.play("B concede", client=haru)
    stored(haru.send(first, "undo", confirm=""))
    haru.enter(first, "B concede")
    event.play("A start", client=haru)
    warned, go_ahead = asked(haru.send, first, "undo")
    assert "reopens match 1, though the next match has begun" in warned
    assert event.outcome() == ("open", "", 1, 0, 0)
    stored(go_ahead())
    assert event.outcome() == ("open", "", 0, 0, 0)


def test_an_imported_code_completes_the_match_that_came_by_link(organiser, away):
    match = organiser.create(CODE)
    link = organiser.get(f"/api/matches/{match}/link").json["url"]
    stored(away.organiser.post("/api/match-links", link=link))
    assert len(away.organiser.lines(match)) < len(organiser.lines(match))
    for correct, outcome in ((False, "differing"), (True, "corrected"), (False, "skipped")):
        answer = away.organiser.post("/api/imports", text=CODE, correct=correct)
        assert answer.json[outcome] == [match]
        assert (away.organiser.lines(match) == organiser.lines(match)) == (outcome != "differing")
    seen = player_of(away.organiser, "Ren").get(f"/matches/{match}/sheet").text
    assert "holds" not in seen and "deck A" not in seen


def test_the_hands_of_a_pasted_code_do_not_give_its_closed_list_away(organiser, spectator):
    match = (aoi := player_of(organiser, "Aoi")).create(CODE)
    assert any(" holds " in line for line in aoi.lines(match))
    assert [line for line in spectator.lines(match) if " holds " in line] == []


def test_an_imported_code_does_not_open_its_players_closed_list(organiser, spectator):
    aoi = player_of(organiser, "Aoi")
    aoi.create(code_of())
    other = code_of(inputs="A play 0")  # Another match with the same decks.
    (match,) = stored(organiser.post("/api/imports", text=f"{other}\nA: Aoi"))["added"]
    assert "deck A" in aoi.get(f"/matches/{match}/sheet").text
    assert not re.search("deck A|A holds", spectator.get(f"/matches/{match}/sheet").text)
