"""A tournament's pages, its CSV files, the zip that is published, and the demo's two events."""

import csv
import io
import json
import re

import pytest

from recorder.demo.matches import fill_demo
from tests.tournament import Event, published, words_of
from tests.web.scoring import correct

AWKWARD = ("<script>alert(1)</script>", "a, b > c # d", "=1+1", "髙橋　蒼太", 'O\'Neil "Q" & co')


@pytest.fixture
def awkward(organiser):
    event = Event(organiser, AWKWARD, name="<i>Cup</i>", best_of=3)
    for told in ({"ending": "double-loss"}, {"ending": "forfeit", "winner": "B", "wins_a": 1}):
        event.pair()
        event.play("A play 金野", "B concede")
        event.report(2, **told)
        event.report_the_rest()
    return event


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_shows_awkward_names_as_text(organiser, awkward, language):
    awkward.pair(top=4)
    player = f"/players/{awkward.player(AWKWARD[0])}"
    ends = ("", "?projector=1", "?round=1", "?round=x", "/run", "/run?round=9", "/codes", player)
    for path in ("/tournaments", *(awkward.page + end for end in (*ends, "/tables/1"))):
        page = organiser.get(path, **{"Accept-Language": language})
        assert page.status_code == 200, path
        assert "<script>alert" not in page.text, path
        assert "<i>Cup</i>" in words_of(page.text), path
    shown = words_of(organiser.get(awkward.page).text)
    assert [name for name in AWKWARD if " ".join(name.split()) not in shown] == []
    assert not any(
        "<script>alert" in page for name, page in published(awkward).items() if "html" in name
    )


def test_the_public_page_follows_a_result_in_each_language(organiser, spectator):
    event = Event(organiser, 2, best_of=3)
    event.pair("Aoi vs Haru")
    pulse = f"/_ui{event.page}/version"
    before = spectator.get(pulse).json["version"]
    assert "won" not in words_of(spectator.get(f"{event.page}?lang=en").text)
    event.report(wins_a=1, wins_b=2)
    assert spectator.get(pulse).json["version"] != before
    assert "Haru won, 2–1" in words_of(spectator.get(f"{event.page}?lang=en").text)
    assert "Haruの勝ち 2–1" in words_of(spectator.get(f"{event.page}?lang=ja").text)


def test_a_figure_is_explained_by_the_opponents_own(organiser, spectator):
    event = Event(organiser, 2, tiebreakers=["omw", "oomw"])
    event.pair("Aoi vs Haru")
    event.report(wins_a=1)
    shown = words_of(spectator.get(f"{event.page}/players/{event.player('Aoi')}?lang=en").text)
    assert "Haru 0 ÷ (3 × 1) → ⅓ 33.33%" in shown
    assert "OOMW% 100.00%" in shown


def test_standings_open_in_japanese_excel_and_a_formula_stays_text(spectator, awkward):
    content = spectator.get(f"{awkward.page}/standings.csv").data
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [
        name.replace("=1", "'=1") for name in awkward.standings()
    ]


def test_the_results_file_gives_the_same_standings_to_the_command(
    spectator, awkward, kifuda, write
):
    figures = {key: awkward.standings(key) for key in ("points", "omw", "gw", "ogw", "oomw")}
    awkward.pair(top=2)
    awkward.report_the_rest()
    file = write(spectator.get(f"{awkward.page}/results.csv").data, "results.csv")
    rows = json.loads(kifuda("standings", file, "--json", "--tiebreaker", "oomw").stdout)
    assert {key: {row["player"]: row[key] for row in rows} for key in figures} == figures
    assert len(spectator.get(f"{awkward.page}/knockout.csv").text.splitlines()) == 2


@pytest.fixture
def season(organiser):
    """Names are also in a deck's name, the event's, a note and a match's amended header."""
    names = ("Quentin Marlowe", "勅使河原", "Zuleika")
    events = [Event(organiser, names, name=name) for name in ("Marlowe Cup", "Second Cup")]
    for event in events:
        first = event.player(names[0])
        event.do(f"entries/{first}", archetype="QUENTIN's rush", list="金野 x21")
        event.do(f"entries/{event.player(names[1])}", archetype="勅使河原式")
        event.pair(f"{names[0]} vs {names[1]}\n{names[2]}")
        match = event.play("A play 金野", "# Zuleika was watching", "B concede")
        correct(organiser, match, {"amend": "B: Ottoline"})
        event.do("finish")
    organiser.create("game: kds\nA: Aoi\nB: Haru\nresult: A")
    return events


def test_a_published_season_is_whole_and_needs_no_server(season):
    files = published(*season)
    for name, page in files.items():
        for link in re.findall(r'(?:href|src)="([^"#]+)', page) if name.endswith("html") else ():
            assert link in files, (name, link)
    assert sum(name.startswith("replays/") for name in files) == 2
    assert "rest on 2 matches" in words_of(files["statistics-kds.html"])
    assert "1 Quentin Marlowe 20 2 10 (#1) 10 (#1)" in words_of(files["index.html"])
    assert any("金野 ×21" in page for page in files.values())
    assert "rest on 1 match" in words_of(published(season[0])["statistics-kds.html"])


def test_with_names_replaced_no_real_name_or_id_is_anywhere_in_the_zip(season):
    names = ["quentin", "marlowe", "勅使河原", "zuleika", "ottoline"]
    names += [json.dumps(names[2]).strip('"'), *(p["id"] for p in season[0].read()["players"])]
    files = published(*season, options="hide_names=on")
    found = [(f, n) for f, page in files.items() for n in names if n in (f + page).lower()]
    assert found == []
    assert re.search(r"1 Player \d 20 2 10", words_of(files["index.html"]))
    assert "Deck 1" in words_of(files["statistics-kds.html"])


def test_a_days_statistics_have_no_months_and_no_match_that_a_changed_score_left(organiser):
    event = Event(organiser, 2, best_of=3)
    event.do(f"entries/{event.player('Aoi')}", archetype="Rush")
    event.pair()
    event.report(wins_a=2, wins_b=1)
    event.report(wins_a=2)
    event.do("finish")
    shown = words_of(published(event)["statistics-kds.html"])
    assert "rest on 2 matches" in shown
    assert [words for words in ("Rush", "undecided", "by month") if words in shown] == ["Rush"]


def test_an_event_with_no_round_can_be_published_but_no_event_cannot(organiser):
    assert "index.html" in published(Event(organiser, 0), options="hide_names=on")
    assert "tick at least one" in organiser.get("/tournaments/published.zip?lang=en").text


def test_the_demo_has_a_finished_event_and_one_under_way(store, organiser):
    fill_demo(store)
    ids = [each["id"] for each in organiser.get("/api/tournaments").json["tournaments"]]
    live, done = (organiser.get(f"/api/tournaments/{each}").json for each in ids)
    assert (done["finished"], done["rounds"][-1]["cut"], live["finished"]) == (True, True, False)
    assert {pairing["kind"] for pairing in live["rounds"][-1]["pairings"]} == {"win", "open"}
    assert all("Simulated" in each["settings"]["name"] for each in (live, done))
    assert "● Live" in organiser.get(f"/tournaments/{ids[0]}?lang=en").text
