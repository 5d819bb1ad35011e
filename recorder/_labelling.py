"""Changes a header value in every seat that a filter selects, as amendments of those matches."""

from collections.abc import Mapping
from functools import partial

from recorder._archive import Archive
from recorder._log import Request, Stored, stream_id
from recorder._statistics.report import selecting
from recorder._statistics.selection import Terms
from replay._match import Match
from schemas._events import AMENDED, LABELLED, Event
from schemas._messages import Refusal
from schemas._shape import SEATS

_STREAM = stream_id(b"l", "labels")


def label_seats(
    archive: Archive, terms: Terms, expected: int, values: Mapping[str, str], request: Request
) -> Stored:
    """`expected` is how many seats the organiser saw the filter select."""
    with selecting(archive, terms) as chosen:
        seats = {
            entry.id: [
                seat for at, seat in enumerate(SEATS) if chosen.seats >> 2 * entry.number + at & 1
            ]
            for entry in chosen.newest(chosen.seats)
        }
        people = {chosen.index.register.person(p) for p, _ in chosen.groups("player", chosen.seats)}

    def amendment(of_seats: list[str], match: Match) -> list[Event]:
        return [Event(match.head + 1, AMENDED, {seat: dict(values) for seat in of_seats})]

    def write() -> Stored:
        if (found := sum(map(len, seats.values()))) != expected:
            raise Refusal("selection-changed", expected=expected, found=found)
        if "player" in values and (len(people) > 1 or found > len(seats)):
            raise Refusal("not-one-player")
        for match_id, of_seats in seats.items():
            archive.matches.change(
                match_id, Request(author=request.author), partial(amendment, of_seats)
            )
        done = Event(archive.log.head(_STREAM) + 1, LABELLED, {**values, "matches": list(seats)})
        archive.log.append(_STREAM, [done], request)
        return Stored(_STREAM, done.number)

    return archive.log.once(request, write)
