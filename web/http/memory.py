"""Answers kept for as long as their match stands unchanged. Most requests are polls of one."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import msgspec
from flask import Response

from replay.match.replayed import ReplayedMatch
from web.http.responses import compressed, is_held, should_compress, tag_of
from web.http.site import language
from web.http.unchanged import hold


@dataclass
class _KeptAnswer:
    body: bytes = b""
    zipped: bytes = b""
    tag: str = ""
    # A hall's phones all ask at once after a change. One of them does the work, and the rest wait.
    making: threading.Lock = field(default_factory=threading.Lock)


_answers: WeakKeyDictionary[ReplayedMatch, dict[Hashable, _KeptAnswer]] = WeakKeyDictionary()


def kept_text(match: ReplayedMatch, what: Hashable, make: Callable[[], str]) -> str:
    """A match's part of a download."""
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _KeptAnswer())
    answer.body = answer.body or make().encode()
    return answer.body.decode()


def _kept(match: ReplayedMatch, what: Hashable, make: Callable[[], object]) -> _KeptAnswer:
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _KeptAnswer())
    with answer.making:
        if not answer.tag:
            answer.body = msgspec.json.encode(make())  # Several times as fast as `json`.
            answer.tag = tag_of(answer.body)
    return answer


def enclosed(match: ReplayedMatch, what: Hashable, make: Callable[[], object]) -> dict[str, object]:
    """What `remembered` would answer, and its tag, to be sent inside another answer."""
    answer = _kept(match, what, make)
    return {"body": msgspec.Raw(answer.body), "tag": answer.tag}


def remembered(
    match: ReplayedMatch, what: Hashable, make: Callable[[], object], is_polled: bool = False
) -> Response:
    """`what` must tell apart everything else that the JSON depends on, the audience above all."""
    answer = _kept(match, what, make)
    if is_polled:
        hold(match.header.id)
    body, headers = answer.body, {"ETag": answer.tag}
    if is_held(answer.tag):
        return Response(status=304, headers=headers)
    if should_compress(body):
        body = answer.zipped = answer.zipped or compressed(body)
        headers["Content-Encoding"] = "gzip"
    return Response(body, headers=headers, content_type="application/json")
