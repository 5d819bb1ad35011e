"""The rows of a table that is text: CSV with any delimiter, pasted cells, or Markdown."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from schemas import limits
from schemas.files.layout import is_rule
from schemas.files.workbook_size import check_extents
from schemas.files.workbooks import Row
from schemas.text.decoding import text_of
from schemas.text.typed import trim
from schemas.wording.refusals import Refusal

DELIMITERS = ",\t;，；、|"
# A spreadsheet runs a cell that begins with one of these. An apostrophe keeps it text.
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def text_lines(content: bytes | str) -> list[str]:
    lines = list(islice(io.StringIO(text_of(content), newline=None), limits.ROWS + 1))
    check_extents(iter([(len(lines), 1)]))
    return lines


def delimited_rows(lines: Sequence[str], delimiter: str, strict: bool) -> Iterator[Row]:
    """The rows that have any cell. If `strict`, text that is not a sound table is refused."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            spanned = lines[line - 1 : reader.line_num]
            if strict and len(spanned) > 1 and "".join(spanned).count('"') % 2:
                raise Refusal("quote-never-closed").at(line)
            row = Row(line, tuple(cell and _unguarded(trim(cell)) for cell in cells))
            if any(row.cells) and not is_rule(spanned[0]):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Refusal("bad-table", detail=str(error)).at(line) from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
