"""Two logs' histories of a match or deck that have parted: whether one has overtaken the other.

Histories part for good when a sheet is imported in place of the events, or a conflict is settled.
They are therefore compared by how they read. A log has overtaken another if it once read as the
other does now and has since been changed, or if its organiser has chosen against that version.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from recorder.exchange.kept_versions import KeptVersion
from recorder.exchange.versions import (
    NOTES,
    agree,
    changes_towards,
    continues,
    extend_match,
    gist,
    identity,
)
from recorder.storage.events import Request, encode, events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from replay.match.confirmation import agreement_on, changes_in, needs_confirming
from replay.match.disclosure import backers_of, list_choices
from replay.match.replayed import ReplayedMatch
from schemas.model import events
from schemas.wording.refusals import Refusal

# The events that no sheet shows, and that refer to no step.
_UNWRITTEN = (events.CONFIRMED, events.REVEALED, events.EXPOSED, events.UNSEALED, events.RESTATED)


class History(NamedTuple):
    """One log's stream, and the other versions of it that this log keeps."""

    rows: Sequence[EventRow]
    versions: Sequence[KeptVersion] = ()


class Lead(NamedTuple):
    """How one history has overtaken another."""

    time: int
    head: int = 0  # Where it last read as the other does. It is 0 if it has won by a choice.


class _State(NamedTuple):
    """A history at the end of a request."""

    head: int
    time: int  # Later than that of the state before, whatever the clock said.
    steps: int
    is_change: bool = True  # False if the request held only notes and events that no sheet shows.


def _states(rows: Sequence[EventRow]) -> list[_State]:
    states, steps, time, is_change = [], set[int](), 0, False
    for event in events_of(rows):
        is_change |= event.type not in (*NOTES, *_UNWRITTEN, events.REVERSED, events.FOLLOWED)
        if event.type in (events.ACTED, events.INSERTED):
            steps.add(event.number)
        elif event.type == events.RETRACTED:
            steps.difference_update(event.payload["steps"])
        elif event.type == events.RESTORED:
            steps.update(event.payload["steps"])
        if event.ends_request or event.number == len(rows):
            time = max(time + 1, event.time)
            states.append(_State(event.number, time, len(steps), is_change))
            is_change = False
    return states


def _changes(rows: Sequence[EventRow]) -> list[_State]:
    return [state for state in _states(rows) if state.is_change]


def _changed_at(store: Store, history: History, other: Sequence[EventRow]) -> int:
    """When the history came to read as it does; or 0 if its own log had no part in that."""
    rows, states = history.rows, _changes(history.rows)
    present, first = gist(store, rows), len(states) - 1
    while first and gist(store, rows[: states[first - 1].head]) == present:
        first -= 1
    for version in history.versions:
        was_taken = version.choice and not version.choice.rejects
        if was_taken and continues(other, version.rows) and gist(store, version.rows) == present:
            return 0
    return states[first].time if first else 0


def lead_of(store: Store, one: History, other: History) -> Lead | None:
    """How `one` has overtaken `other`, if it has. The two must not read alike."""
    wanted, changed = gist(store, other.rows), _changed_at(store, other, one.rows)
    states, steps = _changes(one.rows), _states(other.rows)[-1].steps
    for state, following in zip(states[-2::-1], states[::-1], strict=False):
        if following.time <= changed:
            break
        if state.steps == steps and gist(store, one.rows[: state.head]) == wanted:
            return Lead(following.time, state.head)
    times = [
        version.choice.time
        for version in one.versions
        if version.choice and version.choice.kept == "ours"
        if continues(version.rows, other.rows)
        or (version.choice.time > changed and agree(store, version.rows, other.rows))
    ]
    return Lead(max(times)) if times else None


def catch_up(
    store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow], lead: Lead
) -> bool:
    """Make ours read as theirs, which has overtaken it. Returns False if it cannot be made to."""
    if ours[0].stream[:1] == b"d":
        store.log.adopt(ours[0].stream, theirs[lead.head or -1 :])
        return True
    try:
        added = list(_repeated_changes(store, ours, theirs, lead))
    except Refusal:
        return False
    if is_alike := bool(added) and agree(store, [*ours, *added], theirs):
        extend_match(store, added)
    return is_alike


