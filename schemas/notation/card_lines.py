"""The value of a sheet's `card:` line: a name, its numbers, and optionally a TOML table."""

import re

from schemas.games.spec import GameSpec
from schemas.model.cards import Card
from schemas.text.punctuation import Span, write_name
from schemas.text.spelling import by_spelling, fold, spelt
from schemas.text.toml import read_script_table, write_toml_value
from schemas.validation.cards import load_card
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

_EXTRAS = re.compile(r", *\{")
_PLAIN = ("name", "kind", "keywords")


def read_card_line(spec: GameSpec, text: str) -> Card:
    span, extras = Span.of(text), {}
    if brace := _EXTRAS.search(span.mask):
        extras = read_script_table(span.typed[brace.end() - 1 :])
        span = span.cut(0, brace.start())
    name, *rest = span.parts(",")
    words = [fold(part.typed) for part in rest if part.mask]
    usage = Refusal("card-line", example=say(f"{spec.name}.card-example"))

    kind_name = spec.fighter
    if words and words[0] in spec.kind_by_spelling:
        kind_name = spec.kind_by_spelling[words.pop(0)]
    kind = spec.kinds[kind_name]
    numbers, keywords = words[: len(kind.stats)], words[len(kind.stats) :]
    known = by_spelling(kind.keywords)
    if len(numbers) < len(kind.stats) or not all(re.fullmatch("[0-9]{1,9}", n) for n in numbers):
        raise usage
    if not all(keyword in known for keyword in keywords) or extras.keys() & {*_PLAIN, *kind.stats}:
        raise usage
    stats = dict(zip(kind.stats, map(int, numbers), strict=True))
    plain = {"name": name.name, "kind": kind_name, "keywords": [known[k] for k in keywords]}
    return load_card(spec, extras | plain | stats)


def write_card_line(spec: GameSpec, card: Card, language: str = "en") -> str:
    kind = [spelt(spec.kind_spellings, card.kind, language)] if len(spec.kinds) > 1 else []
    keywords = [spelt(spec.kinds[card.kind].keywords, each, language) for each in card.keywords]
    parts = [write_name(card.name), *kind, *map(str, card.stats.values()), *keywords]
    extras = {k: v for k, v in card.written.items() if k not in _PLAIN and k not in card.stats}
    return ", ".join([*parts, write_toml_value(extras)] if extras else parts)
