"""Spreadsheets as people save them: CSV with any delimiter, pasted cells, or a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from schemas import limits
from schemas.files.layout import is_fence, is_total
from schemas.files.workbook_size import check_extents
from schemas.files.workbooks import Row, is_workbook, workbook_rows
from schemas.text.decoding import text_of
from schemas.text.spelling import fold
from schemas.text.typed import excerpt, trim
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal

_DELIMITERS = ",\t;，；、|"
_TITLE_ROWS = 30  # How far down the first header is looked for.
_HEADING_NOISE = re.compile(r"\(.*\)$|[_\-・/&:*#]")
# A spreadsheet runs a cell that begins with one of these. An apostrophe keeps it text.
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


Picked = Mapping[str, str]  # The column that the user says a heading is; empty to leave it out.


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

    @property
    def warnings(self) -> list[Problem]:
        """Of the columns whose headings are not known, and of a header that may be none."""
        pairs = zip(self.columns, self.headings, strict=True)
        unknown = [excerpt(heading) for column, heading in pairs if heading and not column]
        told = [say("columns-ignored", columns=unknown)] * bool(unknown)
        told += [say("header-assumed", text=excerpt(", ".join(self.headings)))] * self.may_be_data
        return [Problem(message, self.line) for message in told]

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
        self, spellings: Mapping[str, Iterable[str]], required: str, picked: Picked | None
    ) -> None:
        self._required = required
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
        for at in reversed([at for at, column in enumerate(given) if column]):
            is_loose = (
                _heading(row.cells[at]) in self._loose and fold(row.cells[at]) not in self._picked
            )
            if is_loose and given.count(given[at]) > 1:
                given[at] = ""
        return tuple(given)

    def known(self, row: Row) -> int:
        columns = self.columns(row)
        return len({*columns} - {""}) if self._required in columns else 0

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
    required: str,
    picked: Picked | None = None,
) -> list[Spreadsheet]:
    """One for each header that has the column `required`, in each tab; text is one tab.

    `spellings` gives each column's other headings.
    """
    header = _Header(spellings, required, picked)
    if isinstance(content, bytes) and is_workbook(content):
        return [each for rows in workbook_rows(content) for each in header.spreadsheets(rows)]
    lines = _lines(content)
    # The delimiter is the one under which the header has the most known columns.
    fit = {mark: max(map(header.known, top), default=0) for mark, top in _tops(lines).items()}
    best = max(fit, key=lambda mark: fit[mark])
    return header.spreadsheets(_rows(lines, best, strict=True)) if fit[best] else []


def likely_spreadsheet(
    content: bytes | str, spellings: Mapping[str, Iterable[str]], required: str, picked: Picked
) -> list[Spreadsheet]:
    """The first rows of a table whose header was not recognised, if it looks like a table."""
    if isinstance(content, bytes) and is_workbook(content):
        tops = [list(islice(rows, _TITLE_ROWS)) for rows in workbook_rows(content)]
    else:
        tops = list(_tops(_lines(content)).values())
    headers = [
        (top, at)
        for top in tops
        for at, row in enumerate(top[:-1])
        if min(len(row.filled), len(top[at + 1].filled)) > 1 and not has_number(row)
    ]
    if not headers:
        return []
    top, at = max(headers, key=lambda each: len(each[0][each[1]].filled))
    found = _headed(top[at], _Header(spellings, required, picked).columns(top[at]), top[:at])
    return [found._replace(rows=top[at + 1 :])]


def _lines(content: bytes | str) -> list[str]:
    lines = list(islice(io.StringIO(text_of(content), newline=None), limits.ROWS + 1))
    check_extents(iter([(len(lines), 1)]))
    return lines


def _tops(lines: Sequence[str]) -> dict[str, list[Row]]:
    return {mark: [*islice(_rows(lines, mark, strict=False), _TITLE_ROWS)] for mark in _DELIMITERS}


def _heading(text: str) -> str:
    return _HEADING_NOISE.sub("", fold(text)) if len(text) <= limits.NAME_LENGTH else ""


def _headed(header: Row, columns: tuple[str, ...], above: list[Row]) -> Spreadsheet:
    width = max(at for at, cell in enumerate(header.cells, 1) if cell)
    return Spreadsheet(header.line, columns[:width], header.cells[:width], [], above)


def has_number(row: Row) -> bool:
    return any(whole_number(cell) is not None for cell in row.cells)


def _rows(lines: Sequence[str], delimiter: str, strict: bool) -> Iterator[Row]:
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            spanned = lines[line - 1 : reader.line_num]
            if strict and len(spanned) > 1 and "".join(spanned).count('"') % 2:
                raise Refusal("quote-never-closed").at(line)
            row = Row(line, tuple(cell and _unguarded(trim(cell)) for cell in cells))
            if any(row.cells):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Refusal("bad-table", detail=str(error)).at(line) from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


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
