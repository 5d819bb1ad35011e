"""Merges another log's streams into this log's, each in the way that its kind needs.

A stream's checksums and payloads are checked first. It is then compared with ours by type and
payload alone, so a sheet that was imported on two laptops at different times is one match. What is
stored depends on the other stream:

- If it is ours, or the beginning of ours: nothing.
- If it continues ours: its further events, with their times, authors and keys.
- If it differs, but ends up reading the same: only its confirmations and opened secrets. A list
  that is closed in either log stays closed.
- If it once read as ours does, and was changed later: each later change, with its time and author.
- If it reads as ours once did, or is a version that we chose against: nothing.
- If it has been chosen over ours: the corrections that make ours read the same.
- If it is a tournament's match that at most one log changed at its recorder: that log's changes,
  and what the tournament did to it.
- If it is a tournament: the events that ours lacks, pairing by pairing, for the rounds that both
  have.
- If it differs in any other way: a `diverged` event, in a stream that is named by the version's
  hash, so that every log makes the same one.

Notes take no part in that comparison. Those of both histories are kept, each with its author. Of a
note and its withdrawal, the later holds.

Every log writes to the kinds of stream in `POOLED`, so those are not compared. Each missing event
is added at the end, and events count in order of time. A new event there is given a time later than
all before it, whatever the clock says.

Two merged logs may have used one `key` for different requests. A retry of either gets its own first
answer.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from recorder.exchange import kept_versions as kept
from recorder.exchange import other_rounds
from recorder.exchange.anchoring import carry_variations, pin_format_2
from recorder.exchange.histories import (
    History,
    Lead,
    catch_up,
    lead_of,
    take_ownership,
    take_unwritten,
)
from recorder.exchange.incoming import IncomingStream
from recorder.exchange.kept_versions import KeptVersion, Settlement
from recorder.exchange.match_notes import pool_notes
from recorder.exchange.shared_matches import Joined, join
from recorder.exchange.stream_validation import validate_stream
from recorder.exchange.tournament_merging import can_merge, merge_tournament, shared_part
from recorder.exchange.versions import agree, continues, extend_match, identity
from recorder.storage.database import StorageFailure
from recorder.storage.events import POOLED, events_of, stream_id
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.variations import CONFLICTS
from recorder.tournaments.running import unseal
from schemas.model.events import BEGAN, BRANCHED, SETTLED, UNSEALED
from schemas.wording.messages import Message
from schemas.wording.refusals import Refusal

_Rows = Sequence[EventRow]


@contextmanager
def _at(line: int) -> Iterator[None]:
    """Gives a refusal the line of the other log's file."""
    try:
        yield
    except StorageFailure:
        raise
    except Refusal as refusal:
        raise refusal.at(line) from None


def _is_later(one: Lead | Settlement, other: Lead | Settlement, its: _Rows, others: _Rows) -> bool:
    """Compares two logs' changes. Both logs break a tie the same way, by their versions' ids."""
    return (one.time, kept.version_id(its)) > (other.time, kept.version_id(others))


