"""Takes another log's events into this one: all of them or none, and none of them twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from recorder import _conflicts as conflicts
from recorder._archive import Archive
from recorder._database import StorageFailure
from recorder._event_files import Incoming
from recorder._log import POOLED, Row, events_of
from recorder._vetting import vet
from schemas._events import BEGAN
from schemas._messages import Message, Problem, Refusal, say


@dataclass
class Merged:
    events: int = 0  # How many were stored.
    added: int = 0  # Matches that are new here.
    continued: int = 0  # Matches that the other log had taken further.
    conflicts: int = 0  # Those now waiting for the organiser's choice.
    warnings: list[Problem] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        return say("merge-done", **vars(self))


def merge(archive: Archive, streams: Iterable[Incoming]) -> Merged:
    merged, needed = Merged(), list[tuple[str, int]]()
    with archive.database.transaction():
        before = archive.log.size()
        for rows, line in streams:
            try:
                _take(archive, rows, merged)
            except StorageFailure:
                raise
            except Refusal as refusal:
                raise refusal.at(line) from None
            begun = events_of([row for row in rows if row.type == BEGAN])
            needed += [(event.payload["match"], line) for event in begun]
        for _, line in (each for each in needed if not archive.matches.has(each[0])):
            raise Refusal("export-inconsistent").at(line)
        merged.events = archive.log.size() - before
        for each in (each for each in conflicts.divergences(archive) if not each.kept):
            merged.warnings.append(Problem(say("both-changed", about=each.about, id=each.id)))
            merged.conflicts += 1
    return merged


def _take(archive: Archive, theirs: Sequence[Row], merged: Merged) -> None:
    stream = theirs[0].stream
    ours = archive.log.rows(stream)
    if stream[:1] in POOLED:
        known = set(map(_identity, ours))
        if new := [row for row in theirs if _identity(row) not in known]:
            vet(archive, theirs)
            if not conflicts.is_about_our_own(archive, theirs):
                archive.log.adopt(stream, new)
        return
    # A pinned catalogue is named by its content, in whatever order that is written.
    if conflicts.continues(ours, theirs) or (ours and stream[:1] == b"p"):
        return
    vet(archive, theirs)
    if conflicts.continues(theirs, ours):
        archive.log.adopt(stream, theirs[len(ours) :])
        if stream[:1] == b"m":
            archive.projections.update(archive.matches.folded(archive.log.read(stream)))
            merged.added += not ours
            merged.continued += bool(ours)
    elif conflicts.as_text(archive, ours) != conflicts.as_text(archive, theirs):
        conflicts.keep(archive, theirs)
    else:
        conflicts.note_agreement(archive, theirs)


def _identity(row: Row) -> tuple[object, ...]:
    """The same event has another number in each log that pooled it."""
    return row.type, row.version, row.payload, row.time, row.author
