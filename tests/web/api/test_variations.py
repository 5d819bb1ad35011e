"""Trying lines, and saving them."""

import re
from random import Random

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas import limits
from tests.client import Client
from tests.sheets import sheet
from tests.studied import KDS
from tests.tournament import Event, refusal, stored
from tests.web.scoring import correct, scorer_of
from web import create_app


def tried(client, match, step, *lines, **more):
    body = {"step": step, "lines": lines, **more}
    return client.http.post(f"/api/matches/{match}/try", json=body, headers=client.headers)


def on_page(client, match, step, *lines, **more):
    return tried(client, match, step, *lines, include="study", viewer="A", **more).json["study"]


def save(client, match, step=7, lines=("A skill 金野",), **more):
    return client.post(f"/api/matches/{match}/variations", step=step, lines=lines, **more)


def saved(client, match):
    return client.get(f"/api/matches/{match}/variations").json["variations"]


@pytest.fixture
def match(organiser):
    return organiser.create(KDS)


def test_a_tried_line_gives_the_table_and_stores_nothing(kifuda, spectator, match):
    before = kifuda("export", "--events").stdout
    start = tried(spectator, match, 7).json
    assert set(start["lines"]) >= {"A skill 金野", "A academic 金野", "A end"}
    assert start["chance"] == spectator.get(f"/_ui/matches/{match}/replay").json["chances"][7]
    won = tried(spectator, match, 7, "A skill 金野").json
    assert (won["table"]["A"]["skill"], won["chance"], won["lines"]) == (19, 1, [])
    assert (won["result"]["winner"], won["supposed"]) == ("A", [])
    assert kifuda("export", "--events").stdout == before


def test_a_card_that_the_record_never_showed_is_supposed(spectator, match):
    assert tried(spectator, match, 6, "A play 長尾").json["supposed"] == []
    assert tried(spectator, match, 6, "A play 奥村").json["supposed"] == ["A play 奥村"]
    (scene, *_) = on_page(spectator, match, 6, "A play 奥村")["scenes"]
    assert scene["supposed"] and scene["board"]["A"]["play"][0]["supposed"]
    (dealt,) = on_page(spectator, match, 6, next="deal", seat="A")["scenes"]
    hand = dealt["board"]["A"]
    assert (len(hand["known"]), len(hand["supposed"])) == (hand["hand"], hand["hand"] - 2)


def test_a_bad_line_is_refused_with_its_place(spectator, match):
    refused = tried(spectator, match, 7, "A end", "A end")
    assert (refusal(refused), refused.json["problems"][0]["line"]) == ((422, "not-your-turn"), 2)
    assert refusal(tried(spectator, match, 99)) == (422, "no-such-step")


def test_a_line_is_limited_in_length_and_a_search_in_time(spectator, match, monkeypatch):
    lines = ["A set skill > 1"] * limits.TRIED_STEPS
    assert tried(spectator, match, 7, *lines).status_code == 200
    assert refusal(tried(spectator, match, 7, *lines, "A end")) == (413, "tried-too-far")
    monkeypatch.setattr(limits, "SEARCH_SECONDS", -1)
    assert refusal(tried(spectator, match, 7, next="hint")) == (422, "search-too-long")


def test_readers_past_the_limit_are_turned_away_and_a_scorer_is_not(log_path, monkeypatch):
    monkeypatch.setattr(limits, "STUDIES_WAITING", 1)
    app = create_app(log_path, key=Client.KEY)
    with app.extensions["kifuda"].store, app.extensions["kifuda"].heavy_places:
        organiser = Client(app, Client.KEY)
        assert refusal(tried(organiser, organiser.create(KDS), 7)) == (503, "studies-waiting")


def test_a_hint_is_the_win(spectator, match):
    assert on_page(spectator, match, 7, next="hint")["hint"]["line"] == "A skill 金野"
    assert tried(spectator, match, 7, next="hint").json["hint"] == "A skill 金野"


def test_a_program_is_told_what_the_engine_played_and_gets_no_drawing(spectator, match):
    assert tried(spectator, match, 7).json.keys() == {
        "table",
        "chance",
        "lines",
        "supposed",
        "result",
    }
    found = tried(spectator, match, 7, next="play", seat="A").json
    assert (found["played"][-1], found["result"]["winner"]) == ("A skill 金野", "A")
    assert tried(spectator, match, 7, next="resign").status_code == 422


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_a_match_against_the_engine_reaches_its_end_and_its_lines_replay(organiser, game):
    """With no lists, and from late in a match, since each line is replayed from its start."""
    played = next(simulate(game, 1, Random(1)))
    match, lines = organiser.create(re.sub("(?m)^deck .*", "", write_sheet(played))), []
    step = played.turn_starts[-3][0]
    for turn in range(limits.TRIED_STEPS):
        line = on_page(organiser, match, step, *lines, next="play", seat="B", seed=turn)
        assert "scenes" in line, line
        lines = [scene["line"] for scene in line["scenes"]]
        if line["outcome"]:
            break
        assert {move["seat"] for move in line["moves"]} >= {"A"}
        hint = on_page(organiser, match, step, *lines, next="hint", seat="A")["hint"]["line"]
        if hint and "resolve" not in hint:
            lines.append(hint)
        else:
            passed = on_page(organiser, match, step, *lines, next="pass", seat="B")
            lines = [scene["line"] for scene in passed["scenes"]]
    assert tried(organiser, match, step, *lines).json["result"]


