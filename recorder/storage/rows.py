"""Events as the table holds them, and the chain of checksums that covers each stream's rows."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from schemas.model.events import VERSION, Event

_new_hash = hashlib.blake2b(digest_size=16).copy  # Twice as fast as naming the size each time.


class EventRow(NamedTuple):
    """An event as its checksum covers it. The position is left out, so that logs can be merged."""

    stream: bytes
    number: int
    type: str
    version: int
    payload: str
    time: int
    author: str
    key: bytes | None  # On the last event of a request that had one.
    request: bytes | None  # On the last event of every request.

    def checksum(self, previous: bytes) -> bytes:
        return checksums_of(previous, self.stream, [self[1:]])[0]

    def matches(self, previous: bytes, checksum: bytes) -> bool:
        try:
            return self.checksum(previous) == checksum
        except (AttributeError, TypeError):  # Damage can change a value's type.
            return False


def checksums_of(previous: bytes, stream: bytes, rows: Iterable[Sequence[Any]]) -> list[bytes]:
    """For a stream's next rows, which are given without their first column."""
    name, checksums = stream.hex(), []
    for number, kind, version, payload, moment, author, key, request in rows:
        marks = "\0-" if key is request is None else _marks_text(key, request)
        text = f"{name}\0{number}\0{kind}\0{version}\0{payload}\0{moment}\0{author}\0{marks}"
        hasher = _new_hash()
        hasher.update(previous + text.encode())
        checksums.append(previous := hasher.digest())
    return checksums


def _marks_text(key: bytes | None, request: bytes | None) -> str:
    return f"{key.hex() if key else ''}\0{'-' if request is None else request.hex()}"


def sound_events(previous: bytes, stream: bytes, rows: Sequence[Any]) -> list[Event] | None:
    """From rows that have their checksum in place of their stream, last. None if any is amiss.

    Every replay begins here, so it is all one loop, and checks as `checksums_of` would.
    """
    name, ending, events = stream.hex(), f"\0{VERSION}\0", []
    try:
        payloads = iter(msgspec.json.decode(f"[{','.join([row[3] for row in rows])}]"))
        for number, kind, version, payload, moment, author, key, request, checksum in rows:
            marks = "\0-" if key is request is None else _marks_text(key, request)
            text = f"{name}\0{number}\0{kind}{ending}{payload}\0{moment}\0{author}\0{marks}"
            hasher = _new_hash()
            hasher.update(previous + text.encode())
            if hasher.digest() != checksum or version != VERSION:
                return None
            events.append(Event(number, kind, next(payloads), author, moment, request is not None))
            previous = checksum
    except (AttributeError, TypeError, StopIteration, msgspec.DecodeError):
        return None
    return events
