"""Invitations and devices, as their pages and the API show them."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TypedDict

from recorder.curating.names import Roster
from recorder.curating.owning import present_owner
from recorder.statistics.seats import match_count
from recorder.storage.events import Request
from recorder.storage.player_keys import DEVICE, OWNER, PlayerKey
from schemas.files.player_lists import entry_from
from schemas.model.header import Entrant
from web.http.keys import player_key
from web.http.readers import is_own
from web.http.site import site
from web.views.addresses import joining_url, qr_code


class InvitationJson(TypedDict):
    id: str
    player: str
    name: str
    key: str
    url: str


class ShownInvitationJson(InvitationJson):
    qr: str
    matches: int  # How many matches its player already has.


class ListedInvitationJson(TypedDict):
    id: str
    player: str
    name: str
    date: str
    devices: int
    revoked: bool


class DeviceJson(TypedDict):
    id: str
    kind: str  # `device`, or `invitation` for the link itself.
    name: str
    date: str
    used: int  # In milliseconds since 1970.
    current: bool


def entrant_of(key: PlayerKey) -> Entrant:
    """Who that key's player is in a match, under their present name."""
    player_names = site().store.players.player_names()
    invited = Entrant(site().store.player_keys.invitation(key.invitation).name)
    is_theirs = player_names.person(invited.player_id) == player_names.person(key.player)
    return player_names.present(invited if is_theirs else invited._replace(player=key.player))


def _date(key: PlayerKey) -> str:
    return datetime.fromtimestamp(key.created / 1000, UTC).astimezone().date().isoformat()


def names_to_invite(typed: Sequence[str], request: Request) -> list[str]:
    """Each as the known person whom it means. The organiser is asked about a likely slip."""
    tidy = [entry_from({"name": name}).name for name in typed]
    names = Roster(site().store).resolve_all(tidy, request)
    if request.consent:
        request.consent.check()
    return names


def invite(name: str, token: str, player: str = "") -> tuple[InvitationJson, bool]:
    """Also says whether it is a retry. With no `player`, the name says who it is."""
    store = site().store
    if not player:
        entry = entry_from({"name": name})
        player, name = entry.id, entry.name
    person = store.players.player_names().person(player)
    made, key, is_repeated = store.player_keys.invite(person, name, token)
    return {
        "id": made.id,
        "player": made.player,
        "name": entrant_of(made).name,
        "key": key,
        "url": joining_url(key),
    }, is_repeated


def as_shown(made: Sequence[InvitationJson]) -> list[ShownInvitationJson]:
    """Add each one's QR code and matches. Drawing many codes is slow, so no lock may be held."""
    with site().store.selecting(()) as chosen:
        seats = (chosen.index.of_player(each["player"]) & chosen.seats for each in made)
        counts = [match_count(each) for each in seats]
    return [
        {**each, "qr": qr_code(each["url"]), "matches": count}
        for each, count in zip(made, counts, strict=True)
    ]


def listed_invitations() -> list[ListedInvitationJson]:
    keys, person = site().store.player_keys, site().store.players.player_names().person
    devices = Counter(key.invitation for key in keys.standing() if key.kind == DEVICE)
    return [
        {
            "id": each.id,
            "player": person(each.player),
            "name": entrant_of(each).name,
            "date": _date(each),
            "devices": devices[each.id],
            "revoked": bool(each.ended) and not devices[each.id],
        }
        for each in keys.invitations()
    ]


def own_keys() -> list[PlayerKey]:
    return [key for key in site().store.player_keys.standing() if is_own(key.player)]


def own_devices() -> list[DeviceJson]:
    current = player_key()
    return [
        {
            "id": key.id,
            "kind": key.kind,
            "name": key.name,
            "date": _date(key),
            "used": key.used or key.created,
            "current": bool(current and key.id == current.id),
        }
        for key in own_keys()
    ]


def own_entrant() -> Entrant | None:
    """The player who sends this request. An owner is nobody until they have given their name."""
    if not (key := player_key()):
        return None
    return present_owner(site().store) if key.kind == OWNER else entrant_of(key)
