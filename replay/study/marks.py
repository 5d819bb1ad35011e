"""Tells a step from the one that has its identity in another log's version of the match."""

import hashlib
import json

from replay.match.replayed import ReplayedMatch


def mark_of(match: ReplayedMatch, identity: int) -> str:
    """Of the event that first stored it, without its cards. Empty for the set-up."""
    if not 0 < identity <= match.head:
        return ""
    event = match.events[identity - 1]
    place = [event.type, *(event.payload.get(key) for key in ("seat", "verb", "before"))]
    return hashlib.blake2b(json.dumps(place).encode(), digest_size=4).hexdigest()
