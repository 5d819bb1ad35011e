"""Lets a request in: its right, its sender's allowances, and its place ahead of heavy reads."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus
from typing import TypeVar

from flask import g, request

from recorder.reviews.queue import Pending
from recorder.storage.database import StorageFailure
from recorder.storage.events import now
from recorder.storage.player_keys import USE_MINUTES
from replay.match.replayed import ReplayedMatch
from schemas import limits
from schemas.model.header import Header
from web.http.keys import player_key
from web.http.readers import asker, is_organiser, player
from web.http.repeats import Body, hold, raise_any_failure
from web.http.responses import compressed, takes_gzip
from web.http.rights import check_right
from web.http.site import site

_Made = TypeVar("_Made")


def limited_player() -> str:
    """The organiser may be signed in as a player too."""
    return "" if is_organiser() else player()


def authorise() -> None:
    right = check_right()
    raise_any_failure()
    if right and right.name != "enter":
        _note_use()
    if not (right and right.stores and request.method == "POST"):
        return
    if right.name not in ("enter", "sign out") and (who := limited_player()):
        request.max_content_length = limits.PLAYERS_REQUEST_BYTES
        site().rate_limits.spend("WRITES_A_MINUTE", who)
        site().rate_limits.spend("BYTES_A_DAY", who, request.content_length or limits.PHOTO_BYTES)
    if right.name != "enter":
        g.writing = ExitStack()
        g.writing.enter_context(site().lanes.writing())


def _note_use() -> None:
    """Keeps the time at which a player's key was last used. No request fails for want of it."""
    if key := player_key():
        noted = site().uses_noted.get(key.id, key.used or 0)
        if abs(now() - noted) > USE_MINUTES * 60_000:
            site().uses_noted[key.id] = now()
            with suppress(StorageFailure):
                site().store.player_keys.note_use(key)


def admit_again(header: Header, write: Callable[[bytes], tuple[bytes, int]]) -> None:
    """Has the sender's next such requests go straight to `write`, while their right must hold.

    `write` makes JSON and a status of a body, and must not look at the request. If it refuses, it
    is given the body again by its route. Not for players, whose requests `let_in` must count.
    """
    matches, lanes, as_gzip = site().store.matches, site().lanes, takes_gzip()

    def again(content: bytes) -> Body | None:
        if matches.get(header.id).header is not header:
            return None
        with lanes.writing():
            answer, status = write(content)
        return Body(compressed(answer) if as_gzip else answer, "", as_gzip, HTTPStatus(status))

    if not limited_player():
        hold(header.id, again)


def release(_: BaseException | None) -> None:
    if "writing" in g:
        g.pop("writing").close()


@contextmanager
def charged() -> Iterator[None]:
    """Work whose time is counted against whoever asked."""
    rate_limits, name = site().rate_limits, "ENGINE_SECONDS_A_MINUTE"
    if not is_organiser():
        rate_limits.check(name, asker(), 0)
    began = time.thread_time()
    try:
        yield
    finally:
        rate_limits.count(name, asker(), time.thread_time() - began)


@contextmanager
def engine_work() -> Iterator[Callable[[], None]]:
    with charged(), site().lanes.heavy() as pace:
        yield pace


def each_in_turn(ids: Iterable[str], make: Callable[[str], _Made]) -> list[_Made]:
    """For a download of many matches. It stands still between two while anything is written."""
    made = []
    with charged(), site().lanes.download() as give_way:
        for match_id in ids:
            made.append(make(match_id))
            give_way()
    return made


@contextmanager
def starting_matches() -> Iterator[None]:
    """A player's match is stored only within their allowance. A retry stores none, so is free."""
    store = site().store
    with store.database.transaction():
        before = store.log.size()
        yield
        if (who := limited_player()) and store.log.size() > before:
            site().rate_limits.spend("MATCHES_A_DAY", who)


def ask_review(match: ReplayedMatch, copy: str = "") -> bytes | Pending:
    """Readers may see different secrets, so one's review never replaces another's in the queue."""
    who = "" if is_organiser() else asker()
    return site().reviews.ask(match, f"{copy} {who}", who)
