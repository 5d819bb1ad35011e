"""A match with its players' names replaced, for publishing."""

from collections.abc import Callable, Mapping
from typing import Any

from replay._match import Match
from schemas import _events as events
from schemas._shape import SEATS


def under_pseudonyms(match: Match, pseudonym: Callable[[str], str]) -> Match:
    """Notes are left out, since they may name someone."""

    def header(payload: Mapping[str, Any]) -> dict[str, Any]:
        replaced = {"player": ""}
        return {**payload} | {
            seat: {**payload[seat], **replaced, "name": pseudonym(match.header.players[seat])}
            for seat in SEATS
            if seat in payload
        }

    stream = [
        event._replace(payload=header(event.payload))
        if event.type in (events.OPENED, events.AMENDED)
        else event
        for event in match.events
        if event.type not in (events.NOTED, events.ERASED)
    ]
    return Match(stream, match.pinned)
