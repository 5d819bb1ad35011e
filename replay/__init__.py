"""What actions mean: the games' rules, corrections, views and captions. Pure: no files, no clock.

The names in `__all__` are public. Modules that begin with an underscore are private to Kifuda.
"""

from collections.abc import Iterator
from typing import Any

from replay.editing.transcribe import transcribe
from replay.narration.replay_json import replay_json
from schemas.notation.sheets import read_sheets
from schemas.text.decoding import text_of

__all__ = ["replay_sheets"]


def replay_sheets(sheets: str | bytes) -> Iterator[dict[str, Any]]:
    """Replay each match in a text, giving what `kifuda replay --json` prints.

    Raises `schemas.Refusal` on reaching a match that cannot be read.
    """
    text = text_of(sheets)
    for sheet in read_sheets(text):
        yield dict(replay_json(transcribe(sheet).match))
