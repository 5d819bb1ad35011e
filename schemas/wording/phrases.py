"""Words messages in English or Japanese, from the TOML files here and beside each game.

An entry is `code = { en = "...", ja = "..." }`. A blank is written `{name}`, and may carry:
`{seat:player}` for that seat's player, `{n:card|cards}` for a number with its noun,
`{n:+}` for a signed number, and for lists `{names:or}` or `{causes:sentences}`.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter
from typing import Any

from schemas.wording.messages import Message

LANGUAGES = ("en", "ja")
_JOINERS = {
    "": {"en": ", ", "ja": "、"},
    "or": {"en": " or ", "ja": "、または"},
    "sentences": {"en": " ", "ja": ""},
}


def wording_files() -> list[Traversable]:
    shared = [file for file in files("schemas.wording").iterdir() if file.name.endswith(".toml")]
    of_games = [game / "wording.toml" for game in files("schemas.games").iterdir()]
    return [file for file in shared + of_games if file.is_file()]


def read_wording(file: Traversable) -> Iterator[tuple[str, Mapping[str, str]]]:
    return _flatten(tomllib.loads(file.read_text(encoding="utf-8")), "")


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Mapping[str, str]]]:
    for key, value in table.items():
        if "en" in value:
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


@cache
def phrases(language: str) -> Mapping[str, str]:
    return {code: entry[language] for file in wording_files() for code, entry in read_wording(file)}


@cache
def _parts(code: str, language: str) -> tuple[tuple[str, str | None, str | None, object], ...]:
    return tuple(Formatter().parse(phrases(language)[code]))


def word(message: Message, language: str = "en", players: Mapping[str, str] | None = None) -> str:
    """The message as a sentence. `players` gives the name to show for each seat."""
    return "".join(
        text + (_filled(message.params[blank], style or "", language, players) if blank else "")
        for text, blank, style, _ in _parts(message.code, language)
    )


def _filled(value: object, style: str, language: str, players: Mapping[str, str] | None) -> str:
    if isinstance(value, Message):
        return word(value, language, players)
    if isinstance(value, list | tuple):
        items = [_filled(item, "", language, players) for item in value]
        if style == "or" and len(items) > 2:
            items = [_JOINERS[""][language].join(items[:-1]), items[-1]]
        return _JOINERS[style][language].join(items)
    if style == "player":
        return (players or {}).get(str(value), str(value))
    if "|" in style:
        one, many = style.split("|")
        return f"{value} {one if value == 1 else many}"
    if style == "+":
        return format(value, "+").replace("-", "−")
    return str(value)
