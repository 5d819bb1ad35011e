"""Checks run in this order: rights, body, key, head, rules. Each error is a code and a message."""

import json

import pytest

from schemas import limits
from tests.client import Client
from tests.sheets import sheet

EVENTS = "/api/matches/m1/events"


@pytest.fixture(autouse=True)
def match(organiser):
    organiser.create(sheet("kds", header="id: m1"))
    assert organiser.post(EVENTS, key="used", head=1, line="A start").json == {"head": 2}


def error(response):
    assert response.json["message"]
    return response.status_code, response.json["code"]


def test_each_check_comes_before_all_the_later_ones(organiser, spectator):
    body = {"extra": 1, "key": "used", "head": 1, "line": "B end"}
    assert error(spectator.post(EVENTS, **body)) == (401, "sign-in-needed")
    assert error(organiser.post(EVENTS, **body)) == (422, "bad-field")
    del body["extra"]
    assert error(organiser.post(EVENTS, **body)) == (409, "key-reused")
    body["key"] = "new"
    assert error(organiser.post(EVENTS, **body)) == (409, "stale-head")
    body["head"] = 2
    assert organiser.post(EVENTS, **body).status_code == 422
    body["line"] = "A end"
    assert organiser.post(EVENTS, **body).json == {"head": 3}


@pytest.mark.parametrize("head", [0, 1, 3, 99])
def test_a_retry_gets_the_first_answer_whatever_its_head(organiser, head):
    organiser.enter("m1", "A concede")
    again = organiser.post(EVENTS, key="used", head=head, line="A start")
    assert (again.status_code, again.json) == (200, {"head": 2})


def test_a_retry_still_needs_the_right(spectator):
    assert spectator.post(EVENTS, key="used", head=1, line="A start").status_code == 401


def test_the_same_body_on_another_route_is_no_retry(organiser):
    other = organiser.create(sheet("kds"))
    assert error(organiser.send(other, key="used", line="A start")) == (409, "key-reused")


@pytest.mark.parametrize("key", ["wrong", "clé", Client.KEY + "x"])
def test_a_wrong_key_is_refused_for_reading_too(app, key):
    stranger = Client(app, key)
    for response in (stranger.get("/api/matches/m1"), stranger.post(EVENTS, head=2, line="A end")):
        assert error(response) == (401, "wrong-key")
        assert response.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "change",
    [
        *({"key": key} for key in ("", "k" * 65, 7, None)),
        *({"head": head} for head in ("2", 2.5, True, -1, None)),
        *({"line": line} for line in (7, None, ["A end"])),
        {"action": {"seat": "A", "verb": "end"}},
    ],
    ids=str,
)
def test_a_malformed_body(organiser, change):
    response = organiser.post(EVENTS, **{"head": 2, "line": "A end"} | change)
    assert error(response) == (422, "bad-field")


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"\xff", b"[]", b"null", b'"text"', b"{}", b"[" * 100_000],
    ids=lambda content: str(content[:8]),
)
def test_a_body_that_is_no_json_object(organiser, content):
    response = organiser.http.post(EVENTS, data=content, headers=organiser.headers)
    assert error(response)[0] == 422


@pytest.mark.parametrize("key", ["k" * 64, "鍵" * 64, "\ud800"], ids=ascii)
def test_a_key_is_any_string_of_up_to_64_characters(organiser, key):
    content = json.dumps({"key": key, "head": 2, "line": "A end"})
    answers = [
        organiser.http.post(EVENTS, data=content, headers=organiser.headers) for _ in range(2)
    ]
    assert [answer.status_code for answer in answers] == [201, 200]


@pytest.mark.parametrize("length", [limits.LINE_LENGTH + 1, limits.REQUEST_BYTES])
def test_past_a_limit(organiser, length):
    assert error(organiser.send("m1", line="x" * length))[0] == 413


def test_a_match_stops_growing_at_the_limit(organiser, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 2)
    organiser.enter("m1", "A end")
    assert error(organiser.send("m1", line="B end")) == (413, "too-many-steps")
    assert organiser.lines("m1") == ["A start", "A end"]


def test_what_is_not_there(organiser):
    assert error(organiser.get("/api/matches/m2")) == (404, "no-such-match")
    assert error(organiser.send("m2", head=1, line="A end")) == (404, "no-such-match")
    assert error(organiser.get("/api/nothing")) == (404, "not-found")
    assert error(organiser.get(EVENTS)) == (405, "wrong-method")


@pytest.mark.parametrize(
    ("limit", "expected"),
    [("query_only = ON", (503, "log-read-only")), ("max_page_count = 1", (507, "disk-full"))],
)
def test_a_line_that_could_not_be_stored(app, organiser, limit, expected):
    database = app.extensions["kifuda"].store.database
    with database.transaction():
        writer = database.db
    writer.execute(f"PRAGMA {limit}")
    assert error(organiser.send("m1", line="A end # " + "あ" * 1900)) == expected
    assert organiser.lines("m1") == ["A start"]
