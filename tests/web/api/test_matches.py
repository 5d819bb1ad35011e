"""Creating a match, appending to it and reading it."""

import json

import pytest

from replay import replay_sheets
from tests.sheets import sheet

STARTED = sheet("kds", "A start")


def test_a_match_reads_back_as_its_sheet_replays(organiser):
    text = sheet("kds", "A play 金野\nA skill 金野\nB concede")
    created = organiser.post("/api/matches", sheet=text)
    read = organiser.read(created.json["id"])
    assert (created.status_code, created.json["head"], read["head"]) == (201, 5, 5)
    assert read.items() >= next(replay_sheets(text)).items()
    assert [step["step"] for step in read["steps"]] == [1, 2, 3, 4]
    assert read["needs_repair"] is False


def test_each_new_key_makes_a_new_match(organiser):
    text = sheet("kds", header="id: m1")
    first, second = organiser.create(text), organiser.create(text)
    assert first == "m1" != second


def test_a_retried_creation_gets_200_and_the_first_answer(organiser):
    first, again = (organiser.post("/api/matches", key="k", sheet=STARTED) for _ in range(2))
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)


@pytest.mark.parametrize("text", ["", "hello", STARTED * 2, STARTED + "B end", STARTED + "#\ud800"])
def test_a_refused_sheet_makes_no_match(organiser, store, text):
    content = json.dumps({"key": "k", "sheet": text})
    response = organiser.http.post("/api/matches", data=content, headers=organiser.headers)
    assert response.status_code == 422
    assert len(store.matches) == 0


def test_a_refused_sheet_names_the_line_and_a_near_card(organiser):
    refused = organiser.post("/api/matches", sheet=STARTED + "A support 効果側定").json
    assert (refused["code"], refused["problems"][0]["line"]) == ("unknown-card", 7)
    assert "効果測定" in refused["message"]


def test_one_line_can_raise_the_head_by_more_than_one(organiser):
    match = organiser.create(sheet("kds"))
    assert organiser.send(match, head=1, line="A play 金野").json == {"head": 3}
    assert organiser.lines(match) == ["A start", "A play 金野"]


@pytest.mark.parametrize(
    ("verb", "args", "line"),
    [
        ("play", ["金野"], "A play 金野"),
        ("play", [{"name": "金野", "kind": "instructor"}], "A play 金野"),
        ("holds", [["金野", "徳光"]], "A holds 金野, 徳光"),
        ("set", ["skill", 12], "A set skill > 12"),
        ("end", [], "A end"),
    ],
)
def test_a_structured_action_is_its_line(organiser, verb, args, line):
    match = organiser.create(STARTED)
    response = organiser.send(match, action={"seat": "A", "verb": verb, "args": args})
    assert response.status_code == 201
    assert organiser.lines(match) == ["A start", line]


@pytest.mark.parametrize(
    "action",
    [
        {},
        "A end",
        {"seat": "C", "verb": "end"},
        {"seat": "A", "verb": ["end"]},
        {"seat": "A", "verb": "end", "extra": 1},
        {"seat": "A", "verb": "play"},
        {"seat": "A", "verb": "play", "args": [7]},
        {"seat": "A", "verb": "play", "args": [""]},
        {"seat": "A", "verb": "play", "args": ["金野", "徳光"]},
        {"seat": "A", "verb": "play", "args": [{"name": "新人", "kind": "dragon"}]},
        {"seat": "A", "verb": "rest", "args": [{"name": "金野", "by": 99}]},
        {"seat": "A", "verb": "set", "args": ["skill", 1.9]},
    ],
    ids=str,
)
def test_a_malformed_action_is_refused(organiser, action):
    match = organiser.create(STARTED)
    assert organiser.send(match, action=action).status_code == 422
    assert organiser.lines(match) == ["A start"]


@pytest.mark.parametrize(
    "confirmed",
    [
        {"line": "A play 徳光 !"},
        {"action": {"seat": "A", "verb": "play", "args": ["徳光"]}, "stood": True},
    ],
)
def test_a_breach_that_stood_is_flagged_and_the_match_goes_on(organiser, confirmed):
    match = organiser.create(sheet("kds", "A play 金野"))
    refused = organiser.send(match, line="A play 徳光")
    assert (refused.status_code, len(refused.json["breaches"])) == (422, 1)
    assert organiser.send(match, **confirmed).status_code == 201
    organiser.enter(match, "B concede")
    read = organiser.read(match)
    assert read["breaches"] == [{"step": 3, "rule": refused.json["code"]}]
    assert read["result"] == {"winner": "A", "reason": "concession"}


def test_a_card_line_defines_a_card_at_the_table(organiser):
    match = organiser.create(STARTED)
    organiser.enter(match, "card: 新人, instructor, 3, 2", "A play 新人", "A skill 新人")
    assert organiser.read(match)["final"]["A"]["skill"] == 2


def test_a_result_line_ends_the_match(organiser):
    match = organiser.create(STARTED)
    organiser.enter(match, "結果：B, time")
    assert organiser.read(match)["result"] == {"winner": "B", "reason": "time"}
    assert organiser.send(match, line="A end").status_code == 422


def test_a_result_may_not_contradict_the_actions(organiser):
    match = organiser.create(sheet("kds", "A concede"))
    assert organiser.send(match, line="result: A").status_code == 422
    organiser.enter(match, "result: B time")
    assert organiser.read(match)["result"] == {"winner": "B", "reason": "concession"}


def test_a_note_belongs_to_the_step_before(organiser):
    match = organiser.create(STARTED)
    organiser.enter(match, "A play 金野 # one", "＃ ｔｗｏ")
    assert [step["notes"] for step in organiser.read(match)["steps"]] == [[], ["one", "ｔｗｏ"]]


@pytest.mark.parametrize("line", ["", " ", "#", "A end\nB end", "game: kds", "A: Rin", "A \0"])
def test_anything_but_one_line_of_play_is_refused(organiser, line):
    assert organiser.send(organiser.create(STARTED), line=line).status_code == 422
