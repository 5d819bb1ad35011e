"""Spreadsheets as people save them: CSV with any delimiter, pasted cells, or a workbook."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from schemas import limits
from schemas.text.decoding import text_of
from schemas.text.spelling import fold
from schemas.text.typed import excerpt, trim
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls.
_DELIMITERS = ",\t;，；、|"
_TITLE_ROWS = 30  # How far down the first header is looked for.
TOTALS = ("total", "subtotal", "合計", "小計", "総計", "計")
_HEADING_NOISE = re.compile(r"\(.*\)$|[_\-・/&:*#]")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>(?!</c>)')
# A spreadsheet runs a cell that begins with one of these. An apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


class Spreadsheet(NamedTuple):
    """The rows under one header. A cell goes by its column's name, however that was spelled."""

    line: int
    columns: tuple[str, ...]  # Empty for a column whose heading is not known.
    headings: tuple[str, ...]
    rows: list[Row]
    above: list[Row]  # Titles, and whatever else stood above the header.

    @property
    def warnings(self) -> list[Problem]:
        """One that names the columns whose headings are not known, if there are any."""
        pairs = zip(self.columns, self.headings, strict=True)
        unknown = [excerpt(heading) for column, heading in pairs if heading and not column]
        return [Problem(say("columns-ignored", columns=unknown), self.line)] if unknown else []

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


def is_workbook(content: bytes | str) -> bool:
    return isinstance(content, bytes) and content.startswith(_WORKBOOK_MARKS)


def read_spreadsheets(
    content: bytes | str, spellings: Mapping[str, Iterable[str]], required: str
) -> list[Spreadsheet]:
    """One for each header that has the column `required`, in each tab; text is one tab.

    `spellings` gives each column's other headings.
    """
    names = {_heading(each): name for name, others in spellings.items() for each in (name, *others)}

    def columns(row: Row) -> tuple[str, ...]:
        return tuple(names.get(_heading(cell), "") for cell in row.cells)

    def known(row: Row) -> int:
        return len({*columns(row)} - {""}) if required in columns(row) else 0

    def spreadsheets(rows: Iterator[Row]) -> list[Spreadsheet]:
        top = list(islice(rows, _TITLE_ROWS))
        # A title may be one heading alone, so a row with two is preferred.
        first = max(top, key=lambda row: min(known(row), 2), default=None)
        if not first or not known(first):
            return []
        found = [_headed(first, columns(first), top[: top.index(first)])]
        for row in chain(top[top.index(first) + 1 :], rows):
            if row.cells == first.cells or (known(row) > 1 and not has_number(row)):
                found.append(_headed(row, columns(row), []))
            else:
                found[-1].rows.append(row)
        return found

    if isinstance(content, bytes) and is_workbook(content):
        return [
            spreadsheet for rows in workbook_rows(content) for spreadsheet in spreadsheets(rows)
        ]
    lines = list(islice(io.StringIO(text_of(content), newline=None), limits.ROWS + 1))
    _check_size(len(lines), 1)
    # The delimiter is the one under which the header has the most known columns.
    fit = {
        mark: max(map(known, islice(_rows(lines, mark, strict=False), _TITLE_ROWS)), default=0)
        for mark in _DELIMITERS
    }
    best = max(fit, key=lambda mark: fit[mark])
    return spreadsheets(_rows(lines, best, strict=True)) if fit[best] else []


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > limits.CELLS:
        raise Refusal("too-many-cells", limit=limits.CELLS).at(1)
    if rows > limits.ROWS:
        raise Refusal("too-many-rows", limit=limits.ROWS).at(1)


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


def workbook_rows(content: bytes) -> Iterator[Iterator[Row]]:
    """The rows of each visible sheet."""
    import python_calamine as calamine

    try:
        if content.startswith(_WORKBOOK_MARKS[0]):
            _check_packed(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        ]
        sheets = [book.get_sheet_by_name(name) for name in shown]
    except Refusal:
        raise
    except BaseException as error:
        # Some damage makes the library panic, and Python sees a panic as a BaseException.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise Refusal("bad-workbook", detail=excerpt(str(error))).at(1) from None
    for sheet in sheets:
        rows, columns = sheet.end or (0, 0)
        _check_size(rows + 1, columns + 1)
        numbered = enumerate(sheet.to_python(skip_empty_area=False), 1)
        typed = (Row(line, tuple(map(_cell_text, cells))) for line, cells in numbered)
        yield (row for row in typed if any(row.cells))


def _check_packed(content: bytes) -> None:
    """The library unpacks all of a file, and takes a gigabyte to reach one far-off cell."""
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        if sum(part.file_size for part in packed.infolist()) > limits.FILE_BYTES:
            raise Refusal("file-too-large", limit=limits.FILE_BYTES // 1_000_000).at(1)
        for name in packed.namelist():
            if name.startswith("xl/worksheets/"):
                rows, columns = 0, {b"A"}
                for cell in _FILLED_CELL.finditer(packed.read(name)):
                    columns.add(cell[1])
                    rows = max(rows, int(cell[2]))
                _check_size(rows, max(map(_column_number, columns)))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else trim(str(value))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def whole_number(cell: str) -> int | None:
    """Also as a spreadsheet may have formatted it: `3.0`, `3,00`, `3E+00`, `３` or `3枚`."""
    found = re.fullmatch(r"'?x?([0-9]{1,9})(?:[.,]0{1,2})?(?:e\+00)?枚?", fold(cell))
    return int(found[1]) if found else None


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Japanese Excel opens, in which no text is taken for a formula."""
    return csv_lines(rows).encode("utf-8-sig")


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """More rows, to follow those of `write_csv` in UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def write_xlsx(rows: Iterable[Sequence[object]]) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(out, {"in_memory": True, **as_text}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                # `write` would still take {=...} for an array formula.
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
    return out.getvalue()


def is_fence(text: str) -> bool:
    """What chat programs put around pasted text."""
    return text.startswith("```")


def rows_of(spreadsheet: Spreadsheet) -> Iterator[Row]:
    return (row for row in spreadsheet.rows if not is_fence(row.cells[0]))
