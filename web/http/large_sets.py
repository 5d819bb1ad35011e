"""Lets the organiser send a set of cards with photos, which is larger than any other JSON body."""

from flask import request

from schemas import limits
from web.http.readers import is_organiser


def allow_large_set(*endpoints: str) -> None:
    """Raise the limit on the request's size, if it is for one of those routes."""
    if request.endpoint in endpoints and is_organiser():
        request.max_content_length = limits.SET_BYTES * 4 // 3 + limits.REQUEST_BYTES  # As Base64.
