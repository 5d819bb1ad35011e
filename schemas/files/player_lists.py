"""Lists of players, and of pairings, as organisers type them or other tools export them."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from schemas import limits
from schemas.files import layout
from schemas.files.odd_lines import ADDRESS, ListedName, could_be_name, is_address, odd_lines
from schemas.files.plain_lists import PlainRow, plain_rows
from schemas.files.player_columns import (
    NAME_COLUMNS,
    handle_in,
    player_tables,
    real_name_in,
    says_name,
)
from schemas.files.results import PLAYER_COLUMNS, tidy_name
from schemas.files.spreadsheets import (
    Picked,
    Spreadsheet,
    read_spreadsheets,
    rows_of,
    whole_number,
)
from schemas.model.header import leader_in, player_id
from schemas.model.tournaments import Entry
from schemas.text.spelling import Spellings, fold
from schemas.text.typed import checked, excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal, gathering

PAIR_COLUMNS: Spellings = {"table": ("卓", "卓番号", "テーブル", "table number"), **PLAYER_COLUMNS}
_DECK_NAME = re.compile(r"[^\n\t,;、，；]{1,40}")
_ADDRESS_AT_END = re.compile(rf"[ \u3000<(（＜](?:{ADDRESS.pattern})[>)）＞]?$", ADDRESS.flags)
# The warnings that could mean a wrong or a missing player, and so have to be confirmed.
_QUESTIONS = {
    "address-left-out",
    "heading-or-name",
    "name-column-guessed",
    "odd-line",
    "real-name-used",
    "row-left-above",
    "sheet-assumed",
    "sheet-ignored",
}


class PlayerList(NamedTuple):
    entries: list[Entry]
    warnings: list[Problem]

    @property
    def questions(self) -> list[Message]:
        """The warnings that somebody has to accept before the list is stored."""
        return [message for message, _ in self.warnings if message.code in _QUESTIONS]


class _Player(NamedTuple):
    """One line of a list, before it is checked."""

    listed: ListedName
    record: dict[str, str]


def read_players(
    content: bytes | str, picked: Picked | None = None, leave_out: Collection[str] = ()
) -> PlayerList:
    """The players, but for those named in `leave_out`. Refuses the whole list, with every fault."""
    problems, warnings = list[Problem](), list[Problem]()
    if tables := player_tables(content, picked, warnings):
        players = [each for table in tables for each in _in_table(table, warnings, problems)]
    else:
        players = _in_plain_list(list(plain_rows(content, warnings)))
    if len(players) > limits.PLAYERS:
        raise Refusal("too-many-players", limit=limits.PLAYERS)
    addresses = [player.listed for player in players if is_address(player.listed.name)]
    if len(addresses) < len(players):  # A list of nothing else is refused line by line.
        players = [player for player in players if player.listed not in addresses]
        warnings += [
            Problem(say("address-left-out", text=excerpt(a.name)), a.line) for a in addresses
        ]
    odd = odd_lines([player.listed for player in players])
    unwanted = {player_id(tidy_name(name)) for name in leave_out}
    entries: dict[str, tuple[int, Entry]] = {}
    for at, (listed, record) in enumerate(players):
        with gathering(problems, listed.line):
            entry = entry_from(_with_deck_placed(record) | {"name": listed.name})
            if entry.id in unwanted or (entry.id in entries and at in odd):
                continue
            if entry.id in entries:
                raise Refusal("entered-twice", name=entry.name, line=entries[entry.id][0])
            entries[entry.id] = listed.line, entry
            if at in odd:
                warnings.append(Problem(say("odd-line", name=entry.name), listed.line))
            elif "handle" in record and not handle_in(record):
                warnings.append(Problem(say("real-name-used", name=entry.name), listed.line))
    if problems or not entries:
        raise Refusal.of(problems or [Problem(say("no-players"), 1)])
    # Each table of a file may give the same warning.
    distinct = {repr(warning): warning for warning in warnings}
    return PlayerList([entry for _, entry in entries.values()], list(distinct.values()))


def _in_table(
    table: Spreadsheet, warnings: list[Problem], problems: list[Problem]
) -> list[_Player]:
    places = {at for at, column in enumerate(table.columns) if column in NAME_COLUMNS}
    rows, records = [], []
    for row in rows_of(table, warnings):
        if places <= row.continued:
            continue
        with gathering(problems, row.line):
            # A sign-up sheet often ends with rows that have only their number.
            if any((record := table.record(row)).values()):
                rows.append(row)
                records.append(record)
    typed = [handle_in(record) or real_name_in(record) for record in records]
    names = layout.without_numbering(typed)
    # A player may give no deck, but a row's number or time of signing up is always there.
    is_numbered = [
        before != after or any(map(_is_detail, row.filled))
        for row, before, after in zip(rows, typed, names, strict=True)
    ]
    return [
        _Player(ListedName(row.line, _without_address(name), len(row.filled) > 1, lacks), record)
        for row, name, lacks, record in zip(
            rows, names, _lacking(is_numbered), records, strict=True
        )
    ]


def _in_plain_list(rows: Sequence[PlainRow]) -> list[_Player]:
    """A row's number, date or address is passed over. One line alone may hold several names."""
    players = []
    lacking = _lacking([row.is_numbered or len(row.cells) > 1 for row in rows])
    gaps = [below.line - above.line > 1 for above, below in pairwise(rows)]
    is_first_apart = len(gaps) > 1 and gaps[0] and 2 * sum(gaps) <= len(gaps)
    for row, is_lacking in zip(rows, lacking, strict=True):
        cells = [_without_address(cell) for cell in row.cells]
        names = [cell for cell in cells if not _is_detail(cell)] or cells[-1:]
        # In a list of several lines, two cells could be one name, two, or a name and a deck.
        if len(names) > 1 and len(rows) > 1:
            raise Refusal("players-need-header").at(row.line)
        is_first = row is rows[0] and len(rows) > 1
        stands_out = is_lacking or (is_first and (is_first_apart or says_name(names[0])))
        for name in names:
            players.append(
                _Player(ListedName(row.line, name, row.is_quoted, stands_out, is_first), {})
            )
    return players


