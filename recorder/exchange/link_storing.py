"""Stores a match's link: as a new match, or into the copy that the log has."""

from recorder.exchange.link_offers import linked_match, offer_to
from recorder.recording.closed_hands import with_hands_closed
from recorder.recording.commands import change_on_own_view, start_match
from recorder.storage.events import Request, Stored, stream_id
from recorder.store import Store
from recorder.streams.matches import STREAM
from replay.match.replayed import ReplayedMatch
from schemas.games.spec import OTHER, SEATS
from schemas.model.events import Event
from schemas.model.header import COMPUTER, Entrant, Header, player_id
from schemas.notation.sheets import Sheet
from schemas.text.spelling import fold
from schemas.text.typed import trim
from schemas.wording.refusals import Refusal


def named_seat(store: Store, header: Header, receiver: Entrant) -> str:
    """The one seat of a link that has the receiver's name, or an empty string."""
    seats = [seat for seat, name in header.players.items() if _is_called(store, receiver, name)]
    return seats[0] if len(seats) == 1 else ""


def _is_called(store: Store, player: Entrant, name: str) -> bool:
    person = store.players.player_names().person
    return person(player_id(name)) == person(player.player_id) or fold(name) == fold(player.name)


def store_link(
    store: Store,
    sheet: Sheet,
    request: Request,
    receiver: Entrant | None = None,
    seat: str = "",
    opponent: str = "",
) -> Stored:
    """Store a link as a new match, or find that it is stored already.

    A receiver who played takes `seat`, and may give their opponent the name that this log knows.
    """

    def write() -> Stored:
        if store.matches.has(sheet.id):
            return Stored(stream_id(STREAM, sheet.id), store.matches.get(sheet.id).head, True)
        linked_match(sheet)  # It must replay as its preview did, with no card of this log's.
        if seat:
            _take_seat(sheet, receiver, seat, opponent)
        _part_namesakes(store, sheet, receiver)
        return start_match(store, sheet, sheet.id, request)

    return store.log.write_once(request, write)


def _take_seat(sheet: Sheet, receiver: Entrant | None, seat: str, opponent: str) -> None:
    if not receiver or sheet.values.get(f"player {seat}") == COMPUTER:
        raise Refusal("link.not-your-seat")
    sheet.values |= {seat: receiver.name, f"player {seat}": receiver.player_id}
    if trim(opponent) and sheet.values.get(f"player {OTHER[seat]}") != COMPUTER:
        sheet.values[OTHER[seat]] = trim(opponent)


def _part_namesakes(store: Store, sheet: Sheet, receiver: Entrant | None) -> None:
    """Give their own id to anyone who only shares the name of the receiver or the other seat."""
    values = sheet.values
    for seat in (each for each in SEATS if f"player {each}" not in values):
        is_twin = seat == "B" and fold(values["A"]) == fold(values["B"])
        if is_twin or (receiver and _is_called(store, receiver, values[seat])):
            values[f"player {seat}"] = player_id(f"{values[seat]} {seat} namesake")


def apply_link(store: Store, match_id: str, sheet: Sheet, request: Request) -> Stored:
    """Give a stored match what its link's offer says, as one change that can be undone."""
    linked = linked_match(sheet)

    def decide(_view: ReplayedMatch, _head: int) -> list[Event]:
        stored = store.matches.get(match_id)
        offer = offer_to(store, stored, linked, request.author)
        if not offer.events:
            raise Refusal("link.nothing-new")
        return offer.events

    with store.database.transaction():
        stored = change_on_own_view(store, match_id, request, decide)
        has_hand = any(frame.private for frame in linked.frames)
        return with_hands_closed(store, match_id, stored) if has_hand else stored
