"""Answers kept for as long as their match stands unchanged. Most requests are polls of one."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from flask import Response

from replay.match.replayed import ReplayedMatch
from web.http.repeats import Body, hold
from web.http.responses import compressed, is_held, is_worth_compressing, tag_of, takes_gzip
from web.http.site import language, site


@dataclass
class _KeptAnswer:
    body: bytes = b""
    zipped: bytes = b""
    tag: str = ""
    # A hall's phones all ask at once after a change. One of them does the work, and the rest wait.
    making: threading.Lock = field(default_factory=threading.Lock)

    def sent(self, as_gzip: bool) -> Body:
        if not (as_gzip and is_worth_compressing(self.body)):
            return Body(self.body, self.tag, is_zipped=False)
        self.zipped = self.zipped or compressed(self.body)
        return Body(self.zipped, self.tag, is_zipped=True)


class View(NamedTuple):
    """One reader's view of a match. If it is polled, `make` must not look at the request."""

    what: Hashable  # All that the JSON depends on but the match and the language.
    make: Callable[[ReplayedMatch], object]


_answers: WeakKeyDictionary[ReplayedMatch, dict[Hashable, _KeptAnswer]] = WeakKeyDictionary()


def kept_text(match: ReplayedMatch, what: Hashable, make: Callable[[], str]) -> str:
    """A match's part of a download."""
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _KeptAnswer())
    answer.body = answer.body or make().encode()
    return answer.body.decode()


def _kept(match: ReplayedMatch, view: View, language: str) -> _KeptAnswer:
    answer = _answers.setdefault(match, {}).setdefault((view.what, language), _KeptAnswer())
    with answer.making:
        if not answer.tag:
            answer.body = msgspec.json.encode(view.make(match))  # Several times as fast as `json`.
            answer.tag = tag_of(answer.body)
    return answer


def enclosed(match: ReplayedMatch, view: View, language: str) -> dict[str, object]:
    """What `remembered` would answer, and its tag, to be sent inside another answer."""
    answer = _kept(match, view, language)
    return {"body": msgspec.Raw(answer.body), "tag": answer.tag}


def remembered(match: ReplayedMatch, view: View) -> Response:
    answer = _kept(match, view, language())
    if is_held(answer.tag):
        return Response(status=304, headers={"ETag": answer.tag})
    body = answer.sent(takes_gzip())
    return Response(body.content, headers=body.headers, content_type="application/json")


def polled(match: ReplayedMatch, view: View) -> Response:
    """As `remembered`, and the same request is then answered without its route."""
    matches, header, words, as_gzip = site().store.matches, match.header, language(), takes_gzip()

    def renewed(_: bytes) -> Body | None:
        latest = matches.get(header.id)
        # The header says who has which seat, and so who may see what.
        return _kept(latest, view, words).sent(as_gzip) if latest.header is header else None

    hold(header.id, renewed)
    return remembered(match, view)
