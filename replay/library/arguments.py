"""Checks on what a caller passes, so that a slip is refused by name."""

from schemas.games.shape import SEATS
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


def sheet_text(sheets: str | bytes) -> str:
    if not isinstance(sheets, str | bytes):
        given = type(sheets).__name__
        raise TypeError(f"Give a file's text or bytes, not a {given}: try path.read_bytes().")
    return text_of(sheets)
