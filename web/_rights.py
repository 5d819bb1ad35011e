"""Who is asking, by their bearer key or sign-in cookie, and what they may do."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from hmac import compare_digest
from typing import Any, NoReturn, ParamSpec, TypeVar
from urllib.parse import quote

from flask import request
from werkzeug import Response

from recorder._access import Link, match_scope, table_scope
from replay._audience import ORGANISER, PUBLIC, Audience
from schemas._messages import Refusal
from web._site import site

_COOKIE = "kifuda"
_COOKIE_DAYS = 30
_KEYS_IN_COOKIE = 8  # Cookies ignore ports, so one browser may hold keys of several logs.
_ORGANISER = Link(ORGANISER.author, "", "")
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


def _holder_of(key: str) -> Link | None:
    """The organiser's key counts as a link whose scope is everything."""
    if compare_digest(key, _as_held(site().organiser_key)):
        return _ORGANISER
    return site().archive.access.link_with(key)


def _links() -> list[Link]:
    """A wrong bearer key is an error. A stale cookie just leaves its holder a spectator."""
    if (bearer := _bearer()) is None:
        return list(filter(None, map(_holder_of, _cookie_keys())))
    if holder := _holder_of(bearer):
        return [holder]
    raise NotSignedIn("wrong-key")


def has_key() -> bool:
    return bool(_links())


def audience() -> Audience:
    """A scorer is one only for the match or table in the address, and elsewhere a spectator."""
    links = _links()
    if _ORGANISER in links:
        return ORGANISER
    scopes = list(_scopes_of(request.view_args or {})) if links else []
    return next((Audience(link.id) for link in links if link.scope in scopes), PUBLIC)


def _scopes_of(address: Mapping[str, Any]) -> Iterator[str]:
    """The links that may write here. A table's link reaches only the pairing that is there now."""
    archive = site().archive
    tournament_id, pairing_id = address.get("tournament_id"), address.get("pairing_id")
    if match_id := address.get("match_id"):
        yield match_scope(match_id)
        place = archive.matches.get(match_id).tournament if archive.matches.has(match_id) else {}
        tournament_id, pairing_id = place.get("id"), place.get("pairing")
    if tournament_id and "table" in address:
        yield table_scope(tournament_id, address["table"])
    elif tournament_id and pairing_id:
        tournament = archive.tournaments.get(tournament_id)
        pairing = tournament.pairings.get(pairing_id)
        if pairing and tournament.at_table(pairing.table) is pairing:
            yield table_scope(tournament_id, pairing.table)


def _refuse() -> NoReturn:
    raise Forbidden("not-your-table") if has_key() else NotSignedIn("sign-in-needed")


def require_organiser() -> None:
    if audience() != ORGANISER:
        _refuse()


def require_writer() -> None:
    if audience() == PUBLIC:
        _refuse()


def require_key() -> None:
    if not has_key():
        _refuse()


def _check_same_site() -> None:
    """A browser sends the cookie with other sites' requests too, but says where they came from."""
    origin, fetched_from = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    from_elsewhere = origin is not None and origin.partition("://")[2] != request.host
    if from_elsewhere or fetched_from not in (None, "same-origin", "none") or not request.is_json:
        raise Forbidden("cross-site")


def writes(
    right: Callable[[], None],
) -> Callable[[Callable[_Params, _Answer]], Callable[_Params, _Answer]]:
    """Checks the right to write before anything else, the body included."""

    def guard(route: Callable[_Params, _Answer]) -> Callable[_Params, _Answer]:
        @wraps(route)
        def guarded(*args: _Params.args, **kwargs: _Params.kwargs) -> _Answer:
            right()
            if _bearer() is None:
                _check_same_site()
            return route(*args, **kwargs)

        return guarded

    return guard


def link_for(key: str) -> Link:
    if link := _holder_of(_as_held(key)):
        return link
    raise NotSignedIn("wrong-key")


def sign_in(response: Response, key: str) -> None:
    """An organiser who opens many scorers' links must not push their own key out."""
    held = _as_held(key)
    others = [other for other in _cookie_keys() if other != held]
    _keep(response, [held, *sorted(others, key=lambda other: _holder_of(other) != _ORGANISER)])


def sign_out(response: Response) -> None:
    _keep(response, [key for key in _cookie_keys() if not _holder_of(key)])


def _keep(response: Response, keys: list[str]) -> None:
    value = "|".join(keys[:_KEYS_IN_COOKIE])
    response.set_cookie(_COOKIE, value, _COOKIE_DAYS * 86400, httponly=True, samesite="Lax")
