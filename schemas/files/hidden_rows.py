"""Finds the rows of an xlsx or ods file that are hidden or filtered out.

python-calamine reads their cells like any others, and does not say which they are.
"""

import io
import posixpath
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import iterparse

_Tag = tuple[str, Mapping[str, str]]


def hidden_rows(content: bytes) -> dict[str, list[range]]:
    """The numbers of each sheet's hidden rows, by the sheet's name. The first row is 1."""
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        if "content.xml" in packed.namelist():
            return _hidden_in_ods(_tags(packed, "content.xml"))
        parts = {
            given["Id"]: posixpath.join("/xl", given["Target"]).lstrip("/")
            for tag, given in _tags(packed, "xl/_rels/workbook.xml.rels")
            if tag == "Relationship"
        }
        return {
            given["name"]: _hidden_in_xlsx(_tags(packed, parts[given["id"]]))
            for tag, given in _tags(packed, "xl/workbook.xml")
            if tag == "sheet"
        }


def _tags(packed: zipfile.ZipFile, part: str) -> Iterator[_Tag]:
    """Each XML element's name and attributes, without namespaces. A missing part has none."""
    if part not in packed.namelist():
        return
    with packed.open(part) as xml:
        for event, element in iterparse(xml, ("start", "end")):
            if event == "start":
                yield _local(element.tag), {_local(key): value for key, value in element.items()}
            else:
                element.clear()


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _hidden_in_xlsx(tags: Iterator[_Tag]) -> list[range]:
    hidden, number = [], 0
    for tag, given in tags:
        if tag == "row":
            number = int(given.get("r", number + 1))
            if given.get("hidden") in ("1", "true"):
                hidden.append(range(number, number + 1))
    return hidden


def _hidden_in_ods(tags: Iterator[_Tag]) -> dict[str, list[range]]:
    hidden = defaultdict[str, list[range]](list)
    sheet, number = "", 1
    for tag, given in tags:
        if tag == "table":
            sheet, number = given.get("name", ""), 1
        elif tag == "table-row":
            rows = range(number, number + int(given.get("number-rows-repeated", 1)))
            if given.get("visibility") in ("collapse", "filter"):
                hidden[sheet].append(rows)
            number = rows.stop
    return hidden
