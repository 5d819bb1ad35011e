"""A match, deck or tournament that two logs changed differently. Both versions are kept.

The other log's version lies whole inside one event of a stream of its own, where it counts for
nothing. That event is made from the version alone, so every log that keeps it keeps the same one.
"""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from recorder._archive import Archive
from recorder._log import NotFound, Request, Row, encode, events_of, stream_id
from replay._match import Match
from replay._revision import revision
from replay._sheet_writer import write_sheet
from schemas import _events as events
from schemas._decks import saved_deck_from
from schemas._events import Event
from schemas._messages import Message, Refusal, say
from schemas._shape import SEATS
from schemas._text import excerpt

STREAM = b"x"
_SUBJECTS = {b"m": "match", b"d": "deck", b"t": "tournament"}


class Divergence(NamedTuple):
    id: str
    subject: str  # `match`, `deck` or `tournament`.
    subject_id: str
    title: str
    ours: str  # Each version, as text.
    theirs: str
    kept: str  # One of CHOICES, or empty until the organiser has chosen.
    rows: list[Row]

    @property
    def about(self) -> Message:
        return say(f"upkeep.subject-{self.subject}", id=self.subject_id, title=excerpt(self.title))

    def differences(self) -> Iterator[tuple[list[str], list[str]]]:
        """Each run of lines that differs: ours, and theirs."""
        ours, theirs = (list(filter(None, text.split("\n"))) for text in (self.ours, self.theirs))
        for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
            if tag != "equal":
                yield ours[a:b], theirs[c:d]


def content(rows: Sequence[Row]) -> list[tuple[str, int, str]]:
    """What the events say, whoever stored them and when."""
    return [(row.type, row.version, row.payload) for row in rows]


def continues(rows: Sequence[Row], beginning: Sequence[Row]) -> bool:
    return content(rows[: len(beginning)]) == content(beginning)


def as_text(archive: Archive, rows: Sequence[Row]) -> str:
    """A version as it now stands. Two that read alike agree, however they came to it."""
    stream = events_of(rows)
    match _SUBJECTS[rows[0].stream[:1]]:
        case "match":
            return write_sheet(archive.matches.folded(stream))
        case "deck":
            deck = saved_deck_from(stream[-1].payload, 0)
            about = [
                f"{key}: {value}" for key, value in stream[-1].payload.items() if key != "cards"
            ]
            return "\n".join([*about, *(f"{copies} {name}" for name, _, copies in deck.cards), ""])
    return "".join(f"{row.type} {row.payload}\n" for row in _since_founded(rows))


def _since_founded(rows: Sequence[Row]) -> Sequence[Row]:
    return rows[max(at for at, row in enumerate(rows) if row.type == events.FOUNDED) :]


def keep(archive: Archive, rows: Sequence[Row]) -> None:
    """Store the other log's version, unless it is stored already."""
    whole = encode([rows[0].stream.hex(), content(rows)])
    conflict_id = hashlib.blake2b(whole.encode(), digest_size=5).hexdigest()
    stream = stream_id(STREAM, conflict_id)
    if not archive.log.head(stream):
        kept = [
            {name: getattr(row, name) for name in ("type", "version", "time", "author")}
            | {"payload": event.payload}
            for row, event in zip(rows, events_of(rows), strict=True)
        ]
        payload = encode({"id": conflict_id, "stream": rows[0].stream.hex(), "events": kept})
        time, author = rows[-1].time, events.ORGANISER
        row = Row(stream, 1, events.DIVERGED, events.VERSION, payload, time, author, None, b"")
        archive.log.adopt(stream, [row])


def kept_rows(diverged: Event) -> list[Row]:
    stream = bytes.fromhex(diverged.payload["stream"])
    return [
        Row(stream, number, key=None, request=b"", **kept | {"payload": encode(kept["payload"])})
        for number, kept in enumerate(diverged.payload["events"], 1)
    ]


def is_about_our_own(archive: Archive, rows: Sequence[Row]) -> bool:
    """Whether this is a conflict in which the other log keeps a version that came from here."""
    if rows[0].type != events.DIVERGED:
        return False
    kept = kept_rows(events_of(rows[:1])[0])
    return continues(archive.log.rows(kept[0].stream), kept)


