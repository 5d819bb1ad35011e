"""Stores the match of a replay code that a player or the organiser has pasted."""

from recorder.curating.names import Roster
from recorder.recording import closed_lists
from recorder.recording.typed_names import name_known_players
from recorder.storage.events import Request, Stored, stream_id
from recorder.store import Store
from recorder.streams.matches import STREAM
from replay.editing.borrowed_secrets import borrowed_secrets
from replay.editing.transcribe import transcribe
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.notation.sheets import Sheet


def store_code(store: Store, sheet: Sheet, request: Request) -> Stored:
    """Store a code's match, or find it if it is stored already. A player takes seat A."""
    if request.player:
        person = store.players.player_names().person(request.player)
        sheet.values |= {"A": Roster(store).names[person], "player A": person}
        while store.matches.has(sheet.id) and store.matches.get(sheet.id).seat_of(person) != "A":
            sheet.ids_taken += 1
    elif "A" in sheet.lines_of:
        name_known_players(store, sheet, request)
    if store.matches.has(sheet.id) and not sheet.problems:
        return complete_by_code(store, sheet, request)
    match = transcribe(sheet, store.catalogue(sheet.spec)).match
    match = match.named_by(store.players.player_names())
    marked = closed_lists.with_marks(store, match, match.events, request)
    return store.matches.add(ReplayedMatch(marked, match.pinned, match), request)


def complete_by_code(store: Store, sheet: Sheet, request: Request) -> Stored:
    """Give the code's hands and lists to its stored match, which lacks some if it came by link."""
    stored, catalogue = store.matches.get(sheet.id), store.catalogue(sheet.spec)
    if not (stored.header.void or all(each.deck for each in stored.header.seats.values())):
        coded = transcribe(sheet, catalogue).match
        if added := borrowed_secrets(stored, coded, False, SEATS, catalogue, stored.head).events:
            marked = closed_lists.with_marks(store, stored.extended(added), added, request)
            return store.matches.change(sheet.id, request, lambda _: marked)
    return Stored(stream_id(STREAM, sheet.id), stored.head, repeated=True)
