"""Import, export and import again gives the same matches."""

from random import Random

import pytest

from recorder.exchange.importing import import_sheets
from recorder.store import Store
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from replay.games import GAMES
from replay.narration.replay_json import replay_json
from tests.recorder.logs import exported
from tests.references import KDS_FILES, kds_expected, kds_text, needs_references, unordered
from tests.sheets import essence, sheet


def round_trip(store, text):
    """The matches as a second log holds them."""
    ids = import_sheets(store, text).added
    export = exported(store)
    with Store(store.database.path.with_name("second.db")) as second:
        assert import_sheets(second, export).added == ids
        assert exported(second) == export
        assert import_sheets(second, text).skipped == ids
        matches = list(second.matches)
    assert list(map(essence, matches)) == list(map(essence, store.matches))
    return matches


@pytest.mark.parametrize("game", GAMES)
def test_simulated_matches(store, game):
    played = list(simulate(game, 10, Random(7)))
    matches = round_trip(store, "\n".join(map(write_sheet, played)))
    assert list(map(replay_json, matches)) == list(map(replay_json, played))


@needs_references
@pytest.mark.parametrize("name", KDS_FILES)
def test_reference_matches(store, name):
    matches = round_trip(store, kds_text(name))
    for match, expected in zip(matches, kds_expected(name), strict=True):
        replay = replay_json(match)
        for key in ("turns", "final", "result"):
            assert unordered(replay[key]) == unordered(expected[key])


def test_what_bots_never_type(store):
    header = 'event: "Cup #3, final"\nround: 2\ncard: 新人, instructor, 3, 2\n# ｏｎ the match'
    lines = "A holds 新人 # a: b > c\nA play 新人\nA play 金野 !\n~ B end\nresult: draw time"
    round_trip(store, sheet("kds", lines, header) + sheet("kds", header="result: B") * 2)
