"""Serving behind a proxy, at an address that no request can change."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import get_host

from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal


class Hosting(NamedTuple):
    url: str = ""  # An origin, as a browser would write it. Empty where there is no proxy.
    members: bool = False


def hosting_at(url: str | None, members: bool | None) -> Hosting:
    """Apply the default: a site behind a proxy is for members only, unless `members` is False."""
    return Hosting(origin_in(url) if url else "", bool(url) if members is None else members)


def origin_in(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        place = (f"[{host}]" if ":" in host else host) + (f":{parts.port}" if parts.port else "")
        has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in ("http", "https") and host and not has_more and " " not in host:
            return f"{parts.scheme}://{get_host(parts.scheme, place)}"
    except ValueError:
        pass
    raise Refusal("bad-url", text=excerpt(url))


def behind_proxy(app: WSGIApplication, origin: str) -> WSGIApplication:
    """Fix every request's scheme and host. Only the sender's IP address is taken from the proxy."""
    scheme, _, host = origin.partition("://")
    forwarded = ProxyFix(app, x_for=1, x_proto=0)

    def at_origin(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ |= {"wsgi.url_scheme": scheme, "HTTP_HOST": host}
        return forwarded(environ, start_response)

    return at_origin
