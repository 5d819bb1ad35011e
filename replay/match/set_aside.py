"""A match is set aside when it is void only because its pairing ended before it did."""

from replay.match.replayed import ReplayedMatch
from schemas.model.events import AMENDED, FOLLOWED, Event


def is_set_aside(match: ReplayedMatch) -> bool:
    """Whether a match's pairing made it void, and nobody has since done so for another reason."""
    if not match.header.void:
        return False
    voided = max(event.number for event in match.events if "void" in event.payload)
    return any("aside" in event.payload for event in match.events[voided : voided + 1])


def setting_aside(match: ReplayedMatch) -> list[Event]:
    """The events that set this match aside."""
    return [
        Event(match.head + 1, AMENDED, {"void": True}),
        Event(match.head + 2, FOLLOWED, {"aside": True}),
    ]
