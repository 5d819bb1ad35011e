"""The demo's matches and their reviews. The engine takes minutes over them, so they ship made."""

import gzip
from importlib.resources import files
from typing import NamedTuple

import msgspec

from replay.editing.transcribe import transcribe
from replay.match.replayed import ReplayedMatch
from schemas.model.cards import Catalogue
from schemas.notation.sheets import read_sheet

FILE = files("recorder.demo") / "played.json.gz"  # Written by `python -m tests.training.demo`.


class DemoMatches(NamedTuple):
    league: dict[str, list[str]]  # Each game's sheets.
    meetings: dict[str, list[str]]  # Its tournament's, in the order in which they are needed.
    reviews: dict[str, str]  # JSON, by key.


def shipped() -> DemoMatches:
    return msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=DemoMatches)


def match_from(text: str, cards: Catalogue, date: str = "") -> ReplayedMatch:
    sheet = read_sheet(text)
    sheet.values["date"] = date
    return transcribe(sheet, cards).match
