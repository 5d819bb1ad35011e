"""Lists of players, and of pairings, as organisers type them or other tools export them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schemas import _limits as limits
from schemas._header import player_id
from schemas._messages import Problem, Refusal, gathering, say
from schemas._punctuation import Span
from schemas._results_tables import BYE, PLAYER_COLUMNS
from schemas._shape import Spellings
from schemas._tables import is_workbook, read_tables, text_of, whole_number, workbook_rows
from schemas._text import checked, excerpt, fold, numbered_lines

_COLUMNS: Spellings = {
    "name": (
        "名前",
        "氏名",
        "プレイヤー",
        "プレイヤー名",
        "参加者",
        "player",
        "player name",
        "players",
    ),
    "archetype": ("アーキタイプ", "デッキ名", "deck name"),
    "tantou": ("担当",),
    "list": ("デッキ", "デッキリスト", "deck", "deck list"),
}
_NUMBERING = re.compile(r"(?:[0-9]{1,3}[.)]|[-*・•]) +")
_VERSUS = re.compile(r" +(?:vs\.?|v|対) +", re.IGNORECASE)


class Entry(NamedTuple):
    """A player's entry. The list is kept as typed, and read against the cards when it is needed."""

    id: str
    name: str
    archetype: str = ""
    tantou: str = ""
    list: str = ""


def _rows(content: bytes | str, versus: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The cells of a list that has no header."""
    if isinstance(content, bytes) and is_workbook(content):
        for rows in workbook_rows(content):
            yield from ((row.line, list(filter(None, row.cells))) for row in rows)
        return
    for line, text in numbered_lines(text_of(content)):
        span = Span.of(text.replace("\t", ","))
        if numbering := _NUMBERING.match(span.mask):
            span = span.cut(numbering.end())
        if versus:
            span = Span(span.typed, _VERSUS.sub(lambda word: "," * len(word[0]), span.mask))
        yield line, [part.name for part in span.parts(",;") if part.mask]


def read_players(content: bytes | str) -> tuple[list[Entry], list[Problem]]:
    """The entries, and warnings. Refuses the whole list, with every fault in it."""
    problems, warnings = list[Problem](), list[Problem]()
    records: list[tuple[int, dict[str, str]]] = []
    tables = read_tables(content, _COLUMNS, "name")
    for table in tables:
        if table.unknown_headings:
            warnings.append(
                Problem(say("columns-ignored", columns=table.unknown_headings), table.line)
            )
        for row in table.rows:
            with gathering(problems, row.line):
                records.append((row.line, table.record(row)))
    if not tables:
        rows = [
            (line, [c for c in cells if whole_number(c) is None] or cells)
            for line, cells in _rows(content)
        ]
        # Several rows of two cells could be surnames and given names, or names and decks.
        if len(rows) > 1 and all(len(cells) == len(rows[0][1]) > 1 for _, cells in rows):
            raise Refusal("players-need-header").at(rows[0][0])
        records = [(line, {"name": name}) for line, cells in rows for name in cells]
    entries: dict[str, tuple[int, Entry]] = {}
    for line, record in records:
        with gathering(problems, line):
            entry = entry_from(record)
            if entry.id in entries:
                raise Refusal("entered-twice", name=entry.name, line=entries[entry.id][0])
            entries[entry.id] = line, entry
    if problems or not entries:
        raise Refusal.of(problems or [Problem(say("no-players"), 1)])
    return [entry for _, entry in entries.values()], warnings


def entry_from(record: dict[str, str]) -> Entry:
    name = checked(record["name"].strip())
    if not fold(name) or fold(name) in BYE:
        raise Refusal("bad-player-name", name=excerpt(name))
    archetype, tantou = (checked(record.get(key, "").strip()) for key in ("archetype", "tantou"))
    listed = checked(record.get("list", ""), limits.LINE_LENGTH)
    return Entry(player_id(name), name, archetype, tantou, listed)


def read_pairs(content: bytes | str) -> Iterator[tuple[int, list[str]]]:
    """Each line's one or two names. A table number is left out, and so is the word BYE."""
    rows = _rows(content, versus=True)
    if tables := read_tables(content, PLAYER_COLUMNS, "player_a"):
        records = ((row.line, table.record(row)) for table in tables for row in table.rows)
        rows = (
            (line, [record.get(side, "") for side in PLAYER_COLUMNS]) for line, record in records
        )
    for line, cells in rows:
        cells = cells[1:] if len(cells) > 2 and whole_number(cells[0]) is not None else cells
        yield line, [name for name in cells if fold(name) not in ("", *BYE)]
