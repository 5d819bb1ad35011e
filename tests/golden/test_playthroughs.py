"""One whole simulated match of each game, kept with all that it gives.

Unlike the other tests, these expectations came from running the code: they catch a change, not a
fault. The sheets must never be edited, since users' own sheets must go on replaying as they did.
After a deliberate change of wording, remake the captions with `kifuda replay`.
"""

import json
from pathlib import Path

import pytest

from replay.games import GAMES
from tests.references import unordered

FOLDER = Path(__file__).parent
pytestmark = pytest.mark.parametrize("game", GAMES)


def kept(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def test_the_tables_are_as_they_were(kifuda, game):
    replay = json.loads(kifuda("replay", FOLDER / f"{game}.kifuda", "--json").stdout)
    expected = json.loads(kept(f"{game}.json"))
    assert unordered({key: replay[key] for key in expected}) == expected


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_captions_are_as_they_were(kifuda, monkeypatch, game, language):
    monkeypatch.setenv("KIFUDA_LANG", language)
    assert kifuda("replay", FOLDER / f"{game}.kifuda").stdout == kept(f"{game}.{language}.txt")


def test_the_sheet_comes_out_of_a_log_as_it_went_in(kifuda, game):
    kifuda("import", FOLDER / f"{game}.kifuda")
    assert kifuda("export").stdout == kept(f"{game}.kifuda")
