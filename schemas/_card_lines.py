"""The value of a sheet's `card:` line: a name, its numbers, and optionally a TOML table."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from schemas._card_schema import load_card
from schemas._cards import Card
from schemas._messages import Refusal, say
from schemas._punctuation import Span, quote, write_name
from schemas._shape import Shape
from schemas._text import by_spelling, fold, narrow

_EXTRAS = re.compile(r", *\{")
_PLAIN = ("name", "kind", "keywords")


def read_card_line(shape: Shape, text: str) -> Card:
    span, extras = Span.of(text), {}
    if brace := _EXTRAS.search(span.mask):
        extras = read_inline_table(span.typed[brace.end() - 1 :])
        span = span.cut(0, brace.start())
    name, *rest = span.parts(",")
    words = [fold(part.typed) for part in rest if part.mask]
    usage = Refusal("card-line", example=say(f"{shape.name}.card-example"))

    kind_name = shape.fighter
    if words and words[0] in shape.kind_by_spelling:
        kind_name = shape.kind_by_spelling[words.pop(0)]
    kind = shape.kinds[kind_name]
    numbers, keywords = words[: len(kind.stats)], words[len(kind.stats) :]
    known = by_spelling(kind.keywords)
    if len(numbers) < len(kind.stats) or not all(re.fullmatch("[0-9]{1,9}", n) for n in numbers):
        raise usage
    if not all(keyword in known for keyword in keywords) or extras.keys() & {*_PLAIN, *kind.stats}:
        raise usage
    stats = dict(zip(kind.stats, map(int, numbers), strict=True))
    plain = {"name": name.name, "kind": kind_name, "keywords": [known[k] for k in keywords]}
    return load_card(shape, extras | plain | stats)


def read_inline_table(text: str) -> dict[str, Any]:
    table = read_toml_value(text)
    if not isinstance(table, dict):
        raise Refusal("script-not-a-list")
    return table


def read_toml_value(text: str) -> Any:
    """One TOML value. If it does not parse as typed, its full-width characters are narrowed."""
    try:
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            return tomllib.loads(f"value = {narrow(text).replace('、', ',')}")["value"]
    except (ValueError, RecursionError) as error:
        raise Refusal("script-syntax", detail=str(error).partition(" (at ")[0]) from None


def write_card_line(shape: Shape, card: Card) -> str:
    kind = [card.kind] if len(shape.kinds) > 1 else []
    parts = [write_name(card.name), *kind, *map(str, card.stats.values()), *card.keywords]
    extras = {k: v for k, v in card.written.items() if k not in _PLAIN and k not in card.stats}
    return ", ".join([*parts, write_toml_value(extras)] if extras else parts)


def write_toml_value(value: object) -> str:
    """Inline TOML, which the libraries that write TOML will not keep to one line."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key} = {write_toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(write_toml_value, value))}]"
    return quote(value) if isinstance(value, str) else str(value).lower()
