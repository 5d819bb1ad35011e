"""Merges two copies of a tournament pairing by pairing. Only two different results need asking."""

from collections.abc import Iterator, Mapping, Sequence

from recorder.exchange.pairing_versions import leave_pairing, reconcile, share
from recorder.exchange.shared_matches import Joined
from recorder.exchange.versions import content, identity, since_founded
from recorder.storage.events import Request, events_of
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.tournaments.running import IN_HEADER, set_void, unseal
from replay.tournaments.state import Tournament, tournament_of
from schemas.model import events
from schemas.model.events import Event
from schemas.wording.messages import Message

_OF_ROUNDS = (events.PAIRED, events.UNPAIRED)
_OF_RESULTS = (events.BEGAN, events.CLOSED)


def rounds_in(rows: Sequence[EventRow]) -> list[str]:
    """How a copy was founded, and each round that it paired or took back."""
    return [row.payload for row in since_founded(rows) if row.type in (events.FOUNDED, *_OF_ROUNDS)]


def can_merge(ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> bool:
    """Not if they paired a round differently: then they are no longer one tournament."""
    return all(one == other for one, other in zip(rounds_in(ours), rounds_in(theirs), strict=False))


def shared_part(rows: Sequence[EventRow], others: Sequence[EventRow]) -> list[EventRow]:
    """A copy's events, without those about the rounds that it does not share with another."""
    rows, announced = since_founded(rows), iter(rounds_in(others)[1:])
    parting = (
        at
        for at, row in enumerate(rows)
        if row.type in _OF_ROUNDS and row.payload != next(announced, None)
    )
    end = next(parting, len(rows))
    pairings = tournament_of(events_of(rows[:end])).pairings
    later = zip(rows[end:], events_of(rows[end:]), strict=True)
    return [*rows[:end]] + [
        row
        for row, event in later
        if row.type not in (*_OF_ROUNDS, events.CLOCKED, events.FINISHED, events.VOIDED)
        if "pairing" not in event.payload or event.payload["pairing"] in pairings
    ]


def _lacking(rows: Sequence[EventRow], others: Sequence[EventRow]) -> list[EventRow]:
    """The events of one copy that the other has not got."""
    rows, others, shared = since_founded(rows), since_founded(others), 0
    for one, other in zip(content(rows), content(others), strict=False):
        if one != other:
            break
        shared += 1
    known = set(map(identity, others))
    rounds = [row for row in rows if row.type in _OF_ROUNDS]
    announced = rounds[: sum(row.type in _OF_ROUNDS for row in others)]
    return [row for row in rows[shared:] if identity(row) not in known and row not in announced]


def _subjects(event: Event) -> set[object]:
    """What an event sets. Of two changes to one, the later holds."""
    match event.type:
        case events.CONFIGURED:
            return set(event.payload)
        case events.ENTERED:
            return {entry["id"] for entry in event.payload["entries"]}
        case events.DROPPED:
            return {(event.type, event.payload["player"])}
        case events.CLOSED:
            return {(event.type, event.payload["pairing"])}
    return {event.type} if event.type in (events.VOIDED, events.FINISHED) else set()


def _pairings_in(rows: Sequence[EventRow]) -> set[str]:
    return {e.payload["pairing"] for e in events_of([r for r in rows if r.type in _OF_RESULTS])}


def _adopt(store: Store, their_rows: Sequence[EventRow]) -> None:
    """Compares with the stream as it is now, which merging the matches may have added to."""
    stream = their_rows[0].stream
    our_rows = since_founded(store.log.rows(stream))
    own, new = _lacking(our_rows, their_rows), _lacking(their_rows, our_rows)
    # A clock is its round's, and their finishing says nothing of what they never saw.
    clocked = max((r.time for r in our_rows if r.type in (events.CLOCKED, *_OF_ROUNDS)), default=0)
    has_paired = any(row.type in _OF_ROUNDS for row in own)
    new = [r for r in new if r.type != events.CLOCKED or (r.time > clocked and not has_paired)]
    has_gone_on = has_paired or any(row.type in _OF_RESULTS for row in own)
    if new := [row for row in new if row.type != events.FINISHED or not has_gone_on]:
        store.log.adopt(stream, [*new, *_restated([*our_rows, *new])])


def merge_tournament(
    store: Store,
    our_rows: Sequence[EventRow],
    their_rows: Sequence[EventRow],
    joined: Mapping[str, Joined],
    have_same_rounds: bool = True,
) -> Iterator[Message]:
    """`our_rows` are from before the merge. Their matches must be in the log. Gives warnings."""
    _adopt(store, their_rows)
    own, new = _lacking(our_rows, their_rows), _lacking(their_rows, our_rows)
    merged = store.tournaments.get(store.tournaments.id_of(our_rows[0].stream))
    if not new and not any(joined[m].took_theirs for m in merged.every_match if m in joined):
        return
    player_names = store.players.player_names()
    ours, theirs = (tournament_of(events_of(rows), player_names) for rows in (our_rows, their_rows))
    here, there = _pairings_in(own), _pairings_in(new)
    for pairing in merged.pairings.values():
        our_pairing, their_pairing = ours.pairings.get(pairing.id), theirs.pairings.get(pairing.id)
        versions = [our_pairing, their_pairing]
        if not merged.stands(pairing):  # One copy went on with a round that the other took back.
            began_here, began_there = (set(each.matches) if each else set() for each in versions)
            went_on = [
                version and each.stands(version)
                for each, version in zip((ours, theirs), versions, strict=True)
            ]
            for match in (began_here ^ began_there) if own and any(went_on) else ():
                if have_same_rounds:
                    leave_pairing(store, match)
        elif our_pairing and their_pairing:
            both = [our_pairing, their_pairing]
            changed = pairing.id in here, pairing.id in there
            shared = [joined[match] for match in pairing.matches if match in joined]
            for each in shared:
                both = share(store, merged, both, each, changed)
            if both != versions or all(changed):
                yield from reconcile(store, merged, *both)
    if own:
        _share_changes(store, ours, theirs)
    if merged.finished:
        unseal(store, merged.settings.id)


def _share_changes(store: Store, ours: Tournament, theirs: Tournament) -> None:
    """A new name or date, or being made void, reaches the matches that only the other copy had."""
    merged = store.tournaments.get(ours.settings.id)
    for copy, other in ((ours, theirs), (theirs, ours)):
        settings = [
            (key, getattr(copy.settings, of), getattr(merged.settings, of)) for of, key in IN_HEADER
        ]
        header = {key: now for key, was, now in settings if was != now}
        names = {
            entry.name: merged.typed[entry.id].name
            for entry in copy.typed.values()
            if entry.name != merged.typed[entry.id].name
        }
        for match_id in sorted({*copy.every_match} - {*other.every_match}):
            seats = store.matches.get(match_id).typed_header.seats
            renamed = {s: {"name": names[e.name]} for s, e in seats.items() if e.name in names}
            if header or renamed:
                store.matches.follow(match_id, events.AMENDED, header | renamed)
    if merged.void and store.tournaments.progress(merged.settings.id).tournament.every_match:
        set_void(store, merged.settings.id, True, Request())


def _restated(rows: Sequence[EventRow]) -> Iterator[EventRow]:
    """The events to store again, so that of each subject the latest comes last in the stream."""
    read = [(row, _subjects(event)) for row, event in zip(rows, events_of(rows), strict=True)]
    last = {subject: row for row, subjects in read for subject in subjects}
    by_time = sorted(read, key=lambda each: each[0].time)
    latest = {subject: row for row, subjects in by_time for subject in subjects}
    for row, subjects in by_time:
        if any(latest[each] is row and last[each].time < row.time for each in subjects):
            last |= dict.fromkeys(subjects, row)
            yield row._replace(key=None, request=b"")
