"""Undo and redo give back the whole earlier state, in the log as on the screen."""

from random import Random

import pytest

from recorder.store import Store
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from tests.sheets import sheet
from tests.web.scoring import correct, history, replay, scorer_of, write


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_a_whole_match_is_undone_and_redone_step_by_step(app, organiser, log_path, game):
    store = app.extensions["kifuda"].store
    match = organiser.create(write_sheet(next(simulate(game, 1, Random(2)))))
    whole = store.matches.get(match)
    tables = [whole.start, *(frame.table for frame in whole.frames)]
    walk = [("undo", table) for table in tables[-2::-1]] + [("redo", table) for table in tables[1:]]
    assert whole.result
    with Store(log_path) as other:
        for route, table in walk:
            write(organiser, match, route, head=store.matches.get(match).head)
            shown = store.matches.get(match)
            assert shown.table == table
            assert replay_json(other.matches.get(match, remember=False)) == replay_json(shown)


def test_a_line_is_undone_and_redone_with_the_steps_supplied_for_it(organiser):
    match = organiser.create(sheet("kds", "B mulligan"))
    before = replay(organiser, match)
    organiser.enter(match, "A play 金野 # at once")
    after = replay(organiser, match)
    write(organiser, match, "undo")
    assert replay(organiser, match) == before
    write(organiser, match, "redo")
    assert replay(organiser, match) == after


@pytest.mark.parametrize("ending", ["A concede", "result: B time"])
def test_undo_reopens_a_finished_match_and_redo_finishes_it_again(organiser, ending):
    match = organiser.create(sheet("kds", "A play 金野"))
    before = replay(organiser, match)
    organiser.enter(match, ending)
    after = replay(organiser, match)
    write(organiser, match, "undo")
    assert replay(organiser, match) == before
    write(organiser, match, "redo")
    assert (replay(organiser, match), len(history(organiser, match))) == (after, 2)


def test_a_retraction_in_the_middle_can_be_brought_back(organiser):
    match = organiser.create(sheet("kds", "A play 金野\nA skill 金野"))
    before = replay(organiser, match)
    correct(organiser, match, {"retract": 2})
    write(organiser, match, "redo")
    assert replay(organiser, match) == before


def test_with_nothing_to_undo_or_redo_each_says_so(organiser):
    match = organiser.create(sheet("kds"))
    for route in ("undo", "redo"):
        assert organiser.send(match, route).json["code"] == f"nothing-to-{route}"


@pytest.mark.parametrize("line", ["A end", "result: draw"])
def test_nothing_is_redone_once_play_has_gone_on(organiser, line):
    match = organiser.create(sheet("kds", "A start\nA play 金野"))
    write(organiser, match, "undo")
    organiser.enter(match, line)
    assert organiser.send(match, "redo").json["code"] == "nothing-to-redo"


def test_an_undo_that_is_sent_twice_takes_back_one_line(organiser):
    match = organiser.create(sheet("kds", "A start\nA play 金野\nA end"))
    head = organiser.read(match)["head"]
    sent = [organiser.send(match, "undo", key=key, head=head) for key in ("one", "one", "two")]
    assert [response.status_code for response in sent] == [201, 200, 409]
    assert organiser.lines(match) == ["A start", "A play 金野"]


def test_a_scorer_undoes_and_redoes_only_what_it_can_see(organiser):
    match = organiser.create(sheet("kds", "A start\nA play 金野\nB holds 寺島"))
    scorer = scorer_of(organiser, match)
    write(scorer, match, "undo")
    assert organiser.lines(match) == ["A start", "B holds 寺島"]
    write(organiser, match, "undo")
    write(scorer, match, "redo")
    assert organiser.lines(match) == ["A start", "A play 金野"]
    write(organiser, match, "redo")
    assert organiser.lines(match) == ["A start", "A play 金野", "B holds 寺島"]
    assert organiser.send(match, "redo").status_code == 422
