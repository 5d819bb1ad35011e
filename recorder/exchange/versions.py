"""Compares two logs' versions of one stream."""

from collections.abc import Sequence

from recorder.storage.events import events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from replay.editing.sheet_diff import sheet_diff
from replay.editing.sheet_writer import write_sheet
from replay.match.playthrough import cards_named
from replay.match.replayed import ReplayedMatch
from schemas.model import events
from schemas.model.decks import saved_deck_from
from schemas.model.events import Event
from schemas.wording.refusals import Refusal

NOTES = (events.NOTED, events.ERASED)
SUBJECTS = {b"m": "match", b"d": "deck", b"t": "tournament"}


def since_founded(rows: Sequence[EventRow]) -> Sequence[EventRow]:
    return rows[max(at for at, row in enumerate(rows) if row.type == events.FOUNDED) :]


def content(rows: Sequence[EventRow]) -> list[tuple[str, int, str]]:
    """What the events say, whoever stored them and when."""
    return [(row.type, row.version, row.payload) for row in rows]


def identity(row: EventRow) -> tuple[object, ...]:
    """The same event has another number in each log that took it in."""
    return row.type, row.version, row.payload, row.time, row.author


def continues(rows: Sequence[EventRow], beginning: Sequence[EventRow]) -> bool:
    return content(rows[: len(beginning)]) == content(beginning)


def as_text(store: Store, rows: Sequence[EventRow], notation: str = "en") -> str:
    """A version of a match or a deck as it now stands. A match is a sheet, in that language."""
    stream = events_of(rows)
    if rows[0].stream[:1] == b"m":
        return write_sheet(store.matches.replayed(stream), notation)
    deck = saved_deck_from(stream[-1].payload, 0)
    about = [f"{key}: {value}" for key, value in stream[-1].payload.items() if key != "cards"]
    return "\n".join([*about, *(f"{copies} {name}" for name, _, copies in deck.cards), ""])


def without_notes(store: Store, rows: Sequence[EventRow]) -> ReplayedMatch:
    """A match whose notes are blanked. Notes are pooled, and take no part in a comparison."""
    blanked = [
        row._replace(type=events.FOLLOWED, payload="{}") if row.type in NOTES else row
        for row in rows
    ]
    return store.matches.replayed(events_of(blanked))


def changes_towards(
    store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow]
) -> list[Event]:
    """The events that make our match read as theirs, apart from notes."""
    match, other = (without_notes(store, rows) for rows in (ours, theirs))
    if match.header.game != other.header.game:
        raise Refusal("conflict-of-games")
    if match.header.rules != other.header.rules:
        raise Refusal("id-of-other-rules", id=match.header.id, rules=match.header.rules)
    return sheet_diff(match, other, whole=True)


def agree(store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> bool:
    """Two versions that read alike agree, however they came to it."""
    return gist(store, ours) == gist(store, theirs)


def gist(store: Store, rows: Sequence[EventRow]) -> object:
    """How a match or a deck reads, apart from notes and from cards that nothing needs."""
    if rows[0].stream[:1] != b"m":
        return as_text(store, rows)
    match = without_notes(store, rows)
    cards = {card.id: card for card in cards_named(match)}
    lines = write_sheet(match).split("\n")
    return cards, [line for line in lines if not line.startswith(("card:", "unconfirmed:"))]


def extend_match(store: Store, rows: Sequence[EventRow]) -> None:
    store.log.adopt(rows[0].stream, rows)
    store.projections.update(store.matches.replayed(store.log.read(rows[0].stream)))
