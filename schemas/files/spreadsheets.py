"""Spreadsheets as people save them: CSV with any delimiter, pasted cells, or a workbook."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from schemas import limits
from schemas.files.delimited_text import DELIMITERS, delimited_rows, text_lines
from schemas.files.layout import is_fence, is_total
from schemas.files.workbooks import Row, Worksheet, is_workbook, read_workbook
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal

_TITLE_ROWS = 30  # How far down the first header is looked for.
_HEADING_NOISE = re.compile(r"\(.*\)$|[_\-・/&:*#]")
# Where two headings give one column, the lower rank is read: 氏名 rather than 氏名(ふりがな).
_PICKED, _PLAIN, _QUALIFIED, _LOOSE = range(4)


Picked = Mapping[str, str]  # The column that the user says a heading is; empty to leave it out.
Required = str | Collection[str]  # The column that a header must have, or any one of several.


class Loose(str):
    """A heading that counts only where no other gives its column."""


class Spreadsheet(NamedTuple):
    """The rows under one header. A cell goes by its column's name, however that was spelled."""

    line: int
    columns: tuple[str, ...]  # Empty for a column whose heading is not known.
    headings: tuple[str, ...]
    rows: list[Row]
    above: list[Row]  # Titles, and whatever else stood above the header.
    may_be_data: bool = False  # No heading is one that we know: it counts by what was picked.
    sheet_warnings: tuple[Problem, ...] = ()  # Of a workbook's hidden rows and other sheets.

    @property
    def warnings(self) -> list[Problem]:
        """Of whatever was left out or assumed: rows, sheets, columns, and a doubtful header."""
        warnings = list(self.sheet_warnings)
        pairs = zip(self.columns, self.headings, strict=True)
        if unknown := [excerpt(heading) for column, heading in pairs if heading and not column]:
            warnings.append(Problem(say("columns-ignored", columns=unknown), self.line))
        if self.may_be_data:
            headings = excerpt(", ".join(self.headings))
            warnings.append(Problem(say("header-assumed", text=headings), self.line))
        return warnings

    @property
    def stray_rows(self) -> list[Problem]:
        """A warning for each row above the header that fills the columns as a row of data would."""
        read = [at for at, column in enumerate(self.columns) if column]
        return [
            Problem(say("row-left-above", text=excerpt(", ".join(row.filled))), row.line)
            for row in self.above
            if len(row.filled) > 1 and _filled_places([row]).issuperset(read)
        ]

    def record(self, row: Row) -> dict[str, str]:
        """Raises `Refusal` where a cell could belong elsewhere, or two columns disagree."""
        if any(row.cells[len(self.columns) :]):
            raise Refusal("row-too-long", cells=len(row.cells), columns=len(self.columns))
        record = dict.fromkeys(filter(None, self.columns), "")
        for column, cell in zip(self.columns, row.cells, strict=False):
            if column and cell and record[column] and fold(record[column]) != fold(cell):
                raise Refusal("columns-disagree", column=column, values=[record[column], cell])
            if column and cell:
                record[column] = cell
        return record


