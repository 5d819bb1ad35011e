"""The one reader for tables: delimiters, encodings, titles, and what it will not guess."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas import Refusal
from schemas.files.spreadsheets import read_spreadsheets, whole_number
from schemas.files.table_writing import write_csv, write_xlsx

COLUMNS = {"name": ("名前",), "count": ("枚数",)}
CLEAN = [{"name": "イルカ", "count": "3"}, {"name": "サメ", "count": "2"}]
CSV = "name,count\nイルカ,3\nサメ,2\n"
ROWS = [["name", "count"], ["イルカ", 3], ["サメ", 2.0]]
BOOK = write_xlsx(ROWS)


def records(content):
    tables = read_spreadsheets(content, COLUMNS, "name")
    return [table.record(row) for table in tables for row in table.rows]


def refusal(content):
    with pytest.raises(Refusal) as caught:
        records(content)
    return caught.value


FORMS = {
    **{f"split by {mark!r}": CSV.replace(",", mark) for mark in ",;\t、，|"},
    **{encoding: CSV.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp932")},
    "pasted with its mark": "\ufeff" + CSV,
    "japanese excel": "デッキ表,,\r\n,,\r\n名前,枚数,\r\nイルカ,3,\r\nサメ,2,\r\n,,\r\n".encode(
        "cp932"
    ),
    "old mac": CSV.replace("\n", "\r"),
    "title": "Spring cup, round 1\n\n" + CSV,
    "a title that is a heading": "名前,あおい\n" + CSV,
    "empty rows": CSV.replace("\n", "\n\n,\n"),
    "quoted and padded": '"name", "count"\n "イルカ" , 3\nサメ　,"2"',
    "headings as typed": "ＮＡＭＥ,枚数（枚）\nイルカ,3\nサメ,2",
    "other columns": "no,count,name\n1,3,イルカ\n2,2,サメ",
    "header repeated": "name,count\nイルカ,3\nname,count\nサメ,2",
    "a second, wider header": "name,count\nイルカ,3\n\n枚数,名前,memo\n2,サメ,x",
    "xlsx": BOOK,
    "xlsx with a title": write_xlsx([["My deck"], [], *(["", *row] for row in ROWS)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_form_gives_the_clean_rows(form):
    assert records(FORMS[form]) == CLEAN


def test_rows_keep_the_line_numbers_of_the_file():
    (table,) = read_spreadsheets('title\n\nname,count\n"a\nb",1\n\nc,2', COLUMNS, "name")
    assert (table.line, [row.line for row in table.rows]) == (3, [4, 7])


def test_a_quote_that_would_swallow_rows_is_refused_where_it_opens():
    (problem,) = refusal('name,count\na,1\n"b,2\nc,3\n').problems
    assert (problem.message.code, problem.line) == ("quote-never-closed", 3)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("name,count\na,b,3", "row-too-long"),
        ("name,count,枚数\na,1,2", "columns-disagree"),
        (BOOK[:200], "bad-workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "bad-workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not-text"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_named(content, code):
    assert refusal(content).code == code


@pytest.mark.parametrize("cell", ["3", "３", "3.0", "3,00", "3枚", "×3", "'3", "3E+00"])
def test_a_whole_number_as_a_spreadsheet_formats_it(cell):
    assert whole_number(cell) == 3


@pytest.mark.parametrize("cell", ["", "3.5", "3,000", "3.000", "-3", "3E+01", "NaN", "3?"])
def test_no_other_cell_is_a_whole_number(cell):
    assert whole_number(cell) is None


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@a", "＝1", "'=1", "{=1}"])
def test_text_is_never_written_as_a_formula_and_reads_back(text):
    rows = [["name", "count"], [text, 1]]
    as_csv, as_xlsx = write_csv(rows), write_xlsx(rows)
    assert as_csv.decode("utf-8-sig").splitlines()[1][0] in "'{"
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(as_xlsx)).read("xl/worksheets/sheet1.xml")
    assert records(as_csv) == records(as_xlsx) == [{"name": text, "count": "1"}]


@settings(deadline=2000)
@given(st.sampled_from([b"", b"name,count\n", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]), st.binary())
def test_any_bytes_are_read_or_refused(start, rest):
    with suppress(Refusal):
        records(start + rest)


@settings(deadline=2000)
@given(st.integers(0, len(BOOK)), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_is_read_or_refused(at, damage):
    with suppress(Refusal):
        records(BOOK[:at] + damage + BOOK[at + len(damage) :])
