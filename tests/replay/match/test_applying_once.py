"""A step that has been applied in order to check it is not applied again."""

from pathlib import Path
from random import Random

import pytest

from recorder.recording.commands import record
from recorder.storage.events import Request
from replay.editing.additions import events_for, read_addition
from replay.engine.simulation import simulate
from replay.games import GAMES
from replay.match.replayed import ReplayedMatch
from replay.rules import reducer
from tests.recorder.logs import stored
from tests.sheets import kds, match_of

GOLDEN = Path(__file__).parents[2] / "golden"


@pytest.fixture
def applied(monkeypatch):
    """The identity of each step that the reducer carries out."""
    steps, real = [], reducer.Resolution
    monkeypatch.setattr(
        reducer,
        "Resolution",
        lambda table, step, facts: steps.append(step) or real(table, step, facts),
    )
    return steps


def identities(match):
    return [step.id for step in match.record.steps]


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_reading_and_importing_a_sheet(applied, kifuda, game):
    match = match_of((GOLDEN / f"{game}.kifuda").read_text(encoding="utf-8"))
    assert len(applied) > 90
    assert applied == identities(match)
    assert kifuda("import", GOLDEN / f"{game}.kifuda").exit_code == 0
    assert applied == identities(match) * 2


@pytest.mark.parametrize("game", GAMES)
def test_simulating_gives_the_frames_that_a_replay_would(applied, game):
    match = next(simulate(game, 1, Random(1)))
    assert applied == identities(match)
    assert ReplayedMatch(match.events, match.pinned).frames == match.frames


def test_recording_a_line_with_a_supplied_step(applied, store):
    match_id = stored(store, "")
    record(store, match_id, "A play 金野", Request())
    assert applied == identities(store.matches.get(match_id)) == [2, 3]


def test_a_line_that_was_checked_but_not_stored_leaves_no_trace():
    match = kds("A start").match
    first, second = (read_addition(match, f"A play {n}") for n in ("金野", "長尾"))
    events = events_for(match, first, match.head)
    events_for(match, second, match.head)
    (piece,) = match.extended(events).table.pieces
    assert piece.card.name == "金野"
