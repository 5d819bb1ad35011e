"""Checks on what a caller passes, so that a slip is refused by name."""

from replay.editing.additions import only_line
from schemas.games.spec import SEATS
from schemas.text.decoding import text_of
from schemas.text.typed import excerpt
from schemas.wording.phrases import LANGUAGES
from schemas.wording.refusals import Refusal


def checked_language(language: str) -> str:
    if language not in LANGUAGES:
        raise Refusal("unknown-language", text=excerpt(str(language)), languages=LANGUAGES)
    return language


def checked_seat(seat: str) -> str:
    if seat not in SEATS:
        raise Refusal("not-a-seat", text=excerpt(str(seat)))
    return seat


def checked_line(line: str) -> str:
    if not isinstance(line, str):
        raise TypeError(f"Give a line such as step.line, not {type(line).__name__}.")
    return only_line(line)


def sheet_text(sheets: str | bytes) -> str:
    if not isinstance(sheets, str | bytes):
        given = type(sheets).__name__
        raise TypeError(f"Give a file's text or bytes, not a {given}: try path.read_bytes().")
    return text_of(sheets)
