"""Closes the secrets that a phone's owner wrote as their own log's organiser.

An organiser's result would otherwise open them to everyone in a league.
"""

from collections.abc import Container
from contextlib import closing, suppress
from pathlib import Path

from recorder.recording.closed_hands import close_hands
from recorder.storage.database import Database
from recorder.storage.sqlite_files import connect_to_read
from recorder.store import Store
from recorder.streams.matches import STREAM
from recorder.upkeep.salvaging import UNREADABLE
from replay.match.disclosure import list_choices
from replay.match.replayed import ReplayedMatch
from schemas.model.events import AMENDED

# The matches that have changed since a position, and that have a note, a hand or a deck.
_MAY_HAVE_SECRETS = """
    SELECT json_extract(payload, '$.id') FROM events WHERE number = 1 AND stream IN (
        SELECT stream FROM events
        WHERE stream IN (SELECT stream FROM events WHERE position > ? AND substr(stream, 1, 1) = ?)
          AND (type = 'noted' OR instr(payload, '"private"') OR instr(payload, '"holds"')
            OR instr(payload, '"deck"') OR instr(payload, '"archetype"')))"""


def close_secrets(store: Store) -> None:
    """Close what the log's owner has written since this was last done. They still see it all."""
    if (since := store.owner.closed_up_to) == store.log.size():
        return
    with store.database.transaction():
        for (match_id,) in store.database.rows(_MAY_HAVE_SECRETS, (since, STREAM)):
            close_match(store, match_id)
        store.owner.note_closed(store.log.size())


def left_unclosed(log: Path, events: Database) -> list[str]:
    """The matches of an owner's log that they could not close, as in one that was rescued."""
    with suppress(*UNREADABLE), closing(connect_to_read(log, 0)) as connection:
        for (since,) in connection.execute("SELECT closed_up_to FROM owner"):
            return [str(found) for (found,) in events.rows(_MAY_HAVE_SECRETS, (since, STREAM))]
    return []


def close_match(store: Store, match_id: str) -> None:
    match = store.matches.get(match_id, remember=False)
    if match.tournament:  # Its event has its own rule.
        return
    close_lists(store, match, but=list_choices(match))
    close_hands(store, match_id)


def close_lists(store: Store, match: ReplayedMatch, but: Container[str] = ()) -> None:
    """Mark each seat's list and archetype as closed, except in the seats that `but` holds."""
    if marks := {
        seat: {"closed": True}
        for seat, each in match.header.seats.items()
        if (each.deck or each.archetype) and seat not in but
    }:
        store.matches.follow(match.header.id, AMENDED, marks)
