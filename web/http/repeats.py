"""Answers a repeated poll or tap before Flask is reached. They are most of a hall's requests.

A route that has let one in calls `hold`. The same request from the same sender is then answered
without the route, until anything is stored that could change who may send it, or what every match
shows. A poll of a match that has not changed gets the answer that it got before.
"""

import re
import threading
from collections.abc import Callable, Iterable
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from recorder.storage.changes import Changes
from recorder.storage.database import Database, StorageFailure
from recorder.storage.events import stream_id
from recorder.streams.matches import STREAM
from web.http.turns import Turns

_HELD, _FAILED = "kifuda.held", "kifuda.failed"
_MOST = 2048
_ZIPPED = "Content-Encoding", "gzip"
_OF_BODY = ("content-length", "content-type", "content-encoding", "etag")
_ASKING = (
    "REQUEST_METHOD",
    "QUERY_STRING",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_HOST",
    "HTTP_ORIGIN",
    "HTTP_SEC_FETCH_SITE",
    "CONTENT_TYPE",
)
_LONGEST_BODY = 50_000  # A longer one is not kept for every reader.
_OF_A_HALL = re.compile(r"/(?:api|_ui)/matches/[^/]+(?:/story|/desk|/events)?")
_SCORERS_REST = 4  # Seconds. They need to see the other phone's taps.
_Headers = list[tuple[str, str]]
_Asked = tuple[object, ...]  # All of a request that its answer depends on.


class Body(NamedTuple):
    """Of JSON. Its content is empty if only its tag is kept."""

    content: bytes
    tag: str  # Empty for the answer to a write.
    is_zipped: bool
    status: HTTPStatus = HTTPStatus.OK

    @property
    def headers(self) -> _Headers:
        return [("ETag", self.tag)] * bool(self.tag) + [_ZIPPED] * self.is_zipped


Renewal = Callable[[bytes], Body | None]


class _Answer(NamedTuple):
    stream: bytes
    renewed: Renewal
    headers: _Headers  # Those that do not depend on the body.
    as_of: int  # From before the body was made, so a write in between makes it stale.
    body: Body

    def given(self, held: str | None, start_response: StartResponse) -> list[bytes] | None:
        """None if that takes a body that was not kept, or the reading of a list of tags."""
        content, tag, _, status = self.body
        if held == tag:
            start_response("304 NOT MODIFIED", [*self.headers, ("ETag", tag)])
            return []
        if not content or (held and (held[:2] != "W/" or "," in held)):
            return None
        about = ("Content-Type", "application/json"), ("Content-Length", str(len(content)))
        line = f"{status} {status.phrase.upper()}"
        start_response(line, [*self.headers, *about, *self.body.headers])
        return [content]


def hold(match_id: str, renewed: Renewal) -> None:
    """`renewed` answers a later request's body, or gives None if the route must be asked."""
    request.environ.setdefault(_HELD, (stream_id(STREAM, match_id), renewed))


def hold_nothing() -> None:
    """For a request that will get another answer in time, though nothing is stored."""
    request.environ[_HELD] = None


def raise_any_failure() -> None:
    """A renewal has found that the log cannot be written. The route need not wait for it again."""
    if _FAILED in request.environ:
        raise request.environ.pop(_FAILED)


def _asking_for_rest(
    start_response: StartResponse, rest: int, status: str, headers: _Headers, *_: object
) -> Callable[[bytes], object]:
    return start_response(status, [*headers, ("Retry-After", str(rest))])


class Repeats:
    def __init__(
        self, app: WSGIApplication, database: Database, is_welcome: Callable[[str], bool]
    ) -> None:
        """`is_welcome` says whether a reader at that address is let in at all."""
        self._app, self._database, self._is_welcome = app, database, is_welcome
        self._changes, self._turns = Changes(database), Turns()
        self._answers: dict[_Asked, _Answer] = {}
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
        is_write, content = environ["REQUEST_METHOD"] == "POST", b""
        held, known = None if is_write else get("HTTP_IF_NONE_MATCH"), self._answers.get(asked)
        is_current = known and not is_write and self._is_current(known, asked)
        if known and is_current and (parts := known.given(held, start_response)) is not None:
            return parts
        if is_write:
            length = get("CONTENT_LENGTH", "")
            if not (length.isdecimal() and len(length) < 5):
                return self._app(environ, start_response)
            # Before its turn, so that a slow phone keeps nobody waiting.
            environ["wsgi.input"] = BytesIO(content := environ["wsgi.input"].read(int(length)))
        with self._turns.taken(is_write):
            try:
                now = self._changes.look()
            except StorageFailure:  # Flask will say what is wrong.
                return self._app(environ, start_response)
            with self._database.trusting(self._changes.memo, self._changes.latest_memo):
                try:
                    known = known and self._renewed(known, asked, now, content)
                except Exception as error:  # The route meets it too, and words it or logs it.
                    known = None
                    if is_write and isinstance(error, StorageFailure):
                        environ[_FAILED] = error
                if known and (parts := known.given(held, start_response)) is not None:
                    return parts
                return self._from_flask(environ, start_response, asked, now)

    def _is_in_force(self, known: _Answer, asked: _Asked) -> bool:
        """Whether nothing but its own match has changed."""
        return self._changes.of_all(or_of_tables=asked[-1] is not None) <= known.as_of

    def _is_current(self, known: _Answer, asked: _Asked) -> bool:
        try:
            self._changes.look()
        except StorageFailure:
            return False
        is_same = self._changes.of_stream(known.stream) <= known.as_of
        return is_same and self._is_in_force(known, asked)

    def _renewed(self, known: _Answer, asked: _Asked, now: int, content: bytes) -> _Answer | None:
        if self._is_in_force(known, asked) and (body := known.renewed(content)):
            return self._keep(asked, known._replace(as_of=now, body=body))
        return None

    def _keep(self, asked: _Asked, answer: _Answer) -> _Answer:
        is_kept = answer.body.tag and len(answer.body.content) <= _LONGEST_BODY
        kept = answer if is_kept else answer._replace(body=answer.body._replace(content=b""))
        with self._lock:
            self._answers.pop(asked, None)
            self._answers[asked] = kept
            if len(self._answers) > _MOST:
                del self._answers[next(iter(self._answers))]
        return answer

    def _from_flask(
        self, environ: WSGIEnvironment, start_response: StartResponse, asked: _Asked, now: int
    ) -> Iterable[bytes]:
        started: list[tuple[str, _Headers]] = []

        def start(status: str, headers: _Headers, *_: object) -> Callable[[bytes], object]:
            started.append((status, headers))
            return start_response(status, headers)

        parts = self._app(environ, start)
        ((status, headers),) = started
        is_answer = environ["REQUEST_METHOD"] != "HEAD" and status[:3] in ("200", "201", "304")
        if not environ.get(_HELD) or not is_answer:
            return parts
        named, (stream, renewed) = dict(headers), environ[_HELD]
        body = Body(b"".join(parts), named.get("ETag", ""), "Content-Encoding" in named)
        others = [(name, value) for name, value in headers if name.lower() not in _OF_BODY]
        answer = _Answer(stream, renewed, others, now, body)
        # A reader can lose their seat between being let in and being answered.
        if environ["REQUEST_METHOD"] == "POST" or self._is_current(answer, asked):
            self._keep(asked, answer)
        return [body.content]
