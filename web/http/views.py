"""The one cache of answers' bodies, each of which is one audience's view of a match or tournament.

A stored change makes a new match object, so a body is kept beside the object that it was made from
and goes when that object does. Nothing here ever has to be invalidated.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

import msgspec
from flask import Response

from replay.match.replayed import ReplayedMatch
from web.http.heavy_work import heavy_work
from web.http.readers import audience
from web.http.responses import etag_of
from web.http.site import language

MakeView = Callable[[ReplayedMatch], object]


@dataclass
class CachedBody:
    """An encoded view, with its ETag."""

    body: bytes = b""
    # Every phone asks at once after a change. One request makes the body, and the others wait.
    lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def etag(self) -> str:
        return etag_of(self.body)

    def response(self) -> Response:
        return Response(self.body, headers={"ETag": self.etag}, content_type="application/json")


_views: WeakKeyDictionary[object, dict[Hashable, CachedBody]] = WeakKeyDictionary()


def cached(
    subject: object, name: Hashable, make: Callable[[], bytes], is_heavy: bool = False
) -> CachedBody:
    """Give the view of `subject` for this request's audience and language, making it if need be.

    `name` must hold everything else that the view depends on. With `is_heavy`, making it and
    waiting for it both count as heavy work.
    """
    kept = _views.setdefault(subject, {}).setdefault((name, audience(), language()), CachedBody())
    if not kept.body:
        with heavy_work() if is_heavy else kept.lock:
            kept.body = kept.body or make()
    return kept


def cached_view(
    match: ReplayedMatch, name: Hashable, make: MakeView, is_heavy: bool = False
) -> CachedBody:
    """Give a JSON view of a match. `make` is handed only what this request's audience may see.

    Whatever else `make` reads, such as the match's head, must be safe for that audience to know.
    """

    def encoded() -> bytes:
        return msgspec.json.encode(make(match.seen_by(audience())))

    return cached(match, name, encoded, is_heavy)


def view_response(match: ReplayedMatch, name: Hashable, make: MakeView) -> Response:
    return cached_view(match, name, make).response()
