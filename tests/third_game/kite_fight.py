"""Kite Fight from a sheet to the statistics. `test_third_game.py` runs these, on a copy."""

import json

import pytest
from playwright.sync_api import expect

import recorder
import replay
from schemas import Refusal
from tests.browser.conftest import browser, server, visit  # noqa: F401
from tests.browser.scorer import sit_down
from tests.recorder.statistics.league import figures, records, store_sheets
from tests.recorder.statistics.reading import listed, page, tables, texts
from tests.sheets import sheet

HEADER = "id: k1\nwind A: 北風\nwind B: 春一番\ndeck A: 大凧 x4, 連凧 x4"
# A is at 4 after turn 1, and at 4 + 1 + 2 = 7 after turn 3, in which 大凧 cuts down 角凧.
LINES = [
    *("A launch 大凧", "A climb 大凧", "A end", "B launch 角凧", "B end"),
    *("A launch 連凧", "A climb 連凧", "A duel 大凧 > 角凧", "A end", "B end"),
    *("A climb 大凧", "A climb 連凧"),
]
WHOLE = sheet("tako", "\n".join(LINES), HEADER)


def test_a_sheet_is_replayed_and_captioned():
    match = next(replay.read_matches(WHOLE))
    assert match.result == ("A", "above-the-clouds")
    assert match.steps[6].caption() == "Aoi launches 連凧. 連凧 climbs by 1."
    assert match.steps[6].caption("ja") == "Aoiが連凧を揚げる。連凧が1上昇。"
    assert match.position().json()["B"]["ground"] == ["角凧"]
    assert "height 12/12, hand 4, deck 2, wind 北風" in str(match.position())


def test_its_missed_turns_are_worked_out(organiser):
    start = next(replay.read_matches(WHOLE)).position(1)
    wanted = {"turn": 2, "A": {"sky": ["大凧"], "height": 4}}
    assert start.lines_to(wanted)[0] == LINES[:3]
    match_id = organiser.create(sheet("tako", "", HEADER))
    assert organiser.send(match_id, "catch-up", wanted=wanted).status_code == 201
    assert organiser.read(match_id)["final"]["A"]["height"] == 4
    # No verb of this game sets a track, so a height that no play gives cannot be adjusted.
    refused = organiser.send(match_id, "catch-up", wanted={"A": {"height": 1}})
    assert refused.json["code"] == "wanted.out-of-reach"


def test_its_japanese_is_read_and_its_breaches_are_caught():
    text = "game: 凧合戦\nA: Aoi\nB: Haru\nfirst: A\n風A: 北風\nA 揚げる 大凧\nA 揚げる 角凧"
    with pytest.raises(Refusal, match="line 7") as refused:
        next(replay.read_matches(text))
    assert refused.value.code == "one-launch-per-turn"


def test_it_is_recorded_line_by_line_and_counted(organiser, spectator):
    organiser.create(sheet("tako", header=HEADER))
    organiser.enter("k1", *LINES)
    stats = figures(spectator, game="tako")
    assert (stats["matches"], stats["first_player"]["wins"]) == (1, 1)
    assert [row[0] for row in texts(spectator, "/stats/tako", "wind")] == ["北風", "春一番"]
    headings, *rows = tables(page(spectator, "/stats/tako/cards"))["cards"]
    gained = [cell.text for cell in headings].index("Height gained")
    assert {row[0].text: row[gained].text for row in rows} == {
        "大凧": "8.0",
        "連凧": "4.0",
        "角凧": "0.0",
    }
    assert listed(spectator, "/?wind=北風") == ["k1"]
    assert records(spectator) == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_has_words_for_it(organiser, language):
    store_sheets(organiser, WHOLE)
    pages = ["/", "/new", "/matches/k1", "/matches/k1/record", "/matches/k1/html", "/tournaments"]
    pages += ["/cards/tako", "/decks/new/tako", "/stats/tako", "/stats/tako/players"]
    pages += ["/stats/tako/card?key=大凧/kite", "/api/openapi.json"]
    answers = {path: organiser.get(path, **{"Accept-Language": language}) for path in pages}
    assert {path: a.status_code for path, a in answers.items() if a.status_code != 200} == {}


def test_the_commands_take_it(kifuda, write):
    simulated = kifuda("simulate", "tako", "--matches", 3).stdout
    assert kifuda("import", write(simulated)).exit_code == 0
    assert json.loads(kifuda("stats", "tako", "--json").stdout)["matches"] == 3
    assert kifuda("verify").exit_code == 0
    deck = json.loads(
        kifuda("deck", "tako", write("風: 北風\n大凧 x7", "deck.txt"), "--json").stdout
    )
    assert (deck["wind"], deck["problems"][0]["code"]) == ("北風", "not-eight-kites")


def hand_at_the_start(match):
    return match.position(1).json()["A"]["hand"]


def test_a_stored_match_keeps_the_rules_that_it_was_played_under(log_path, organiser):
    with recorder.open_log(log_path) as log:
        log.import_sheets(sheet("tako", "A start", "id: old\nrules: 1"))
        log.import_sheets(sheet("tako", "A start", "id: new"))
    organiser.enter("old", "A end")
    with recorder.open_log(log_path) as log:
        old, new = log.match("old"), log.match("new")
        assert (hand_at_the_start(old), hand_at_the_start(new)) == (3 + 2, 3 + 1)
        assert old.position().json()["B"]["hand"] == 3 + 2
        assert hand_at_the_start(next(replay.read_matches(old.sheet()))) == 3 + 2


def test_a_correction_cannot_change_a_matchs_rules(log_path):
    with recorder.open_log(log_path) as log:
        log.import_sheets(sheet("tako", "A start", "id: old\nrules: 1"))
        log.import_sheets(sheet("tako", "A start\nA end", "id: old"), correct=True)
        assert hand_at_the_start(log.match("old")) == 3 + 2
        with pytest.raises(Refusal) as refused:
            log.import_sheets(sheet("tako", "A start", "id: old\nrules: 2"), correct=True)
        assert refused.value.code == "id-of-other-rules"


def test_it_is_tapped_in_on_a_phone(organiser, visit):  # noqa: F811
    match = next(replay.read_matches(WHOLE))
    _, scorer = sit_down(organiser, visit, sheet("tako", header=HEADER))
    scorer.record(match._replayed)
    assert organiser.lines("k1") == [step.line for step in match.steps]
    expect(visit("/matches/k1?step=3").locator("[data-seat=A] .height b")).to_have_text("4")
