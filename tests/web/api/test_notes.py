"""Notes can be added to any step, and withdrawn."""

import pytest

from schemas.limits import NOTE_LENGTH
from tests.sheets import essence, match_of, sheet
from tests.web.scoring import history, scorer_of, write


@pytest.fixture
def match(organiser):
    return organiser.create(sheet("kds", "B holds 寺島\nA play 武田\nA choose 長尾 # hers\nA end"))


def notes(client, match):
    return {step["line"]: step["notes"] for step in client.read(match)["steps"] if step["notes"]}


def test_a_note_is_added_and_withdrawn(organiser, spectator, match):
    for text in ("one", " two ", "one"):
        write(organiser, match, "notes", step=3, text=text)
    write(organiser, match, "notes/erase", step=3, index=0)
    assert notes(spectator, match) == {"A play 武田": ["two", "one"]}
    assert history(spectator, match) == ["Withdrew a note."]


def test_step_0_is_the_match(organiser, match):
    write(organiser, match, "notes", step=0, text="sunny")
    assert "\n# sunny\n" in organiser.get(f"/matches/{match}/sheet").text
    write(organiser, match, "notes/erase", step=0, index=0)
    assert "sunny" not in organiser.get(f"/matches/{match}/sheet").text


@pytest.mark.parametrize("text", ["two\nlines", '"quoted"', "# > ! ,", "a\u2028b"])
def test_any_note_survives_its_sheet(app, organiser, match, text):
    write(organiser, match, "notes", step=5, text=text)
    stored = app.extensions["kifuda"].store.matches.get(match)
    assert notes(organiser, match)["A end"] == [text]
    assert essence(match_of(organiser.get(f"/matches/{match}/sheet").text)) == essence(stored)


def test_a_scorer_counts_steps_and_notes_as_it_sees_them(organiser, match):
    scorer = scorer_of(organiser, match)
    write(scorer, match, "notes", step=3, text="mine")
    assert notes(scorer, match) == {"A choose ?": ["mine"]}
    assert notes(organiser, match) == {"A choose 長尾": ["hers", "mine"]}
    write(scorer, match, "notes/erase", step=3, index=0)
    assert scorer.send(match, "notes/erase", step=3, index=0).json["code"] == "no-such-note"
    assert notes(organiser, match) == {"A choose 長尾": ["hers"]}


def test_an_erasure_that_is_sent_twice_withdraws_one_note(organiser, match):
    write(organiser, match, "notes", step=4, text="second")
    sent = [organiser.send(match, "notes/erase", key="k", step=4, index=0) for _ in range(2)]
    assert [response.status_code for response in sent] == [201, 200]
    assert notes(organiser, match) == {"A choose 長尾": ["second"]}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("notes", {"step": 6, "text": "late"}),
        ("notes", {"step": -1, "text": "early"}),
        ("notes", {"step": 1, "text": "\u3000 "}),
        ("notes", {"step": 1, "text": "x" * (NOTE_LENGTH + 1)}),
        ("notes", {"step": 1}),
        ("notes/erase", {"step": 4, "index": 1}),
        ("notes/erase", {"step": 4, "index": -1}),
        ("notes/erase", {"step": 6, "index": 0}),
    ],
)
def test_a_bad_request_is_refused(organiser, match, route, body):
    assert organiser.send(match, route, **body).status_code == 422
