"""Answers kept for as long as their match stands unchanged. Most requests are polls of one."""

import json
from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from flask import Response
from werkzeug.http import generate_etag

from replay._match import Match
from web._site import language

_answers: WeakKeyDictionary[Match, dict[Hashable, tuple[bytes, str]]] = WeakKeyDictionary()


def remembered(match: Match, what: Hashable, make: Callable[[], object]) -> Response:
    """`what` must tell apart everything else that the JSON depends on, the audience above all."""
    answers, key = _answers.setdefault(match, {}), (what, language())
    if key not in answers:
        body = json.dumps(make(), ensure_ascii=False, separators=(",", ":")).encode()
        answers[key] = body, generate_etag(body)
    body, tag = answers[key]
    response = Response(body, mimetype="application/json")
    response.set_etag(tag, weak=True)
    return response
