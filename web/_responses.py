"""What every answer gets on its way out: security headers, an ETag and compression."""

import gzip

from flask import Response, g, request

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)
_WORTH_COMPRESSING = 1400  # Bytes: anything smaller fits one packet as it is.


def download(content: str | bytes, mimetype: str, filename: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def finish(response: Response) -> Response:
    for_plotly = "; style-src 'self' 'unsafe-inline'" if g.get("has_charts") else ""
    response.headers["Content-Security-Policy"] = _POLICY + for_plotly
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if response.direct_passthrough or response.cache_control.immutable:  # A static file.
        return response
    response.headers["Cache-Control"] = "private, no-cache"
    response.vary.update(("Accept-Language", "Accept-Encoding", "Authorization", "Cookie"))
    if request.method in ("GET", "HEAD") and response.status_code == 200:
        # Made from the body, so it changes only when what this audience sees does.
        # It is weak because the compressed answer shares it.
        response.add_etag(weak=True)
        response.make_conditional(request)
    is_large = (response.content_length or 0) > _WORTH_COMPRESSING
    if response.status_code == 200 and is_large and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=3, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response
