"""Who is asking, by their bearer key or sign-in cookie, and what they may do."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import wraps
from hmac import compare_digest
from typing import Any, NoReturn, ParamSpec, TypeVar
from urllib.parse import quote

from flask import current_app, request
from werkzeug import Response

from recorder.storage.access import Link, match_scope, table_scope
from recorder.storage.events import NotFound
from replay.match.audience import ORGANISER, PUBLIC, Audience
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal
from web.http.site import site

_COOKIE = "kifuda"
_COOKIE_DAYS = 30
_KEYS_IN_COOKIE = 8  # Cookies ignore ports, so one browser may hold keys of several logs.
_UNGUESSABLE = 24  # Characters in every key that Kifuda makes. KIFUDA_KEY may have fewer.
_ADDRESSES = 4096
_ORGANISER = Link(ORGANISER.author, "", "")
_Params = ParamSpec("_Params")
_Answer = TypeVar("_Answer")


class NotSignedIn(Refusal):
    pass


class Forbidden(Refusal):
    pass


class TooManyGuesses(Refusal):
    pass


class _Guesses:
    """The different wrong keys that each address has lately sent.

    A whole hall can share one address. So a revoked link that is sent every second counts once,
    and a right key is held back only where guessing could have found it: a short KIFUDA_KEY, from
    an address that has never sent it. Short keys are counted apart, so old links cannot cause that.
    """

    def __init__(self) -> None:
        self._wrong: dict[tuple[str, bool], dict[int, float]] = {}  # When each stops counting.
        self._organisers: set[str] = set()
        self._lock = threading.Lock()

    def judge(self, address: str, key: str, is_right: bool) -> None:
        is_short = len(key) < _UNGUESSABLE
        if is_right and address in self._organisers:
            return
        with self._lock:
            now = time.monotonic()
            earlier = self._wrong.pop((address, is_short), {})
            wrong = {each: until for each, until in earlier.items() if until > now}
            self._wrong[address, is_short] = wrong
            if len(self._wrong) > _ADDRESSES:
                del self._wrong[next(iter(self._wrong))]
            if hash(key) in wrong:
                return
            if len(wrong) >= limits.WRONG_KEYS:
                seconds = math.ceil(min(wrong.values()) - now)
                raise TooManyGuesses("too-many-wrong-keys", seconds=seconds)
            if is_right:
                self._organisers.add(address)
            else:
                wrong[hash(key)] = now + limits.WRONG_KEY_SECONDS


def _once_per_request(work_out: Callable[[], _Answer]) -> Callable[[], _Answer]:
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


def _bearer() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return (
        quote(key.strip().encode("latin-1", "replace"), safe="")
        if scheme.lower() == "bearer"
        else None
    )


def _cookie_keys() -> list[str]:
    keys = request.cookies.get(_COOKIE, "").split("|")
    return [key for key in keys if key and key.isascii()][:_KEYS_IN_COOKIE]


def _holder_of(key: str) -> Link | None:
    """The organiser's key counts as a link whose scope is everything."""
    here = site()
    is_organisers = compare_digest(key, _as_held(here.organiser_key))
    holder = _ORGANISER if is_organisers else here.archive.access.link_with(key)
    if not holder or len(key) < _UNGUESSABLE:
        guesses: _Guesses = current_app.extensions.setdefault("kifuda-guesses", _Guesses())
        guesses.judge(request.remote_addr or "", key, is_right=bool(holder))
    return holder


def _holder_in_cookie(key: str) -> Link | None:
    """A stale cookie just leaves its holder a spectator."""
    try:
        return _holder_of(key)
    except TooManyGuesses:
        return None


@_once_per_request
def _links() -> list[Link]:
    if (bearer := _bearer()) is None:
        return list(filter(None, map(_holder_in_cookie, _cookie_keys())))
    if holder := _holder_of(bearer):
        return [holder]
    raise NotSignedIn("wrong-key")


def has_key() -> bool:
    return bool(_links())


def asker() -> str:
    """Whom the engine's work is counted against."""
    return next((link.id for link in _links()), request.remote_addr or "")


