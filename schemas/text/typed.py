"""Typed text: its lines, their edges, and what is safe to store or show."""

import re
from collections.abc import Iterable, Iterator

from schemas import limits
from schemas.wording.refusals import Refusal

_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_END = re.compile("\r\n|[\n\r\f\x85\u2028\u2029]")
_AT_ONCE = 50_000  # How many characters are split into lines at a time.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_EDGES = re.compile(f"^[\\s{INVISIBLE}]+|(?<![\\s{INVISIBLE}])[\\s{INVISIBLE}]+$")


def _lines(text: str) -> Iterator[str]:
    """Yield a text's lines lazily, since a list of them takes several times its memory."""
    begins = 0
    while end := _LINE_END.search(text, begins + _AT_ONCE):
        stop = end.start()
        if text.startswith("\r\n", stop - 1):  # The search began between the two characters.
            stop -= 1
        yield from _LINE_END.split(text[begins:stop])
        begins = end.end()
    yield from _LINE_END.split(text[begins:])


def numbered_lines(text: str, unlimited: tuple[str, ...] = ()) -> Iterable[tuple[int, str]]:
    """The lines that are not blank, trimmed, each with its number in the file.

    A line that begins with one of `unlimited` can have any length, and the caller checks it.
    """
    for number, line in enumerate(_lines(text), 1):
        if len(line) > limits.LINE_LENGTH and not _begins(line, unlimited):
            raise Refusal("line-too-long", limit=limits.LINE_LENGTH).at(number)
        if line := trim(line):
            yield number, line


def _begins(line: str, prefixes: tuple[str, ...]) -> bool:
    return trim(line[: limits.LINE_LENGTH]).startswith(prefixes)


def trim(text: str) -> str:
    return text.strip() if text.isprintable() else _EDGES.sub("", text)


def checked(text: str, limit: int = limits.NAME_LENGTH) -> str:
    """Refuse text that is too long, or that could not be written back out as UTF-8."""
    if len(text) > limit:
        raise Refusal("text-too-long", start=excerpt(text), limit=limit)
    if _SURROGATE.search(text) or "\0" in text:
        raise Refusal("broken-character")
    return text


def excerpt(text: str) -> str:
    """Enough of a user's text to recognise it by, and safe to print on a terminal."""
    shown = "".join(c if c.isprintable() or c == "\u3000" else "\ufffd" for c in text[:40])
    return shown + "…" if len(text) > 40 else shown
