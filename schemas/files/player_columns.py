"""The columns of a table of players, and which of them holds the names."""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean

from schemas.files.layout import is_bye, is_title
from schemas.files.odd_lines import ListedName, could_be_name, is_address, odd_lines
from schemas.files.spreadsheets import (
    Loose,
    Picked,
    Spreadsheet,
    likely_spreadsheet,
    read_spreadsheets,
)
from schemas.files.workbook_size import check_extents
from schemas.files.workbooks import Row
from schemas.games import LEADERS
from schemas.text.spelling import Spellings, by_spelling, fold
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem

NAME_COLUMNS: Spellings = {
    "name": (
        *("名前", "氏名", "お名前", "本名", "プレイヤー", "参加者", "参加者名", "選手名"),
        *("player", "players", "full name", "real name", "participant"),
        *map(Loose, ("participant name", "entrant", "username", "ユーザー名", "登録名")),
    ),
    "handle": (
        *("ハンドルネーム", "ニックネーム", "nickname"),
        *map(Loose, ("gamertag", "display name", "player name", "表示名", "プレイヤー名")),
        *map(Loose, ("プレイヤーネーム", "エントリー名", "エントリーネーム", "HN")),
    ),
    "family_name": ("姓", "名字", "苗字", "last name", "surname"),
    "given_name": ("名", "first name"),
}
COLUMNS: Spellings = {
    **NAME_COLUMNS,
    "archetype": ("アーキタイプ", "デッキ名", "deck name"),
    **LEADERS,
    "list": ("デッキリスト", "deck list", Loose("デッキコード"), Loose("deck code")),
    "deck": ("デッキ", "使用デッキ"),  # Either of those two.
}
_NAME_COLUMN_OF = by_spelling(NAME_COLUMNS)
# These are searched for in folded headings, such as the questions of a sign-up form.
_SAYS_NAME = re.compile("name|名前|氏名|名$|ネーム")
_SAYS_HANDLE = re.compile("nickname|ニックネーム|ハンドルネーム")
_SAYS_READING = re.compile("フリガナ|カナ|ヨミ|読ミ|ローマ字|kana")
_SAYS_OTHER_NAME = re.compile("deck|team|event|ticket|デッキ|チーム|イベント|チケット|大会名")
_QUALIFIED = re.compile(r"(.+)\((.+)\)")
_LATIN = re.compile("[A-Za-z]")
_LONGEST_USUAL_NAME = 30


def player_tables(
    content: bytes | str, picked: Picked | None, warnings: list[Problem]
) -> list[Spreadsheet]:
    """The tables in a file, each with its column of names settled. A plain list has none."""
    picks = {fold(heading): column for heading, column in (picked or {}).items()}
    found = read_spreadsheets(content, COLUMNS, NAME_COLUMNS, picked)
    likely = found or likely_spreadsheet(content, COLUMNS, NAME_COLUMNS, picked or {})
    check_extents((len(table.rows), len(table.columns)) for table in likely)
    if not found and not (likely and _has_header(likely[0])):
        return []
    tables = []
    for table in likely:
        table = _with_names_settled(_with_heading_judged(table, warnings), picks, warnings)
        if not NAME_COLUMNS.keys().isdisjoint(table.columns):
            warnings += table.stray_rows + table.warnings
            tables.append(table)
    return tables


def says_name(text: str) -> bool:
    """Whether the text reads like a heading for names, as “Your name” and “申込者氏名” do."""
    return _SAYS_NAME.search(fold(text)) is not None


def handle_in(record: Mapping[str, str]) -> str:
    """The player's handle, or nothing where the cell is empty or says that there is none."""
    handle = record.get("handle", "")
    return "" if is_bye(handle) and real_name_in(record) else handle


def real_name_in(record: Mapping[str, str]) -> str:
    """The player's whole name. In Latin letters the given name comes first, and otherwise last."""
    name, family, given = (record.get(key, "") for key in ("name", "family_name", "given_name"))
    if name and (given or fold(family) in fold(name)):
        return name
    parts = [given or name, family] if _LATIN.search(family) else [family, given or name]
    return " ".join(filter(None, parts))


def _cells(table: Spreadsheet, at: int) -> list[str]:
    return [cell for row in table.rows for cell in row.cells[at : at + 1] if cell]


def _has_header(table: Spreadsheet) -> bool:
    """Whether the first row is unlike the rows below it, although it has no heading for names."""
    for at, heading in enumerate(table.headings):
        cells = _cells(table, at)
        if not could_be_name(heading) or heading in cells:
            continue
        if (
            table.columns[at]
            or says_name(heading)
            or _SAYS_OTHER_NAME.search(fold(heading))
            or not any(map(could_be_name, cells))
            or 2 * len(set(cells)) <= len(cells)
        ):
            return True
    return False