@_once_per_request
def audience() -> Audience:
    """A scorer is one only for the match or table in the address, and elsewhere a spectator."""
    links = _links()
    if _ORGANISER in links:
        return ORGANISER
    with suppress(NotFound):  # No link reaches what is not there, and rights are judged first.
        for scope in _scopes_of(request.view_args or {}) if links else ():
            if link := next((link for link in links if link.scope == scope), None):
                return Audience(link.id)
    return PUBLIC


def _scopes_of(address: Mapping[str, Any]) -> Iterator[str]:
    """The links that may write here. A table's link reaches only the pairing that is there now."""
    archive = site().archive
    tournament_id, pairing_id = address.get("tournament_id"), address.get("pairing_id")
    if match_id := address.get("match_id"):
        yield match_scope(match_id)
        place = archive.matches.get(match_id).tournament
        tournament_id, pairing_id = (place["id"], place["pairing"]) if place else (None, None)
    if tournament_id and "table" in address:
        yield table_scope(tournament_id, address["table"])
    elif tournament_id and pairing_id:
        tournament = archive.tournaments.get(tournament_id)
        pairing = tournament.pairings.get(pairing_id)
        if pairing and tournament.at_table(pairing.table) is pairing:
            yield table_scope(tournament_id, pairing.table)


def _refuse() -> NoReturn:
    if not has_key():
        raise NotSignedIn("sign-in-needed")
    codes = ["not-your-table"]
    with suppress(NotFound):
        codes += _since_seated((request.view_args or {}).get("match_id", ""))
    raise Forbidden.of(Problem(say(code)) for code in codes)


def _since_seated(match_id: str) -> Iterator[str]:
    """What has happened, if this is a table's phone that still shows a match of that table."""
    archive = site().archive
    if place := archive.matches.get(match_id).tournament:
        tournament = archive.tournaments.get(place["id"])
        pairing = tournament.pairings.get(place["pairing"])
        scopes = [link.scope for link in _links()]
        if pairing and table_scope(place["id"], pairing.table) in scopes:
            if not tournament.stands(pairing) or tournament.void:
                yield "moved.taken-back"
            elif tournament.at_table(pairing.table) is not pairing:
                yield "moved.finished" if tournament.finished else "moved.next-round"
        elif pairing and any(scope.startswith("table:") for scope in scopes):
            yield "moved.other-table"


def require_organiser() -> None:
    if audience() != ORGANISER:
        _refuse()


def require_writer() -> None:
    if audience() == PUBLIC:
        _refuse()


def judged_match(match_id: str) -> ReplayedMatch:
    """The match, if the engine may speak of it to this reader."""
    match = site().archive.matches.get(match_id)
    if not match.may_be_judged_for(audience()):
        raise Forbidden("review-sealed") if match.result else Refusal("review-in-play")
    return match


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
            with site().lanes.writing():
                return route(*args, **kwargs)

        return guarded

    return guard


def link_for(key: str) -> Link:
    if link := _holder_of(_as_held(key)):
        return link
    raise NotSignedIn("wrong-key")


def sign_in(response: Response, key: str) -> None:
    """An organiser who opens many scorers' links must not push their own key out.

    A phone sits at one table. Its last one has other players by now.
    """

    def is_of_table(held: str) -> bool:
        return (link := _holder_in_cookie(held)) is not None and link.scope.startswith("table:")

    held = _as_held(key)
    others = [other for other in _cookie_keys() if other != held]
    if is_of_table(held):
        others = [other for other in others if not is_of_table(other)]
    others.sort(key=lambda other: _holder_in_cookie(other) != _ORGANISER)
    _keep(response, [held, *others])


def sign_out(response: Response) -> None:
    _keep(response, [key for key in _cookie_keys() if not _holder_in_cookie(key)])


def _keep(response: Response, keys: list[str]) -> None:
    value = "|".join(keys[:_KEYS_IN_COOKIE])
    response.set_cookie(_COOKIE, value, _COOKIE_DAYS * 86400, httponly=True, samesite="Lax")