def test_every_route_of_study_is_closed_whenever_the_review_is(organiser, spectator):
    event = Event(organiser, 2)
    event.pair()
    match, scorer = event.play("A play 金野"), event.scorer()

    def statuses(reader):
        answers = [
            tried(reader, match, 1),
            tried(reader, match, 1, include="study"),
            reader.get(f"/_ui/matches/{match}/holdable/1/A"),
            reader.get(f"/api/matches/{match}/review"),
            reader.get(f"/_ui/matches/{match}/study"),
        ]
        return {answer.status_code for answer in answers} - {202}

    assert [statuses(each) for each in (organiser, scorer, spectator)] == [{409}] * 3
    assert refusal(save(organiser, match, 1, ["A end"])) == (409, "review-in-play")
    organiser.enter(match, "B concede")
    stored(save(organiser, match, 1, ["A play 長尾"]))
    assert [statuses(each) for each in (organiser, scorer, spectator)] == [{200}, {403}, {403}]
    assert [len(saved(each, match)) for each in (organiser, scorer, spectator)] == [1, 0, 0]
    event.do("finish")
    assert len(saved(spectator, match)) == 1


def test_a_saved_line_changes_neither_the_match_nor_the_statistics(organiser, match):
    paths = (f"/api/matches/{match}", "/api/stats/kds", f"/matches/{match}/sheet", "/api/matches")
    before = [organiser.get(path).text for path in paths]
    first, again = (save(organiser, match, title="Win", note="<b>", key="k") for _ in range(2))
    assert (first.status_code, again.status_code, first.json) == (201, 200, again.json)
    assert [organiser.get(path).text for path in paths] == before
    (branch,) = saved(organiser, match)
    assert [branch[key] for key in ("step", "title", "note")] == [7, "Win", "<b>"]


def test_it_keeps_to_its_step_and_says_when_a_correction_has_broken_it(organiser, match):
    stored(save(organiser, match))
    correct(organiser, match, {"insert_before": 2, "line": "B holds 長尾"})
    assert [(each["step"], each["impossible"]) for each in saved(organiser, match)] == [(8, None)]
    correct(organiser, match, {"replace": 8, "line": "A play 長尾"}, {"retract": 9})
    assert "“A skill 金野” cannot be played here" in saved(organiser, match)[0]["impossible"]
    correct(organiser, match, {"retract": 8})
    assert "taken back" in saved(organiser, match)[0]["impossible"]


def test_only_its_writer_and_the_organiser_change_one_and_never_unseen(organiser, spectator, match):
    writer, other = (scorer_of(organiser, match) for _ in range(2))
    first = stored(save(writer, match))["id"]
    assert refusal(save(spectator, match)) == (401, "sign-in-needed")
    assert refusal(save(other, match, id=first, version=1)) == (404, "no-such-variation")
    stored(save(writer, match, id=first, version=1, note="Second"))
    assert refusal(save(writer, match, id=first, version=1)) == (409, "variation-changed")
    stored(organiser.post(f"/api/matches/{match}/variations/{first}/void"))
    assert (saved(spectator, match), saved(writer, match)[0]["note"]) == ([], "Second")


def test_one_writer_can_save_only_so_many(organiser, match, monkeypatch):
    monkeypatch.setattr(limits, "VARIATIONS", 1)
    stored(save(organiser, match))
    assert refusal(save(organiser, match)) == (413, "too-many-variations")
    stored(save(scorer_of(organiser, match), match))


def test_saved_lines_travel_in_an_export(organiser, match, kifuda, write, tmp_path):
    stored(save(organiser, match, note="Kept"))
    other, export = tmp_path / "other.db", write(kifuda("export", "--events").stdout, "all.jsonl")
    assert [kifuda("import", export, "--db", other).exit_code for _ in range(2)] == [0, 0]
    app = create_app(other)
    with app.extensions["kifuda"].store:
        assert [(each["note"], each["version"]) for each in saved(Client(app), match)] == [
            ("Kept", 1)
        ]


def test_a_line_from_another_logs_version_is_not_put_on_the_wrong_step(
    organiser, match, kifuda, write, tmp_path
):
    other = tmp_path / "other.db"
    kifuda("import", write(kifuda("export", "--events").stdout), "--db", other)
    app = create_app(other, key=Client.KEY)
    with app.extensions["kifuda"].store:
        for client, step in ((organiser, 2), (there := Client(app, Client.KEY), 8)):
            correct(client, match, {"insert_before": step, "line": "B holds 長尾"})
        stored(save(there, match, step=8))
    kifuda("import", other)
    assert saved(organiser, match)[0]["step"] is None


def test_a_page_that_missed_a_correction_is_told(spectator, match):
    assert refusal(tried(spectator, match, 7, steps=9)) == (409, "match-corrected")


def test_with_no_first_player_there_is_no_hint(organiser):
    match = organiser.create("game: kds\nA: Aoi\nB: Haru\nresult: A")
    assert refusal(tried(organiser, match, 0, next="hint")) == (422, "no-hint")


def test_a_match_with_no_steps_can_be_tried_from(organiser):
    match = organiser.create(sheet("kds", "result: A"))
    assert "A start" in tried(organiser, match, 0).json["lines"]
