"""A match, deck or tournament that two logs changed differently. Both versions are kept.

The other log's version lies whole inside one event of a stream of its own, where it counts for
nothing. That event is made from the version alone, so every log that keeps it keeps the same one.
"""

import hashlib
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from recorder.archive import Archive
from recorder.exchange.disputes import Dispute, disputes, prefer, settle_dispute, version_in_words
from recorder.exchange.versions import (
    SUBJECTS,
    agree,
    as_text,
    content,
    continues,
    extend_match,
    since_founded,
)
from recorder.storage.events import NotFound, Request, encode, events_of, stream_id
from recorder.storage.rows import EventRow
from replay.editing.revision import revision
from replay.match.replayed import ReplayedMatch
from replay.tournaments.state import tournament_of
from replay.tournaments.wording import meeting
from schemas.games.shape import SEATS
from schemas.model import events
from schemas.model.events import Event
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal

STREAM = b"x"
_ID_KEPT = 53  # Characters. With a conflict's id, that makes the longest id that a sheet may have.


class Conflict(NamedTuple):
    id: str
    subject: str  # `match`, `deck`, `tournament` or `pairing`.
    subject_id: str
    title: str
    ours: str  # Each version, as text.
    theirs: str
    kept: str  # One of CHOICES, or empty until the organiser has chosen.
    rows: list[EventRow]

    @property
    def about(self) -> Message:
        return say(f"upkeep.subject-{self.subject}", id=self.subject_id, title=excerpt(self.title))

    def differences(self) -> Iterator[tuple[list[str], list[str]]]:
        """Each run of lines that differs: ours, and theirs."""
        ours, theirs = (list(filter(None, text.split("\n"))) for text in (self.ours, self.theirs))
        for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
            if tag != "equal":
                yield ours[a:b], theirs[c:d]


def _conflict_id(rows: Sequence[EventRow]) -> str:
    whole = encode([rows[0].stream.hex(), content(rows)])
    return hashlib.blake2b(whole.encode(), digest_size=5).hexdigest()


def keep(archive: Archive, rows: Sequence[EventRow]) -> None:
    """Store the other log's version, unless it is stored already."""
    conflict_id = _conflict_id(rows)
    stream = stream_id(STREAM, conflict_id)
    if not archive.log.head(stream):
        kept = [
            {name: getattr(row, name) for name in ("type", "version", "time", "author")}
            | {"payload": event.payload}
            for row, event in zip(rows, events_of(rows), strict=True)
        ]
        payload = encode({"id": conflict_id, "stream": rows[0].stream.hex(), "events": kept})
        time, author = rows[-1].time, events.ORGANISER
        row = EventRow(stream, 1, events.DIVERGED, events.VERSION, payload, time, author, None, b"")
        archive.log.adopt(stream, [row])


def kept_rows(diverged: Event) -> list[EventRow]:
    stream = bytes.fromhex(diverged.payload["stream"])
    return [
        EventRow(
            stream, number, key=None, request=b"", **kept | {"payload": encode(kept["payload"])}
        )
        for number, kept in enumerate(diverged.payload["events"], 1)
    ]


def copy_opening(kept: Sequence[EventRow]) -> EventRow:
    """How a version begins as a match of its own: alike in every log, so that it is stored once."""
    opening = events_of(kept[:1])[0].payload
    copy_id = f"{opening['id'][:_ID_KEPT]}-{_conflict_id(kept)}"
    return kept[0]._replace(
        stream=stream_id(b"m", copy_id), payload=encode({**opening, "id": copy_id})
    )


def opened_as(opening: EventRow, rows: Sequence[EventRow]) -> list[EventRow]:
    """A match's events under another id. A retry's key stays with the match that it was sent to."""
    return [opening, *(row._replace(stream=opening.stream, key=None) for row in rows[1:])]


def note_agreement(archive: Archive, theirs: Sequence[EventRow]) -> None:
    """The other log has come round to our version, so its earlier ones need no choice."""
    for stream in archive.log.streams(STREAM):
        first, *later = archive.log.read(stream)
        kept = kept_rows(first)
        if not later and kept[0].stream == theirs[0].stream and continues(theirs, kept):
            _note_choice(archive, stream, "ours")


def _note_choice(archive: Archive, stream: bytes, kept: str) -> None:
    settled = Event(archive.log.head(stream) + 1, events.SETTLED, {"kept": kept})
    archive.log.append(stream, [settled], Request())


