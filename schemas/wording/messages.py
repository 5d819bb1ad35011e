"""Things to tell people, held as codes so that either language can word them."""

from collections.abc import Mapping
from typing import NamedTuple


class Message(NamedTuple):
    """A key of the wording files, and the values for its blanks."""

    code: str
    params: Mapping[str, object]


def say(code: str, /, **params: object) -> Message:
    """Make a message from its code and the values for its blanks."""
    return Message(code, params)


def in_both(english: str, japanese: str) -> Message:
    """Text in the notation, which has a spelling for each language."""
    return Message("in-both", {"english": english, "japanese": japanese})


def term(word: str) -> Message:
    """A word of the notation (a zone, kind or answer), to be shown in the reader's language."""
    return Message(f"word.{word}", {})
