"""Saved lines and private notes keep to their step through a merge, and stay private."""

import io
import json
import zipfile

import pytest

from recorder.exchange.conflicts import list_conflicts, settle
from recorder.storage.events import Request
from replay.study.marks import _format_2_mark
from schemas import limits
from schemas.model.variations import Variation
from tests.client import Client
from tests.players import player_of
from tests.recorder.logs import carry, carry_file
from tests.tournament import refusal, stored
from web import create_app

HEADER = "game: kds\nid: m1\nA: Aoi\nB: Haru\nfirst: A\n"
LINES = ("A start", "A play 金野", "A skill 金野", "A end", "B play 徳光", "B end", "A concede")
NOTES = "/api/matches/m1/variations"


@pytest.fixture
def here(organiser):
    return organiser


@pytest.fixture
def there(tmp_path):
    app = create_app(tmp_path / "other.db", key=Client.KEY)
    with app.extensions["kifuda"].store:
        yield Client(app, Client.KEY)


def log(client):
    return client.http.application.extensions["kifuda"].store


def upload(client, route, content):
    return client.http.post(route, data=content, headers=client.headers)


def note_every_step(client):
    """Each note's text is its step's line."""
    for step, line in enumerate(["set-up", *client.lines("m1")]):
        stored(client.post(NOTES, step=step, lines=[], note=line))


def placed(client, match="m1"):
    """Each note's text, and the line of the step that it is on."""
    lines = ["set-up", *client.lines(match)]
    notes = client.get(f"/api/matches/{match}/variations").json["variations"]
    return [(each["note"], None if each["step"] is None else lines[each["step"]]) for each in notes]


def on_their_steps(*lines):
    return [(line, line) for line in ("set-up", *lines)]


@pytest.fixture
def two_histories(here, there):
    here.create(HEADER)
    here.enter("m1", LINES[0], "A play 長尾")
    stored(here.send("m1", "undo"))
    here.enter("m1", *LINES[1:])
    there.create(here.get("/matches/m1/sheet").text)


@pytest.mark.parametrize("merge", [carry, carry_file])
def test_notes_keep_their_steps_both_ways(here, there, two_histories, merge):
    note_every_step(there), note_every_step(here)
    merge(log(there), log(here)), merge(log(here), log(there))
    assert placed(here) == placed(there) == on_their_steps(*LINES) * 2
    merge(log(there), log(here))
    assert merge(log(there), log(here)).events == merge(log(here), log(there)).events == 0


def test_notes_of_format_2_keep_their_steps_too(here, there, two_histories):
    match = log(there).matches.get("m1")
    for step, line in zip(match.record.steps, LINES, strict=True):
        old = Variation(line, "m1", step.id, note=line, mark=_format_2_mark(match, step.id))
        log(there).variations.put(old, Request())
    carry(log(there), log(here)), carry(log(here), log(there))
    assert placed(here) == placed(there) == on_their_steps(*LINES)[1:]


def test_notes_keep_their_steps_when_a_correction_arrives(here, there, two_histories):
    note_every_step(there)
    changes = [
        {"replace": 3, "line": "A academic 金野"},
        {"insert_before": 2, "line": "A holds 上野"},
    ]
    stored(here.send("m1", "corrections", changes=changes))
    assert carry(log(here), log(there)).conflicts == carry(log(there), log(here)).conflicts == 0
    expected = on_their_steps(*LINES)
    expected[3] = "A skill 金野", "A academic 金野"
    assert placed(here) == placed(there) == expected


@pytest.fixture
def conflict(here, there):
    here.create(HEADER + "\n".join(["A start", "A end", "B concede"]))
    there.create(HEADER + "\n".join(LINES))
    note_every_step(here), note_every_step(there)
    carry(log(there), log(here))
    return list_conflicts(log(here))[0].id


def test_when_both_are_kept_each_match_has_its_own_notes_in_both_logs(here, there, conflict):
    settle(log(here), conflict, "both")
    ours, theirs = on_their_steps("A start", "A end", "B concede"), on_their_steps(*LINES)
    assert (placed(here), placed(here, f"m1-{conflict}")) == (ours, theirs)
    stored(here.post(f"/api/matches/m1-{conflict}/variations", step=5, lines=[], note=LINES[4]))
    carry(log(here), log(there))
    copy = next(match.header.id for match in log(there).matches if match.header.id != "m1")
    assert (placed(there), placed(there, copy)) == ([*theirs, (LINES[4], LINES[4])], ours)