class _Header:
    """Knows a header row by its headings."""

    def __init__(
        self, spellings: Mapping[str, Iterable[str]], required: Required, picked: Picked | None
    ) -> None:
        self._required = {required} if isinstance(required, str) else set(required)
        self._names = {_heading(h): name for name, more in spellings.items() for h in (name, *more)}
        self._loose = {_heading(h) for more in spellings.values() for h in more if type(h) is Loose}
        self._picked = {
            fold(heading): column and self._names.get(_heading(column))
            for heading, column in (picked or {}).items()
        }
        for heading, column in (picked or {}).items():
            if self._picked[fold(heading)] is None:
                raise Refusal("no-such-column", column=excerpt(column), columns=list(spellings))

    def columns(self, row: Row) -> tuple[str, ...]:
        given = [
            cell and (self._picked.get(fold(cell), self._names.get(_heading(cell))) or "")
            for cell in row.cells
        ]
        ranks = [
            self._rank(cell) if column else 0 for cell, column in zip(row.cells, given, strict=True)
        ]
        best: dict[str, int] = {}  # For each column, the place of its first heading of best rank.
        for at, column in enumerate(given):
            if column not in best or ranks[at] < ranks[best[column]]:
                best[column] = at
        for at, column in enumerate(given):
            if at != best[column] and (ranks[at] > ranks[best[column]] or ranks[at] == _LOOSE):
                given[at] = ""
        return tuple(given)

    def _rank(self, heading: str) -> int:
        if fold(heading) in self._picked:
            return _PICKED
        if _heading(heading) in self._loose:
            return _LOOSE
        return _QUALIFIED if fold(heading).endswith(")") else _PLAIN

    def known(self, row: Row) -> int:
        """How many columns the row names, if it can be a header; otherwise 0."""
        columns = set(self.columns(row)) - {""}
        is_numbered_item = len(columns) == 1 and whole_number(row.filled[0]) is not None
        return 0 if is_numbered_item or columns.isdisjoint(self._required) else len(columns)

    def spreadsheets(self, rows: Iterator[Row]) -> list[Spreadsheet]:
        top = list(islice(rows, _TITLE_ROWS))
        # A title may be one heading alone, so a row with two is preferred.
        first = max(top, key=lambda row: min(self.known(row), 2), default=None)
        if not first or not self.known(first):
            return []
        headed = _headed(first, self.columns(first), top[: top.index(first)])
        is_known = any(_heading(cell) in self._names for cell in first.filled)
        found = [headed._replace(may_be_data=not is_known)]
        for row in chain(top[top.index(first) + 1 :], rows):
            if row.cells == first.cells or (self.known(row) > 1 and not has_number(row)):
                found.append(_headed(row, self.columns(row), []))
            else:
                found[-1].rows.append(row)
        return found


def read_spreadsheets(
    content: bytes | str,
    spellings: Mapping[str, Iterable[str]],
    required: Required,
    picked: Picked | None = None,
) -> list[Spreadsheet]:
    """One for each header that has the column `required`, in each tab; text is one tab.

    `spellings` gives each column's other headings.
    """
    header = _Header(spellings, required, picked)
    if isinstance(content, bytes) and is_workbook(content):
        return _of_sheets(read_workbook(content), header.spreadsheets)
    lines = text_lines(content)
    # The delimiter is the one under which the header has the most known columns.
    fit = {mark: max(map(header.known, top), default=0) for mark, top in _tops(lines).items()}
    best = max(fit, key=lambda mark: fit[mark])
    return header.spreadsheets(delimited_rows(lines, best, strict=True)) if fit[best] else []


def likely_spreadsheet(
    content: bytes | str, spellings: Mapping[str, Iterable[str]], required: Required, picked: Picked
) -> list[Spreadsheet]:
    """A table whose header was not recognised, under the row that looks most like one."""
    header = _Header(spellings, required, picked)

    def under_widest(rows: Iterator[Row]) -> list[Spreadsheet]:
        top = list(islice(rows, _TITLE_ROWS))
        if (first := _widest(top)) is None:
            return []
        at = top.index(first)
        found = _headed(first, header.columns(first), top[:at])
        below = chain(top[at + 1 :], rows)
        return [found._replace(rows=[row for row in below if row.cells != first.cells])]

    if isinstance(content, bytes) and is_workbook(content):
        return _of_sheets(read_workbook(content), under_widest)
    lines = text_lines(content)
    widths = {mark: len(row.filled) for mark, top in _tops(lines).items() if (row := _widest(top))}
    best = max(widths, key=lambda mark: widths[mark], default=None)
    return under_widest(delimited_rows(lines, best, strict=True)) if best else []


