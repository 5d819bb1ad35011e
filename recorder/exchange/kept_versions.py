"""Another log's version of a match, deck or tournament, and the organiser's choice about it.

The version lies whole inside one event of a stream of its own, where it counts for nothing. That
event is made from the version alone, so every log that keeps it keeps the same one.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from recorder.exchange.versions import content, continues, extend_match
from recorder.storage.events import encode, events_of, now, stream_id
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.variations import CONFLICTS, duplicate_id
from schemas.model import events
from schemas.model.events import Event

# A `diverged` payload begins with the conflict's id and its subject's stream, so none is parsed.
_OF_SUBJECT = """
    SELECT stream FROM events WHERE stream BETWEEN ? AND ? AND number = 1
    AND instr(substr(payload, 1, 60), ?) ORDER BY +position"""


class Settlement(NamedTuple):
    kept: str  # One of CHOICES. Only `theirs` is in favour of the version.
    time: int
    is_automatic: bool = False  # The log that had the version has itself left it behind.

    @property
    def rejects(self) -> bool:
        return self.kept != "theirs"


class KeptVersion(NamedTuple):
    id: str
    rows: list[EventRow]
    choice: Settlement | None  # The latest.

    @property
    def subject(self) -> bytes:
        return self.rows[0].stream


def kept_rows(diverged: Event) -> list[EventRow]:
    """The events of the version in a `diverged` event."""
    stream = bytes.fromhex(diverged.payload["stream"])
    return [
        EventRow(
            stream, number, key=None, request=b"", **kept | {"payload": encode(kept["payload"])}
        )
        for number, kept in enumerate(diverged.payload["events"], 1)
    ]


def version_in(conflict: Sequence[EventRow]) -> KeptVersion:
    """The version that a conflict's stream holds."""
    first, *later = events_of(conflict)
    choices = [
        Settlement(event.payload["kept"], event.time, event.author == events.MERGING)
        for event in later
        if event.type == events.SETTLED
    ]
    return KeptVersion(first.payload["id"], kept_rows(first), latest_choice(choices))


def latest_choice(choices: Iterable[Settlement | None]) -> Settlement | None:
    return max(filter(None, choices), key=lambda each: (each.time, each.kept), default=None)


def kept_versions(store: Store, subject: bytes = b"") -> list[KeptVersion]:
    """The versions of one stream that the log keeps, or of all streams, in order of arrival."""
    found = store.database.rows(_OF_SUBJECT, (CONFLICTS, CONFLICTS + b"\xff" * 10, subject.hex()))
    return [version_in(store.log.rows(stream)) for (stream,) in found]


def version_id(rows: Sequence[EventRow]) -> str:
    whole = encode([rows[0].stream.hex(), content(rows)])
    return hashlib.blake2b(whole.encode(), digest_size=5).hexdigest()


def keep(store: Store, rows: Sequence[EventRow]) -> bool:
    """Store a version, unless it is stored already. Returns whether it was new."""
    conflict_id = version_id(rows)
    stream = stream_id(CONFLICTS, conflict_id)
    if store.log.head(stream):
        return False
    kept = [
        {name: getattr(row, name) for name in ("type", "version", "time", "author")}
        | {"payload": event.payload}
        for row, event in zip(rows, events_of(rows), strict=True)
    ]
    payload = encode({"id": conflict_id, "stream": rows[0].stream.hex(), "events": kept})
    time, author = rows[-1].time, events.ORGANISER
    row = EventRow(stream, 1, events.DIVERGED, events.VERSION, payload, time, author, None, b"")
    store.log.adopt(stream, [row])
    return True


def choice_time(store: Store, subject: bytes) -> int:
    """Now, or later if need be: a choice must outrank all that it was made in view of."""
    versions = kept_versions(store, subject)
    times = [row.time for each in versions for row in each.rows]
    times += [each.choice.time for each in versions if each.choice]
    times += [row.time for row in store.log.rows(subject)]
    return max(now(), max(times, default=0) + 1)


def note_choice(store: Store, rows: Sequence[EventRow], choice: Settlement) -> None:
    """Store a choice about a version, and the version too if it is not yet kept."""
    keep(store, rows)
    stream = stream_id(CONFLICTS, version_id(rows))
    author = events.MERGING if choice.is_automatic else events.ORGANISER
    payload = encode({"kept": choice.kept})
    row = EventRow(
        stream, 0, events.SETTLED, events.VERSION, payload, choice.time, author, None, b""
    )
    store.log.adopt(stream, [row])


def duplicate_opening(kept: Sequence[EventRow]) -> EventRow:
    """How a version begins as a match of its own: alike in every log, so that it is stored once."""
    opening = events_of(kept[:1])[0].payload
    new_id = duplicate_id(opening["id"], version_id(kept))
    return kept[0]._replace(
        stream=stream_id(b"m", new_id), payload=encode({**opening, "id": new_id})
    )


def opened_as(opening: EventRow, rows: Sequence[EventRow]) -> list[EventRow]:
    """A match's events under another id. A retry's key stays with the match that it was sent to."""
    return [opening, *(row._replace(stream=opening.stream, key=None) for row in rows[1:])]


def as_duplicate(store: Store, theirs: Sequence[EventRow]) -> list[EventRow] | None:
    """Their match under its id here, if an earlier state of it was kept as a match of its own."""
    if theirs[0].stream[:1] == b"m":
        for version in kept_versions(store, theirs[0].stream):
            opening = duplicate_opening(version.rows)
            is_same = continues(theirs, version.rows) or continues(version.rows, theirs)
            if is_same and store.log.head(opening.stream):
                return opened_as(opening, theirs)
    return None


def add_beside(store: Store, theirs: Sequence[EventRow]) -> None:
    """Store their version as a match of its own, which counts in no tournament's standings."""
    wanted = as_duplicate(store, theirs) or opened_as(duplicate_opening(theirs), theirs)
    copy = store.log.rows(wanted[0].stream)
    if len(copy) < len(wanted) and continues(wanted, copy):
        extend_match(store, wanted[len(copy) :])
