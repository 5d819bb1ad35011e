"""The keys that a request carries, as a bearer key or in the sign-in cookie, and whose they are."""

from collections.abc import Callable
from functools import wraps
from hmac import compare_digest
from typing import TypeVar
from urllib.parse import quote

from flask import request
from werkzeug import Response

from recorder.storage.access import Link
from recorder.storage.player_keys import PlayerKey
from replay.match.audience import ORGANISER
from schemas.wording.refusals import Refusal
from web.http.guesses import UNGUESSABLE, TooManyGuesses
from web.http.repeats import hold_nothing
from web.http.site import site

_COOKIE = "kifuda"
_COOKIE_DAYS, _PLAYERS_COOKIE_DAYS = 30, 400  # No browser keeps one for longer than the second.
_KEYS_IN_COOKIE = 8  # Cookies ignore ports, so one browser may hold keys of several logs.
ORGANISERS_LINK = Link(ORGANISER.author, "", "")  # Its scope is everything.
Holder = Link | PlayerKey
_Answer = TypeVar("_Answer")


class NotSignedIn(Refusal):
    pass


def once_per_request(work_out: Callable[[], _Answer]) -> Callable[[], _Answer]:
    """So that a write is stored under the same rights that let it in."""
    name = f"kifuda.{work_out.__name__}"

    @wraps(work_out)
    def recalled() -> _Answer:
        environ = request.environ
        answer: _Answer = environ[name] if name in environ else environ.setdefault(name, work_out())
        return answer

    return recalled


def _as_held(key: str) -> str:
    """A key in the form that a cookie can hold, whatever characters KIFUDA_KEY has."""
    return quote(key, safe="", errors="replace")


def bearer() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return (
        quote(key.strip().encode("latin-1", "replace"), safe="")
        if scheme.lower() == "bearer"
        else None
    )


def _cookie_keys() -> list[str]:
    keys = request.cookies.get(_COOKIE, "").split("|")
    return [key for key in keys if key and key.isascii()][:_KEYS_IN_COOKIE]


def _holder_of(key: str) -> Holder | None:
    here = site()
    if compare_digest(key, _as_held(here.organiser_key)):
        holder: Holder | None = ORGANISERS_LINK
    else:
        holder = here.archive.access.link_with(key) or here.archive.player_keys.holder_of(key)
    if not holder or len(key) < UNGUESSABLE:
        here.guesses.judge(request.remote_addr or "", key, is_right=bool(holder))
    return holder


def _holder_in_cookie(key: str) -> Holder | None:
    """A stale cookie just leaves its holder a spectator."""
    try:
        return _holder_of(key)
    except TooManyGuesses:
        hold_nothing()
        return None


@once_per_request
def holders() -> list[Holder]:
    if (key := bearer()) is None:
        return list(filter(None, map(_holder_in_cookie, _cookie_keys())))
    if holder := _holder_of(key):
        return [holder]
    raise NotSignedIn("wrong-key")


def links() -> list[Link]:
    return [each for each in holders() if isinstance(each, Link)]


def player_key() -> PlayerKey | None:
    return next((each for each in holders() if isinstance(each, PlayerKey)), None)


def holder_of(key: str) -> Holder:
    if holder := _holder_of(_as_held(key)):
        return holder
    raise NotSignedIn("wrong-key")


def sign_in(response: Response, key: str) -> None:
    """Someone who opens many scorers' links must not push their own key out.

    A phone sits at one table, since its last has other players by now, and is one player's.
    """

    def place(holder: Holder | None) -> str:
        scope = holder.scope if isinstance(holder, Link) else ""
        return "player" if isinstance(holder, PlayerKey) else "table" * scope.startswith("table:")

    held = _as_held(key)
    taken = place(_holder_in_cookie(held))
    others = {other: _holder_in_cookie(other) for other in _cookie_keys() if other != held}
    kept = [other for other, holder in others.items() if not taken or place(holder) != taken]
    kept.sort(
        key=lambda other: (others[other] != ORGANISERS_LINK, place(others[other]) != "player")
    )
    _keep(response, [held, *kept])


def renew(response: Response) -> None:
    if keys := _cookie_keys():
        _keep(response, keys)


def sign_out(response: Response) -> None:
    _keep(response, [key for key in _cookie_keys() if not _holder_in_cookie(key)])


def _keep(response: Response, keys: list[str]) -> None:
    keys = keys[:_KEYS_IN_COOKIE]
    is_players = any(isinstance(_holder_in_cookie(key), PlayerKey) for key in keys)
    seconds = 86400 * (_PLAYERS_COOKIE_DAYS if is_players else _COOKIE_DAYS)
    response.set_cookie(
        _COOKIE, "|".join(keys), seconds, secure=request.is_secure, httponly=True, samesite="Lax"
    )
