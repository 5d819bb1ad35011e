"""The append-only table of events: streams, and keyed retries."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from recorder.storage.consent import Consent
from recorder.storage.database import Database, StorageFailure
from recorder.storage.rows import FOR_REPLAY, EventRow, sound_events
from schemas.model.events import ORGANISER, VERSION, Event, player_in
from schemas.wording.messages import Message
from schemas.wording.refusals import Refusal

_COLUMNS = "stream, number, type, version, payload, time, author, key, request"
_INSERT = f"INSERT INTO events ({_COLUMNS}, checksum) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_READ = f"SELECT {FOR_REPLAY} FROM events WHERE stream = ? AND number >= ? ORDER BY number"
# The kinds of stream that any log may write to: catalogues, players, labels, conflicts,
# variations and seasons. Merging pools their events, which then count in order of time, so that all
# logs come to the same state.
POOLED = b"culxvs"
_BY_TIME = POOLED + b"t"  # Of two copies' changes to a tournament, the later holds.
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_MINUTE = 60_000
_canonical = json.JSONEncoder(sort_keys=True).encode


class StaleWrite(Refusal):
    """The writer's key or head does not agree with the log."""


class NotFound(Refusal):
    pass


class Request(NamedTuple):
    """Who asks for a write, with what makes it safe to retry and safe against other writers."""

    token: str = ""  # The API's `key`. Commands have none: they do not retry.
    content: object = None  # What was asked for, as JSON: a retry asks for the same.
    head: int | None = None  # How many events the writer takes the stream to have.
    author: str = ORGANISER
    consent: Consent | None = None  # None where a wider change has asked already.
    device: str = ""  # Which of its author's browsers sent it. Empty for a program.

    @property
    def is_organisers(self) -> bool:
        return self.author == ORGANISER

    @property
    def player(self) -> str:
        """The writer's player id, or an empty string if they are no player."""
        return player_in(self.author)

    def warn(self, consequences: Iterable[Message]) -> None:
        """Note consequences that the writer must accept before this write is committed."""
        if self.consent:
            self.consent.consequences += consequences

    def expect(self, head: int) -> None:
        """Refuse the write if the stream has changed since its writer last read it."""
        if self.head not in (None, head):
            raise StaleWrite("stale-head", sent=self.head, head=head)


class Stored(NamedTuple):
    """The outcome of a write: the stream, and how many events it now has."""

    stream: bytes
    head: int
    repeated: bool = False  # The key was known, and this is the first answer again.


def stream_id(kind: bytes, name: str) -> bytes:
    """Give a stream's id: a letter for its kind, then a hash of its name. All logs agree on it."""
    return kind + _digest(name, 9)


