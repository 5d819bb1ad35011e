"""Writes tables that a spreadsheet opens with their text still text."""

import csv
import io
from collections.abc import Iterable, Sequence

from schemas.files.delimited_text import FORMULA


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Japanese Excel opens, in which no text is taken for a formula."""
    return csv_lines(rows).encode("utf-8-sig")


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """More rows, to follow those of `write_csv` in UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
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
