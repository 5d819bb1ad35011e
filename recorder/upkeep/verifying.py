"""Checks a log: the file, the checksum chains, the photos and the projections."""

from collections.abc import Callable, Iterable, Iterator

from recorder.storage.database import explained
from recorder.store import Store
from replay.match.replayed import ReplayedMatch
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal

LOSSES = ("event-lost", "event-lost-at-end")  # The faults that the organiser can accept.


def verify(
    store: Store, tracked: Callable[[Iterable[ReplayedMatch]], Iterable[ReplayedMatch]] = iter
) -> Iterator[Message]:
    """Each fault. `tracked` may show progress through the matches."""
    # One snapshot, whatever is being written meanwhile.
    with explained(), store.database.db.atomic():
        faults = damage(store)
        yield from faults
        if not faults:  # Damaged events cannot be trusted to replay.
            yield from damaged_photos(store)
            for match_id in store.projections.differences(tracked(store.matches)):
                yield say("projection-differs", id=match_id)


def damage(store: Store) -> list[Message]:
    """The faults of the file and of its events, which a rebuild cannot mend."""
    with explained():
        # Not quick_check: it passes an index that has lost rows, and streams are read by index.
        checked = store.database.rows("PRAGMA integrity_check")
        faults = [say("log-damaged", detail=text) for (text,) in checked if text != "ok"]
        return faults or list(_broken(store)) or losses(store)


def losses(store: Store) -> list[Message]:
    """The lost events that the organiser has not accepted. No checksum is read."""
    accepted = store.event_count.accepted_gaps()
    ((count,),) = store.database.rows("SELECT count(*) FROM events")
    found = store.log.gaps() if count != store.log.size() else []
    gaps = [say("event-lost", position=gap) for gap in found if gap not in accepted]
    lost = 0 if gaps else store.event_count.lost()
    return [say("event-lost-at-end", count=lost)] if lost else gaps


def damaged_photos(store: Store) -> list[Message]:
    """A fault for each photo that no longer matches its digest."""
    with explained():
        return [say("photo-damaged", card=excerpt(row.name)) for row in store.photos.damaged()]


def accept_loss(store: Store) -> None:
    """Go on without the lost events. A log with any other damage is refused."""
    with store.database.transaction():
        faults = damage(store)
        if others := [Problem(fault) for fault in faults if fault.code not in LOSSES]:
            raise Refusal.of(others)
        if faults:
            store.event_count.accept_loss(store.log.gaps())
            store.projections.rebuild(store.matches)
    store.reread()  # A match in memory may have events that the file has lost.


def _broken(store: Store) -> Iterator[Message]:
    stream, number, previous = b"", 0, b""
    for position, row, checksum in store.log.chains():
        if row.stream != stream:
            stream, number, previous = row.stream, 0, b""
        where = {"position": position, "stream": stream.hex(), "number": row.number}
        if row.number != number + 1:
            yield say("event-missing", missing=number + 1, **where)
        elif not row.matches(previous, checksum):
            yield say("event-changed", **where)
        number, previous = row.number, checksum
