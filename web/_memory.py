"""Answers kept for as long as their match stands unchanged. Most requests are polls of one."""

import json
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from flask import Response
from werkzeug.http import generate_etag

from replay._match import Match
from web._site import language


@dataclass
class _Answer:
    body: bytes = b""
    tag: str = ""
    # A hall's phones all ask at once after a change. One of them does the work, and the rest wait.
    making: threading.Lock = field(default_factory=threading.Lock)


_answers: WeakKeyDictionary[Match, dict[Hashable, _Answer]] = WeakKeyDictionary()


def remembered(match: Match, what: Hashable, make: Callable[[], object]) -> Response:
    """`what` must tell apart everything else that the JSON depends on, the audience above all."""
    answer = _answers.setdefault(match, {}).setdefault((what, language()), _Answer())
    with answer.making:
        if not answer.tag:
            answer.body = json.dumps(make(), ensure_ascii=False, separators=(",", ":")).encode()
            answer.tag = generate_etag(answer.body)
    response = Response(answer.body, mimetype="application/json")
    response.set_etag(answer.tag, weak=True)
    return response
