"""Measures a workbook before it is loaded.

The library unpacks all of a file, and takes a gigabyte to reach one far-off cell.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from xml.parsers import expat

from schemas import limits
from schemas.wording.refusals import Refusal

_PLACE = re.compile(r"([A-Za-z]{0,9})([0-9]{0,12})")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00)..(.[\x00\x01])", re.S)
_PICTURES = ("/media/", "Pictures/", "Thumbnails/")


def check_extents(extents: Iterator[tuple[int, int]]) -> None:
    """Given each sheet's rows and columns. The limits hold for all of the sheets together."""
    rows = cells = 0
    for height, width in extents:
        rows, cells = rows + height, cells + height * width
        if cells > limits.CELLS:
            raise Refusal("too-many-cells", limit=limits.CELLS).at(1)
    if rows > limits.ROWS:
        raise Refusal("too-many-rows", limit=limits.ROWS).at(1)


def check_xls(content: bytes) -> None:
    """Each sheet has a record that states its size."""
    found = _XLS_DIMENSIONS.findall(content)
    check_extents(struct.unpack("<IH", rows + columns) for rows, columns in found)


def check_packed(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        parts = [p for p in packed.infolist() if not any(each in p.filename for each in _PICTURES)]
        if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            raise Refusal("file-too-large", limit=limits.WORKBOOK_BYTES // 1_000_000).at(1)
        check_extents(extent for part in parts for extent in _extents(packed.read(part)))


def _extents(part: bytes) -> list[tuple[int, int]]:
    measure, parser = _Measure(), expat.ParserCreate()
    parser.StartElementHandler = measure.meet
    parser.EntityDeclHandler = _refuse_entity
    with suppress(expat.ExpatError):  # Not every part is XML, and the library names any damage.
        parser.Parse(part, True)
    return measure.extents


def _refuse_entity(*_: object) -> None:
    raise Refusal("bad-workbook", detail="ENTITY").at(1)


class _Measure:
    """How far the filled cells reach, in a sheet of an xlsx or in each table of an ods."""

    def __init__(self) -> None:
        self.extents = [(0, 0)]
        self._row = self._column = 0

    def meet(self, tag: str, given: Mapping[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._column = _place(given)[1] or self._column + 1
                self._row = _place(given)[0] or self._row
            case "v" | "is" | "p":
                self._fill()
            case "row":
                self._row, self._column = _place(given)[0] or self._row + 1, 0
            case "table-cell" | "covered-table-cell":
                self._column += int(given.get("table:number-columns-repeated", 1))
                if "office:value-type" in given:
                    self._fill()
            case "table-row":
                self._row += int(given.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table":
                self.extents.append((0, 0))
                self._row = 0

    def _fill(self) -> None:
        rows, columns = self.extents[-1]
        if self._row > rows or self._column > columns:
            self.extents[-1] = max(rows, self._row), max(columns, self._column)
            check_extents(iter(self.extents[-1:]))


def _place(given: Mapping[str, str]) -> tuple[int, int]:
    """The row and column of a reference such as `B7`; 0 for what it does not give."""
    found, column = _PLACE.match(given.get("r", "")), 0
    assert found
    for letter in found[1].upper():
        column = 26 * column + ord(letter) - 64
    return int(found[2] or 0), column
