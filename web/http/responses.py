"""What every answer gets on its way out: security headers, an ETag and compression."""

import gzip

from flask import Response, g, request
from werkzeug.http import generate_etag

from schemas.text.decoding import unmistakable

_SOURCES = (
    "default-src 'self'; img-src 'self' data: blob:; media-src blob:; object-src 'none';"
    " base-uri 'none'"
)
_OWN_PAGE = "form-action 'self'; frame-ancestors 'none'"
# Any site may frame an embed, so it can send no request and no form.
_EMBED = "connect-src 'none'; form-action 'none'"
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


def etag_of(body: bytes) -> str:
    """Give a tag that changes only with the body. It is weak, since the gzipped body shares it."""
    return f'W/"{generate_etag(body)}"'


def takes_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def finish(response: Response) -> Response:
    """Run after every route, and after every refusal."""
    headers = response.headers
    policy = [_SOURCES, _EMBED if g.get("is_embed") else _OWN_PAGE]
    if g.get("has_charts"):
        policy.append("style-src 'self' 'unsafe-inline'")
    headers.extend((("Content-Security-Policy", "; ".join(policy)), *_SAFETY))
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=15552000"
    if response.direct_passthrough or "immutable" in headers.get("Cache-Control", ""):
        return response  # A file, sent as it is.
    headers.update(_CACHING)
    if response.status_code not in (200, 201):
        return response
    body = response.get_data()
    if request.method in ("GET", "HEAD"):
        etag = headers.get("ETag") or headers.setdefault("ETag", etag_of(body))
        if request.if_none_match.contains_raw(etag):
            response.status_code = 304
            return response
    if "Content-Encoding" not in headers and len(body) > _WORTH_COMPRESSING and takes_gzip():
        response.set_data(gzip.compress(body, compresslevel=1, mtime=0))
        headers["Content-Encoding"] = "gzip"
    return response
