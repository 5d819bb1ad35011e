"""Events as the table holds them, and the chain of checksums that covers each stream's rows."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from schemas.model.events import VERSION, Event

# A payload is checked and parsed as bytes. A row of another version has no checksum here.
FOR_REPLAY = (
    "number, type, CAST(payload AS BLOB), time, author, key, request,"
    f" iif(version = {VERSION}, checksum, NULL)"
)
_parsed = msgspec.json.Decoder().decode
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
        stream, *columns = self
        (checksum,) = checksums_of(previous, stream, [columns])
        return checksum

    def matches(self, previous: bytes, checksum: bytes) -> bool:
        try:
            return self.checksum(previous) == checksum
        except (AttributeError, TypeError):  # Damage can change a value's type.
            return False


def checksums_of(previous: bytes, stream: bytes, rows: Iterable[Sequence[Any]]) -> list[bytes]:
    """For a stream's next rows, which are given without their first column."""
    name, checksums = stream.hex(), []
    for number, kind, version, payload, moment, author, key, request in rows:
        marks = f"{key.hex() if key else ''}\0{'-' if request is None else request.hex()}"
        text = f"{name}\0{number}\0{kind}\0{version}\0{payload}\0{moment}\0{author}\0{marks}"
        hasher = _new_hash()
        hasher.update(previous + text.encode())
        checksums.append(previous := hasher.digest())
    return checksums


def sound_events(previous: bytes, stream: bytes, rows: Iterable[Any]) -> list[Event] | None:
    """From rows of `FOR_REPLAY`. None if any is amiss.

    Every replay begins here, so one loop checks them as `checksums_of` would, and parses them.
    """
    name, version, events = stream.hex(), str(VERSION), []
    try:
        for number, kind, payload, moment, author, key, request, checksum in rows:
            marks = "-" if request is None else request.hex()
            before = f"{name}\0{number}\0{kind}\0{version}\0".encode()
            after = f"\0{moment}\0{author}\0{key.hex() if key else ''}\0{marks}".encode()
            hasher = _new_hash()
            hasher.update(b"".join((previous, before, payload, after)))
            if hasher.digest() != checksum:
                return None
            events.append(
                Event(number, kind, _parsed(payload), author, moment, request is not None)
            )
            previous = checksum
    except (AttributeError, TypeError, msgspec.DecodeError):
        return None
    return events
