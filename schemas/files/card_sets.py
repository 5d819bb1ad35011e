"""Sets of cards in files: a table, TOML, or one card to a line. Read, and written back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from schemas import limits
from schemas.files.card_cells import COMMON, card_columns, card_from_cells
from schemas.files.layout import is_fence, is_rule, is_title, is_total, without_numbering
from schemas.files.spreadsheets import Picked, Spreadsheet, read_spreadsheets, rows_of, whole_number
from schemas.files.table_writing import write_csv, write_xlsx
from schemas.files.workbooks import Row, is_workbook
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model.cards import Card, Catalogue, card_id
from schemas.notation.card_lines import read_card_line
from schemas.text.decoding import text_of, unmistakable
from schemas.text.punctuation import Span, write_name
from schemas.text.spelling import by_spelling, fold, narrow
from schemas.text.toml import read_toml, write_toml_value
from schemas.text.typed import excerpt, numbered_lines
from schemas.wording.messages import say, term
from schemas.wording.refusals import Problem, Refusal, gathering

FORMATS = ("csv", "xlsx", "toml")
_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[|\"?\w+\"?[ \t]*=)", re.MULTILINE)
_TOML_TABLE = re.compile(r"[ \t]*\[\[?([^\]]+)\]")
_CARD_KEY = re.compile(r"(?:card|カード) *:", re.IGNORECASE)
_CardAtLine = tuple[int, Card | Mapping[str, Any]]


@dataclass
class CardSet:
    cards: dict[str, Card] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    photos: dict[str, bytes] = field(default_factory=dict)  # JPEGs, by their cards' ids.


def read_card_set(known: Catalogue, content: bytes | str, picked: Picked | None = None) -> CardSet:
    """Refuses the whole file, with every fault in it, or gives all of its cards.

    A column that the file lacks leaves that part of a known card as it is.
    """
    found, problems, lines = CardSet(), list[Problem](), dict[str, int]()
    for line, given in _cards_in(known.spec, content, picked, found.warnings, problems):
        with gathering(problems, line):
            card = given.plain if isinstance(given, Card) else card_from_cells(known, given)
            if found.cards.setdefault(card.id, card) != card:
                raise Refusal("card-defined-twice", name=card.name)
            lines[card.id] = line
    _check_spellings(known, found, lines, problems)
    if problems:
        raise Refusal.of(problems)
    if not found.cards:
        raise Refusal("card-count", count=0, limit=limits.CARDS).at(1)
    return found


def _check_spellings(
    known: Catalogue, found: CardSet, lines: Mapping[str, int], problems: list[Problem]
) -> None:
    """No spelling may come to mean two cards, and none may swallow a card unannounced."""
    owners = {
        card_id(alias, card.kind): card
        for card in known
        if card.id not in found.cards
        for alias in card.aliases
    }
    for card in found.cards.values():
        for name in (card.name, *card.aliases):
            key = card_id(name, card.kind)
            owner = owners.setdefault(key, card)
            is_merged_in = fold(owner.name) in map(fold, card.aliases) and owner.id not in lines
            if owner is not card and not is_merged_in:
                taken = say("spelling-taken", name=name, card=owner.name)
                problems.append(Problem(taken, lines[card.id]))
            elif key in known.by_id and key not in found.cards:
                merged = say("set-merges", name=name, into=card.name)
                found.warnings.append(Problem(merged, lines[card.id]))


def _cards_in(
    spec: GameSpec,
    content: bytes | str,
    picked: Picked | None,
    warnings: list[Problem],
    problems: list[Problem],
) -> Iterator[_CardAtLine]:
    if spreadsheets := read_spreadsheets(content, card_columns(spec), "name", picked):
        _check_length([row for spreadsheet in spreadsheets for row in spreadsheet.rows])
        for spreadsheet in spreadsheets:
            yield from _spreadsheet_cards(spreadsheet, warnings, problems)
    elif is_workbook(content):
        raise Refusal("no-header", example=say(f"{spec.name}.card-headings")).at(1)
    elif _TOML_LINE.search(text := text_of(content)):
        unfenced = ("" if is_fence(line) else line for line in text.split("\n"))
        yield from _toml_cards(spec, "\n".join(unfenced) if is_fence(text) else text, problems)
    else:
        lines = [
            (line, typed)
            for line, typed in numbered_lines(text)
            if narrow(typed[0]) != "#" and not is_fence(typed) and not is_rule(typed)
        ]
        _check_length(lines)
        cards = [typed for _, typed in lines if len(Span.of(typed).parts(",;")) > 1]
        unnumbered = dict(zip(cards, without_numbering(cards), strict=True))
        for line, typed in lines:
            is_alone, is_sum = len(Span.of(typed).parts(",;")) == 1, is_total(typed, is_last=True)
            if is_alone and (is_sum or is_title(typed)):
                code = "total-ignored" if is_sum else "title-ignored"
                warnings.append(Problem(say(code, text=excerpt(typed)), line))
                continue
            with gathering(problems, line):
                yield line, _typed_card(spec, unnumbered.get(typed, typed))


def _check_length(listed: Sequence[object]) -> None:
    if len(listed) > limits.CARDS:
        raise Refusal("card-count", count=len(listed), limit=limits.CARDS).at(1)


def _spreadsheet_cards(
    spreadsheet: Spreadsheet, warnings: list[Problem], problems: list[Problem]
) -> Iterator[_CardAtLine]:
    def could_be_a_card(row: Row) -> bool:
        cells = dict(zip(spreadsheet.columns, row.cells, strict=False))
        numbers = [cell for column, cell in cells.items() if column and whole_number(cell)]
        return bool(cells.get("name") and numbers)

    warnings += spreadsheet.warnings
    warnings += [
        Problem(say("row-above-header"), row.line)
        for row in spreadsheet.above
        if could_be_a_card(row)
    ]
    for row in rows_of(spreadsheet, warnings):
        with gathering(problems, row.line):
            yield row.line, spreadsheet.record(row)


def _typed_card(spec: GameSpec, text: str) -> Card:
    if key := _CARD_KEY.match(narrow(text)):
        return read_card_line(spec, text[key.end() :])
    span = Span.of(text.replace("\t", ","))
    cells = span.parts(";") if "," not in span.mask else [span]
    return read_card_line(spec, ",".join(cell.typed for cell in cells))


def _toml_cards(spec: GameSpec, text: str, problems: list[Problem]) -> Iterator[_CardAtLine]:
    try:
        document = read_toml(text)
    except Refusal as refusal:
        raise refusal.at(1) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        raise Refusal("bad-toml", detail=str(error)).at(line) from None
    other = SPECS.get(str(document.get("game")), spec)
    if other is not spec:
        raise Refusal("set-of-other-game", game=say(f"{other.name}.title")).at(1)
    starts = defaultdict[str, list[int]](list)
    for number, typed in enumerate(re.split("\r\n?|\n", text), 1):
        if header := _TOML_TABLE.match(typed):
            starts[header[1].strip(" \t\"'")].append(number)
    names = by_spelling(card_columns(spec))
    kinds = {**spec.kind_by_spelling, **dict.fromkeys(("card", "cards", "カード"), "")}
    for title, value in document.items():
        listed = [value] if isinstance(value, dict) and fold(title) in kinds else value
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            continue  # A set's title, say.
        _check_length(listed)
        for line, given in zip([*starts[title], *[1] * len(listed)], listed, strict=False):
            with gathering(problems, line):
                if fold(title) not in kinds:
                    raise Refusal(
                        "unknown-kind", name=excerpt(title), kinds=[*map(term, spec.kinds)]
                    )
                yield line, {"kind": kinds[fold(title)], **_renamed(given, names)}


def _renamed(given: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in given.items():
        column = names.get(fold(key), key)
        if cells.setdefault(column, value) != value:
            values = [excerpt(str(each)) for each in (cells[column], value)]
            raise Refusal("columns-disagree", column=column, values=values)
    return cells


def write_script(card: Card) -> str:
    return "\n".join(f"{when} = {write_toml_value(card.written[when])}" for when in card.script)


def write_card_set(spec: GameSpec, cards: Iterable[Card], form: str, language: str) -> bytes:
    if form == "toml":
        sections = [
            [
                f"[[{card.kind}]]",
                *(f"{k} = {write_toml_value(v)}" for k, v in card.written.items() if k != "kind"),
            ]
            for card in cards
        ]
        return unmistakable("\n".join("\n".join(lines) + "\n" for lines in sections)).encode()
    stats = spec.kinds[spec.fighter].stats
    first = ["name", *["kind"] * (len(spec.kinds) > 1), *stats]
    columns = [*first, *(column for column in COMMON if column not in ("name", "kind"))]
    headings = [card_columns(spec)[each][0] if language == "ja" else each for each in columns]

    def row(card: Card) -> list[object]:
        cells = {
            **card.written,
            "keywords": ", ".join(card.keywords),
            "aliases": ", ".join(map(write_name, card.aliases)),
            "invented": "yes" if card.invented else "",
            "no_effect": "yes" if card.has_no_effect else "",
            "script": write_script(card),
        }
        return [cells.get(column, "") for column in columns]

    return (write_csv if form == "csv" else write_xlsx)([headings, *map(row, cards)])
