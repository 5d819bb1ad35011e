"""Events: the facts that a log holds. This is the reference for each type and its payload.

Events say what the scorer saw. What follows from them, such as who won a fight, is worked out on
replay. The types are grouped by stream, with the letter that begins such a stream's id.

schemas/validation/events.py and tournaments.py check each payload's exact form, and
recorder/storage/migrations.py describes the table that holds the events.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

# A match's stream, `m`. A step's identity is the number of the event that first stored it.

# The first event: the header, with `id`, `game`, `rules` and `catalogue`, which is the hash of the
# cards that the match pins. `tournament` names its tournament and pairing. `played_in` is a sheet's
# `tournament`, and `unconfirmed` has the seats that its sheet still awaited. A seat with `closed`
# has a closed deck's list.
OPENED = "opened"
# The header keys that change. An empty value clears its key. With `swapped`, the players first
# change seats, each with their deck. `tournament` moves the match to the same players' pairing in
# another version of its round.
AMENDED = "amended"
# A `card` for this match, which overrides a pinned one. It has `adopted` if it came from the
# catalogue, and `typed` if it was entered during the match, and so reaches the catalogue.
DEFINED = "defined"
WITHDRAWN = "withdrawn"  # The card that the event numbered `definition` defined is taken back.
# A step at the end: `seat`, `verb` and `args`. A card in `args` is an object with a `name`. A card
# in play also has `by`, the identity of the step that brought it in, so that a correction elsewhere
# cannot turn it into another copy. A step may also have these keys:
#   `supplied`  The reader added the step.
#   `private`   It names a hidden card.
#   `held`      A sheet marked it `~`, although it would fit.
#   `inferred`  It was worked out, not seen: it was entered in a gap, or marked `?`. A step that a
#               correction leaves inside a gap counts as worked out without this key.
#   `at`        Its time in a video, in seconds, to a tenth. Whoever sees the step sees its time.
#   `joined`    One tap stored it and the change before. Only `acted` has this key.
ACTED = "acted"
# A step as in `acted`, in front of the step whose identity is `before`, or else at the end.
INSERTED = "inserted"
# A new action, as in `acted`, for the `step` of that identity, which it keeps. An undo, or a sheet
# that changes only the step's time, adds `restores`: the event that first held the action, whose
# author's secret it stays.
REPLACED = "replaced"
RETRACTED = "retracted"  # The `steps` with these identities are taken out.
RESTORED = "restored"  # The `steps` with these identities are put back.
# A note: its `text`, and its `step` unless it is about the match. An undo adds `restores`.
NOTED = "noted"
# The note whose event number is `note` is withdrawn. Its text remains in the log.
ERASED = "erased"
REPORTED = "reported"  # A result: `winner` and `reason`. An empty payload withdraws it.
UNSEALED = "unsealed"  # No payload. The match's tournament has finished, so its secrets can open.
# The events before it in its request undo or redo the change that began at the number `change`.
REVERSED = "reversed"
# The events before it followed from something else, such as a tournament's report, so undo passes
# over them. With `aside`, they set the match aside because its pairing has a result.
FOLLOWED = "followed"
# No payload. A player or scorer reopened the match after another's secrets had been open to them.
EXPOSED = "exposed"
CONFIRMED = "confirmed"  # No payload. Its author stands by the match as it then was.
# Each seat in `lists` has its list opened or closed. With `hands`, the author stands by the result.
REVEALED = "revealed"
# The events before it only repeat another log's version. The authors in `backers` stand by its
# result, and the seats in `awaited` have yet to confirm it.
RESTATED = "restated"

# A pinned catalogue's stream, `p`.

# The `cards` of a `game`, stored once for all the matches that pin them. With `base`, they are the
# cards that it adds to the catalogue of that hash.
PINNED = "pinned"

# A game's catalogue's stream, `c`.

# New `cards`, or new versions, with the `match` if a table defined or changed them. One that
# repeats a table's version says that the organiser has stored it too.
CATALOGUED = "catalogued"
APPLIED = "applied"  # The `matches` were given the current version of the `card`.
# The table of `match` changed a card from `was` to `card`. The change has an `id`, and waits for
# the organiser.
PROPOSED = "proposed"
# The `decision` on some `proposals`: `accepted`, `declined`, taken `at-once` as the organiser's own
# or as changing nothing, or `withdrawn` by an undo.
DECIDED = "decided"
# The `card` is made void, or restored if `void` is false. With `match`, that table took its card
# back, which counts only if nothing else had defined the card. A tournament's stream has this type
# too, with `void` and the tournament's `matches`.
VOIDED = "voided"

# A deck's stream, `d`.

SAVED = "saved"  # One version: the whole deck, with `void` if it is, and the `player` who keeps it.

# A variation's stream, `v`.

# One version of a saved line: `id`, `match`, the identity of its `step`, the match's `head` and a
# `mark` of its events up to there, `lines`, `title` and `note`. It has `owner` if it is private,
# and `void` if it is put away.
BRANCHED = "branched"
# Where the variation `id` of `match` stands in another log's history of that match: its `step`,
# `head` and `mark` there. `origin` names the place at which the variation was written.
ANCHORED = "anchored"

# The players' stream, `u`.

# The `player` has this `name` from now on. Without `everywhere`, which format 1 lacks, the name
# reaches only history and statistics.
RENAMED = "renamed"
# The id `player` is a spelling of `into`. Without `into`, they are parted. An event that would
# close a circle is ignored.
JOINED = "joined"
CHOSE = "chose"  # Whether the `player` has made the standing choice of `open_lists`.

# The stream of changes made to many matches at once, `l`.

# The `archetype` or `player` that some seats were given, and what they had `before`; or `undone`,
# for the undoing of that. Each of its `matches` has its own `amended` event.
LABELLED = "labelled"

# A tournament's stream, `t`. It stores no results: they are read from its matches.

# The first event: `id` and the settings. A later one begins the tournament again, as another log's
# version.
FOUNDED = "founded"
# The settings that change. The pairings in `kept` had their results, and keep the old time-out
# rule.
CONFIGURED = "configured"
# New `entries`, or whole new versions of them. One from a saved deck has its `deck` and `version`.
# A list says whether it is `closed`; in format 2, it is if a player entered it.
ENTERED = "entered"
# Whether the `player` has `dropped`. Its author says whether they left or the organiser dropped
# them.
DROPPED = "dropped"
# A whole round: `id`, `cut` and `pairs`, with the Swiss ranks as `seeds` if it begins a knockout.
# Its id is made from its content, so two copies agree on it. A pairing's id is the round's, a
# hyphen, and its place from 1.
PAIRED = "paired"
UNPAIRED = "unpaired"  # The latest `round` is taken back.
CLOCKED = "clocked"  # Time runs out at `ends`, in milliseconds since 1970. 0 stops the clock.
# The `match` belongs to the `pairing`, as its last or in front of the match `before`.
BEGAN = "began"
# A report on a `pairing`, perhaps with `ending`, `winner` and `timeout`. Without an `ending`, its
# matches decide. `gave` has the winner of each match that it gave a result, and `rival` has another
# log's version.
CLOSED = "closed"
# The event's author changed the outcome of the `pairing`, and `was` has the old one. `awaits` is a
# reopened match that holds the pairing open.
REVISED = "revised"
FINISHED = "finished"  # The tournament is `finished`, or reopened if that is false.

# A season's stream, `s`.

# The season's `id`, and only what changes: its `name`, its `points` from first place down, `void`,
# and the ids of tournaments to `add` and to `remove`. The first such event begins the season.
ARRANGED = "arranged"

# A conflict's stream, `x`.

# Another log's whole version of a stream, or a match of a round that only that log has: `id`,
# `stream` and `events`. It counts for nothing.
DIVERGED = "diverged"
# The version that the organiser `kept`: `ours`, `theirs` or `both`. A merge settles a version that
# the other log has itself left behind.
SETTLED = "settled"

VERSION = 1  # Every type is at this version. A later one needs an upgrade in `recorder/storage`.
ORGANISER = "org"  # The author of what the organiser writes.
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