def _is_detail(cell: str) -> bool:
    """Whether a cell is a number, a date or an address. A name may be all symbols, as ●● is."""
    has_digit = any(map(str.isdigit, cell))
    return (
        whole_number(cell) is not None
        or is_address(cell)
        or (has_digit and not could_be_name(cell))
    )


def _lacking(marks: Sequence[bool]) -> list[bool]:
    """Which rows lack what at least two thirds of them have."""
    is_usual = 3 * sum(marks) >= 2 * len(marks)
    return [is_usual and not mark for mark in marks]


def _without_address(name: str) -> str:
    """The name alone, from the “Aoi <aoi@example.com>” that a mail program writes."""
    return _ADDRESS_AT_END.sub("", name).rstrip() or name


def _with_deck_placed(record: dict[str, str]) -> dict[str, str]:
    """Under “deck”, some sheets have a deck's name and others its cards."""
    deck = record.get("deck", "")
    is_name = record.get("list") or (_DECK_NAME.fullmatch(deck) and not record.get("archetype"))
    column = "archetype" if is_name else "list"
    return record | {column: record.get(column) or deck}


def entry_from(record: dict[str, str]) -> Entry:
    name = tidy_name(record["name"])
    if not fold(name):
        raise Refusal("name-missing")
    if fold(name) in layout.BYE_WORDS:
        raise Refusal("bad-player-name", name=excerpt(name))
    if is_address(name):
        raise Refusal("address-as-name", name=excerpt(name))
    archetype, leader = tidy_name(record.get("archetype", "")), tidy_name(leader_in(record))
    listed = checked(record.get("list", ""), limits.LINE_LENGTH)
    return Entry(player_id(name), name, archetype, leader, listed)


def read_pairs(
    content: bytes | str, warnings: list[Problem] | None = None, picked: Picked | None = None
) -> list[tuple[int, list[str]]]:
    """Each line's one or two names, without the word BYE, in order of any table number."""
    pairs: list[tuple[int | None, int, list[str]]] = []
    warnings = [] if warnings is None else warnings
    # With one of the two headings alone, everyone would get a bye; or it is a player's name.
    spreadsheets = [
        t
        for t in read_spreadsheets(content, PAIR_COLUMNS, "player_a", picked)
        if "player_b" in t.columns
    ]
    for spreadsheet in spreadsheets:
        warnings += spreadsheet.stray_rows + spreadsheet.warnings
        for row in rows_of(spreadsheet, warnings):
            try:
                record = spreadsheet.record(row)
            except Refusal as refusal:
                raise refusal.at(row.line) from None
            if any(names := [record[side] for side in PLAYER_COLUMNS]):
                is_one_cell = row.repeats and names[0] == names[1]  # As a bye is often drawn.
                names = names[:1] if is_one_cell else names
                pairs.append((whole_number(record.get("table", "")), row.line, names))
    for line, cells, *_ in () if spreadsheets else plain_rows(content, warnings, versus=True):
        number = whole_number(cells[0]) if len(cells) > 2 else None
        pairs.append((number, line, cells if number is None else cells[1:]))
    pairs.sort(key=lambda pair: (pair[0] is None, pair[0] or 0))
    named = [
        (
            number,
            line,
            [tidy_name(name) for name in names if fold(name) and not layout.is_bye(name)],
        )
        for number, line, names in pairs
    ]
    # A list in order of name has each table twice.
    numbers = list({frozenset(names): n for n, _, names in named if len(names) > 1}.values())
    if any(numbers) and numbers != list(range(1, len(numbers) + 1)):
        warnings.append(Problem(say("tables-renumbered")))
    return [(line, names) for _, line, names in named]
