"""Answers kept for as long as their match stands unchanged. Most requests are polls of one."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import msgspec
from flask import Response

from replay.match.replayed import ReplayedMatch
from web.http.responses import compressed, is_held, should_compress, tag_of
from web.http.site import language


@dataclass
class _KeptAnswer:
    body: bytes = b""
    zipped: bytes = b""
    tag: str = ""
    # A hall's phones all ask at once after a change. One of them does the work, and the rest wait.
    making: threading.Lock = field(default_factory=threading.Lock)


_answers: WeakKeyDictionary[ReplayedMatch, dict[Hashable, _KeptAnswer]] = WeakKeyDictionary()
_turn = threading.Lock()
_LONGEST_WAIT = 1.0  # Seconds. One enormous match must not hold up the whole hall.


@contextmanager
def taking_turns() -> Iterator[None]:
    """For routes that are polled. Python runs one thread at a time, so this costs them nothing.

    Otherwise a write, while it holds the log's lock, waits behind every poll after each query.
    """
    has_turn = _turn.acquire(timeout=_LONGEST_WAIT)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()


def kept_text(match: ReplayedMatch, what: Hashable, make: Callable[[], str]) -> str:
    """A match's part of a download."""
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _KeptAnswer())
    answer.body = answer.body or make().encode()
    return answer.body.decode()


def remembered(match: ReplayedMatch, what: Hashable, make: Callable[[], object]) -> Response:
    """`what` must tell apart everything else that the JSON depends on, the audience above all."""
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _KeptAnswer())
    with answer.making:
        if not answer.tag:
            answer.body = msgspec.json.encode(make())  # Several times as fast as `json`.
            answer.tag = tag_of(answer.body)
    body, headers = answer.body, {"ETag": answer.tag}
    if is_held(answer.tag):
        return Response(status=304, headers=headers)
    if should_compress(body):
        body = answer.zipped = answer.zipped or compressed(body)
        headers["Content-Encoding"] = "gzip"
    return Response(body, headers=headers, content_type="application/json")
