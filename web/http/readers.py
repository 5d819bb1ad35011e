"""What a request's keys make of its sender, at the match or the table in its address."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from typing import Any

from flask import request

from recorder.statistics.selection import Selection, Terms
from recorder.storage.access import Forbidden, Link, TableScope, match_scope, table_of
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
    return site().store.players.player_names().person(key.player) if key else ""


def is_own(owner: str) -> bool:
    return bool(owner) and site().store.players.player_names().person(owner) == player()


def author() -> str:
    """Of what this request stores."""
    key = player_key()
    return audience().author or (author_for(key.player) if key else "")


def asker() -> str:
    """Whom the engine's work is counted against."""
    return player() or next((link.id for link in links()), request.remote_addr or "")


def selecting(terms: Terms) -> AbstractContextManager[Selection]:
    """The seats that a filter selects, as far as this reader may know of them."""
    reader = ORGANISER.author if is_organiser() else player() and author_for(player())
    return site().store.selecting(terms, reader)


def audience_at(match: ReplayedMatch) -> Audience:
    """For a match that is not in the address, so a scorer's link counts for nothing."""
    if is_organiser():
        return ORGANISER
    own = match.audience_for(author_for(key.player)) if (key := player_key()) else PUBLIC
    return own if own.seat else PUBLIC


@once_per_request
def audience() -> Audience:
    """A scorer or a player is one only for their match or table, and elsewhere a spectator."""
    return _audience_for(request.view_args or {})


def may_record_pairing(tournament_id: str, pairing_id: str) -> bool:
    return _audience_for({"tournament_id": tournament_id, "pairing_id": pairing_id}) != PUBLIC


def _audience_for(address: Mapping[str, Any]) -> Audience:
    if is_organiser():
        return ORGANISER
    with suppress(NotFound):  # No key reaches what is not there, and rights are judged first.
        if (own := _as_player(address)) != PUBLIC:
            return own
        for link in links():
            if _reaches(link, address):
                return Audience(link.id)
    return PUBLIC


def _as_player(address: Mapping[str, Any]) -> Audience:
    if not (key := player_key()):
        return PUBLIC
    if "match_id" in address:
        return audience_at(site().store.matches.get(address["match_id"]))
    if "tournament_id" in address:
        tournament = site().store.tournaments.get(address["tournament_id"])
        named = tournament.pairings.get(address.get("pairing_id", ""))
        pairing = tournament.at_table(named.table if named else address.get("table", 0))
        entry = entry_of(tournament, key.player)
        if pairing and named in (None, pairing) and entry and entry.id in pairing.players:
            return Audience(author_for(key.player))
    return PUBLIC


def _reaches(link: Link, address: Mapping[str, Any]) -> bool:
    """Whether a scorer's link may write to the match, the pairing or the table in an address."""
    store, table = site().store, table_of(link)
    tournament_id, pairing_id = address.get("tournament_id"), address.get("pairing_id")
    if match_id := address.get("match_id"):
        place = store.matches.get(match_id).tournament
        if link.scope == match_scope(match_id):
            return True
        tournament_id, pairing_id = (place["id"], place["pairing"]) if place else (None, None)
    if not table or table.tournament != tournament_id:
        return False
    if "table" in address:  # The table's page, which says whether to scan again.
        return bool(table.number == address["table"])
    present = store.tournaments.get(table.tournament).at_table(table.number)
    return bool(present and present.id == pairing_id and table.pairing in (None, pairing_id))


def scans() -> list[Link]:
    """The links that this browser got by scanning a table's code."""
    return [link for link in links() if (table := table_of(link)) and table.pairing is not None]


def is_member() -> bool:
    """Whether the sender has a key that is still in force. A table's ends with its tournament."""
    tables = (table_of(each) if isinstance(each, Link) else None for each in holders())
    return any(table is None or _is_running(table) for table in tables)


def _is_running(table: TableScope) -> bool:
    tournaments = site().store.tournaments
    tournament = tournaments.has(table.tournament) and tournaments.get(table.tournament)
    return bool(tournament and not (tournament.finished or tournament.void))


def since_seated(address: Mapping[str, Any]) -> Iterator[str]:
    """What has happened, if this is a table's phone that asks for a pairing out of its reach."""
    store, tables = site().store, list(filter(None, map(table_of, links())))
    tournament_id, pairing_id = address.get("tournament_id"), address.get("pairing_id")
    if "match_id" in address and (place := store.matches.get(address["match_id"]).tournament):
        tournament_id, pairing_id = place["id"], place["pairing"]
    if not tables or not tournament_id:
        return
    tournament = store.tournaments.get(tournament_id)
    pairing = tournament.pairings.get(pairing_id or "")
    if tournament.finished:
        yield "moved.finished"
    elif pairing and (tournament.void or not tournament.stands(pairing)):
        yield "moved.taken-back"
    elif pairing and tournament.at_table(pairing.table) is not pairing:
        yield "moved.next-round"
    else:
        yield "moved.other-table"


def judged_match(match_id: str) -> ReplayedMatch:
    """This reader's view of the match, if the engine may speak of it to them."""
    match = site().store.matches.get(match_id)
    if not match.may_be_judged_for(audience()):
        raise Forbidden("review-sealed") if match.result else Refusal("review-in-play")
    return match.seen_by(audience())
