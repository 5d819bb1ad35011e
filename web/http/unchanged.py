"""Answers a poll of a match that has not changed, before Flask is reached.

Most of a hall's requests are such polls. A route marks its answer with `hold`. The same request
then gets the same answer until anything is stored that could change it, or who may read it.
"""

import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from recorder.storage.changes import Changes
from recorder.storage.database import Database, StorageFailure
from recorder.storage.events import stream_id
from recorder.streams.matches import STREAM
from web.http.turns import Turns

_HELD = "kifuda.held"
_MOST = 2048
_OF_BODY = ("content-length", "content-type", "content-encoding")
_ASKING = (
    "REQUEST_METHOD",
    "QUERY_STRING",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_HOST",
)
_LONGEST_BODY = 50_000
_OF_A_HALL = re.compile(r"/(?:api|_ui)/matches/[^/]+(?:/story|/desk|/events)?")
_SCORERS_REST = 4  # Seconds. They need to see the other phone's taps.
_Headers = list[tuple[str, str]]


class _Answer(NamedTuple):
    stream: bytes
    as_of: int
    tag: str
    unchanged: _Headers
    headers: _Headers
    body: bytes | None  # None if it was itself a 304, or is too long to keep for every reader.


def hold(match_id: str) -> None:
    request.environ[_HELD] = stream_id(STREAM, match_id)


def _asking_for_rest(
    start_response: StartResponse, rest: int, status: str, headers: _Headers, *_: object
) -> Callable[[bytes], object]:
    return start_response(status, [*headers, ("Retry-After", str(rest))])


class Unchanged:
    def __init__(
        self, app: WSGIApplication, database: Database, is_welcome: Callable[[str], bool]
    ) -> None:
        """`is_welcome` says whether a reader at that address is let in at all."""
        self._app, self._database, self._is_welcome = app, database, is_welcome
        self._changes, self._turns = Changes(database), Turns()
        self._answers: dict[tuple[object, ...], _Answer] = {}
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, address, get = environ["PATH_INFO"], environ.get("REMOTE_ADDR", ""), environ.get
        if not _OF_A_HALL.fullmatch(path) or not self._is_welcome(address):
            return self._app(environ, start_response)
        if path.startswith("/_ui/") and (rest := self._turns.rest):
            rest = rest if path.endswith("/story") else min(rest, _SCORERS_REST)
            start_response = partial(_asking_for_rest, start_response, rest)
        keys = get("HTTP_COOKIE"), get("HTTP_AUTHORIZATION")
        # With the address, so that nobody can try keys here without their guesses being counted.
        asked = (path, *map(get, _ASKING), *keys, address if any(keys) else None)
        if (body := self._from_memory(environ, start_response, asked)) is not None:
            return body
        if is_write := environ["REQUEST_METHOD"] == "POST":
            length = get("CONTENT_LENGTH", "")
            if not (length.isdecimal() and len(length) < 5):
                return self._app(environ, start_response)
            # Before its turn, so that a slow phone keeps nobody waiting.
            environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read(int(length)))
        with self._turns.taken(is_write):
            try:
                now = self._changes.look()
            except StorageFailure:  # Flask will say what is wrong.
                return self._app(environ, start_response)
            self._database.trust(self._changes.memo)
            try:
                return self._from_flask(environ, start_response, asked, now)
            finally:
                self._database.trust(None)

    def _from_memory(
        self, environ: WSGIEnvironment, start_response: StartResponse, asked: tuple[object, ...]
    ) -> list[bytes] | None:
        if not (known := self._answers.get(asked)):
            return None
        held = environ.get("HTTP_IF_NONE_MATCH")
        is_true = False
        with suppress(StorageFailure):
            is_true = not self._changes.has_any(known.stream, known.as_of, asked[-1] is not None)
        if is_true and held == known.tag:
            start_response("304 NOT MODIFIED", known.unchanged)
            return []
        if is_true and known.body and (not held or (held[:2] == "W/" and "," not in held)):
            start_response("200 OK", known.headers)
            return [known.body]
        return None

    def _from_flask(
        self,
        environ: WSGIEnvironment,
        start_response: StartResponse,
        asked: tuple[object, ...],
        now: int,
    ) -> Iterable[bytes]:
        """`now` is from before the answer was made, so a write in between makes it stale."""
        started: list[tuple[str, _Headers]] = []

        def start(status: str, headers: _Headers, *_: object) -> Callable[[bytes], object]:
            started.append((status, headers))
            return start_response(status, headers)

        parts = self._app(environ, start)
        ((status, headers),) = started
        if _HELD not in environ or status[:3] not in ("200", "304"):
            return parts
        body = b"".join(parts)
        unchanged = [(name, value) for name, value in headers if name.lower() not in _OF_BODY]
        kept = body if 0 < len(body) <= _LONGEST_BODY else None
        answer = _Answer(environ[_HELD], now, dict(headers)["ETag"], unchanged, headers, kept)
        with self._lock:
            self._answers.pop(asked, None)
            self._answers[asked] = answer
            if len(self._answers) > _MOST:
                del self._answers[next(iter(self._answers))]
        return [body]
