"""Another match between the same players, with the same decks."""

import hashlib
from itertools import count

from recorder.archive import Archive
from recorder.recording.guard import view_for
from recorder.storage.access import Link, match_scope
from recorder.storage.events import Request
from replay.editing.scribe import opened
from replay.editing.sheet_writer import unshipped_cards
from schemas.model.events import player_in
from schemas.wording.refusals import Refusal


def rematch(
    archive: Archive, match_id: str, date: str, request: Request
) -> tuple[str, Link | None]:
    """Gives its id, and a scorer's link to it. A match has one rematch, whoever asks for it.

    A link opens the first of a series, so a rematch that is over leads on to its own.
    """
    while True:
        match_id, link = _next(archive, match_id, date, request)
        if not archive.matches.get(match_id).result:
            return match_id, link
        request = Request(author=link.id) if link else request


def _next(archive: Archive, match_id: str, date: str, request: Request) -> tuple[str, Link | None]:
    with archive.database.transaction():
        match = view_for(request, archive.matches.get(match_id))
        if not match.result or match.tournament or match.header.void:
            raise Refusal("no-rematch")
        new_id, link = _id_after(archive, match_id), None
        if not (request.is_organisers or request.player):
            link = archive.access.passed_on(request.author, match_scope(new_id))
            if not link:
                raise Refusal("wrong-key")
        if not archive.matches.has(new_id):
            catalogue = archive.catalogue(match.cards.shape)
            header = match.header._replace(
                id=new_id, rules=catalogue.shape.rules, first="", date=date, round="", table=""
            )
            own_cards = [card for card in unshipped_cards(match) if card.id not in catalogue.by_id]
            # The result has opened both lists, so the scorer may see and change them here.
            author = link.id if link else request.author
            if link and player_in(starter := match.events[0].author):  # It needs confirming too.
                author = starter
            archive.matches.add(opened(header, catalogue, own_cards), Request(author=author))
    return new_id, link


def _id_after(archive: Archive, match_id: str) -> str:
    """A rematch that was made void does not stand in the way of another."""
    names = (f"rematch {number} of {match_id}".encode() for number in count(1))
    ids = (hashlib.blake2b(name, digest_size=8).hexdigest() for name in names)
    matches = archive.matches
    return next(each for each in ids if not (matches.has(each) and matches.get(each).header.void))
