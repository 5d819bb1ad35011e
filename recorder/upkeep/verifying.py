"""Checks a log: the file, the checksum chains, the photos and the projections."""

from collections.abc import Callable, Iterable, Iterator

from recorder.archive import Archive
from recorder.storage.database import explained
from replay.match.replayed import ReplayedMatch
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal

LOSSES = ("event-lost", "event-lost-at-end")  # The faults that the organiser can accept.


def verify(
    archive: Archive, tracked: Callable[[Iterable[ReplayedMatch]], Iterable[ReplayedMatch]] = iter
) -> Iterator[Message]:
    """Each fault. `tracked` may show progress through the matches."""
    # One snapshot, whatever is being written meanwhile.
    with explained(), archive.database.db.atomic():
        faults = damage(archive)
        yield from faults
        if not faults:  # Damaged events cannot be trusted to replay.
            yield from damaged_photos(archive)
            for match_id in archive.projections.differences(tracked(archive.matches)):
                yield say("projection-differs", id=match_id)


def damage(archive: Archive) -> list[Message]:
    """The faults of the file and of its events, which a rebuild cannot mend."""
    with explained():
        # Not quick_check: it passes an index that has lost rows, and streams are read by index.
        checked = archive.database.rows("PRAGMA integrity_check")
        faults = [say("log-damaged", detail=text) for (text,) in checked if text != "ok"]
        return faults or list(_broken(archive)) or losses(archive)


def losses(archive: Archive) -> list[Message]:
    """The lost events that the organiser has not accepted. No checksum is read."""
    accepted = archive.event_count.accepted_gaps()
    ((count,),) = archive.database.rows("SELECT count(*) FROM events")
    found = archive.log.gaps() if count != archive.log.size() else []
    gaps = [say("event-lost", position=gap) for gap in found if gap not in accepted]
    lost = 0 if gaps else archive.event_count.lost()
    return [say("event-lost-at-end", count=lost)] if lost else gaps


def damaged_photos(archive: Archive) -> list[Message]:
    """A fault for each photo that no longer matches its digest."""
    with explained():
        return [say("photo-damaged", card=excerpt(row.name)) for row in archive.photos.damaged()]


def accept_loss(archive: Archive) -> None:
    """Go on without the lost events. A log with any other damage is refused."""
    with archive.database.transaction():
        faults = damage(archive)
        if others := [Problem(fault) for fault in faults if fault.code not in LOSSES]:
            raise Refusal.of(others)
        if faults:
            archive.event_count.accept_loss(archive.log.gaps())
            archive.projections.rebuild(archive.matches)
    archive.reread()  # A match in memory may have events that the file has lost.


def _broken(archive: Archive) -> Iterator[Message]:
    stream, number, previous = b"", 0, b""
    for position, row, checksum in archive.log.chains():
        if row.stream != stream:
            stream, number, previous = row.stream, 0, b""
        where = {"position": position, "stream": stream.hex(), "number": row.number}
        if row.number != number + 1:
            yield say("event-missing", missing=number + 1, **where)
        elif not row.matches(previous, checksum):
            yield say("event-changed", **where)
        number, previous = row.number, checksum
