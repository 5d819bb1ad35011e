"""Takes another log's events into this one: all of them or none, and none of them twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from recorder.archive import Archive
from recorder.exchange import conflicts
from recorder.exchange.event_files import Incoming
from recorder.exchange.shared_matches import Joined, join
from recorder.exchange.tournament_copies import can_merge, merge_copies
from recorder.exchange.versions import agree, continues, extend_match, identity
from recorder.exchange.vetting import vet
from recorder.storage.database import StorageFailure
from recorder.storage.events import POOLED, events_of
from recorder.storage.rows import EventRow
from schemas.model.events import BEGAN, SETTLED, UNSEALED
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal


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
    merger, needed = _Merger(archive), list[tuple[str, int]]()
    merged = merger.report
    with archive.pairings.deferred():
        before = archive.log.size()
        for rows, line in streams:
            try:
                merger.take(rows)
            except StorageFailure:
                raise
            except Refusal as refusal:
                raise refusal.at(line) from None
            begun = events_of([row for row in rows if row.type == BEGAN])
            needed += [(event.payload["match"], line) for event in begun]
        for _, line in (each for each in needed if not archive.matches.has(each[0])):
            raise Refusal("export-inconsistent").at(line)
        for ours, theirs in merger.tournaments:
            merged.warnings += map(Problem, merge_copies(archive, ours, theirs, merger.joined))
        archive.matches.follow_register()
        merged.events = archive.log.size() - before
        for each in (each for each in conflicts.list_conflicts(archive) if not each.kept):
            merged.warnings.append(Problem(say("both-changed", about=each.about, id=each.id)))
            merged.conflicts += 1
    return merged


class _Merger:
    """Takes one log's streams in the order in which they began, so a conflict after its subject."""

    def __init__(self, archive: Archive) -> None:
        self.report = Merged()
        # Our copy and theirs, to merge once their matches are in.
        self.tournaments: list[tuple[Sequence[EventRow], Sequence[EventRow]]] = []
        self.joined: dict[str, Joined] = {}
        self._archive = archive
        self._differing: set[bytes] = set()  # The streams that the two logs do not agree on.
        # Where the other log may keep a match of ours beside its own: how that match opens here.
        self._copies: dict[bytes, EventRow] = {}

    def take(self, theirs: Sequence[EventRow]) -> None:
        archive, stream = self._archive, theirs[0].stream
        ours = archive.log.rows(stream)
        if stream[:1] in POOLED:
            self._pool(ours, theirs)
        elif not ours and stream in self._copies:
            self.take(conflicts.opened_as(self._copies[stream], theirs))
        # A pinned catalogue is named by its content, in whatever order that is written.
        elif not (continues(ours, theirs) or (ours and stream[:1] == b"p")):
            vet(archive, theirs)
            is_copy = stream[:1] == b"t" and bool(ours) and can_merge(ours, theirs)
            self.tournaments += [(ours, theirs)] * is_copy
            if continues(theirs, ours):
                self._continue(theirs[len(ours) :], is_new=not ours)
            elif not is_copy:
                self._compare(ours, theirs)
        elif stream[:1] == b"t":  # Theirs is behind, but one of its matches may not be.
            self.tournaments.append((ours, theirs))

    def _pool(self, ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> None:
        known = set(map(identity, ours))
        if new := [row for row in theirs if identity(row) not in known]:
            vet(self._archive, theirs)
            if theirs[0].stream[:1] == conflicts.STREAM:
                new = self._of_conflict(conflicts.kept_rows(events_of(theirs[:1])[0]), new)
            self._archive.log.adopt(theirs[0].stream, new)

    def _of_conflict(self, kept: Sequence[EventRow], new: list[EventRow]) -> list[EventRow]:
        """Those events of the other log's conflict that mean something here."""
        subject = kept[0].stream
        if continues(self._archive.log.rows(subject), kept):  # That version is ours.
            if subject in self._differing:
                self._copies[conflicts.copy_opening(kept).stream] = kept[0]
            return []
        # A choice between two other versions says nothing about this log's.
        return [row for row in new if row.type != SETTLED or subject not in self._differing]

    def _continue(self, rows: Sequence[EventRow], is_new: bool) -> None:
        if rows[0].stream[:1] == b"m":
            extend_match(self._archive, rows)
            self.report.added += is_new
            self.report.continued += not is_new
        else:
            self._archive.log.adopt(rows[0].stream, rows)

    def _compare(self, ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> None:
        archive = self._archive
        if agree(archive, ours, theirs):
            conflicts.note_agreement(archive, theirs)
        elif joined := join(archive, ours, theirs):
            self.joined[joined.versions[0].header.id] = joined
            self.report.continued += joined.took_theirs
        else:
            conflicts.keep(archive, theirs)
            self._differing.add(theirs[0].stream)
        # No sheet says that a tournament has finished, and its secrets open whichever is kept.
        unsealing = [row for row in theirs if row.type == UNSEALED]
        is_sealed = all(row.type != UNSEALED for row in ours)
        if unsealing and is_sealed and ours[0].payload == theirs[0].payload:
            extend_match(archive, unsealing[:1])
