"""The projections follow the events: after a correction, in any zone, and when checked."""

import datetime
import time
from itertools import count
from random import Random

import pytest

from recorder.storage import events as _log
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas.model.header import player_id
from tests.client import Client
from tests.recorder.logs import outside
from tests.recorder.statistics.league import (
    LEAGUE,
    STANDARD,
    card_rates,
    figures,
    match,
    records,
    store_sheets,
)
from tests.recorder.statistics.reading import listed, page
from web import create_app

PAGES = ["/", *(f"/stats/kds{tab}" for tab in ("", "/players", "/cards", "/decks"))]


@pytest.fixture
def elsewhere(tmp_path):
    """The organiser of a second log."""
    app = create_app(tmp_path / "elsewhere.db", key=Client.KEY)
    yield Client(app, Client.KEY)
    app.extensions["kifuda"].store.close()


def everything(client):
    return [figures(client), *(page(client, address) for address in PAGES)]


def test_a_corrected_match_counts_as_one_entered_cleanly(organiser, elsewhere):
    header = {"id": "m", "date": "2026-05-01", "first": "A", "deck_A": STANDARD}
    wrong = ("A start", "A play 徳光", "A skill 徳光", "A end", "A concede")
    store_sheets(organiser, match("Aoi", "Haru", *wrong, archetype_A="Rsh", **header))
    assert card_rates(organiser, "徳光") == [(0, 1), (0, 1)]
    changes = [
        {"replace": 2, "line": "A play 金野"},
        {"replace": 3, "line": "A academic 金野"},
        {"replace": 5, "line": "B concede"},
        {"amend": "archetype A: Rush"},
    ]
    assert organiser.send("m", "corrections", changes=changes).status_code == 201
    right = ("A start", "A play 金野", "A academic 金野", "A end", "B concede")
    store_sheets(elsewhere, match("Aoi", "Haru", *right, archetype_A="Rush", **header))
    assert everything(organiser) == everything(elsewhere)
    assert card_rates(organiser, "徳光") == [(1, 1), (0, 0)]


def test_a_mended_match_returns_to_card_figures(organiser):
    lines = ("A start", "A play 金野", "A skill 金野", "B concede")
    match_id = organiser.create(match("Aoi", "Haru", *lines, first="A"))
    organiser.send(match_id, "corrections", changes=[{"replace": 2, "line": "A play 徳光"}])
    assert (figures(organiser)["matches"], figures(organiser)["cards"]) == (1, [])
    organiser.send(match_id, "corrections", changes=[{"replace": 3, "line": "A skill 徳光"}])
    assert card_rates(organiser, "徳光") == [(0, 0), (1, 1)]


def test_a_site_that_kept_up_with_another_process_shows_what_a_rebuild_does(
    organiser, kifuda, write
):
    dates = ["2026-05-03", "2026-05-01", "2026-05-02"]
    for played in simulate("kds", 6, Random(0), dates):
        assert kifuda("import", write(write_sheet(played))).exit_code == 0
        figures(organiser)
        organiser.send(played.header.id, "undo")
        figures(organiser)
        organiser.send(played.header.id, "redo")
    kept_up = everything(organiser)
    assert kept_up[0]["matches"] == 6
    assert kifuda("rebuild").exit_code == 0
    assert everything(organiser) == kept_up


def test_two_merged_logs_show_the_same_figures_as_each_other_and_as_a_rebuild(
    organiser, elsewhere, kifuda, write, tmp_path, monkeypatch
):
    monkeypatch.setattr(_log, "now", count(1_800_000_000_000, 1000).__next__)
    store_sheets(organiser, LEAGUE)
    store_sheets(elsewhere, match("Haru", "Aoi", date="2026-01-01", result="A"))
    for client, name in ((elsewhere, "Sora"), (organiser, "Mio")):
        client.post(f"/api/players/{player_id('Aoi')}/name", name=name)
        everything(client)
    there = ("--db", tmp_path / "elsewhere.db")
    for source, target in ((there, ()), ((), there)):
        events = write(kifuda("export", "--events", *source).stdout, "log.jsonl")
        assert kifuda("import", events, *target).exit_code == 0
    assert records(organiser) == [("Haru", 3, 1, 1), ("Mio", 2, 3, 0), ("Ren", 1, 2, 1)]
    kept_up = everything(organiser)
    assert everything(elsewhere) == kept_up
    kifuda("rebuild")
    assert everything(organiser) == kept_up


@pytest.fixture(params=["UTC0", "PST8", "JST-9", "LINT-14"])
def any_zone(request):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a running process's zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("header", [{}, {"date": "2026-03-01"}], ids=["undated", "dated"])
@pytest.mark.parametrize("clock", ["08:30", "23:30"])
def test_a_match_on_1_march_in_japan_is_listed_then(
    any_zone, organiser, monkeypatch, header, clock
):
    moment = datetime.datetime.fromisoformat(f"2026-03-01T{clock}+09:00")
    monkeypatch.setattr(_log, "now", lambda: int(moment.timestamp()) * 1000)
    store_sheets(organiser, match("Aoi", "Haru", id="m", result="A", **header))
    assert "<time>2026-03-01</time>" in page(organiser, "/")
    assert listed(organiser, "/?from=2026-03-01&to=2026-03-01&month=2026-03") == ["m"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seat_cards SET lessons = 9 WHERE lessons = 4",
        "DELETE FROM seat_cards WHERE played_turn = 1 AND card = '金野'",
        "UPDATE seat_turns SET value = 9 WHERE turn = 5",
        "UPDATE matches SET winner = 'B' WHERE id = 'whole'",
    ],
)
def test_verify_notices_a_changed_row_and_rebuild_mends_it(kifuda, write, log_path, damage):
    kifuda("import", write(LEAGUE))
    assert kifuda("verify").exit_code == 0
    with outside(log_path) as connection:
        connection.execute(damage)
    checked = kifuda("verify")
    assert (checked.exit_code, "whole" in checked.output) == (1, True)
    kifuda("rebuild")
    assert kifuda("verify").exit_code == 0
