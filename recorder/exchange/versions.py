"""Compares two logs' versions of one stream."""

from collections.abc import Sequence

from recorder.archive import Archive
from recorder.storage.events import events_of
from recorder.storage.rows import EventRow
from replay.editing.sheet_writer import write_sheet
from replay.match.named_cards import cards_named
from schemas.model import events
from schemas.model.decks import saved_deck_from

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


def as_text(archive: Archive, rows: Sequence[EventRow], notation: str = "en") -> str:
    """A version of a match or a deck as it now stands. A match is a sheet, in that language."""
    stream = events_of(rows)
    if rows[0].stream[:1] == b"m":
        return write_sheet(archive.matches.replayed(stream), notation)
    deck = saved_deck_from(stream[-1].payload, 0)
    about = [f"{key}: {value}" for key, value in stream[-1].payload.items() if key != "cards"]
    return "\n".join([*about, *(f"{copies} {name}" for name, _, copies in deck.cards), ""])


def agree(archive: Archive, ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> bool:
    """Two versions that read alike agree, however they came to it."""
    return gist(archive, ours) == gist(archive, theirs)


def gist(archive: Archive, rows: Sequence[EventRow]) -> object:
    """How a match or a deck reads. A card's definition that nothing needs makes no difference."""
    if rows[0].stream[:1] != b"m":
        return as_text(archive, rows)
    match = archive.matches.replayed(events_of(rows))
    cards = {card.id: card for card in cards_named(match)}
    lines = write_sheet(match).split("\n")
    return cards, [line for line in lines if not line.startswith(("card:", "unconfirmed:"))]


def extend_match(archive: Archive, rows: Sequence[EventRow]) -> None:
    archive.log.adopt(rows[0].stream, rows)
    archive.projections.update(archive.matches.replayed(archive.log.read(rows[0].stream)))