@pytest.mark.parametrize("kept", ["", "ours", "theirs"])
def test_in_a_conflict_a_note_is_on_its_own_step_or_on_none(here, conflict, kept):
    if kept:
        settle(log(here), conflict, kept)
    notes, lines = placed(here), ["set-up", *here.lines("m1")]
    assert len(notes) == 12 and all(line in (text, None) for text, line in notes)
    assert not kept or all(line for text, line in notes if text in lines)


@pytest.fixture
def aoi(here, two_histories):
    note_every_step(player := player_of(here, "Aoi"))
    return player


def test_the_file_that_is_passed_between_laptops_has_no_private_note(here, there, aoi, kifuda):
    stored(aoi.post(NOTES, step=0, lines=[], note="my secret plan"))
    stored(here.post(NOTES, step=0, lines=[], note="for everyone"))
    passed = here.get("/_ui/upkeep/export.jsonl").data
    assert b"my secret plan" not in passed and b"owner" not in passed
    assert upload(there, "/_ui/upkeep/import", passed).status_code == 200
    assert placed(there) == [("for everyone", "set-up")]
    assert "my secret plan" in kifuda("export", "--events").stdout
    assert b"my secret plan" in here.get(here.post("/_ui/upkeep/backups").json["download"]).data


@pytest.mark.parametrize("by_organiser", [False, True])
def test_a_players_download_is_read_back_in_on_its_steps(there, aoi, by_organiser):
    download, elsewhere = aoi.get("/me/download").data, player_of(there, "Aoi")
    stored(
        there.send("m1", "corrections", changes=[{"insert_before": 2, "line": "A set skill > 1"}])
    )
    reader, route = (there, "/_ui/upkeep/import") if by_organiser else (elsewhere, "/_ui/me/notes")
    assert "8 notes read back in" in upload(reader, route, download).json["message"]
    assert "0 notes read back in" in upload(reader, route, download).json["message"]
    assert (placed(elsewhere), placed(there)) == (on_their_steps(*LINES), [])


def test_reading_back_does_not_undo_a_later_change(aoi):
    download, first = aoi.get("/me/download").data, aoi.get(NOTES).json["variations"][0]
    stored(aoi.post(NOTES, id=first["id"], version=1, step=0, lines=[], note="later"))
    upload(aoi, "/_ui/me/notes", download)
    assert placed(aoi)[0] == ("later", "set-up")


def test_nobody_changes_anothers_notes_by_reading_their_download_in(here, aoi):
    refused = upload(player_of(here, "Haru"), "/_ui/me/notes", aoi.get("/me/download").data)
    assert refused.json["code"] == "notes-of-another"


def zipped(notes):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as files:
        files.writestr("notes.json", json.dumps(notes))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"not a zip", "not-own-download"),
        (zipped({}), "not-own-download"),
        (zipped([{"id": "a", "match": "m1"}])[:-9], "not-own-download"),
        (zipped([{"id": "a", "match": "m1", "note": "\ud800"}]), "not-own-download"),
        (zipped([{"id": "a", "match": "m1", "note": "x" * 9000}]), "text-too-long"),
    ],
    ids=["text", "no list", "cut short", "half a character", "too long"],
)
def test_a_spoilt_download_stores_nothing(aoi, content, code):
    assert (upload(aoi, "/_ui/me/notes", content).json["code"], len(placed(aoi))) == (code, 8)


def test_putting_a_line_away_makes_room(aoi, monkeypatch):
    monkeypatch.setattr(limits, "VARIATIONS", 8)
    void = f"{NOTES}/{aoi.get(NOTES).json['variations'][0]['id']}/void"
    assert refusal(aoi.post(NOTES, step=0, lines=[], note="more"))[1] == "too-many-variations"
    stored(aoi.post(void))
    stored(aoi.post(NOTES, step=0, lines=[], note="more"))
    assert refusal(aoi.post(void, void=False))[1] == "too-many-variations"
