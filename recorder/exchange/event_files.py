"""A whole log as JSON Lines: its events, then its photos and keys.

Each event is one object, and they come stream by stream. Its keys are the columns of `events` (see
recorder/storage/migrations.py) without `position`, with bytes in hexadecimal and null columns left
out. The first line also has `format`, and `total`, the number of lines, by which an import knows
that the file is whole.

After the events come lines with no `stream`, each with a `type`, a `payload` and its `checksum`: a
`photo` for each row of `photos`, `keys` with the hashes of keys, and `loss` if the log has lost
events. An export holds every secret of play, but no key.
"""

import codecs
import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec

from recorder.exchange.incoming import Incoming, IncomingKeys, IncomingLoss, IncomingStream
from recorder.storage.database import explained
from recorder.storage.event_count import EventCount
from recorder.storage.events import EventStore, encode
from recorder.storage.key_rows import read_key_rows
from recorder.storage.photos import PhotoRow, Photos
from recorder.storage.rows import EventRow
from recorder.streams.variations import private_streams
from schemas.validation.events import ExportedSchema
from schemas.validation.fields import load
from schemas.wording.refusals import Refusal

FORMAT = 3
LONGEST_LINE = 50_000_000  # The largest event, a whole catalogue, is far shorter.
_SCHEMA = ExportedSchema()
_PHOTO, _KEYS, _LOSS = "photo", "keys", "loss"  # The types of the lines that are not events.
_OPENING = '{"format":'


def event_lines(log: EventStore, with_private_notes: bool = True) -> Iterator[str]:
    """Stream by stream, so that a reader need hold only one. The first line counts the lines."""
    database = log.database
    with explained(), database.db.atomic():  # One snapshot, whatever is written meanwhile.
        left_out = set() if with_private_notes else private_streams(log)
        keys, lost = read_key_rows(database.db.conn), EventCount(database).lost()
        others: list[tuple[str, object]] = [(_KEYS, keys)] if any(keys.values()) else []
        others += [(_LOSS, {"events": lost})] if lost else []
        ((rows,),) = database.rows(
            "SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM photos)"
        )
        total = rows + len(others) - sum(map(log.head, left_out))
        lines = chain(
            (line for each in log.streams() if each not in left_out for line in _lines(log, each)),
            map(_photo_line, Photos(database).rows()),
            (_other_line(*each) for each in others),
        )
        for first in lines:
            yield f'{_OPENING}{FORMAT},"total":{total},{first[1:]}'
            yield from lines


def _lines(log: EventStore, stream: bytes) -> Iterator[str]:
    for row, checksum in log.chain(stream):
        columns = row._asdict() | {"checksum": checksum, "payload": None}
        written = {
            name: value.hex() if isinstance(value, bytes) else value
            for name, value in columns.items()
            if value is not None
        }
        yield f'{encode(written)[:-1]},"payload":{row.payload}}}\n'


def _photo_line(row: PhotoRow) -> str:
    return _other_line(_PHOTO, row._asdict() | {"jpeg": b64encode(row.jpeg).decode()})


def _other_line(kind: str, payload: object) -> str:
    return encode({"type": kind, "checksum": _checksum(encode(payload)), "payload": payload}) + "\n"


def _checksum(payload: str) -> str:
    return hashlib.blake2b(payload.encode(), digest_size=16).hexdigest()


def export_encoding(beginning: bytes) -> str | None:
    """The encoding of an export, or None for any other file. No sheet begins with a brace."""
    encoding = json.detect_encoding(beginning)
    return encoding if beginning.decode(encoding, "ignore").lstrip().startswith("{") else None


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
    current, previous, remaining = IncomingStream([]), b"", iter(lines)
    owed = number = 0
    for number, text in remaining:
        try:
            given, payload = _parsed(text, owed, remaining)
            if "total" in given:
                _check_whole(owed)
                owed = given["total"]
            owed -= 1
            if "stream" not in given:
                yield _other_in(given, payload)
                continue
            row, checksum = _event_in(given, payload)
            if row.number == 1:
                if current.rows:
                    yield current
                current, previous = IncomingStream([], number), b""
            elif not (current.rows and _follows(row, current.rows[-1])):
                raise Refusal("export-gap")
            if not row.matches(previous, checksum):
                raise Refusal("export-changed")
        except Refusal as refusal:
            raise refusal.at(number) from None
        current.rows.append(row)
        previous = checksum
    _check_whole(owed, number)
    if current.rows:
        yield current


def _follows(row: EventRow, previous: EventRow) -> bool:
    return row.stream == previous.stream and row.number == previous.number + 1


def _check_whole(owed: int, line: int = 0) -> None:
    if owed > 0:
        raise Refusal("export-cut-short", count=owed).at(line)


def _parsed(text: str, owed: int, later: Iterator[object]) -> tuple[dict[str, Any], str]:
    """A line's object, and its payload as text. `owed` lines are still due, this one included."""
    try:
        given = json.loads(text)
        payload = encode(given["payload"])
        payload.encode()  # JSON can spell half of a character, which no file can hold.
    except (ValueError, RecursionError, LookupError, TypeError) as error:
        if isinstance(error, json.JSONDecodeError) and not next(later, None):
            _check_whole(owed)
            if _OPENING.startswith(text[: len(_OPENING)].rstrip("\ufffd")):
                raise Refusal("export-cut-at-start") from None
        raise Refusal("export-changed" if "\ufffd" in text else "export-unreadable") from None
    if isinstance(given.get("format"), int) and given["format"] > FORMAT:
        raise Refusal("export-too-new")
    if not isinstance(given.get("total", 0), int):
        raise Refusal("export-unreadable")
    return given, payload


def _event_in(given: dict[str, Any], payload: str) -> tuple[EventRow, bytes]:
    written = load(_SCHEMA, given)
    binary = {
        name: bytes.fromhex(written[name]) if name in written else None
        for name in ("stream", "key", "request")
    }
    columns = written | binary | {"payload": payload}
    row = EventRow._make(columns[name] for name in EventRow._fields)
    return row, bytes.fromhex(written["checksum"])


def _other_in(given: dict[str, Any], payload: str) -> Incoming:
    if given.get("type") not in (_PHOTO, _KEYS, _LOSS):
        raise Refusal("export-unreadable")
    if given.get("checksum") != _checksum(payload):
        raise Refusal("export-changed")
    fields = given["payload"]
    try:
        if given["type"] == _PHOTO:
            return msgspec.convert([fields[name] for name in PhotoRow._fields], PhotoRow)
        return (
            IncomingKeys(fields) if given["type"] == _KEYS else IncomingLoss(int(fields["events"]))
        )
    except (ValueError, LookupError, TypeError, OverflowError, msgspec.ValidationError):
        raise Refusal("export-unreadable") from None
