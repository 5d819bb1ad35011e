"""Playing the engine, and the puzzles that come back."""

import pytest

from tests.client import Client
from tests.players import player_of
from tests.practice import Practice, start
from tests.studied import KDS, study_of
from tests.tournament import words_of
from web import create_app

PUZZLES = "/_ui/practice/puzzles"


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_a_match_is_kept_as_practice_and_counts_nowhere(aoi, organiser, app, game):
    store = app.extensions["kifuda"].store
    before = organiser.get(f"/api/cards/{game}").json
    practice = Practice(aoi, game).play()
    assert aoi.read(practice.id)["result"] and "unconfirmed" not in aoi.read(practice.id)
    assert [each["id"] for each in aoi.get("/api/matches?is=practice").json["matches"]] == [
        practice.id
    ]
    assert organiser.get(f"/api/stats/{game}").json["players"] == []
    assert organiser.get(f"/api/cards/{game}").json == before
    assert "B holds" in aoi.get(f"/matches/{practice.id}/sheet").text
    assert not store.matches.get(practice.id).needs_repair
    assert practice.send("go-on").json["code"] == "match-over"


def test_a_conceded_match_is_reviewed_with_the_whole_hand(aoi):
    practice = Practice(aoi, first="A").to_turn(3)
    practice.act("concede")
    own = study_of(aoi, practice.id)["seats"]["A"]
    assert own["judged"] and not any(each["wantsHand"] for each in own["unjudged"])


def test_not_even_the_organiser_can_read_the_engines_hand_during_play(organiser):
    practice = Practice(organiser, "umi").to_turn(2)
    assert practice.shown["board"]["B"]["known"] == []
    assert "B holds" not in organiser.get(f"/matches/{practice.id}/sheet").text
    board = practice.shown["board"]
    assert len(board["A"]["known"]) == board["A"]["hand"]


def test_a_match_goes_on_alike_after_a_restart_and_in_a_merged_log(organiser, log_path, tmp_path):
    practice = Practice(organiser).to_turn(2)
    exported = organiser.get("/_ui/upkeep/export.jsonl").data
    endings = []
    for path in (tmp_path / "other.db", log_path):
        app = create_app(path, key=Client.KEY)
        with app.extensions["kifuda"].store:
            client = Client(app, Client.KEY)
            headers = client.headers | {"Content-Type": "application/json"}
            client.http.post("/_ui/upkeep/import", data=exported, headers=headers)
            resumed = Practice(client, match_id=practice.id)
            assert resumed.shown["board"] == practice.shown["board"]
            resumed.to_turn(5)
            endings.append(client.lines(practice.id))
    assert endings[0] == endings[1]


def test_a_double_tap_plays_once_and_a_second_device_is_told_that_it_is_behind(aoi):
    assert start(aoi, key="new").json == start(aoi, key="new").json
    practice = Practice(aoi, first="A")
    first, again = (practice.send("choose", line="A mulligan", key="tap") for _ in range(2))
    assert first.status_code == 200 and first.json == again.json
    assert practice.send("choose", line=None).json["code"] == "stale-head"
    assert practice.send("go-on", head=10_000).json["code"] == "stale-head"
    assert aoi.lines(practice.id).count("A mulligan") == 1


def test_only_an_offered_move_is_taken(aoi):
    practice = Practice(aoi, first="A").to_turn(1)
    for line in ("B end", "A set skill > 19", "A play 井関", None):
        assert practice.send("choose", line=line).json["code"] == "practice.no-such-move"
    assert practice.send("bury", cards=[]).json["code"] == "practice.no-such-move"
    assert practice.send("go-on").json["code"] == "practice.your-move"
    assert practice.send("dance").status_code == 422


def test_the_recorder_leaves_a_match_to_the_dealer_until_it_is_over(aoi):
    practice = Practice(aoi, first="A").to_turn(1)
    assert aoi.get(f"/matches/{practice.id}/record").location.endswith("/practice")
    assert aoi.send(practice.id, line="A end").json["code"] == "practice.not-recorded"
    assert aoi.send(practice.id, "undo").json["code"] == "practice.not-recorded"
    assert f"/matches/{practice.id}/practice" in aoi.get("/practice").text
    assert aoi.send(practice.id, "void").status_code == 201
    assert practice.id not in aoi.get("/practice").text
    assert aoi.get(practice.path).json["code"] == "match-void"


