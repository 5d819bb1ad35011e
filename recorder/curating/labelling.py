"""Changes a header value in every seat that a filter selects, as amendments of those matches."""

from collections.abc import Mapping

from recorder.archive import Archive
from recorder.statistics.selection import Terms
from recorder.storage.events import Request, Stored, stream_id
from schemas.games.shape import SEATS
from schemas.model.events import AMENDED, LABELLED, Event
from schemas.wording.refusals import Refusal

_STREAM = stream_id(b"l", "labels")


def label_seats(
    archive: Archive, terms: Terms, expected: int, values: Mapping[str, str], request: Request
) -> Stored:
    """`expected` is how many seats the organiser saw the filter select."""
    with archive.selecting(terms) as chosen:
        seats = {
            match.id: [
                seat for at, seat in enumerate(SEATS) if chosen.seats >> 2 * match.number + at & 1
            ]
            for match in chosen.newest(chosen.seats)
        }
        people = {chosen.index.register.person(p) for p, _ in chosen.groups("player", chosen.seats)}

    def write() -> Stored:
        if (found := sum(map(len, seats.values()))) != expected:
            raise Refusal("selection-changed", expected=expected, found=found)
        if "player" in values and (len(people) > 1 or found > len(seats)):
            raise Refusal("not-one-player")
        for match_id, of_seats in seats.items():
            amendment = {seat: dict(values) for seat in of_seats}
            archive.matches.append(match_id, AMENDED, amendment, Request(author=request.author))
        done = Event(archive.log.head(_STREAM) + 1, LABELLED, {**values, "matches": list(seats)})
        archive.log.append(_STREAM, [done], request)
        return Stored(_STREAM, done.number)

    return archive.log.once(request, write)
