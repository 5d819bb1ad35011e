"""Stores the match of a replay code that a player or the organiser has pasted."""

from collections.abc import Sequence

from recorder.curating.names import Roster
from recorder.recording import closed_lists
from recorder.recording.closed_hands import with_hands_closed
from recorder.recording.typed_names import name_known_players
from recorder.storage.events import Request, Stored, stream_id
from recorder.store import Store
from recorder.streams.matches import STREAM
from replay.editing.borrowed_secrets import borrowed_secrets
from replay.editing.transcribe import transcribe
from replay.match.disclosure import list_choices
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import SEATS
from schemas.model.events import Event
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
    if sheet.problems or not store.matches.has(sheet.id):
        return add_by_code(store, transcribe(sheet, store.catalogue(sheet.spec)).match, request)
    if lacking := lacking_from_stored(store, sheet):
        return complete_by_code(store, sheet.id, lacking, request)
    return Stored(stream_id(STREAM, sheet.id), store.matches.get(sheet.id).head, repeated=True)


def add_by_code(store: Store, match: ReplayedMatch, request: Request) -> Stored:
    """Store a code's match as a new one. A list that is a closed deck's stays closed."""
    match = match.named_by(store.players.player_names())
    marked = closed_lists.with_marks(store, match, match.events, request)
    stored = store.matches.add(match := ReplayedMatch(marked, match.pinned, match), request)
    if all(list_choices(match).values()):
        return stored
    return with_hands_closed(store, match.header.id, stored)  # They would show the list.


def lacking_from_stored(store: Store, sheet: Sheet) -> Sequence[Event]:
    """The code's hands and lists that its stored match lacks, as it does if it came by link."""
    stored, catalogue = store.matches.get(sheet.id), store.catalogue(sheet.spec)
    if stored.header.void or all(each.deck for each in stored.header.seats.values()):
        return []
    coded = transcribe(sheet, catalogue).match
    return borrowed_secrets(stored, coded, False, SEATS, catalogue, stored.head).events


def complete_by_code(
    store: Store, match_id: str, lacking: Sequence[Event], request: Request
) -> Stored:
    """Give a code's stored match the hands and lists that `lacking_from_stored` found."""
    completed = store.matches.get(match_id).extended(lacking)
    marked = closed_lists.with_marks(store, completed, lacking, request)
    changed = store.matches.change(match_id, request, lambda _: marked)
    return with_hands_closed(store, match_id, changed)
