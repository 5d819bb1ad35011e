"""A match's link as its sender is given it, and as its receiver previews it."""

from typing import Literal, TypedDict

from recorder.exchange.link_offers import Kind, LinkOffer, offer_for
from recorder.exchange.link_storing import named_seat
from replay.editing.link_sheet import link_sheet, seats_with_hands, seats_with_lists
from replay.match.player_names import seat_names
from replay.match.replayed import ReplayedMatch
from schemas.model.header import COMPUTER
from schemas.notation.match_links import write_link_code
from schemas.wording.messages import say
from schemas.wording.phrases import word
from web.http.readers import audience, author, is_organiser, player
from web.http.rights import may_read
from web.http.site import language, phrase, site
from web.views.addresses import dense_qr_code, match_url
from web.views.invitations import own_entrant
from web.views.json_forms import ReplayViewJson
from web.views.replay import ReplayView
from web.views.showing import occasion_of

Secret = Literal["hand", "list"]


class MatchLinkJson(TypedDict):
    url: str
    qr: str | None  # An image's data URL, unless the link is too long for a phone to scan.
    offered: list[Secret]  # The reader's own secrets that the match has, which they may add.
    holds: list[Secret]


class StoredCopyJson(TypedDict):
    id: str
    head: int | None  # Only if the link can change it.
    title: str
    is_separate: bool


class LinkPreviewJson(TypedDict):
    replay: ReplayViewJson
    occasion: list[str]
    secrets: list[str]
    offer: Kind
    copy: StoredCopyJson | None
    changes: list[str]
    left_out: list[str]
    may_store: bool
    seats: list[str]  # Those that the reader could take, if they are a player.
    seat: str  # The one that has their name, if any.
    is_unnamed: bool  # The reader owns the log, and has yet to give their name.
    must_play: bool  # They can store only a match of their own.


def match_link_json(match: ReplayedMatch, wanted: list[Secret]) -> MatchLinkJson:
    """A link has no secret but those wanted of the reader's own seat, whatever else they see."""
    view, seat = match.seen_by(audience()), match.seat_of(player())
    having: dict[Secret, list[str]] = {
        "hand": seats_with_hands(view),
        "list": seats_with_lists(view),
    }
    offered = [secret for secret, seats in having.items() if seat in seats]
    holds = [secret for secret in offered if secret in wanted]
    hands, lists = ([seat] if secret in holds else [] for secret in having)
    url = match_url(write_link_code(link_sheet(view, hands, lists)))
    return {"url": url, "qr": dense_qr_code(url), "offered": offered, "holds": holds}


def preview_json(linked: ReplayedMatch) -> LinkPreviewJson:
    """Someone who may not read the site learns nothing of it, not even that it has the match."""
    store, header, person = site().store, linked.header, own_entrant()
    offer = offer_for(store, linked, author()) if may_read() else LinkOffer("new")
    names = seat_names((offer.copy or linked).header)
    is_unnamed = not (site().available.other_devices or person)
    seats = [seat for seat, each in header.seats.items() if each.player != COMPUTER]
    secrets = [say("link.has-hand", seat=seat) for seat in seats_with_hands(linked)]
    secrets += [say("link.has-list", seat=seat) for seat in seats_with_lists(linked)]
    return {
        "replay": ReplayView(linked, language()).json(may_judge=False),
        "occasion": occasion_of(header),
        "secrets": [word(each, language(), seat_names(header)) for each in secrets],
        "offer": offer.kind,
        "copy": _copy_json(offer),
        "changes": [word(each, language(), names) for each in offer.changes],
        "left_out": [word(each, language(), names) for each in offer.left_out],
        "may_store": is_organiser() or bool(person),
        "seats": seats if person or is_unnamed else [],
        "seat": named_seat(store, header, person) if person else "",
        "is_unnamed": is_unnamed,
        "must_play": not is_organiser(),
    }


def _copy_json(offer: LinkOffer) -> StoredCopyJson | None:
    if not offer.copy:
        return None
    header = offer.copy.header
    players = f" {phrase('list.versus')} ".join(seat_names(header).values())
    return {
        "id": header.id,
        "head": offer.head if offer.events else None,
        "title": " · ".join(filter(None, [players, header.date])),
        "is_separate": offer.is_separate,
    }