def _repeated_changes(
    store: Store, ours: Sequence[EventRow], theirs: Sequence[EventRow], lead: Lead
) -> Iterator[EventRow]:
    """Each of their later requests keeps its author, who decides whose secret or word it is."""
    if lead.head:
        states = [state for state in _states(theirs) if state.head >= lead.head]
        requests = [(theirs[was.head : state.head], state) for was, state in pairwise(states)]
    else:
        chosen = theirs[-1]._replace(type=events.SETTLED, author=events.ORGANISER, key=None)
        requests = [([chosen], _State(len(theirs), lead.time, 0))]
    known, stream = set(map(identity, ours)), list(ours)
    for request, state in requests:
        last = request[-1]._replace(key=None, request=None)
        rows = [
            last._replace(type=event.type, payload=encode(event.payload), time=state.time)
            for event in (
                changes_towards(store, stream, theirs[: state.head]) if state.is_change else ()
            )
        ]
        kinds = (*_UNWRITTEN, events.FOLLOWED) if rows else _UNWRITTEN
        rows += [row for row in request if row.type in kinds and identity(row) not in known]
        if rows and not lead.head and (standing := standing_of(store, theirs)):
            rows.append(rows[-1]._replace(type=events.RESTATED, payload=encode(standing)))
        if rows:
            rows[-1] = rows[-1]._replace(key=request[-1].key, request=request[-1].request or b"")
            rows = [row._replace(number=n) for n, row in enumerate(rows, len(stream) + 1)]
            stream += rows
            yield from rows


def _standing(match: ReplayedMatch) -> dict[str, list[str]]:
    backers = {"backers": sorted(backers_of(match)) if match.result else []}
    return backers | ({"awaited": agreement_on(match).awaited} if needs_confirming(match) else {})


def standing_of(store: Store, theirs: Sequence[EventRow]) -> dict[str, list[str]]:
    """Who stands by another log's version of a match, as the payload of a `restated` event.

    The organiser who takes that version writes its events again, but does not thereby confirm it.
    It is empty if only the organiser stands by it, and it needs no confirming.
    """
    other = store.matches.replayed(events_of(theirs))
    standing = _standing(other)
    is_organisers = standing["backers"] == [events.ORGANISER] or not other.result
    return {} if is_organisers and "awaited" not in standing else standing


def _keep_needing_confirmation(store: Store, theirs: Sequence[EventRow]) -> None:
    """A match that came here by its sheet must still have later changes confirmed."""
    other = store.matches.replayed(events_of(theirs))
    match = store.matches.get(other.header.id)
    if needs_confirming(other) and not needs_confirming(match):
        standing = _standing(match) | {"awaited": agreement_on(other).awaited}
        store.matches.append(match.header.id, events.RESTATED, standing, Request())


def _keep_lists_closed(store: Store, theirs: Sequence[EventRow]) -> None:
    """Close each list that is its owner's to open in their history, and is unmarked in ours.

    Who entered a list decides that, and here it may be the organiser who did, by import or choice.
    """
    other = store.matches.replayed(events_of(theirs))
    match = store.matches.get(other.header.id)
    marks = {
        seat: {"closed": True}
        for seat in list_choices(other).keys() - list_choices(match).keys()
        if match.header.seats[seat].deck == other.header.seats[seat].deck
    }
    if marks and "open_lists" not in (match.tournament or {}):
        store.matches.follow(match.header.id, events.AMENDED, dict(sorted(marks.items())))


def take_ownership(store: Store, theirs: Sequence[EventRow]) -> None:
    """Mark in our match what follows from who wrote theirs, which no sheet says."""
    _keep_lists_closed(store, theirs)
    _keep_needing_confirmation(store, theirs)


def take_unwritten(store: Store, theirs: Sequence[EventRow]) -> None:
    """Add the confirmations and opened secrets that only their match has, which reads as ours."""
    take_ownership(store, theirs)
    ours, their_events = store.log.rows(theirs[0].stream), events_of(theirs)
    known = set(map(identity, ours))
    changed = max(
        (event.number for event in changes_in(their_events) if event.type not in _UNWRITTEN),
        default=0,
    )
    # When each list was last opened or closed here.
    latest = {
        seat: event.time
        for event in sorted(events_of(ours), key=lambda event: event.time)
        for seat in event.payload.get("lists", ())
    }
    wanted = [
        row._replace(request=row.request or b"")
        for row, event in zip(theirs, their_events, strict=True)
        if row.type in (events.CONFIRMED, events.REVEALED, events.EXPOSED)
        # Standing by a match, or showing a hand, holds only until the match is changed.
        if row.number > changed or not (row.type == events.CONFIRMED or "hands" in event.payload)
        if identity(row) not in known
        if all(row.time > latest.get(seat, 0) for seat in event.payload.get("lists", ()))
    ]
    if wanted:
        extend_match(store, wanted)
