"""Lists of players, and of pairings, as organisers type them or other tools export them."""

import re
from collections.abc import Iterator

from schemas import limits
from schemas.files import layout
from schemas.files.results import PLAYER_COLUMNS, tidy_name
from schemas.files.spreadsheets import Loose, Picked, read_spreadsheets, rows_of, whole_number
from schemas.files.workbooks import is_workbook, workbook_rows
from schemas.games import LEADERS
from schemas.model.header import player_id
from schemas.model.leaders import leader_in
from schemas.model.tournaments import Entry
from schemas.text.decoding import text_of
from schemas.text.punctuation import Span
from schemas.text.spelling import Spellings, fold
from schemas.text.typed import checked, excerpt, numbered_lines
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal, gathering

COLUMNS: Spellings = {
    "name": (
        "名前",
        "氏名",
        "プレイヤー",
        "プレイヤー名",
        "参加者",
        "player",
        "player name",
        "players",
        "参加者名",
        "選手名",
        "ニックネーム",
        "ハンドルネーム",
        "お名前",
        "nickname",
        "full name",
        "participant",
        *map(Loose, ("participant name", "entrant", "gamertag", "display name", "username")),
        *map(
            Loose,
            (
                "エントリー名",
                "エントリーネーム",
                "プレイヤーネーム",
                "ユーザー名",
                "表示名",
                "登録名",
            ),
        ),
    ),
    "archetype": ("アーキタイプ", "デッキ名", "deck name"),
    **LEADERS,
    "list": ("デッキリスト", "deck list", Loose("デッキコード"), Loose("deck code")),
    "deck": ("デッキ", "使用デッキ"),  # Either of those two.
}
PAIR_COLUMNS: Spellings = {"table": ("卓", "卓番号", "テーブル", "table number"), **PLAYER_COLUMNS}
_VERSUS = re.compile(r" +(?:vs\.?|v|対) +", re.IGNORECASE)
_SEVERAL = re.compile(f"[,;]|{_VERSUS.pattern}", re.IGNORECASE)
_RULE = re.compile("[-=─━_]{3,}")
_SPACED_NUMBERING = re.compile(r"(?:[0-9]{1,3}[.)]|[-*・•]) +")  # No name begins so.
_TABLE_LABEL = re.compile(
    r"(?:(?:table|卓|テーブル) ?([0-9]{1,3})|([0-9]{1,3})(?:番?卓|番?テーブル|(?=:)))[ :.,]+",
    re.IGNORECASE,
)
_DECK_NAME = re.compile(r"[^\n\t,;、，；]{1,40}")


def _content(lines: list[tuple[int, str]], warnings: list[Problem]) -> set[int]:
    """The numbers of those lines that are neither a title nor a total, which look like names."""
    kept: set[int] = set()
    for line, text in lines:
        if layout.is_total(text, is_last=line == lines[-1][0]):
            warnings.append(Problem(say("total-ignored", text=excerpt(text)), line))
        elif (
            not kept
            and layout.is_title(text)
            and not _SEVERAL.search(Span.of(text).mask.strip(","))
        ):
            warnings.append(Problem(say("title-ignored", text=excerpt(text)), line))
        elif not _RULE.fullmatch(text):
            kept.add(line)
    return kept


