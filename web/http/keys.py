"""The keys that a request carries, as a bearer key or in the sign-in cookie, and whose they are."""

from collections.abc import Callable
from functools import wraps
from hmac import compare_digest
from typing import TypeVar
from urllib.parse import quote

from flask import request

from recorder.storage.access import Link, table_of
from recorder.storage.player_keys import PlayerKey
from replay.match.audience import ORGANISER
from schemas.wording.refusals import Refusal
from web.http.login_throttle import UNGUESSABLE, TooManyWrongKeys
from web.http.site import site

COOKIE = "kifuda"
KEYS_IN_COOKIE = 8  # Cookies ignore ports, so one browser may hold keys of several logs.
ORGANISERS_LINK = Link(ORGANISER.author, "")  # Its scope is everything.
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


def as_held(key: str) -> str:
    """A key in the form that a cookie can hold, whatever characters KIFUDA_KEY has."""
    return quote(key, safe="", errors="replace")


def bearer() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return (
        quote(key.strip().encode("latin-1", "replace"), safe="")
        if scheme.lower() == "bearer"
        else None
    )


def cookie_keys() -> list[str]:
    keys = request.cookies.get(COOKIE, "").split("|")
    return [key for key in keys if key and key.isascii()][:KEYS_IN_COOKIE]


def _holder_of(key: str) -> Holder | None:
    here = site()
    if compare_digest(key, as_held(here.given_key or here.store.access.organiser_key())):
        holder: Holder | None = ORGANISERS_LINK
    else:
        holder = here.store.access.link_with(key) or here.store.player_keys.holder_of(key)
    if not holder or len(key) < UNGUESSABLE:
        here.login_throttle.judge(request.remote_addr or "", key, is_right=bool(holder))
    return holder


def holder_in_cookie(key: str) -> Holder | None:
    """A key that has stopped leaves its holder a spectator.

    So does a table's printed code: a browser gets a right only by scanning it, for one pairing.
    """
    try:
        holder = _holder_of(key)
    except TooManyWrongKeys:
        return None
    table = table_of(holder) if isinstance(holder, Link) else None
    return None if table and table.pairing is None else holder


@once_per_request
def holders() -> list[Holder]:
    if (key := bearer()) is None:
        return list(filter(None, map(holder_in_cookie, cookie_keys())))
    if holder := _holder_of(key):
        return [holder]
    raise NotSignedIn("wrong-key")


def links() -> list[Link]:
    return [each for each in holders() if isinstance(each, Link)]


def player_key() -> PlayerKey | None:
    return next((each for each in holders() if isinstance(each, PlayerKey)), None)


def holder_of(key: str) -> Holder:
    if holder := _holder_of(as_held(key)):
        return holder
    raise NotSignedIn("wrong-key")
