"""A player's decks, notes, download and allowances."""

import io
import json
import sys
import zipfile

import pytest

from recorder.reviews import processes
from schemas import limits
from tests.players import player_of
from tests.sheets import sheet
from tests.studied import KDS, awaited
from tests.tournament import refusal, stored


@pytest.fixture
def runner():
    return processes.ProcessRunner()


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


@pytest.fixture
def haru(organiser):
    return player_of(organiser, "Haru")


def save_deck(client, **more):
    return client.post("/api/decks", game="kds", name="Ambush", cards=[{"name": "寺島"}], **more)


def test_a_deck_is_its_players_until_they_open_it_and_theirs_to_change(organiser, aoi, haru):
    deck = stored(save_deck(aoi, owner="Haru"))["id"]
    statuses = [each.get(f"/decks/{deck}").status_code for each in (aoi, organiser, haru)]
    assert statuses == [200, 200, 404] and "Ambush" not in haru.get("/new").text
    stored(save_deck(organiser, id=deck, open=True, owner="Aoi"))
    assert refusal(save_deck(haru, id=deck)) == (403, "not-your-deck")
    assert refusal(haru.post(f"/api/decks/{deck}/void")) == (403, "not-your-deck")
    stored(save_deck(aoi, id=deck))
    assert {each["owner"] for each in aoi.get(f"/api/decks/{deck}").json["decks"]} == {"Aoi"}


def test_a_private_note_is_on_no_page_or_copy_of_anyone_else(organiser, spectator, aoi, haru):
    match = organiser.create(KDS)
    route = f"/api/matches/{match}/variations"
    note = stored(aoi.post(route, step=7, lines=[], note="Tilted"))["id"]
    stored(aoi.post(route, step=7, lines=["A skill 金野"], title="Tilted"))
    for copy in ("A", "share"):
        awaited(aoi, f"/_ui/matches/{match}/copy?copy={copy}")
    paths = [route, "/me", f"/matches/{match}/html?copy=A"]
    readers = aoi, haru, organiser, spectator
    counts = [sum(each.get(path).text.count("Tilted") for path in paths) for each in readers]
    assert counts == [6, 0, 0, 0]
    assert "Tilted" not in aoi.get(f"/matches/{match}/html").text
    assert [each.post(f"{route}/{note}/void").status_code for each in readers] == [
        201,
        404,
        404,
        401,
    ]


def test_during_play_a_player_can_write_a_note_but_save_no_line(aoi):
    route = f"/api/matches/{aoi.create(sheet('kds', 'A start'))}/variations"
    stored(aoi.post(route, step=1, lines=[], note="Keep 金野 back"))
    assert refusal(aoi.post(route, step=1, lines=["A end"])) == (409, "review-in-play")
    assert [each["step"] for each in aoi.get(route).json["variations"]] == [1]


def test_the_download_has_all_that_is_theirs_and_no_secret_of_others(
    organiser, aoi, haru, kifuda, write, tmp_path
):
    match = aoi.create(sheet("kds", "A start\nA holds 金野"))
    haru.enter(match, "B holds 浜田")
    organiser.create(KDS)
    organiser.create(sheet("kds").replace("Aoi", "Ren"))
    for player, note in ((aoi, "Mine"), (haru, "Theirs")):
        stored(save_deck(player))
        stored(player.post(f"/api/matches/{match}/variations", step=1, lines=[], note=note))
    files = zipfile.ZipFile(io.BytesIO(aoi.get("/me/download").data))
    sheets = files.read("matches.kifuda").decode()
    assert (sheets.count("game:"), "A holds 金野" in sheets, "浜田" in sheets) == (2, True, False)
    assert kifuda("import", write(sheets), "--db", tmp_path / "own.db").exit_code == 0
    assert [each["note"] for each in json.loads(files.read("notes.json"))] == ["Mine"]
    assert [each["owner"] for each in json.loads(files.read("decks.json"))] == ["Aoi"]


def start(client, **more):
    return client.post("/api/matches", sheet=sheet("kds"), **more)


@pytest.mark.parametrize(
    ("name", "limit", "send", "status"),
    [
        ("MATCHES_A_DAY", 2, start, 429),
        ("WRITES_A_MINUTE", 2, start, 429),
        ("BYTES_A_DAY", 250, start, 429),
        ("PLAYERS_DECKS", 2, save_deck, 413),
    ],
)
def test_a_player_past_an_allowance_stalls_nobody_else(
    organiser, aoi, haru, monkeypatch, name, limit, send, status
):
    monkeypatch.setattr(limits, name, limit)
    *taken, refused = (send(aoi) for _ in range(3))
    assert [each.status_code for each in (*taken, refused)] == [201, 201, status]
    assert str(limit) in refused.json["message"]
    assert {send(each).status_code for each in (haru, organiser, organiser, organiser)} == {201}


def test_a_retry_is_not_another_match(aoi, monkeypatch):
    monkeypatch.setattr(limits, "MATCHES_A_DAY", 1)
    assert [start(aoi, key=key).status_code for key in "aab"] == [201, 200, 429]
    assert aoi.get("/api/matches").json["total"] == 1


def test_a_players_sheet_is_smaller_and_cannot_fill_the_catalogue(aoi, monkeypatch):
    padded = sheet("kds") + "\n" * limits.PLAYERS_REQUEST_BYTES
    assert "0.2 MB" in aoi.post("/api/matches", sheet=padded).json["message"]
    monkeypatch.setattr(limits, "PLAYERS_CARDS", 1)
    for card in ("タコ", "イカ"):
        aoi.create(sheet("umi", f"A friend {card}", f"card: {card}, 1"))
    assert [card["name"] for card in aoi.get("/api/cards/umi").json["cards"]] == ["タコ"]


def test_the_engines_work_is_shared_out(organiser, aoi, haru, monkeypatch, tmp_path):
    gate = tmp_path / "gate"
    code = (
        f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\nprint({{}})"
    )
    monkeypatch.setattr(processes, "WORKER", (sys.executable, "-c", code))
    monkeypatch.setattr(limits, "OWN_REVIEWS_WAITING", 1)
    monkeypatch.setattr(limits, "ENGINE_SECONDS_A_MINUTE", 0)
    first, second = (organiser.create(KDS.replace("> 15", f"> {n}")) for n in (15, 16))
    asked = ((aoi, first), (aoi, second), (haru, second))
    statuses = [player.get(f"/api/matches/{match}/review").status_code for player, match in asked]
    gate.touch()
    assert statuses == [202, 503, 202]
    body = {"step": 1, "lines": []}
    tried = [
        p.http.post(f"/api/matches/{first}/try", json=body, headers=p.headers) for p, _ in asked
    ]
    assert [each.status_code for each in tried] == [200, 429, 200]
