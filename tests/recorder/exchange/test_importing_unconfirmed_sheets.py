"""A result that awaits a player's word still awaits it in the log that imports its sheet."""

import pytest

from tests.client import Client
from tests.players import player_of
from tests.sheets import refusal_of, sheet
from web import create_app


@pytest.fixture
def elsewhere(tmp_path):
    app = create_app(tmp_path / "other.db", key=Client.KEY)
    with app.extensions["kifuda"].store:
        yield Client(app, Client.KEY)


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


@pytest.fixture
def haru(organiser):
    return player_of(organiser, "Haru")


def counted(client):
    return client.get("/api/stats/kds").json["matches"]


def carry(reader, match, elsewhere, notation="en", **options):
    text = reader.get(f"/matches/{match}/sheet?notation={notation}").text
    answer = elsewhere.post("/api/imports", text=text, confirm="", **options)
    assert answer.status_code in (200, 201), answer.json
    return text, answer.json


@pytest.mark.parametrize(("notation", "line"), [("en", "unconfirmed: B"), ("ja", "未承認: B")])
@pytest.mark.parametrize("reader", ["organiser", "aoi", "haru", "spectator"])
def test_every_readers_sheet_says_so(request, aoi, haru, elsewhere, reader, notation, line):
    match = aoi.create(sheet("kds", "A holds 金野\nA play 金野\nB concede"))
    text, _ = carry(request.getfixturevalue(reader), match, elsewhere, notation)
    assert line in text.splitlines()
    assert (elsewhere.read(match)["unconfirmed"], counted(elsewhere)) == (["B"], 0)
    assert "unconfirmed: B" in elsewhere.get(f"/matches/{match}/sheet").text

    assert elsewhere.send(match, "confirm").status_code == 201
    assert counted(elsewhere) == 1
    assert carry(request.getfixturevalue(reader), match, elsewhere)[1]["skipped"] == [match]


def test_the_sheet_of_a_match_confirmed_since_corrects_it(aoi, haru, spectator, elsewhere):
    match = aoi.create(sheet("kds", "B concede"))
    carry(spectator, match, elsewhere)
    assert haru.send(match, "confirm").status_code == 201
    text, report = carry(spectator, match, elsewhere)
    assert "unconfirmed" not in text
    assert (report["differing"], counted(elsewhere)) == ([match], 0)
    carry(spectator, match, elsewhere, correct=True)
    assert counted(elsewhere) == 1


def test_a_match_imported_during_play_does_not_count_when_its_end_follows(aoi, haru, elsewhere):
    match = aoi.create(sheet("kds", "A play 金野"))
    carry(aoi, match, elsewhere)
    aoi.enter(match, "B concede")
    assert carry(aoi, match, elsewhere, correct=True)[1]["corrected"] == [match]
    assert counted(elsewhere) == 0


def test_deleting_the_line_confirms_nothing_in_the_log_where_it_was_played(organiser, aoi, haru):
    match = aoi.create(sheet("kds", "B concede"))
    text = aoi.get(f"/matches/{match}/sheet").text.replace("unconfirmed: B\n", "")
    assert organiser.post("/api/imports", text=text, correct=True).json["skipped"] == [match]
    assert counted(organiser) == 0


def test_a_player_cannot_confirm_for_their_opponent_by_the_line(organiser, aoi, haru):
    match = aoi.create(sheet("kds", "B concede", "unconfirmed: A"))
    aoi.send(match, "confirm")
    assert counted(organiser) == 0


def test_the_line_cannot_be_amended(aoi, haru):
    match = aoi.create(sheet("kds", "B concede"))
    refused = aoi.send(match, "corrections", changes=[{"amend": "unconfirmed: A"}])
    assert refused.json["code"] == "cannot-amend"


def test_the_line_takes_only_seats():
    assert refusal_of(sheet("kds", header="unconfirmed: A, C")).code == "not-a-seat"
