"""Another match between the same players, with the same decks."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count

from recorder.curating.own_cards import cards_for_rematch
from recorder.storage.access import Link, match_scope
from recorder.storage.events import Request
from recorder.store import Store
from replay.editing.event_writer import opened
from replay.editing.sheet_writer import unshipped_cards
from replay.match.audience import PUBLIC
from replay.match.disclosure import list_choices, lister_of
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.model.events import AMENDED, DEFINED, FOLLOWED, ORGANISER, REVEALED, Event, player_in
from schemas.model.header import Header, deck_json
from schemas.wording.refusals import Refusal


def rematch(store: Store, match_id: str, date: str, request: Request) -> tuple[str, Link | None]:
    """Gives its id, and a scorer's link to it. A match has one rematch, whoever asks for it.

    A link opens the first of a series, so a rematch that is over leads on to its own.
    """
    while True:
        match_id, link = _next(store, match_id, date, request)
        if not store.matches.get(match_id).result:
            return match_id, link
        request = Request(author=link.id) if link else request


def _next(store: Store, match_id: str, date: str, request: Request) -> tuple[str, Link | None]:
    with store.database.transaction():
        match = store.matches.get(match_id)
        if not match.result or match.tournament or match.header.void:
            raise Refusal("no-rematch")
        new_id, link = _id_after(store, match_id), None
        if not (request.is_organisers or request.player):
            link = store.access.passed_on(request.author, match_scope(new_id))
            if not link:
                raise Refusal("wrong-key")
        if not store.matches.has(new_id):
            starter = link.id if link else request.author
            if link and player_in(match.events[0].author):  # It needs confirming too.
                starter = match.events[0].author
            _start(store, match, match.header._replace(id=new_id, date=date), starter)
    return new_id, link


def _start(store: Store, earlier: ReplayedMatch, header: Header, starter: str) -> None:
    """Each list is entered by whoever entered it before, so nobody new can read it."""
    catalogue = cards_for_rematch(store, earlier)
    bare = {seat: entrant._replace(deck=(), archetype="") for seat, entrant in header.seats.items()}
    first = header._replace(rules=catalogue.spec.rules, seats=bare, first="", round="", table="")
    seen = earlier.seen_by(PUBLIC)
    public_cards = [c.plain for c in unshipped_cards(seen) if c.id not in catalogue.by_id]
    store.matches.add(opened(first, catalogue, public_cards), Request(author=starter))
    for seat in SEATS:
        if author := lister_of(earlier, seat):
            keeper = _keeper(store, author, header.id)
            store.matches.extend(
                header.id, partial(_listing, earlier, seat), Request(author=keeper)
            )


def _keeper(store: Store, author: str, match_id: str) -> str:
    """Who the author of a list is in the rematch. A revoked scorer's list is the organiser's."""
    if author == ORGANISER or player_in(author):
        return author
    link = store.access.passed_on(author, match_scope(match_id))
    return link.id if link else ORGANISER


def _listing(earlier: ReplayedMatch, seat: str, match: ReplayedMatch) -> list[Event]:
    """The events that give a seat its deck again, as closed or as open as it was."""
    entrant, choice = earlier.header.seats[seat], list_choices(earlier).get(seat)
    deck = {"deck": deck_json(entrant.deck), "size": 0} if entrant.deck else {}
    given = deck | {"archetype": entrant.archetype} | ({"closed": True} if choice is False else {})
    cards = (earlier.cards.find(name, kind) for name, kind, _ in entrant.deck)
    written: list[tuple[str, Mapping[str, object]]] = [
        (DEFINED, {"card": c.plain.written}) for c in cards if c.id not in match.cards.by_id
    ]
    written.append((AMENDED, {seat: given}))
    if choice:
        written.append((REVEALED, {"lists": {seat: True}}))
    written.append((FOLLOWED, {}))  # It is no tap of its author's, so their undo passes over it.
    return [Event(number, *each) for number, each in enumerate(written, match.head + 1)]


def rematch_ids(match_id: str) -> Iterator[str]:
    """The id of a match's rematch, and then those that it takes if the one before is made void."""
    names = (f"rematch {number} of {match_id}".encode() for number in count(1))
    return (hashlib.blake2b(name, digest_size=8).hexdigest() for name in names)


def _id_after(store: Store, match_id: str) -> str:
    """A rematch that was made void does not stand in the way of another."""
    ids, matches = rematch_ids(match_id), store.matches
    return next(each for each in ids if not (matches.has(each) and matches.get(each).header.void))
