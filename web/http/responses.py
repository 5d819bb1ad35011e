"""What every answer gets on its way out: security headers, an ETag and compression."""

import gzip
from functools import lru_cache

from flask import Response, g, request
from werkzeug.http import generate_etag, parse_accept_header, parse_etags

from schemas.text.decoding import unmistakable

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)
_SAFETY = (("X-Content-Type-Options", "nosniff"), ("Referrer-Policy", "same-origin"))
_CACHING = (
    ("Cache-Control", "private, no-cache"),
    ("Vary", "Accept-Language, Accept-Encoding, Authorization, Cookie"),
)
_WORTH_COMPRESSING = 1400  # Bytes: anything smaller fits one packet as it is.


def download(content: str | bytes, mimetype: str, filename: str) -> Response:
    if isinstance(content, str) and mimetype == "text/plain":
        content = unmistakable(content)
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def tag_of(body: bytes) -> str:
    """Made from the body, so it changes only when what this audience sees does.

    It is weak because the compressed answer shares it.
    """
    return f'W/"{generate_etag(body)}"'


def is_held(tag: str) -> bool:
    """Whether the reader has this answer already."""
    held = request.environ.get("HTTP_IF_NONE_MATCH")
    return held == tag or (bool(held) and parse_etags(held).contains_weak(tag[3:-1]))


def takes_gzip() -> bool:
    return _names_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", "")[:200])


@lru_cache(maxsize=64)
def _names_gzip(accepted: str) -> bool:
    return bool(parse_accept_header(accepted)["gzip"])


def is_worth_compressing(body: bytes) -> bool:
    return len(body) > _WORTH_COMPRESSING


def compressed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=1, mtime=0)


def finish(response: Response) -> Response:
    headers = response.headers
    for_plotly = "; style-src 'self' 'unsafe-inline'" if g.get("has_charts") else ""
    headers.extend((("Content-Security-Policy", _POLICY + for_plotly), *_SAFETY))
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=15552000"
    if response.direct_passthrough or "immutable" in headers.get("Cache-Control", ""):
        return response  # A file, sent as it is.
    headers.update(_CACHING)
    if response.status_code not in (200, 201):
        return response
    body = response.get_data()
    if request.method in ("GET", "HEAD") and is_held(
        headers.get("ETag") or headers.setdefault("ETag", tag_of(body))
    ):
        response.status_code = 304
    elif "Content-Encoding" not in headers and is_worth_compressing(body) and takes_gzip():
        response.set_data(compressed(body))
        headers["Content-Encoding"] = "gzip"
    return response