def _of_dispute(archive: Archive, dispute: Dispute, language: str) -> Conflict:
    tournament, *versions = dispute
    ours, theirs = (
        word(version_in_words(archive, tournament, each), language) for each in versions
    )
    title = word(meeting(tournament, dispute.ours), language)
    return Conflict(
        dispute.id, "pairing", tournament.settings.name, title, f"{ours}\n", f"{theirs}\n", "", []
    )


def list_conflicts(archive: Archive, language: str = "en", notation: str = "en") -> list[Conflict]:
    """Those that still say something which this log does not: the unsettled ones first."""
    streams = [archive.log.read_by_time(stream) for stream in archive.log.streams(STREAM)]
    firsts = [next(e for e in stream if e.type == events.DIVERGED) for stream in streams]
    versions = list(map(kept_rows, firsts))
    found = [_of_dispute(archive, dispute, language) for dispute in disputes(archive)]
    for stream, first, theirs in zip(streams, firsts, versions, strict=True):
        ours = archive.log.rows(theirs[0].stream)
        later = (rows for rows in versions if rows[0].stream == theirs[0].stream)
        later = (rows for rows in later if len(rows) > len(theirs))
        if not ours or any(continues(rows, theirs) for rows in (ours, *later)):
            continue
        if not agree(archive, ours, theirs):
            opening, subject = events_of(ours[:1])[0].payload, SUBJECTS[ours[0].stream[:1]]
            title = opening.get("name") or " – ".join(opening[seat]["name"] for seat in SEATS)
            kept = [event.payload["kept"] for event in stream if event.type == events.SETTLED]
            found.append(
                Conflict(
                    first.payload["id"],
                    subject,
                    opening["id"],
                    title,
                    as_text(archive, ours, language, notation),
                    as_text(archive, theirs, language, notation),
                    kept[-1] if kept else "",
                    theirs,
                )
            )
    return sorted(found, key=lambda each: bool(each.kept))


def conflict_called(archive: Archive, conflict_id: str, language: str = "en") -> Conflict:
    for each in list_conflicts(archive, language):
        if each.id == conflict_id:
            return each
    raise NotFound("no-such-conflict", id=excerpt(conflict_id))


def settle(archive: Archive, conflict_id: str, kept: str) -> None:
    """Taking theirs adds events too, so our version stays in the history."""
    with archive.pairings.deferred():
        chosen = conflict_called(archive, conflict_id)
        if kept == "both" and chosen.subject != "match":
            raise Refusal("both-needs-match")
        for dispute in [each for each in disputes(archive) if each.id == conflict_id]:
            settle_dispute(archive, dispute, takes_theirs=kept == "theirs")
            return
        if chosen.subject == "tournament":
            versions = (
                archive.tournaments.get(chosen.subject_id),
                tournament_of(events_of(chosen.rows)),
            )
            prefer(archive, *(versions if kept == "ours" else versions[::-1]))
        if kept == "both":
            _add_beside(archive, chosen.rows)
        elif kept == "theirs":
            _take(archive, chosen)
        _note_choice(archive, stream_id(STREAM, conflict_id), kept)


def _add_beside(archive: Archive, theirs: Sequence[EventRow]) -> None:
    """As a match of its own, which counts in no tournament's standings.

    If an earlier state of this version was kept so, that match goes on instead.
    """
    versions = [kept_rows(archive.log.read(each)[0]) for each in archive.log.streams(STREAM)]
    earlier = [rows for rows in versions if rows[0].stream == theirs[0].stream]
    for version in (rows for rows in earlier if continues(theirs, rows)):
        wanted = opened_as(copy_opening(version), theirs)
        copy = archive.log.rows(wanted[0].stream)
        if copy and len(copy) < len(wanted) and continues(wanted, copy):
            extend_match(archive, wanted[len(copy) :])
            return
        if copy and (len(version) == len(theirs) or continues(copy, wanted)):
            return
    extend_match(archive, opened_as(copy_opening(theirs), theirs))


def _take(archive: Archive, chosen: Conflict) -> None:
    stream, rows = chosen.rows[0].stream, chosen.rows
    if chosen.subject != "match":
        # A deck's last event is all of it, and a tournament begins again at each `founded`.
        archive.log.adopt(stream, rows[-1:] if chosen.subject == "deck" else since_founded(rows))
        return
    theirs = archive.matches.replayed(events_of(rows))

    def decide(ours: ReplayedMatch) -> list[Event]:
        if ours.header.game != theirs.header.game:
            raise Refusal("conflict-of-games")
        if ours.header.rules != theirs.header.rules:
            raise Refusal("id-of-other-rules", id=ours.header.id, rules=ours.header.rules)
        return revision(ours, theirs, whole=True)

    if decide(archive.matches.get(chosen.subject_id)):
        archive.matches.change(chosen.subject_id, Request(), decide)
