"""Signing a browser in and out. Its cookies hold its keys, and an id for the browser itself."""

import re
import secrets

from flask import request
from werkzeug import Response

from recorder.storage.access import Link, pairing_scope, table_of
from recorder.storage.player_keys import PlayerKey
from web.http.keys import (
    COOKIE,
    KEYS_IN_COOKIE,
    ORGANISERS_LINK,
    Holder,
    bearer,
    cookie_keys,
    holder_in_cookie,
    player_key,
    quoted_key,
)
from web.http.site import site

_DEVICE_COOKIE, _LEFT_COOKIE = "kifuda-device", "kifuda-left"
_TABLES_LEFT = 3
_DAYS, _PLAYERS_DAYS = 30, 400  # No browser keeps a cookie for longer than the second.


def device() -> str:
    """Give the id that tells one writer's browsers apart. It gives no right. Programs have none."""
    given = request.cookies.get(_DEVICE_COOKIE, "") if bearer() is None else ""
    return given if re.fullmatch("[0-9a-f]{8}", given) else ""


def sign_in_organiser(response: Response, key: str) -> None:
    held = quoted_key(key)
    _keep(response, [held, *(other for other in cookie_keys() if other != held)])


def sign_in_scorer(response: Response, link: Link) -> None:
    """Give the browser a key of its own. One from a table's code reaches one pairing alone."""
    scope, table = "", table_of(link)
    if table and table.pairing is None:
        pairing = site().store.tournaments.get(table.tournament).at_table(table.number)
        scope = pairing_scope(table.tournament, table.number, pairing.id if pairing else "")
    left = [key for key in request.cookies.get(_LEFT_COOKIE, "").split("|") if key][:_TABLES_LEFT]

    def is_same(key: str) -> bool:
        held = site().store.access.link_with(key)
        return bool(held and (held == link or (held.parent, held.scope) == (link.id, scope)))

    # A new key would be a new author, who could not see the hand that an earlier one entered.
    if not (key := next(filter(is_same, [*cookie_keys(), *left]), "")):
        player = player_key()
        key = site().store.access.browser_key(link, player.id if player else "", scope)
    # A phone sits at one table. It keeps the keys of those that it left, in case it comes back.
    leaving = [each for each in cookie_keys() if table and _is_scan(holder_in_cookie(each))]
    _keep(response, [key, *(each for each in cookie_keys() if each not in leaving)])
    if leaving:
        _set(response, _LEFT_COOKIE, "|".join([*leaving, *left][:_TABLES_LEFT]), 1)


def sign_in_player(response: Response, key: str, joined: PlayerKey) -> None:
    """Replace any other player's key. Revoking this one will then stop the browser's links too."""
    kept = [key]
    for other in cookie_keys():
        holder = holder_in_cookie(other)
        if isinstance(holder, Link) and holder != ORGANISERS_LINK:
            kept.append(site().store.access.tied_to(other, joined.id))
        elif not isinstance(holder, PlayerKey):
            kept.append(other)
    _keep(response, kept)


def renew(response: Response) -> None:
    """Set the cookies again, so that they do not expire while they are in use."""
    if keys := cookie_keys():
        _keep(response, keys)


def sign_out(response: Response) -> None:
    """Stop this log's keys. Unknown keys stay in the cookie, since they may be another log's."""
    own = [key for key in cookie_keys() if holder_in_cookie(key)]
    for key in own:
        site().store.access.sign_out(key)
    _keep(response, [key for key in cookie_keys() if key not in own])
    response.delete_cookie(_LEFT_COOKIE)


def _is_scan(holder: Holder | None) -> bool:
    return isinstance(holder, Link) and table_of(holder) is not None


def _keep(response: Response, keys: list[str]) -> None:
    """Set the cookie. The sender's own key comes first, so scorers' links cannot push it out."""
    holder = {key: holder_in_cookie(key) for key in keys}
    players = [key for key in keys if isinstance(holder[key], PlayerKey)]
    own = [key for key in keys if holder[key] == ORGANISERS_LINK] + players
    kept = list(dict.fromkeys([*own, *keys]))[:KEYS_IN_COOKIE]
    days = _PLAYERS_DAYS if players else _DAYS
    _set(response, COOKIE, "|".join(kept), days)
    _set(response, _DEVICE_COOKIE, device() or secrets.token_hex(4), days)


def _set(response: Response, name: str, value: str, days: int) -> None:
    response.set_cookie(
        name, value, 86400 * days, secure=request.is_secure, httponly=True, samesite="Lax"
    )