def _with_heading_judged(table: Spreadsheet, warnings: list[Problem]) -> Spreadsheet:
    """In a single column, a heading such as “Player” that stands below names is one of them."""
    headings = [heading for heading in table.headings if heading]
    above = [row for row in table.above if len(row.filled) == 1 and not is_title(row.filled[0])]
    if len(headings) > 1 or not above:
        return table
    odd = odd_lines([ListedName(row.line, row.filled[0]) for row in (*above, *table.rows)])
    names_above = [row for at, row in enumerate(above) if at not in odd]
    if not names_above or says_name(headings[0]) or is_title(headings[0]):
        for row in above:
            warnings.append(Problem(say("row-left-above", text=excerpt(row.filled[0])), row.line))
        return table
    if len(names_above) == 1:
        warnings.append(Problem(say("heading-or-name", name=headings[0]), table.line))
    return table._replace(
        headings=("",) * len(table.headings),
        rows=[*above, Row(table.line, table.headings), *table.rows],
        above=[row for row in table.above if row not in above],
    )


def _with_names_settled(table: Spreadsheet, picks: Picked, warnings: list[Problem]) -> Spreadsheet:
    """The table with at most one column for each kind of name, guessed if it has none."""
    headings = [fold(heading) for heading in table.headings]
    free = [at for at, heading in enumerate(headings) if heading not in picks]
    columns = list(table.columns)
    is_name_picked = any(column == "name" and at not in free for at, column in enumerate(columns))
    for at in free:
        columns[at] = _qualified_column(headings[at]) or columns[at]
        if columns[at] in NAME_COLUMNS and (is_name_picked or _holds_addresses(table, at)):
            columns[at] = ""
    guessed = [at for column in NAME_COLUMNS for at in _keep_one(table, columns, column)]
    unread = [at for at in free if not columns[at] and _name_score(table, at) > 0]
    handles = [at for at in unread if _SAYS_HANDLE.search(headings[at])]
    if handles and "handle" not in columns and not is_name_picked:
        guessed.append(max(handles, key=lambda at: _name_score(table, at)))
        columns[guessed[-1]] = "handle"
    elif unread and NAME_COLUMNS.keys().isdisjoint(columns):
        guessed.append(max(unread, key=lambda at: _name_score(table, at)))
        columns[guessed[-1]] = "name"
    elif NAME_COLUMNS.keys().isdisjoint(columns):
        return table  # If its names are addresses, each is refused as one.
    for at in guessed:
        heading, names = excerpt(table.headings[at]), [*map(excerpt, _cells(table, at)[:3])]
        warnings.append(Problem(say("name-column-guessed", heading=heading, names=names)))
    if "handle" in columns and len(NAME_COLUMNS.keys() & columns) > 1:
        heading = excerpt(table.headings[columns.index("handle")])
        warnings.append(Problem(say("handle-preferred", heading=heading)))
    return table._replace(columns=tuple(columns))


def _qualified_column(heading: str) -> str:
    """The column of a heading such as 氏名(姓), whose brackets say which name it is."""
    found = _QUALIFIED.fullmatch(heading)
    if not found or _NAME_COLUMN_OF.get(found[1]) != "name":
        return ""
    return _NAME_COLUMN_OF.get(found[2], "")


def _holds_addresses(table: Spreadsheet, at: int) -> bool:
    cells = _cells(table, at)
    return 2 * sum(map(is_address, cells)) > len(cells)


def _keep_one(table: Spreadsheet, columns: list[str], column: str) -> Sequence[int]:
    """Leave out all but the likeliest place that gives the column. Gives it if that was a guess."""
    places = [at for at, each in enumerate(columns) if each == column]
    if len({tuple(map(fold, _cells(table, at))) for at in places} - {()}) < 2:
        return []
    best = max(places, key=lambda at: _name_score(table, at))
    rivals = [at for at in places if at != best]
    for at in rivals:
        columns[at] = ""
    are_readings = all(_SAYS_READING.search(fold(table.headings[at])) for at in rivals)
    return [] if are_readings else [best]


def _name_score(table: Spreadsheet, at: int) -> float:
    """How much a column looks like players' names: 0 if it cannot be, and more for likelier."""
    heading = fold(table.headings[at])
    names = {c for c in _cells(table, at) if could_be_name(c) and len(c) <= _LONGEST_USUAL_NAME}
    if not heading or not names:
        return 0
    # Each row has a name of its own, and an order number or an account's id has many digits.
    share_of_digits = fmean(sum(map(str.isdigit, name)) / len(name) for name in names)
    score = len(names) / len(table.rows) * (1 - share_of_digits) ** 2
    if _SAYS_READING.search(heading) or _SAYS_OTHER_NAME.search(heading):
        return score / 2
    return score * 2 if says_name(heading) else score
