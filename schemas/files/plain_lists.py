"""The rows of a list of players or pairings that has no header."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schemas.files import layout
from schemas.files.workbooks import is_workbook, read_workbook
from schemas.text.decoding import text_of
from schemas.text.punctuation import Span
from schemas.text.typed import excerpt, numbered_lines
from schemas.wording.messages import say
from schemas.wording.refusals import Problem

_VERSUS = re.compile(r" +(?:vs\.?|v|対) +", re.IGNORECASE)
_SEVERAL = re.compile(f"[,;]|{_VERSUS.pattern}", re.IGNORECASE)
_SPACED_NUMBERING = re.compile(r"(?:[0-9]{1,3}[.)]|[-*・•]) +")  # No name begins so.
_TABLE_LABEL = re.compile(
    r"(?:(?:table|卓|テーブル) ?([0-9]{1,3})|([0-9]{1,3})(?:番?卓|番?テーブル|(?=:)))[ :.,]+",
    re.IGNORECASE,
)
_NUMBER_AS_NAME = re.compile(f"[0-9]+{_VERSUS.pattern}", re.IGNORECASE)


class PlainRow(NamedTuple):
    line: int
    cells: list[str]
    is_numbered: bool = False  # It had a number or a bullet, which has been dropped.
    is_quoted: bool = False


def plain_rows(
    content: bytes | str, warnings: list[Problem], versus: bool = False
) -> Iterator[PlainRow]:
    """The rows that are not titles or totals. With `versus`, a line may be “Table 1: A vs B”."""
    if isinstance(content, bytes) and is_workbook(content):
        return _workbook_rows(content, warnings)
    return _typed_rows(text_of(content), warnings, versus)


def _workbook_rows(content: bytes, warnings: list[Problem]) -> Iterator[PlainRow]:
    for sheet in read_workbook(content):
        warnings += sheet.warnings
        kept = _content([(row.line, ",".join(row.filled)) for row in sheet.rows], warnings)
        rows = [row for row in sheet.rows if row.line in kept]
        firsts = layout.without_numbering([row.filled[0] for row in rows])
        for row, first in zip(rows, firsts, strict=True):
            yield PlainRow(row.line, [first, *row.filled[1:]], first != row.filled[0])


def _typed_rows(text: str, warnings: list[Problem], versus: bool) -> Iterator[PlainRow]:
    lines = [
        (line, _with_commas(typed))
        for line, typed in numbered_lines(text)
        if not layout.is_fence(typed) and not layout.is_rule(typed)
    ]
    kept = _content(lines, warnings)
    lines = [(line, typed) for line, typed in lines if line in kept]
    unnumbered = layout.without_numbering([typed for _, typed in lines])
    for (line, typed), bare in zip(lines, unnumbered, strict=True):
        span = Span.of(typed)
        if not (versus and (_TABLE_LABEL.match(span.mask) or _NUMBER_AS_NAME.match(span.mask))):
            span = Span.of(bare)
        if numbering := _SPACED_NUMBERING.match(span.mask):
            span = span.cut(numbering.end())
        if label := versus and _TABLE_LABEL.match(span.mask):
            span = span.cut(label.end())
        if versus:
            span = Span(span.typed, _VERSUS.sub(lambda word: "," * len(word[0]), span.mask))
        cells = [part.name for part in span.parts(",;") if part.mask]
        # The empty cell tells a labelled line of one name from a player whose name is a number.
        cells = [label[1] or label[2], *cells, ""] if label else cells
        if cells:
            yield PlainRow(line, cells, span.typed != typed, span.quoted)


def _with_commas(line: str) -> str:
    """The line with commas between its cells, in place of tabs or the bars of a Markdown table."""
    if line.startswith("|") and line.endswith("|"):
        line = line.strip("| ").replace("|", ",")
    return line.replace("\t", ",")


def _content(lines: Sequence[tuple[int, str]], warnings: list[Problem]) -> set[int]:
    """The numbers of the lines that are not a title, a total or a rule."""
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
        elif not layout.is_rule(text):
            kept.add(line)
    return kept