class StreamMerger:
    """Streams come in the order in which they began, and most are stored as they come.

    Those that have parted from ours wait for `finish`, since the other log's choices come later.
    """

    def __init__(self, store: Store) -> None:
        self.added = self.continued = 0  # Matches.
        self._store = store
        self._warnings: list[Message] = []
        self._needed: list[tuple[bytes, int]] = []  # The matches that tournaments name, by line.
        self._parted: list[IncomingStream] = []  # Matches and decks.
        self._other_rounds: list[IncomingStream] = []  # Tournaments that were paired differently.
        self._disputed: set[bytes] = set()  # The matches of the rounds that they differ in.
        self._held: list[IncomingStream] = []  # Their versions of those.
        self._conflicts: list[tuple[KeptVersion, _Rows]] = []  # The other log's own.
        self._duplicate_streams: set[bytes] = (
            set()
        )  # The streams that those versions get if both are kept.
        self._duplicates: list[IncomingStream] = []
        self._differing: set[bytes] = set()  # The streams that the logs still do not agree on.
        self._tournaments: list[tuple[_Rows, _Rows]] = []  # Ours and theirs, to merge at the end.
        self._whole_tournaments: list[bytes] = []  # Those that are new here.
        self._joined: dict[str, Joined] = {}
        self._arrived: set[str] = set()  # The ids of the variations that they added or changed.

    def receive(self, incoming: IncomingStream) -> None:
        theirs, line = incoming
        stream = theirs[0].stream
        with _at(line):
            if stream[:1] == CONFLICTS:
                validate_stream(self._store, theirs)
                self._conflicts.append((version := kept.version_in(theirs), theirs))
                self._duplicate_streams.add(kept.duplicate_opening(version.rows).stream)
            elif stream[:1] in POOLED:
                self._pool(theirs)
            elif stream in self._disputed:
                validate_stream(self._store, theirs)
                self._held.append(incoming)
            elif stream in self._duplicate_streams:
                self._duplicates.append(incoming)
            else:
                self._take(incoming)

    def finish(self) -> list[Message]:
        """Deal with all that had to wait. Gives warnings."""
        store = self._store
        taken = self._choose_rounds()
        self._compare_parted()
        self._take_duplicates()
        self._take_conflicts()
        for stream, line in self._needed:
            if not (store.log.head(stream) or kept.kept_versions(store, stream)):
                raise Refusal("export-inconsistent").at(line)
        for ours, theirs in self._tournaments:
            self._warnings += merge_tournament(store, ours, theirs, self._joined)
        for theirs, line in self._other_rounds:
            with _at(line):
                self._merge_other_rounds(theirs, taken.get(theirs[0].stream))
        for stream in self._whole_tournaments:
            tournament = store.tournaments.get(store.tournaments.id_of(stream))
            if tournament.finished:  # Format 2 did not mark the lists that stay closed.
                unseal(store, tournament.settings.id)
        return self._warnings

    def _pool(self, theirs: _Rows) -> None:
        known = set(map(identity, self._store.log.rows(theirs[0].stream)))
        if new := [row for row in theirs if identity(row) not in known]:
            validate_stream(self._store, theirs)
            self._store.log.adopt(theirs[0].stream, new)
            versions = events_of([row for row in new if row.type == BRANCHED])
            self._arrived.update(event.payload["id"] for event in versions)

    def _take(self, incoming: IncomingStream) -> None:
        (theirs, line), store = incoming, self._store
        ours, kind = store.log.rows(theirs[0].stream), theirs[0].stream[:1]
        # A pinned catalogue is named by its content, in whatever order that is written.
        if ours and kind == b"p":
            return
        if is_new := not continues(ours, theirs):
            validate_stream(store, theirs)
        if kind == b"t":
            begun = events_of([row for row in theirs if row.type == BEGAN]) if is_new else []
            self._needed += [(stream_id(b"m", event.payload["match"]), line) for event in begun]
            if not ours:
                self._whole_tournaments.append(theirs[0].stream)
            elif can_merge(ours, theirs):
                self._tournaments.append((ours, theirs))
            elif not continues(theirs, ours):
                self._other_rounds.append(incoming)
                self._disputed |= other_rounds.disputed_matches(ours, theirs)
        if is_new and continues(theirs, ours):
            self._continue(theirs[len(ours) :], is_new=not ours)
        elif is_new and kind != b"t":
            self._parted.append(incoming)
            return
        if kind == b"m" and ours and ours[0].author != theirs[0].author:  # It came by its sheet.
            take_ownership(store, theirs)

    def _continue(self, rows: _Rows, is_new: bool) -> None:
        if rows[0].stream[:1] != b"m":
            self._store.log.adopt(rows[0].stream, rows)
            return
        extend_match(self._store, rows)
        if is_new:
            self.added += 1
        else:
            self.continued += 1

    def _their_versions(self, stream: bytes) -> list[KeptVersion]:
        return [version for version, _ in self._conflicts if version.subject == stream]

    def _choose_rounds(self) -> dict[bytes, Settlement]:
        """Gives the other log's choices against our rounds, unless this log's are later."""
        store, taken, gained = self._store, {}, set[bytes]()
        for theirs, _ in self._other_rounds:
            ours = store.log.rows(stream := theirs[0].stream)
            there = other_rounds.choice_about(ours, self._their_versions(stream))
            here = other_rounds.choice_about(theirs, kept.kept_versions(store, stream))
            is_overruled = there and here and here.rejects and _is_later(here, there, ours, theirs)
            if there and there.rejects and not is_overruled:
                taken[stream] = there
                gained |= other_rounds.disputed_matches(ours, theirs)
            else:
                self._differing.add(stream)
        for incoming in self._held:
            ours = store.log.rows(stream := incoming.rows[0].stream)
            if stream in gained or (ours and not other_rounds.only_voids(ours, incoming.rows)):
                self._take(incoming)
            elif not ours:
                kept.keep(store, incoming.rows)
        return taken

    def _merge_other_rounds(self, theirs: _Rows, their_choice: Settlement | None) -> None:
        store, stream = self._store, theirs[0].stream
        ours, versions = store.log.rows(stream), kept.kept_versions(store, stream)
        shared = shared_part(theirs, ours)
        self._warnings += merge_tournament(store, ours, shared, self._joined, False)
        if their_choice:
            self._warnings += other_rounds.take_rounds(store, theirs, their_choice.time)
        elif not continues(ours, theirs):
            choice = other_rounds.choice_about(theirs, versions)
            is_new = kept.keep(store, theirs)
            if choice and choice.rejects:
                done = [each for each in versions if each.choice]
                self._warnings += other_rounds.drop_rounds(store, theirs, done)
                if is_new:
                    kept.note_choice(store, theirs, choice)

    def _compare_parted(self) -> None:
        while self._parted:
            theirs, line = self._parted.pop(0)
            with _at(line):
                self._compare(theirs, line)

    def _compare(self, theirs: _Rows, line: int) -> None:
        store, stream = self._store, theirs[0].stream
        ours = store.log.rows(stream)
        if stream[:1] == b"d":
            self._reconcile(ours, theirs)
            return
        pin_format_2(store, theirs, self._arrived)
        if self._is_kept_twice(ours, theirs):
            self._differing.add(stream)
            self._take(IncomingStream(kept.as_duplicate(store, theirs) or [], line))
            return
        is_settled = self._reconcile(ours, theirs)
        if is_settled:
            pool_notes(store, ours, theirs)
        carry_variations(store, ours, theirs, is_same_match=is_settled)
        # No sheet says that a tournament has finished, and its secrets open whichever is kept.
        unsealing = [row for row in theirs if row.type == UNSEALED]
        is_sealed = all(row.type != UNSEALED for row in store.log.rows(stream))
        if unsealing and is_sealed and ours[0].payload == theirs[0].payload:
            extend_match(store, [unsealing[0]._replace(request=b"")])

    def _is_kept_twice(self, ours: _Rows, theirs: _Rows) -> bool:
        """Whether either log has kept both. If only theirs has, this one now does too."""
        store = self._store
        if kept.as_duplicate(store, theirs):
            return True
        for _, rows, choice in self._their_versions(ours[0].stream):
            if choice and choice.kept == "both" and continues(ours, rows):
                if agree(store, ours, theirs) or self._has_taken(theirs):
                    return False
                kept.note_choice(store, theirs, choice)
                kept.add_beside(store, theirs)
                self.added += 1
                return True
        return False

    def _has_taken(self, theirs: _Rows) -> bool:
        return any(
            choice and not choice.rejects and continues(theirs, rows)
            for _, rows, choice in kept.kept_versions(self._store, theirs[0].stream)
        )

    def _reconcile(self, ours: _Rows, theirs: _Rows) -> bool:
        """Bring two parted histories together. Returns False if the organiser must choose."""
        store, stream = self._store, theirs[0].stream
        versions = kept.kept_versions(store, stream)
        if not agree(store, ours, theirs):
            if joined := join(store, ours, theirs):
                self._joined[joined.versions[0].header.id] = joined
                if joined.took_theirs:
                    self.continued += 1
                take_unwritten(store, theirs)
                return True
            here, there = History(ours, versions), History(theirs, self._their_versions(stream))
            our_lead, their_lead = lead_of(store, here, there), lead_of(store, there, here)
            if our_lead and not (their_lead and _is_later(their_lead, our_lead, theirs, ours)):
                self._differing.add(stream)
                return True
            if not (their_lead and catch_up(store, ours, theirs, their_lead)):
                kept.keep(store, theirs)
                self._differing.add(stream)
                return False
            if stream[:1] == b"m":
                self.continued += 1
        if stream[:1] == b"m":
            take_unwritten(store, theirs)
        # The two logs now agree, so the other's earlier versions need no choice.
        for _, rows, choice in versions:
            if not choice and continues(theirs, rows) and not agree(store, rows, theirs):
                time = kept.choice_time(store, stream)
                kept.note_choice(store, rows, Settlement("ours", time, is_automatic=True))
        return True

    def _take_duplicates(self) -> None:
        """A match that the other log keeps beside its own may be this log's, under another id."""
        log = self._store.log
        for theirs, line in self._duplicates:
            for version, _ in self._conflicts:
                is_duplicate = kept.duplicate_opening(version.rows).stream == theirs[0].stream
                if is_duplicate and version.subject in self._differing:
                    is_ours = continues(log.rows(version.subject), version.rows)
                    if is_ours and not log.head(theirs[0].stream):
                        theirs = kept.opened_as(version.rows[0], theirs)
            with _at(line):
                self._take(IncomingStream(theirs, line))
            self._compare_parted()

    def _take_conflicts(self) -> None:
        log = self._store.log
        for version, theirs in self._conflicts:
            if continues(log.rows(version.subject), version.rows):  # That version is ours.
                continue
            # A choice between two other versions says nothing about this log's.
            is_foreign = version.subject in self._differing
            known = set(map(identity, log.rows(theirs[0].stream)))
            new = [row for row in theirs if identity(row) not in known]
            log.adopt(theirs[0].stream, [r for r in new if r.type != SETTLED or not is_foreign])
