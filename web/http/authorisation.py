"""Decides whether a request may go on to its route: its sender's right, and their rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import request

from recorder.storage.database import StorageFailure
from recorder.storage.events import now
from recorder.storage.player_keys import USE_MINUTES
from schemas import limits
from web.http.keys import player_key
from web.http.readers import is_organiser, player
from web.http.rights import check_right
from web.http.site import site


def limited_player() -> str:
    """Give the id of the player whose rate limits apply. The organiser has none."""
    return "" if is_organiser() else player()


def authorise() -> None:
    """Run before every route. Raises the refusal if the request may not go on."""
    right = check_right()
    if not right or right.name == "enter":
        return
    _note_use()
    is_write = request.method == "POST" and right.stores and right.name != "sign out"
    if is_write and (who := limited_player()):
        request.max_content_length = limits.PLAYERS_REQUEST_BYTES
        site().rate_limits.spend("WRITES_A_MINUTE", who)
        site().rate_limits.spend("BYTES_A_DAY", who, request.content_length or limits.PHOTO_BYTES)


def _note_use() -> None:
    """Keeps the time at which a player's key was last used. No request fails for want of it."""
    if key := player_key():
        noted = site().uses_noted.get(key.id, key.used or 0)
        if abs(now() - noted) > USE_MINUTES * 60_000:
            site().uses_noted[key.id] = now()
            with suppress(StorageFailure):
                site().store.player_keys.note_use(key)


@contextmanager
def starting_matches() -> Iterator[None]:
    """Count the match that the block stores against a player's limit. A retry stores none."""
    store = site().store
    with store.database.transaction():
        before = store.log.size()
        yield
        if (who := limited_player()) and store.log.size() > before:
            site().rate_limits.spend("MATCHES_A_DAY", who)