def note_agreement(archive: Archive, theirs: Sequence[Row]) -> None:
    """The other log has come round to our version, so its earlier ones need no choice."""
    for stream in archive.log.streams(STREAM):
        first, *later = archive.log.read(stream)
        kept = kept_rows(first)
        if not later and kept[0].stream == theirs[0].stream and continues(theirs, kept):
            _note_choice(archive, stream, "ours")


def _note_choice(archive: Archive, stream: bytes, kept: str) -> None:
    settled = Event(archive.log.head(stream) + 1, events.SETTLED, {"kept": kept})
    archive.log.append(stream, [settled], Request())


def divergences(archive: Archive) -> list[Divergence]:
    """Those that still say something which this log does not: the unsettled ones first."""
    streams = [archive.log.read_by_time(stream) for stream in archive.log.streams(STREAM)]
    firsts = [next(e for e in stream if e.type == events.DIVERGED) for stream in streams]
    versions, found = list(map(kept_rows, firsts)), []
    for stream, first, theirs in zip(streams, firsts, versions, strict=True):
        ours = archive.log.rows(theirs[0].stream)
        later = (rows for rows in versions if rows[0].stream == theirs[0].stream)
        later = (rows for rows in later if len(rows) > len(theirs))
        if not ours or any(continues(rows, theirs) for rows in (ours, *later)):
            continue
        texts = as_text(archive, ours), as_text(archive, theirs)
        if texts[0] != texts[1]:
            opening, subject = events_of(ours[:1])[0].payload, _SUBJECTS[ours[0].stream[:1]]
            title = opening.get("name") or " – ".join(opening[seat]["name"] for seat in SEATS)
            kept = [event.payload["kept"] for event in stream if event.type == events.SETTLED]
            found.append(
                Divergence(
                    first.payload["id"],
                    subject,
                    opening["id"],
                    title,
                    texts[0],
                    texts[1],
                    kept[-1] if kept else "",
                    theirs,
                )
            )
    return sorted(found, key=lambda each: bool(each.kept))


def divergence(archive: Archive, conflict_id: str) -> Divergence:
    for each in divergences(archive):
        if each.id == conflict_id:
            return each
    raise NotFound("no-such-conflict", id=excerpt(conflict_id))


def settle(archive: Archive, conflict_id: str, kept: str) -> None:
    """Taking theirs adds events too, so our version stays in the history."""
    with archive.database.transaction():
        chosen = divergence(archive, conflict_id)
        if kept == "both" and chosen.subject != "match":
            raise Refusal("both-needs-match")
        if kept == "both" != chosen.kept:
            _add_beside(archive, archive.matches.folded(events_of(chosen.rows)))
        elif kept == "theirs":
            _take(archive, chosen)
        _note_choice(archive, stream_id(STREAM, conflict_id), kept)


def _add_beside(archive: Archive, theirs: Match) -> None:
    """As a match of its own, which counts in no tournament's standings."""
    opened, *rest = theirs.events
    opening = {**opened.payload, "id": secrets.token_hex(8)}
    archive.matches.add(Match([opened._replace(payload=opening), *rest], theirs.pinned), Request())


def _take(archive: Archive, chosen: Divergence) -> None:
    stream, rows = chosen.rows[0].stream, chosen.rows
    if chosen.subject != "match":
        # A deck's last event is all of it, and a tournament begins again at each `founded`.
        archive.log.adopt(stream, rows[-1:] if chosen.subject == "deck" else _since_founded(rows))
        return
    theirs = archive.matches.folded(events_of(rows))

    def decide(ours: Match) -> list[Event]:
        if ours.header.game != theirs.header.game:
            raise Refusal("conflict-of-games")
        changes = revision(ours, theirs)
        if theirs.is_open and theirs.tournament and not ours.extended(changes).is_open:
            changes.append(Event(ours.head + len(changes) + 1, events.UNSEALED, {}))
        return changes

    if decide(archive.matches.get(chosen.subject_id)):
        archive.matches.change(chosen.subject_id, Request(), decide)
