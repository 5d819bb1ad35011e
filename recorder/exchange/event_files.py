"""A whole log as JSON Lines, one event to a line. docs/log.md gives the format."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from recorder.storage.database import explained
from recorder.storage.events import EventStore, encode
from recorder.storage.rows import EventRow
from schemas.text.decoding import best_reading
from schemas.validation.events import ExportedSchema
from schemas.validation.fields import load
from schemas.wording.refusals import Refusal

FORMAT = 2
LONGEST_LINE = 50_000_000  # The largest event, a whole catalogue, is far shorter.
_SCHEMA = ExportedSchema()


class Incoming(NamedTuple):
    """One whole stream of another log, its checksums checked."""

    rows: list[EventRow]
    line: int = 0  # Where it begins in its file.


def event_lines(log: EventStore) -> Iterator[str]:
    """Stream by stream, so that a reader need hold only one. The first line counts them all."""
    with explained(), log.database.db.atomic():  # One snapshot, whatever is written meanwhile.
        heading: dict[str, object] = {"format": FORMAT, "total": log.size()}
        for stream in log.streams():
            for row, checksum in log.chain(stream):
                columns = row._asdict() | {"checksum": checksum, "payload": None}
                written = heading | {
                    name: value.hex() if isinstance(value, bytes) else value
                    for name, value in columns.items()
                    if value is not None
                }
                yield f'{encode(written)[:-1]},"payload":{row.payload}}}\n'
                heading = {}


def export_encoding(whole_lines: bytes) -> str | None:
    """None if the file is not an export. No sheet begins with a brace.

    A season's export is too large to decode whole, so the encoding is that of its beginning.
    """
    # A line ends in several ASCII characters, so this cuts none of any encoding in two.
    reading = best_reading(whole_lines[: len(whole_lines) // 4 * 4])
    return reading.encoding if reading and str(reading).lstrip().startswith("{") else None


def lines_in(chunks: Iterator[bytes], encoding: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered. A byte that is misread fails its line's checksum."""
    rest, number = "", 0
    for text in chain(codecs.iterdecode(chunks, encoding, "replace"), "\n"):
        *lines, rest = (rest + text).split("\n")
        unmarked = (line.removeprefix("\ufeff") for line in lines)
        yield from ((n, line) for n, line in enumerate(unmarked, number + 1) if line.strip())
        number += len(lines)
        if len(rest) > LONGEST_LINE:
            raise Refusal("line-too-long", limit=LONGEST_LINE).at(number + 1)


def read_event_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Incoming]:
    """Several exports may be joined end to end."""
    current, previous, owed, number = Incoming([]), b"", 0, 0
    for number, text in lines:
        try:
            written, row = _event_in(text)
            if "total" in written:
                _check_whole(owed)
                owed = written["total"]
            if row.number == 1:
                if current.rows:
                    yield current
                current, previous = Incoming([], number), b""
            elif not current.rows or current.rows[-1][:2] != (row.stream, row.number - 1):
                raise Refusal("export-gap")
            checksum = bytes.fromhex(written["checksum"])
            if not row.matches(previous, checksum):
                raise Refusal("export-changed")
        except Refusal as refusal:
            raise refusal.at(number) from None
        current.rows.append(row)
        previous, owed = checksum, owed - 1
    _check_whole(owed, number)
    if current.rows:
        yield current


def _check_whole(owed: int, line: int = 0) -> None:
    if owed > 0:
        raise Refusal("export-cut-short", count=owed).at(line)


def _event_in(text: str) -> tuple[dict[str, Any], EventRow]:
    try:
        given = json.loads(text)
        payload = encode(given["payload"])
        payload.encode()  # JSON can spell half of a character, which no file can hold.
    except (ValueError, RecursionError, LookupError, TypeError):
        raise Refusal("export-unreadable") from None
    if isinstance(given.get("format"), int) and given["format"] > FORMAT:
        raise Refusal("export-too-new")
    written = load(_SCHEMA, given)
    binary = {
        name: bytes.fromhex(written[name]) if name in written else None
        for name in ("stream", "key", "request")
    }
    columns = written | binary | {"payload": payload}
    return written, EventRow._make(columns[name] for name in EventRow._fields)
