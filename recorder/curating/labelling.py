"""Changes a header value in every seat that a filter selects, as amendments of those matches."""

from collections.abc import Mapping

from recorder.statistics.seats import has_seat
from recorder.statistics.selection import Terms
from recorder.storage.events import Request, Stored, stream_id
from recorder.store import Store
from schemas.games.spec import SEATS
from schemas.model.events import AMENDED, LABELLED, Event
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Refusal

_STREAM = stream_id(b"l", "labels")


def label_seats(
    store: Store, terms: Terms, expected: int, field: str, value: str, request: Request
) -> Stored:
    """`field` is `archetype` or `player`. `expected` is how many seats the organiser saw."""
    with store.selecting(terms) as chosen:
        seats = {
            match.id: [seat for seat in SEATS if has_seat(chosen.seats, match.number, seat)]
            for match in chosen.newest(chosen.seats)
        }
        people = {
            chosen.index.player_names.person(p) for p, _ in chosen.groups("player", chosen.seats)
        }

    def write() -> Stored:
        if (found := sum(map(len, seats.values()))) != expected:
            raise Refusal("selection-changed", expected=expected, found=found)
        if field == "player" and (len(people) > 1 or found > len(seats)):
            raise Refusal("not-one-player")
        before = {}
        for match_id, of_seats in seats.items():
            before[match_id] = {seat: _value(store, match_id, seat, field) for seat in of_seats}
            _amend(store, match_id, field, dict.fromkeys(of_seats, value))
        lost = sorted(
            {each for of_match in before.values() for each in of_match.values()} - {"", value}
        )
        request.warn([_labelling(field, value, found)])
        if lost and field == "archetype":
            request.warn([say("will.lose-labels", names=lost)])
        return _append(store, {field: value, "matches": list(seats), "before": before}, request)

    return store.log.write_once(request, write)


def _labelling(field: str, value: str, seats: int) -> Message:
    if field == "player":
        return say("will.split-player", seats=seats)
    return say("will.label" if value else "will.unlabel", seats=seats, name=value)


def _value(store: Store, match_id: str, seat: str, field: str) -> str:
    return str(store.matches.get(match_id, remember=False).record.opening[seat].get(field, ""))


def _amend(store: Store, match_id: str, field: str, values: Mapping[str, str]) -> None:
    amendment = {seat: {field: value} for seat, value in values.items()}
    store.matches.append(match_id, AMENDED, amendment, Request())


def _append(store: Store, payload: Mapping[str, object], request: Request) -> Stored:
    done = Event(store.log.head(_STREAM) + 1, LABELLED, payload)
    store.log.append(_STREAM, [done], request)
    return Stored(_STREAM, done.number)


def last_labelling(store: Store) -> Event | None:
    """The one that an undo would take back. Those of format 1 do not say what they replaced."""
    standing: list[Event] = []
    for event in store.log.read_by_time(_STREAM):
        standing = standing[:-1] if "undone" in event.payload else [*standing, event]
    return standing[-1] if standing and "before" in standing[-1].payload else None


def undo_labelling(store: Store, request: Request) -> Stored:
    """A seat that has been changed again since is left as it is."""

    def write() -> Stored:
        if not (last := last_labelling(store)):
            raise Refusal("no-labelling")
        field = "player" if "player" in last.payload else "archetype"
        for match_id, before in last.payload["before"].items():
            as_labelled = (
                s for s in before if _value(store, match_id, s, field) == last.payload[field]
            )
            if values := {seat: before[seat] for seat in as_labelled}:
                _amend(store, match_id, field, values)
        return _append(store, {"matches": last.payload["matches"], "undone": True}, request)

    return store.log.write_once(request, write)
