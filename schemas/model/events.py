"""Events: the facts that a log holds. docs/log.md describes each type."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

# A match's stream.
OPENED = "opened"
AMENDED = "amended"
DEFINED = "defined"
ACTED = "acted"
NOTED = "noted"
ERASED = "erased"
REPORTED = "reported"
RETRACTED = "retracted"
RESTORED = "restored"
REPLACED = "replaced"
INSERTED = "inserted"
UNSEALED = "unsealed"
WITHDRAWN = "withdrawn"
REVERSED = "reversed"
FOLLOWED = "followed"
EXPOSED = "exposed"
CONFIRMED = "confirmed"
REVEALED = "revealed"
RESTATED = "restated"
# A pinned catalogue's stream.
PINNED = "pinned"
# A game's catalogue's stream.
CATALOGUED = "catalogued"
APPLIED = "applied"
PROPOSED = "proposed"
DECIDED = "decided"
VOIDED = "voided"  # A tournament's stream has this type too.
# A deck's stream.
SAVED = "saved"
# A variation's stream.
BRANCHED = "branched"
ANCHORED = "anchored"
# The players' stream.
RENAMED = "renamed"
JOINED = "joined"
CHOSE = "chose"
# The stream of changes made to many matches at once.
LABELLED = "labelled"
# A tournament's stream.
FOUNDED = "founded"
CONFIGURED = "configured"
ENTERED = "entered"
DROPPED = "dropped"
PAIRED = "paired"
UNPAIRED = "unpaired"
CLOCKED = "clocked"
BEGAN = "began"
CLOSED = "closed"
REVISED = "revised"
FINISHED = "finished"
# A season's stream.
ARRANGED = "arranged"
# A conflict's stream.
DIVERGED = "diverged"
SETTLED = "settled"

VERSION = 1  # Every type is at this version. A later one needs an upgrade in `recorder/storage`.
ORGANISER = "org"
MERGING = "merge"  # The author of a table's result that a merge states again.
DECISIONS = ("accepted", "declined", "at-once", "withdrawn")  # What can become of a proposal.
CHOICES = ("ours", "theirs", "both")  # What the organiser can keep of a conflict.


def author_for(player: str) -> str:
    """The author of a player's events, which is the same on all their devices and in every log."""
    return f"p:{player}"


def player_in(author: str) -> str:
    """The id of the player that an author is, or an empty string for any other author."""
    return author[2:] if author.startswith("p:") else ""


class Event(Struct, frozen=True, gc=False):
    """One event of a stream. Its number, counted from 1, is also the identity of its action."""

    number: int
    type: str
    payload: Mapping[str, Any]
    author: str = ORGANISER
    time: int = 0  # Milliseconds since 1970, UTC; 0 until it is stored.
    ends_request: bool = True