def _widest(top: Sequence[Row]) -> Row | None:
    """The first of the widest rows that have no number, and stand over a row of several cells."""
    headers = [
        row
        for row, below in pairwise(top)
        if min(len(row.filled), len(below.filled)) > 1 and not has_number(row)
    ]
    return max(headers, key=lambda row: len(row.filled), default=None)


def _of_sheets(
    sheets: Iterable[Worksheet], find_tables: Callable[[Iterator[Row]], list[Spreadsheet]]
) -> list[Spreadsheet]:
    """The tables of a workbook. A sheet with no header goes on from a table that it resembles."""
    searched = [(sheet, find_tables(iter(sheet.rows))) for sheet in sheets]
    model = next((table for _, own in searched for table in own), None)
    if model is None:
        return []
    tables, warnings = list[Spreadsheet](), list[Problem]()
    for sheet, own in searched:
        warnings += sheet.warnings
        if own:
            tables += own
            model = own[-1]
        elif sheet.rows and _resembles(sheet.rows, model):
            code = "sheet-assumed" if len(model.headings) > 1 else "sheet-continued"
            warnings.append(Problem(say(code, sheet=excerpt(sheet.name))))
            tables.append(model._replace(rows=sheet.rows, above=[], may_be_data=False))
        elif sheet.rows:
            warnings.append(Problem(say("sheet-ignored", sheet=excerpt(sheet.name))))
    return [tables[0]._replace(sheet_warnings=tuple(warnings)), *tables[1:]]


def _resembles(rows: Sequence[Row], table: Spreadsheet) -> bool:
    """Whether the rows fill the columns that the table always fills, with numbers in the same."""
    if not table.rows or any(any(row.cells[len(table.columns) :]) for row in rows):
        return False
    always = _filled_places(table.rows)
    if not always or not always <= _filled_places(rows):
        return False
    return all(_are_numbers(rows, at) == _are_numbers(table.rows, at) for at in always)


def _filled_places(rows: Sequence[Row]) -> set[int]:
    """The places at which every one of the rows has a cell."""
    return set.intersection(*({at for at, cell in enumerate(row.cells) if cell} for row in rows))


def _are_numbers(rows: Sequence[Row], at: int) -> bool:
    return all(whole_number(row.cells[at]) is not None for row in rows)


def _tops(lines: Sequence[str]) -> dict[str, list[Row]]:
    """The first rows, as each delimiter would split them."""
    return {
        mark: list(islice(delimited_rows(lines, mark, strict=False), _TITLE_ROWS))
        for mark in DELIMITERS
    }


def _heading(text: str) -> str:
    return _HEADING_NOISE.sub("", fold(text)) if len(text) <= limits.NAME_LENGTH else ""


def _headed(header: Row, columns: tuple[str, ...], above: list[Row]) -> Spreadsheet:
    width = max(at for at, cell in enumerate(header.cells, 1) if cell)
    return Spreadsheet(header.line, columns[:width], header.cells[:width], [], above)


def has_number(row: Row) -> bool:
    return any(whole_number(cell) is not None for cell in row.cells)


def whole_number(cell: str) -> int | None:
    """Also as a spreadsheet may have formatted it: `3.0`, `3,00`, `3E+00`, `３` or `3枚`."""
    found = re.fullmatch(r"'?x?([0-9]{1,9})(?:[.,]0{1,2})?(?:e\+00)?枚?", fold(cell))
    return int(found[1]) if found else None


def rows_of(spreadsheet: Spreadsheet, warnings: list[Problem]) -> Iterator[Row]:
    """Those that hold data. A total is left out, with a warning."""
    rows = [row for row in spreadsheet.rows if not is_fence(row.cells[0])]
    for row in rows:
        pairs = zip(spreadsheet.columns, row.cells, strict=False)
        words = [cell for column, cell in pairs if column and cell and whole_number(cell) is None]
        label = (words or row.filled)[0]
        if len(words) < 2 and is_total(label, is_last=row is rows[-1]):
            warnings.append(Problem(say("total-ignored", text=excerpt(label)), row.line))
        else:
            yield row
