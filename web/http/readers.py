"""What a request's keys make of its sender, at the match or the table in its address."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from flask import request

from recorder.storage.access import Forbidden, match_scope, table_scope
from recorder.storage.events import NotFound
from recorder.tournaments.signing_up import entry_of
from replay.match.audience import ORGANISER, PUBLIC, Audience
from replay.match.replayed import ReplayedMatch
from schemas.model.events import author_for
from schemas.wording.refusals import Refusal
from web.http.keys import ORGANISERS_LINK, holders, links, once_per_request, player_key
from web.http.site import site


def is_organiser() -> bool:
    return ORGANISERS_LINK in holders()


def player() -> str:
    """The id of the player who is signed in, after any merges. Empty if none is."""
    key = player_key()
    return site().archive.players.register().person(key.player) if key else ""


def is_own(owner: str) -> bool:
    return bool(owner) and site().archive.players.register().person(owner) == player()


def author() -> str:
    """Of what this request stores."""
    key = player_key()
    return audience().author or (author_for(key.player) if key else "")


def asker() -> str:
    """Whom the engine's work is counted against."""
    return player() or next((link.id for link in links()), request.remote_addr or "")


def audience_at(match: ReplayedMatch) -> Audience:
    """For a match that is not in the address, so a scorer's link counts for nothing."""
    if is_organiser():
        return ORGANISER
    own = match.audience_for(author_for(key.player)) if (key := player_key()) else PUBLIC
    return own if own.seat else PUBLIC


@once_per_request
def audience() -> Audience:
    """A scorer or a player is one only for their match or table, and elsewhere a spectator."""
    if is_organiser() or not holders():
        return ORGANISER if holders() else PUBLIC
    address = request.view_args or {}
    with suppress(NotFound):  # No key reaches what is not there, and rights are judged first.
        if (own := _as_player(address)) != PUBLIC:
            return own
        for scope in _scopes_of(address) if links() else ():
            if link := next((link for link in links() if link.scope == scope), None):
                return Audience(link.id)
    return PUBLIC


def _as_player(address: Mapping[str, Any]) -> Audience:
    if not (key := player_key()):
        return PUBLIC
    if "match_id" in address:
        return audience_at(site().archive.matches.get(address["match_id"]))
    if "tournament_id" in address:
        tournament = site().archive.tournaments.get(address["tournament_id"])
        named = tournament.pairings.get(address.get("pairing_id", ""))
        pairing = tournament.at_table(named.table if named else address.get("table", 0))
        entry = entry_of(tournament, key.player)
        if pairing and named in (None, pairing) and entry and entry.id in pairing.players:
            return Audience(author_for(key.player))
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


def since_seated(match_id: str) -> Iterator[str]:
    """What has happened, if this is a table's phone that still shows a match of that table."""
    archive = site().archive
    if place := archive.matches.get(match_id).tournament:
        tournament = archive.tournaments.get(place["id"])
        pairing = tournament.pairings.get(place["pairing"])
        scopes = [link.scope for link in links()]
        if pairing and table_scope(place["id"], pairing.table) in scopes:
            if not tournament.stands(pairing) or tournament.void:
                yield "moved.taken-back"
            elif tournament.at_table(pairing.table) is not pairing:
                yield "moved.finished" if tournament.finished else "moved.next-round"
        elif pairing and any(scope.startswith("table:") for scope in scopes):
            yield "moved.other-table"


def judged_match(match_id: str) -> ReplayedMatch:
    """The match, if the engine may speak of it to this reader."""
    match = site().archive.matches.get(match_id)
    if not match.may_be_judged_for(audience()):
        raise Forbidden("review-sealed") if match.result else Refusal("review-in-play")
    return match
