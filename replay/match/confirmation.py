"""A match that a player started counts only while both players, or the organiser, stand by it."""

from collections.abc import Iterator, Sequence

from replay.match.replayed import ReplayedMatch
from schemas.games.shape import SEATS
from schemas.model import events
from schemas.model.events import Event, player_in

_OF_NO_BEARING = (events.NOTED, events.ERASED, events.REVERSED, events.EXPOSED, events.CONFIRMED)


def changes_in(stream: Sequence[Event]) -> Iterator[Event]:
    """The events that change what happened. Notes do not, and nor does filling in a hand."""
    hands: set[int] = set()
    for event in stream:
        payload, is_hand = event.payload, event.payload.get("verb") == "holds"
        if "verb" in payload:
            step = payload.get("step", event.number)
            is_change = not is_hand or (event.type == events.REPLACED and step not in hands)
            hands = hands | {step} if is_hand else hands - {step}
        elif "steps" in payload:
            is_change = not hands.issuperset(payload["steps"])
        else:
            is_change = event.type not in _OF_NO_BEARING and "adopted" not in payload
        if is_change:
            yield event


def awaited_seats(match: ReplayedMatch) -> list[str]:
    """The seats whose players have yet to confirm it. `match` has its whole stream.

    Whoever made the last change stands by it. At first, a starter who won is not asked.
    """
    if not (starter := player_in(match.events[0].author)):
        return []
    seat = match.seat_of(starter)
    changes = {event.number for event in changes_in(match.events)}
    agreed, confirmed_before, confirmed_since = set[str](), False, False
    for event in match.events:
        is_organisers = event.author == events.ORGANISER
        if event.type == events.CONFIRMED:
            agreed |= set(SEATS) if is_organisers else {match.seat_of(player_in(event.author))}
            if not confirmed_before and _has_won(match.as_of(event.number), seat):
                agreed.add(seat)
            confirmed_since = True
        elif event.number in changes and not is_organisers:
            agreed = {match.seat_of(player_in(event.author))}
            confirmed_before, confirmed_since = confirmed_before or confirmed_since, False
    if _has_won(match, seat) and not confirmed_before:
        agreed = agreed | {seat} if confirmed_since else {seat}
    return [each for each in SEATS if each not in agreed]


def _has_won(match: ReplayedMatch, seat: str) -> bool:
    return bool(match.result and match.result.winner == seat)