def _rows(
    content: bytes | str, warnings: list[Problem], versus: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """The cells of a list that has no header."""
    if isinstance(content, bytes) and is_workbook(content):
        for rows in map(list, workbook_rows(content)):
            kept = _content([(row.line, ",".join(row.filled)) for row in rows], warnings)
            rows = [row for row in rows if row.line in kept]
            firsts = _unnumbered([row.filled[0] for row in rows])
            yield from (
                (r.line, [first, *r.filled[1:]]) for r, first in zip(rows, firsts, strict=True)
            )
        return
    typed = numbered_lines(text_of(content))
    lines = [(line, text.replace("\t", ",")) for line, text in typed if not layout.is_fence(text)]
    kept = _content(lines, warnings)
    lines = [each for each in lines if each[0] in kept]
    for (line, _), text in zip(lines, _unnumbered([text for _, text in lines]), strict=True):
        span = Span.of(text)
        if numbering := _SPACED_NUMBERING.match(span.mask):
            span = span.cut(numbering.end())
        if label := versus and _TABLE_LABEL.match(span.mask):
            span = span.cut(label.end())
        if versus:
            span = Span(span.typed, _VERSUS.sub(lambda word: "," * len(word[0]), span.mask))
        cells = [part.name for part in span.parts(",;") if part.mask]
        # The empty cell tells a labelled line of one name from a player whose name is a number.
        yield line, [label[1] or label[2], *cells, ""] if label else cells


def _unnumbered(items: list[str]) -> list[str]:
    if not layout.are_numbered(items):
        return items
    return [layout.unnumbered(Span.of(item)).typed for item in items]


def _with_deck_placed(record: dict[str, str]) -> dict[str, str]:
    """Under “deck”, some sheets have a deck's name and others its cards."""
    deck = record.get("deck", "")
    is_name = record.get("list") or (_DECK_NAME.fullmatch(deck) and not record.get("archetype"))
    column = "archetype" if is_name else "list"
    return record | {column: record.get(column) or deck}


def read_players(
    content: bytes | str, picked: Picked | None = None
) -> tuple[list[Entry], list[Problem]]:
    """The entries, and warnings. Refuses the whole list, with every fault in it."""
    problems, warnings = list[Problem](), list[Problem]()
    records: list[tuple[int, dict[str, str]]] = []
    spreadsheets = read_spreadsheets(content, COLUMNS, "name", picked)
    for spreadsheet in spreadsheets:
        warnings += spreadsheet.warnings
        for row in rows_of(spreadsheet, warnings):
            if spreadsheet.columns.index("name") in row.continued:
                continue
            with gathering(problems, row.line):
                # A sign-up sheet often ends with rows that have only their number.
                if any((record := spreadsheet.record(row)).values()):
                    records.append((row.line, record))
    names = _unnumbered([record["name"] for _, record in records])
    records = [(line, r | {"name": name}) for (line, r), name in zip(records, names, strict=True)]
    if not spreadsheets:
        rows = [
            (line, [c for c in cells if whole_number(c) is None] or cells)
            for line, cells in _rows(content, warnings)
        ]
        # In a list of several lines, two cells could be one name, two, or a name and a deck.
        for line in (line for line, cells in rows if len(cells) > 1 and len(rows) > 1):
            raise Refusal("players-need-header").at(line)
        records = [(line, {"name": name}) for line, cells in rows for name in cells]
    if len(records) > limits.PLAYERS:
        raise Refusal("too-many-players", limit=limits.PLAYERS)
    entries: dict[str, tuple[int, Entry]] = {}
    for line, record in records:
        with gathering(problems, line):
            entry = entry_from(_with_deck_placed(record))
            if entry.id in entries:
                raise Refusal("entered-twice", name=entry.name, line=entries[entry.id][0])
            entries[entry.id] = line, entry
    if problems or not entries:
        raise Refusal.of(problems or [Problem(say("no-players"), 1)])
    return [entry for _, entry in entries.values()], warnings


def entry_from(record: dict[str, str]) -> Entry:
    name = tidy_name(record["name"])
    if not fold(name):
        raise Refusal("name-missing")
    if fold(name) in layout.BYE_WORDS:
        raise Refusal("bad-player-name", name=excerpt(name))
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
        warnings += spreadsheet.warnings
        for row in rows_of(spreadsheet, warnings):
            try:
                record = spreadsheet.record(row)
            except Refusal as refusal:
                raise refusal.at(row.line) from None
            if any(names := [record[side] for side in PLAYER_COLUMNS]):
                is_one_cell = row.repeats and names[0] == names[1]  # As a bye is often drawn.
                names = names[:1] if is_one_cell else names
                pairs.append((whole_number(record.get("table", "")), row.line, names))
    for line, cells in () if spreadsheets else _rows(content, warnings, versus=True):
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
