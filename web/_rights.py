"""Who is asking, by their bearer key or sign-in cookie, and what they may do."""

from collections.abc import Callable
from functools import wraps
from hmac import compare_digest
from typing import ParamSpec, TypeVar
from urllib.parse import quote, urlsplit

from flask import request
from werkzeug import Response

from replay._audience import ORGANISER, PUBLIC, Audience
from schemas._messages import Refusal
from web._site import site

_COOKIE = "kifuda"
_COOKIE_DAYS = 30
_KEYS_IN_COOKIE = 8  # Cookies ignore ports, so one browser may hold keys of several logs.
_Params = ParamSpec("_Params")
_Answer = TypeVar("_Answer")


class NotSignedIn(Refusal):
    pass


class Forbidden(Refusal):
    pass


def _as_held(key: str) -> str:
    """A key in the form that a cookie can hold, whatever characters KIFUDA_KEY has."""
    return quote(key, safe="", errors="replace")


def _bearer() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return (
        quote(key.strip().encode("latin-1", "replace"), safe="")
        if scheme.lower() == "bearer"
        else None
    )


def _cookie_keys() -> list[str]:
    return [key for key in request.cookies.get(_COOKIE, "").split("|") if key and key.isascii()]


def _holder_of(key: str) -> Audience | None:
    return ORGANISER if compare_digest(key, _as_held(site().organiser_key)) else None


def audience() -> Audience:
    """A wrong bearer key is an error. A stale cookie just leaves its holder a spectator."""
    if (bearer := _bearer()) is not None:
        if holder := _holder_of(bearer):
            return holder
        raise NotSignedIn("wrong-key")
    return next(filter(None, map(_holder_of, _cookie_keys())), PUBLIC)


def require_organiser() -> None:
    if audience() == PUBLIC:
        raise NotSignedIn("sign-in-needed")


def _check_same_site() -> None:
    """A browser sends the cookie with other sites' requests too, but says where they came from."""
    origin, fetched_from = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    from_elsewhere = origin is not None and urlsplit(origin).netloc != request.host
    if from_elsewhere or fetched_from not in (None, "same-origin", "none") or not request.is_json:
        raise Forbidden("cross-site")


def writes(route: Callable[_Params, _Answer]) -> Callable[_Params, _Answer]:
    """Checks the right to write before anything else, the body included."""

    @wraps(route)
    def guarded(*args: _Params.args, **kwargs: _Params.kwargs) -> _Answer:
        require_organiser()
        if _bearer() is None:
            _check_same_site()
        return route(*args, **kwargs)

    return guarded


def sign_in(response: Response, key: str) -> None:
    held = _as_held(key)
    if not _holder_of(held):
        raise NotSignedIn("wrong-key")
    _keep(response, [held, *(other for other in _cookie_keys() if other != held)])


def sign_out(response: Response) -> None:
    _keep(response, [key for key in _cookie_keys() if not _holder_of(key)])


def _keep(response: Response, keys: list[str]) -> None:
    value = "|".join(keys[:_KEYS_IN_COOKIE])
    response.set_cookie(_COOKIE, value, _COOKIE_DAYS * 86400, httponly=True, samesite="Lax")
