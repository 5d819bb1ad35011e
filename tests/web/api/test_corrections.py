"""The routes that correct a match, preview a correction and give the history."""

from random import Random

import pytest

from recorder.store import Store
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas.validation.events import check_payload
from tests.replay.correcting import random_changes
from tests.sheets import essence, match_of, sheet
from tests.web.scoring import correct, history, preview, replay

GAME = ["A start", "A play 金野", "A skill 金野", "A end", "B play 徳光", "B end"]


@pytest.fixture
def match(organiser):
    return organiser.create(sheet("kds", "\n".join(GAME)))


def test_a_second_instructor_that_stood_is_flagged_and_the_match_goes_on(organiser):
    match = organiser.create(sheet("kds", "A play 金野"))
    assert organiser.send(match, line="A play 長尾").json["code"] == "one-instructor-per-turn"
    organiser.enter(match, "A play 長尾 !", "A end", "B concede")
    read = organiser.read(match)
    assert read["breaches"] == [{"step": 3, "rule": "one-instructor-per-turn"}]
    assert (read["result"]["winner"], read["needs_repair"]) == ("A", False)


def test_replacing_step_5_of_40_leaves_the_other_39(organiser):
    steps = [*GAME, *["A ready 金野", "A boost 金野 > +1"] * 17]
    match = organiser.create(sheet("kds", "\n".join(steps)))
    correct(organiser, match, {"replace": 5, "line": "B play 長尾"})
    steps[4] = "B play 長尾"
    assert organiser.lines(match) == steps
    assert [step["step"] for step in organiser.read(match)["steps"] if step["corrected"]] == [5]
    clean = organiser.create(sheet("kds", "\n".join(steps)))
    assert replay(organiser, match) == replay(organiser, clean)


def test_a_batch_is_stored_whole_or_not_at_all(organiser, match):
    before = organiser.read(match)
    changes = [{"amend": "B: 春"}, {"retract": 3}, {"insert_before": 5, "line": "A end"}]
    response = organiser.send(match, "corrections", changes=changes)
    assert (response.status_code, response.json["code"]) == (422, "not-your-turn")
    assert organiser.read(match) == before


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [{}],
        [None],
        {"retract": 1},
        [{"retract": "1"}],
        [{"retract": 1.5}],
        [{"retract": True}],
        [{"retract": -1}],
        [{"retract": 10**30}],
        [{"replace": 1}],
        [{"retract": 1, "line": "A end"}],
        [{"retract": 1, "replace": 2, "line": "A end"}],
        [{"replace": 2, "line": ""}],
        [{"replace": 2, "line": "# a note"}],
        [{"replace": 2, "line": "result: A"}],
        [{"replace": 2, "line": "A play 誰か"}],
        [{"amend": ""}],
        [{"amend": 'A: " "'}],
        [{"amend": "size A: many"}],
        [{"amend": "date: someday"}],
        [{"amend": "deck A: 誰か"}],
        [{"amend": "tantou A: 誰か"}],
        [{"amend": "option: none-such"}],
    ],
    ids=str,
)
def test_a_bad_batch_is_refused_in_words(organiser, match, changes):
    response = organiser.send(match, "corrections", changes=changes)
    assert (response.status_code, bool(response.json["message"])) == (422, True)


def test_a_retry_gets_the_first_answer_whatever_its_head(organiser, match):
    body = {"key": "k", "changes": [{"retract": 3}]}
    first = organiser.send(match, "corrections", **body)
    organiser.enter(match, "A end")
    again = organiser.send(match, "corrections", **body)
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert len(organiser.lines(match)) == 6
    other = organiser.send(match, "corrections", key="k", changes=[{"retract": 2}])
    assert (other.status_code, other.json["code"]) == (409, "key-reused")


def test_a_stale_head_is_refused_before_the_rules_are_asked(organiser, match):
    head = organiser.read(match)["head"]
    organiser.enter(match, "A end")
    for response in (
        organiser.send(match, "corrections", head=head, changes=[{"retract": 99}]),
        preview(organiser, match, {"retract": 99}, head=head),
    ):
        assert (response.status_code, response.json["code"]) == (409, "stale-head")


def test_the_preview_says_what_would_break_and_stores_nothing(organiser, match):
    before = organiser.read(match)
    foreseen = preview(organiser, match, {"retract": 2}).json
    assert [step["line"] for step in foreseen["flagged"]] == ["~ A skill 金野"]
    assert (foreseen["needs_repair"], organiser.read(match)) == (True, before)
    correct(organiser, match, {"retract": 2})
    assert foreseen["flagged"] == [organiser.read(match)["steps"][1]]


def test_the_preview_says_how_the_match_would_end(organiser, match):
    foreseen = preview(organiser, match, {"insert_before": 7, "line": "A concede"}).json
    assert (foreseen["flagged"], "Haru" in foreseen["outcome"]) == ([], True)


def test_anyone_can_read_the_history(organiser, spectator, match):
    correct(organiser, match, {"retract": 3}, {"amend": "date: 2026-11-03"})
    assert history(spectator, match) == [
        "Changed the header: date.",
        "Took back “Aoi: skill 金野”.",
    ]


def test_a_finished_match_is_reopened_by_retracting_its_end(organiser, match):
    organiser.enter(match, "A concede")
    correct(organiser, match, {"retract": 7})
    organiser.enter(match, "B concede")
    assert organiser.read(match)["result"] == {"winner": "A", "reason": "concession"}


def test_a_correction_may_name_a_card_that_joined_the_catalogue_later(organiser, match):
    organiser.create(sheet("kds", header="card: 新人, instructor, 3, 2"))
    correct(organiser, match, {"replace": 5, "line": "B play 新人"})
    assert organiser.read(match)["final"]["B"]["field"] == ["新人"]


def test_a_lone_mark_of_an_unanswered_question_is_refused(organiser):
    match = organiser.create(sheet("kds", "A play 武田"))
    assert organiser.send(match, line="~ A skip").json["code"] == "unanswered-mark"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["kds", "umi"])
def test_random_corrections(app, organiser, log_path, game, seed):
    random, store = Random(seed), app.extensions["kifuda"].store
    match = organiser.create(write_sheet(next(simulate(game, 1, random))))
    known_lines, stored = organiser.lines(match), 0
    for _ in range(30):
        route = random.choice(["corrections"] * 6 + ["undo", "redo"])
        body = {"changes": random_changes(random, known_lines)} if route == "corrections" else {}
        response = organiser.send(match, route, head=store.matches.get(match).head, **body)
        assert response.status_code in (201, 422), body
        if response.status_code == 422:
            continue
        stored, shown = stored + 1, store.matches.get(match)
        known_lines = organiser.lines(match)
        with Store(log_path) as reopened:
            assert essence(reopened.matches.get(match)) == essence(shown)
        # With nothing flagged, the sheet is just the same lines, entered cleanly.
        assert essence(match_of(write_sheet(shown))) == essence(shown)
    assert stored > 5
    assert organiser.get(f"/matches/{match}").status_code == 200
    assert organiser.get(f"/_ui/matches/{match}/recorder").status_code == 200
    for event in shown.events:
        check_payload(shown.cards.spec, event.type, event.payload)
    assert not list(verify(store))
