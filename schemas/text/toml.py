"""TOML as it is typed with a Japanese keyboard, and written so that a value keeps to one line."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate, chain
from typing import Any

from schemas import limits
from schemas.text.punctuation import quote
from schemas.text.spelling import narrow
from schemas.wording.refusals import Refusal

_STRING_OR_COMMENT = re.compile(
    r"""("{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*)""",
    re.DOTALL,
)
_WORD = re.compile(r"[\w&]+")
_DOTTED_KEY = re.compile(r"[^\n=,\[\]{}]+")


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, forgiving full-width characters. Raises `ValueError`, as `tomllib` does."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    with suppress(tomllib.TOMLDecodeError):
        return _loads(text)
    try:
        return _loads(_mended(text))
    except tomllib.TOMLDecodeError:
        if not re.search("[＂＇]", text):
            raise
        return _loads(_mended(narrow(text)))  # Even the quotes are full-width.


def _loads(text: str) -> dict[str, Any]:
    """Parse TOML, unless it nests so deep that `tomllib` would overflow or take too long."""
    bare = _STRING_OR_COMMENT.sub("_", text)
    brackets = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", bare))
    dots = (key.count(".") for key in _DOTTED_KEY.findall(bare))
    if any(depth > limits.NESTING for depth in chain(brackets, dots)):
        raise Refusal("nested-too-deep", limit=limits.NESTING)
    return tomllib.loads(text)


def _mended(text: str) -> str:
    """Outside strings, narrows full-width characters and quotes the words that are Japanese."""
    parts = _STRING_OR_COMMENT.split(text)
    parts[::2] = [
        _WORD.sub(_quoted_unless_ascii, narrow(part).replace("、", ",")) for part in parts[::2]
    ]
    return "".join(parts)


def _quoted_unless_ascii(word: re.Match[str]) -> str:
    return word[0] if word[0].isascii() else f'"{word[0]}"'


def read_script_table(text: str) -> dict[str, Any]:
    """Parse a card's script: `key = value` lines, or the same on one line in braces."""
    try:
        if narrow(text.lstrip()[:1]) == "{":
            return dict(read_toml(f"value = {text.lstrip()}")["value"])
        return read_toml(text)
    except ValueError as error:
        raise Refusal("script-syntax", detail=str(error).partition(" (at ")[0]) from None


def read_toml_value(text: str) -> Any:
    return read_script_table(f"value = {text}")["value"]


def write_toml_value(value: object) -> str:
    """Write a value as TOML on one line, which the libraries that write TOML do not promise."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key} = {write_toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(write_toml_value, value))}]"
    return quote(value) if isinstance(value, str) else str(value).lower()