def test_a_match_that_was_corrected_out_of_its_deal_says_so(organiser):
    practice = Practice(organiser, first="A").to_turn(1)
    other = "井関"  # It is not in the list.
    sheet = organiser.get(f"/matches/{practice.id}/sheet").text + f"\nA play {other} !"
    copy = organiser.create(sheet)
    assert organiser.get(f"/_ui/matches/{copy}/practice").json["code"] == "practice.altered"


def test_decks_must_be_readable_legal_and_of_one_game(aoi, organiser):
    haru, cards = player_of(organiser, "Haru"), [{"name": "寺島", "count": 20}]
    deck = haru.post("/api/decks", game="kds", name="<b>Mine</b>", cards=cards).json["id"]
    assert start(aoi, engines_deck=deck).json["code"] == "no-such-deck"
    assert start(haru, deck=deck).json["code"] == "practice.illegal-deck"
    assert "&lt;b&gt;Mine&lt;/b&gt; (not a legal deck)" in haru.get("/practice").text
    assert start(aoi, engines_deck="umi-reef").json["code"] == "practice.two-games"
    for wrong in ({"level": 4}, {"level": "1"}, {"first": "C"}, {"date": "soon"}):
        assert start(aoi, **wrong).status_code == 422
    assert organiser.get("/api/matches").json["total"] == 0


def test_a_recorded_match_has_no_practice_page(organiser):
    path = f"/_ui/matches/{organiser.create(KDS)}/practice"
    assert organiser.get(path).json["code"] == "practice.not-practice"


def puzzle_of(client, listed):
    return client.get(f"{PUZZLES}/{listed['match']}/{listed['step']}/{listed['seat']}")


def test_a_newcomer_gets_simulated_puzzles_with_one_answer(aoi):
    listed = aoi.get(PUZZLES).json
    assert listed["own"] == []
    assert {each["game"] for each in listed["simulated"]} == {"kds", "umi"}
    for each in listed["simulated"]:
        puzzle = puzzle_of(aoi, each).json
        mistake = puzzle["mistake"]
        good = [at for at, option in enumerate(mistake["options"]) if option["good"]]
        assert good == [mistake["best"]] and "simulated" in puzzle["source"]
        enemy = mistake["line"]["start"]["B" if each["seat"] == "A" else "A"]
        assert len(enemy["known"]) < enemy["hand"] or not enemy["hand"]


def test_a_players_own_mistake_becomes_their_puzzle_and_nobody_elses(aoi, organiser):
    match = organiser.create(KDS)
    assert aoi.get(PUZZLES).json["unreviewed"] == 1
    study_of(aoi, match)
    own = aoi.get(PUZZLES).json["own"]
    assert (match, 8, "A") in [(each["match"], each["step"], each["seat"]) for each in own]
    assert puzzle_of(aoi, own[0]).json["review"].startswith(f"/matches/{match}?")
    assert puzzle_of(aoi, own[0] | {"step": 1}).status_code == 404
    assert player_of(organiser, "Ren").get(PUZZLES).json["own"] == []


def test_a_finished_match_opens_no_hand_of_a_closed_list_and_stays_over(aoi, organiser, spectator):
    practice = Practice(aoi).to_turn(3)
    practice.act("concede")
    own, others = (each.get(f"/matches/{practice.id}/sheet").text for each in (aoi, spectator))
    assert "A holds" in own and "B holds" in own and "holds" not in others
    assert [each.send(practice.id, "undo").status_code for each in (aoi, organiser)] == [422] * 2
    assert "CPU" not in organiser.get("/stats/kds").text


def test_each_match_keeps_its_level_and_is_marked_as_practice(aoi):
    first, _ = (Practice(aoi, level=level) for level in (1, 3))
    listed = aoi.get("/api/matches?is=practice").json["matches"]
    assert [each["players"]["B"] for each in listed] == ["CPU Lv.3", "CPU Lv.1"]
    shown = words_of(aoi.get(f"/matches/{first.id}").text)
    assert "CPU Lv.1 Practice" in shown and "Play on" in shown


def test_the_review_of_a_win_over_a_program_is_for_the_person(organiser):
    beaten = KDS.replace("A: Aoi", "A: CPU\nplayer A: computer")
    assert study_of(organiser, organiser.create(KDS))["firstSeat"] == "A"
    assert study_of(organiser, organiser.create(beaten))["firstSeat"] == "B"
