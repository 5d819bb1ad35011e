"""Sets of cards in files: a table, TOML, or one card to a line. Read, and written back."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from schemas import _limits as limits
from schemas._card_lines import read_card_line, read_inline_table, read_toml_value, write_toml_value
from schemas._card_schema import load_card
from schemas._cards import Card, Catalogue, card_key
from schemas._messages import Problem, Refusal, gathering, say
from schemas._punctuation import Span, write_name
from schemas._shape import Shape, Spellings
from schemas._tables import is_workbook, read_tables, text_of, whole_number, write_csv, write_xlsx
from schemas._text import by_spelling, excerpt, fold, narrow, numbered_lines, suggestion

_COMMON: Spellings = {
    "name": ("名前", "カード名", "名称", "カード", "card", "card name"),
    "kind": ("種類", "種別", "タイプ", "type"),
    "keywords": ("キーワード", "keyword"),
    "reading": ("読み", "よみ", "読み方", "読みがな", "よみがな", "ふりがな", "かな", "kana"),
    "text": ("テキスト", "効果", "本文", "説明", "わざ", "effect", "description", "card text"),
    "text_en": ("英語テキスト", "english"),
    "aliases": ("別名",),
    "invented": ("架空",),
    "script": ("スクリプト",),
}
_FLAGS = by_spelling(
    {
        "true": (
            "yes",
            "y",
            "1",
            "○",
            "〇",
            "◯",
            "●",
            "◎",
            "o",
            "✓",
            "✔",
            "はい",
            "あり",
            "有",
            "真",
        ),
        "false": ("", "no", "n", "0", "×", "✕", "-", "ー", "—", "いいえ", "なし", "無", "偽"),
    }
)
_TOML_TABLE = re.compile(r"^[ \t]*\[\[[ \t]*\"?([^\]\n.\"]+)\"?[ \t]*\]\]", re.MULTILINE)
_CARD_KEY = re.compile(r"(?:card|カード) *:", re.IGNORECASE)


@dataclass
class CardSet:
    cards: dict[str, Card] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def compared_with(self, known: Catalogue) -> dict[str, int]:
        """How many of the cards are new, new versions, and just as they are in `known`."""
        added = sum(key not in known.by_key for key in self.cards)
        same = sum(card == known.by_key.get(key) for key, card in self.cards.items())
        return {"added": added, "changed": len(self.cards) - added - same, "same": same}


def _columns(shape: Shape) -> Spellings:
    columns = dict(_COMMON)
    for kind in shape.kinds.values():
        columns |= {**kind.stats, **kind.keywords, **kind.triggers}
    return columns


def read_card_set(known: Catalogue, content: bytes | str) -> CardSet:
    """Refuses the whole file, with every fault in it, or gives all of its cards.

    A column that the file lacks leaves that part of a known card as it is.
    """
    found, problems = CardSet(), list[Problem]()
    for line, entry in _entries(known.shape, content, found.warnings, problems):
        with gathering(problems, line):
            card = entry if isinstance(entry, Card) else card_from_cells(known, entry)
            if found.cards.setdefault(card.key, card) != card:
                raise Refusal("card-defined-twice", name=card.name)
    if problems:
        raise Refusal.of(problems)
    if not 0 < len(found.cards) <= limits.CARDS:
        raise Refusal("card-count", count=len(found.cards), limit=limits.CARDS).at(1)
    return found


def _entries(
    shape: Shape, content: bytes | str, warnings: list[Problem], problems: list[Problem]
) -> Iterator[tuple[int, Card | Mapping[str, Any]]]:
    if not is_workbook(content) and _TOML_TABLE.search(text_of(content)):
        yield from _toml_entries(shape, text_of(content))
        return
    tables = read_tables(content, _columns(shape), "name")
    for table in tables:
        if table.unknown_headings:
            warnings.append(
                Problem(say("columns-ignored", columns=table.unknown_headings), table.line)
            )
        for row in table.rows:
            with gathering(problems, row.line):
                yield row.line, table.record(row)
    if tables:
        return
    if is_workbook(content):
        raise Refusal("no-header", example=say(f"{shape.name}.card-headings")).at(1)
    for line, text in numbered_lines(text_of(content)):
        with gathering(problems, line):
            if narrow(text[0]) != "#":
                key = _CARD_KEY.match(narrow(text))
                cells = text[key.end() :] if key else text.replace("\t", ",")
                yield line, read_card_line(shape, cells)


def _toml_entries(shape: Shape, text: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    try:
        document = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        raise Refusal("bad-toml", detail=str(error)).at(int(place[1]) if place else 1) from None
    names = by_spelling(_columns(shape))
    kinds = {**shape.kind_by_spelling, **dict.fromkeys(("card", "cards", "カード"), "")}
    for title, entries in document.items():
        if not isinstance(entries, list):
            continue  # A set's title, say.
        starts = [m.start(1) for m in _TOML_TABLE.finditer(text) if m[1].strip() == title]
        lines = [text.count("\n", 0, start) + 1 for start in starts] + [1] * len(entries)
        if fold(title) not in kinds or not all(isinstance(entry, dict) for entry in entries):
            raise Refusal("unknown-kind", name=excerpt(title), kinds=list(shape.kinds)).at(lines[0])
        for line, entry in zip(lines, entries, strict=False):
            renamed = {names.get(fold(key), key): value for key, value in entry.items()}
            yield line, {"kind": kinds[fold(title)], **renamed}


def card_from_cells(known: Catalogue, cells: Mapping[str, Any]) -> Card:
    """A card from cells, which hold text as typed or, from TOML, values that are already typed."""
    shape, name = known.shape, cells.get("name", "")
    if not isinstance(name, str) or not name:
        raise Refusal("card-needs-name")
    kind_name = _kind(known, name, cells)
    kind, earlier = shape.kinds[kind_name], known.by_key.get(card_key(name, kind_name))
    written = {**(earlier.written if earlier else {}), "name": name, "kind": kind_name}
    flags = {keyword for each in shape.kinds.values() for keyword in each.keywords}
    keywords = _keywords(kind.keywords, cells.get("keywords", written.get("keywords", [])))
    if "script" in cells:
        written = {key: value for key, value in written.items() if key not in kind.triggers}
        script = cells["script"]
        written |= script if isinstance(script, dict) else read_script(shape, str(script))
    for column, cell in cells.items():
        if column in flags:
            was_listed = column in keywords and "keywords" in cells
            keywords = [k for k in keywords if k != column] + [column] * (
                _flag(column, cell) or was_listed
            )
        elif column in kind.stats:
            written[column] = _number(column, cell)
        elif column not in ("name", "kind", "keywords", "script"):
            written[column] = _value(shape, column, cell)
    for stat in kind.stats.keys() - written.keys():
        raise Refusal("card-needs-number", name=excerpt(name), stat=stat)
    return load_card(shape, {k: v for k, v in written.items() if v != ""} | {"keywords": keywords})


def _kind(known: Catalogue, name: str, cells: Mapping[str, Any]) -> str:
    shape, typed = known.shape, str(cells.get("kind", ""))
    if fold(typed) in shape.kind_by_spelling:
        return shape.kind_by_spelling[fold(typed)]
    has_numbers = any(cells.get(stat, "") != "" for stat in shape.kinds[shape.fighter].stats)
    if len(shape.kinds) == 1 or (has_numbers and not typed):
        return shape.fighter
    namesakes = known.named(name, tuple(shape.kinds))
    if typed or len(namesakes) != 1:
        raise Refusal("card-needs-kind", name=excerpt(name), kinds=list(shape.kinds))
    return namesakes[0].kind


def _keywords(allowed: Spellings, cell: object) -> list[str]:
    spellings = by_spelling(allowed)
    typed = map(str, cell) if isinstance(cell, list) else re.split(r"[,、，;/・|\s]+", str(cell))
    words = [word for word in typed if _FLAGS.get(fold(word)) != "false"]
    for word in words:
        if fold(word) not in spellings:
            hint = suggestion(word, spellings)
            raise Refusal("unknown-word", text=excerpt(word), hint=hint, words=list(allowed) or "–")
    return [spellings[fold(word)] for word in words]


def _flag(column: str, cell: object) -> bool:
    # An x ticks a box in English and crosses it out in Japanese, so it is neither.
    if fold(str(cell)) not in _FLAGS:
        raise Refusal("not-yes-or-no", column=column, text=excerpt(str(cell)))
    return _FLAGS[fold(str(cell))] == "true"


def _number(column: str, cell: object) -> int:
    if (number := whole_number(str(cell))) is None:
        raise Refusal("cell-not-a-number", column=column, text=excerpt(str(cell)))
    return number


def _value(shape: Shape, column: str, cell: object) -> object:
    if column == "invented":
        return _flag(column, cell)
    if not isinstance(cell, str) or not cell:
        return cell
    if column == "aliases":
        return [part.name for part in Span.of(cell).parts(",") if part.mask]
    if any(column in kind.triggers for kind in shape.kinds.values()):
        return read_toml_value(cell)
    is_other_kinds_number = column in shape.kinds[shape.fighter].stats
    return "" if is_other_kinds_number and _FLAGS.get(fold(cell)) == "false" else cell


def read_script(shape: Shape, text: str) -> dict[str, Any]:
    """`trigger = [effects]`, one to a line or all in braces. Triggers may be named in Japanese."""
    if not text.strip():
        return {}
    if narrow(text.strip()[0]) == "{":
        script = read_inline_table(text.strip())
    else:
        try:
            script = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise Refusal("script-syntax", detail=str(error)) from None
    triggers = by_spelling(
        {t: s for kind in shape.kinds.values() for t, s in kind.triggers.items()}
    )
    for name in script:
        if fold(name) not in triggers:
            hint, known = suggestion(name, triggers), list(dict.fromkeys(triggers.values()))
            raise Refusal("unknown-word", text=excerpt(name), hint=hint, words=known)
    return {triggers[fold(name)]: effects for name, effects in script.items()}


def write_script(card: Card) -> str:
    return "\n".join(f"{when} = {write_toml_value(card.written[when])}" for when in card.script)


FORMATS = ("csv", "xlsx", "toml")


def write_card_set(shape: Shape, cards: Iterable[Card], form: str, language: str) -> bytes:
    if form == "toml":
        tables = [
            [
                f"[[{card.kind}]]",
                *(f"{k} = {write_toml_value(v)}" for k, v in card.written.items() if k != "kind"),
            ]
            for card in cards
        ]
        return "\n".join("\n".join(lines) + "\n" for lines in tables).encode()
    stats = shape.kinds[shape.fighter].stats
    first = ["name", *["kind"] * (len(shape.kinds) > 1), *stats]
    columns = [*first, *(column for column in _COMMON if column not in ("name", "kind"))]
    headings = [_columns(shape)[column][0] for column in columns] if language == "ja" else columns

    def row(card: Card) -> list[object]:
        cells = {
            **card.written,
            "keywords": ", ".join(card.keywords),
            "aliases": ", ".join(map(write_name, card.aliases)),
            "invented": "yes" if card.invented else "",
            "script": write_script(card),
        }
        return [cells.get(column, "") for column in columns]

    return (write_csv if form == "csv" else write_xlsx)([headings, *map(row, cards)])