def now() -> int:
    """Give the time in milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def _digest(text: str, size: int) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=size).digest()


def _token_digest(request: Request) -> bytes | None:
    return _digest(request.token, 10) if request.token else None


def _content_digest(request: Request) -> bytes:
    return _digest(_canonical(request.content), 8) if request.token else b""


def events_of(rows: Sequence[EventRow]) -> list[Event]:
    if any(row.version > VERSION for row in rows):
        raise StorageFailure("log-too-new")
    # One parse for the whole stream takes a third of the time of one for each event.
    payloads = json.loads(f"[{','.join([row.payload for row in rows])}]")
    return [
        Event(row.number, row.type, payload, row.author, row.time, row.request is not None)
        for row, payload in zip(rows, payloads, strict=True)
    ]


class EventStore:
    def __init__(
        self, database: Database, added: Callable[[int], None] = lambda count: None
    ) -> None:
        """`added` is told how many events each write adds, within its transaction."""
        self.database = database
        self._added = added
        self._began = 0  # The time of the latest new stream.
        self._restored = self._last_restored()

    def _last_restored(self) -> object:
        return self.database.rows("PRAGMA user_version")

    @property
    def was_restored(self) -> bool:
        """Whether a backup has ever been put in this log's place."""
        return self._restored != [(0,)]

    @property
    def is_outdated(self) -> bool:
        """Whether a backup has replaced the file, so that nothing read from it before holds."""
        return self._last_restored() != self._restored

    def read(self, stream: bytes, after: int = 0) -> list[Event]:
        """Give the stream's events after that number, once their checksums have been checked."""
        stored = self.database.rows(_READ, (stream, after))
        previous = stored.pop(0)[-1] if after and stored else b""
        events = sound_events(previous, stream, stored)
        if events is None:  # Row by row, to say what is wrong and where.
            return events_of(self.rows(stream, after))
        return events

    def read_by_time(self, stream: bytes) -> list[Event]:
        """Read a stream that several logs may write to, in order of time."""
        return events_of(sorted(self.rows(stream), key=lambda row: (row.time, row.payload)))

    def rows(self, stream: bytes, after: int = 0) -> list[EventRow]:
        return [row for row, _ in self.chain(stream, after)]

    def chain(self, stream: bytes, after: int = 0) -> Iterator[tuple[EventRow, bytes]]:
        """Give rows with their checksums. Refuse damage, which might replay as another match."""
        stored = self.database.rows(
            f"SELECT {_COLUMNS}, checksum FROM events"
            " WHERE stream = ? AND number >= ? ORDER BY number",
            (stream, after),
        )
        previous = stored.pop(0)[-1] if after and stored else b""
        for *fields, checksum in stored:
            row = EventRow(*fields)
            if not row.matches(previous, checksum):
                raise StorageFailure("log-damaged", detail=f"{stream.hex()} #{row.number}")
            yield row, checksum
            previous = checksum

    def head(self, stream: bytes) -> int:
        """Count a stream's events."""
        return self.last(stream)[0]

    def last(self, stream: bytes) -> tuple[int, bytes]:
        """Give the number and checksum of a stream's last event."""
        sql = "SELECT number, checksum FROM events WHERE stream = ? ORDER BY number DESC LIMIT 1"
        return next(iter(self.database.rows(sql, (stream,))), (0, b""))

    def streams(self, kind: bytes = b"") -> list[bytes]:
        """List the streams of one kind, or of all kinds, in the order in which they began."""
        # Hops from stream to stream through the index, rather than reading all of it.
        rows = self.database.rows(
            "WITH RECURSIVE hops(stream) AS (SELECT min(stream) FROM events WHERE stream >= ?1"
            " UNION ALL SELECT (SELECT min(stream) FROM events WHERE stream > hops.stream)"
            " FROM hops WHERE stream < ?2)"
            " SELECT stream FROM hops WHERE stream < ?2 ORDER BY (SELECT position FROM events"
            " WHERE stream = hops.stream ORDER BY number LIMIT 1)",
            (kind, kind + b"\xff" * 11),
        )
        return [stream for (stream,) in rows]

    def size(self) -> int:
        """Count the log's events. None is ever deleted, so this is the highest position."""
        return int(self.database.rows("SELECT coalesce(max(position), 0) FROM events")[0][0])

    def write_once(self, request: Request, write: Callable[[], Stored]) -> Stored:
        """Call `write` in one transaction, unless this is a retry, which gets its first answer."""
        with self.database.transaction():
            stored = self._first_answer(request) or write()
            if request.consent:
                request.consent.check()
            return stored

    def _first_answer(self, request: Request) -> Stored | None:
        sql = "SELECT stream, number, request FROM events WHERE key = ?"
        earlier = self.database.rows(sql, (_token_digest(request),)) if request.token else []
        for stream, number, first_content in earlier:
            if first_content == _content_digest(request):
                return Stored(stream, number, repeated=True)
        if earlier:
            raise StaleWrite("key-reused")
        return None

    def append(self, stream: bytes, events: Sequence[Event], request: Request) -> list[Event]:
        """Store a request's events, and give them back as a later `read` would."""
        with self.database.transaction():
            head, checksum = self.last(stream)
            if events[0].number != head + 1:
                raise StaleWrite("stale-head", sent=events[0].number - 1, head=head)
            moment, author = self._moment(stream, head), request.author
            rows = []
            for event in events:
                payload = msgspec.json.encode(event.payload).decode()
                rows.append(
                    EventRow(
                        stream,
                        event.number,
                        event.type,
                        VERSION,
                        payload,
                        moment,
                        author,
                        None,
                        None,
                    )
                )
            # The last event carries what a retry of the request is recognised by.
            rows[-1] = rows[-1]._replace(
                key=_token_digest(request), request=_content_digest(request)
            )
            self._insert(rows, checksum)
            if request.device:
                self.database.rows(
                    "INSERT OR REPLACE INTO event_devices VALUES (?, ?, ?, ?)",
                    (stream, events[0].number, events[-1].number, request.device),
                )
        last = events[-1]
        return [Event(e.number, e.type, e.payload, author, moment, e is last) for e in events]

    def device_of(self, stream: bytes, number: int) -> str:
        """Name the browser that wrote an event. One from a program or a merge has none."""
        sql = "SELECT device FROM event_devices WHERE stream = ? AND ? BETWEEN first AND last"
        return next((device for (device,) in self.database.rows(sql, (stream, number))), "")

    def adopt(self, stream: bytes, rows: Sequence[EventRow]) -> None:
        """Store another log's events at the stream's end, with their times, authors and keys."""
        with self.database.transaction():
            head, checksum = self.last(stream)
            moved = [row._replace(stream=stream, number=n) for n, row in enumerate(rows, head + 1)]
            self._insert(moved, checksum)

    def _moment(self, stream: bytes, head: int) -> int:
        moment = now()
        if stream[:1] in _BY_TIME:  # A new event must count last, even if some clock was wrong.
            sql = "SELECT coalesce(max(time), 0) + 1 FROM events WHERE stream = ?"
            return max(moment, int(self.database.rows(sql, (stream,))[0][0]))
        if not head:  # Matches are rated in order of creation, and several can share a moment.
            is_crowded = 0 <= self._began - moment < _MINUTE
            moment = self._began = self._began + 1 if is_crowded else moment
        return moment

    def _insert(self, rows: Sequence[EventRow], checksum: bytes) -> None:
        """Store rows after the one that has `checksum`. Each checksum covers all before it."""
        if self.is_outdated:
            raise StorageFailure("log-restored")
        values = []
        for row in rows:
            checksum = row.checksum(checksum)
            values.append((*row, checksum))
        self.database.db.conn.executemany(_INSERT, values)
        self._added(len(rows))

    def chains(self) -> Iterator[tuple[int, EventRow, bytes]]:
        """Give every event with its position and stored checksum, stream by stream."""
        sql = f"SELECT position, {_COLUMNS}, checksum FROM events ORDER BY stream, number"
        with self.database.reading_damaged_text():
            for position, *fields, checksum in self.database.db.execute(sql):
                yield position, EventRow(*fields), checksum

    def gaps(self) -> list[int]:
        """Find where runs of rows are missing. Checksums cannot show that a stream lost its end."""
        rows = self.database.rows(
            "SELECT previous + 1 FROM (SELECT position,"
            " lag(position, 1, 0) OVER (ORDER BY position) AS previous FROM events)"
            " WHERE position != previous + 1"
        )
        return [position for (position,) in rows]
