"""Checks a log: the file, the checksum chains and the projections."""

from collections.abc import Callable, Iterable, Iterator

from recorder.archive import Archive
from recorder.storage.database import explained
from replay.match.replayed import ReplayedMatch
from schemas.wording.messages import Message, say


def verify(
    archive: Archive, tracked: Callable[[Iterable[ReplayedMatch]], Iterable[ReplayedMatch]] = iter
) -> Iterator[Message]:
    """Each fault. `tracked` may show progress through the matches."""
    # One snapshot, whatever is being written meanwhile.
    with explained(), archive.database.db.atomic():
        faults = damage(archive)
        yield from faults
        if not faults:  # Damaged events cannot be trusted to replay.
            for match_id in archive.projections.differences(tracked(archive.matches)):
                yield say("projection-differs", id=match_id)


def damage(archive: Archive) -> list[Message]:
    """The faults that a rebuild cannot mend."""
    with explained():
        # Not quick_check: it passes an index that has lost rows, and streams are read by index.
        checked = archive.database.rows("PRAGMA integrity_check")
        faults = [say("log-damaged", detail=text) for (text,) in checked if text != "ok"]
        faults = faults or list(_broken(archive))
        faults = faults or [say("event-lost", position=gap) for gap in archive.log.gaps()]
        lost = 0 if faults else archive.event_count.lost()
        return [say("event-lost-at-end", count=lost)] if lost else faults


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
