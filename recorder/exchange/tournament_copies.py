"""Merges two copies of a tournament pairing by pairing. Only two different results need asking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from recorder.archive import Archive
from recorder.storage.events import EventRow, Request, events_of
from recorder.tournaments.running import unseal
from replay.tournaments.state import Pairing, Tournament, tournament_of
from replay.tournaments.wording import meeting
from schemas.model import events
from schemas.model.events import Event
from schemas.wording.messages import Message, say

_OF_ROUNDS = (events.PAIRED, events.UNPAIRED)
_OF_RESULTS = (events.BEGAN, events.CLOSED)


def since_founded(rows: Sequence[EventRow]) -> Sequence[EventRow]:
    return rows[max(at for at, row in enumerate(rows) if row.type == events.FOUNDED) :]


def _rounds(rows: Sequence[EventRow]) -> list[str]:
    return [row.payload for row in since_founded(rows) if row.type in (events.FOUNDED, *_OF_ROUNDS)]


def can_merge(ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> bool:
    """Not if they paired a round differently: then they are no longer one tournament."""
    return all(one == other for one, other in zip(_rounds(ours), _rounds(theirs), strict=False))


def _lacking(rows: Sequence[EventRow], others: Sequence[EventRow]) -> list[EventRow]:
    """The events of one copy that the other has not got."""
    rows, others, shared = since_founded(rows), since_founded(others), 0
    while shared < min(len(rows), len(others)) and rows[shared][2:5] == others[shared][2:5]:
        shared += 1
    known = {row[2:7] for row in others}  # The type, payload, time and author.
    rounds = [row for row in rows if row.type in _OF_ROUNDS]
    announced = rounds[: sum(row.type in _OF_ROUNDS for row in others)]
    return [row for row in rows[shared:] if row[2:7] not in known and row not in announced]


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


def merge_copies(archive: Archive, their_rows: Sequence[EventRow]) -> Iterator[Message]:
    """Their matches must be in the log already. Gives warnings."""
    stream = their_rows[0].stream
    our_rows = since_founded(archive.log.rows(stream))
    own, new = _lacking(our_rows, their_rows), _lacking(their_rows, our_rows)
    # A clock is its round's, and their finishing says nothing of what they never saw.
    clocked = max((r.time for r in our_rows if r.type in (events.CLOCKED, *_OF_ROUNDS)), default=0)
    new = [row for row in new if row.type != events.CLOCKED or row.time > clocked]
    has_gone_on = any(row.type in (*_OF_ROUNDS, *_OF_RESULTS) for row in own)
    if not (new := [row for row in new if row.type != events.FINISHED or not has_gone_on]):
        return
    register = archive.players.register()
    ours, theirs = (tournament_of(events_of(rows), register) for rows in (our_rows, their_rows))
    archive.log.adopt(stream, [*new, *_restated([*our_rows, *new])])

    merged = archive.tournaments.get(ours.settings.id)
    for pairing in merged.pairings.values():
        versions = [each.pairings.get(pairing.id) for each in (ours, theirs)]
        if not merged.stands(pairing):  # One copy went on with a round that the other took back.
            began = [set(version.matches) if version else set() for version in versions]
            went_on = [
                version and each.stands(version)
                for each, version in zip((ours, theirs), versions, strict=True)
            ]
            for match in (began[0] ^ began[1]) if any(went_on) else ():
                archive.matches.set_void(match, True)
        elif pairing.id in _pairings_in(own) & _pairings_in(new):
            yield from _reconcile(
                archive, merged, ours.pairings[pairing.id], theirs.pairings[pairing.id]
            )
    if merged.finished:
        unseal(archive, merged.settings.id)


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


def _reconcile(
    archive: Archive, tournament: Tournament, ours: Pairing, theirs: Pairing
) -> Iterator[Message]:
    """Both copies went on with one pairing. Where they agree, the fuller record is kept."""
    versions = [_standing(archive, ours, theirs), _standing(archive, theirs, ours)]
    outcomes = [archive.tournaments.outcome(tournament, version) for version in versions]

    def steps(matches: Sequence[str]) -> int:
        return sum(len(archive.matches.get(match).frames) for match in matches)

    if "open" not in [each.kind for each in outcomes] and outcomes[0] != outcomes[1]:
        kept, dropped = replace(versions[0], rival=versions[1]), versions[1]
    else:
        ranks = [
            (
                outcome.kind != "open",
                sum(outcome[2:]),
                steps(version.matches),
                version.by_organiser,
                sorted(version.matches),
            )
            for version, outcome in zip(versions, outcomes, strict=True)
        ]
        kept, dropped = versions if ranks[0] >= ranks[1] else versions[::-1]
        kept = replace(kept, rival=ours.rival)
        if steps([match for match in dropped.matches if match not in kept.matches]):
            yield say("logged-twice", meeting=meeting(tournament, kept))
    settle_on(archive, tournament.settings.id, kept, dropped)


def _standing(archive: Archive, version: Pairing, other: Pairing) -> Pairing:
    """With the matches that counted in its own log. The other may since have made them void."""
    set_aside, by_other = (each.rival.matches if each.rival else [] for each in (version, other))
    matches = [
        match
        for match in version.matches
        if (match not in set_aside or match in version.gave)
        and (match in by_other or not archive.matches.get(match).header.void)
    ]
    return replace(version, matches=matches, rival=None)


def settle_on(archive: Archive, tournament_id: str, kept: Pairing, dropped: Pairing) -> None:
    """One version of a pairing counts, and the other's matches become void."""
    for match in dict.fromkeys([*dropped.matches, *kept.matches]):
        archive.matches.set_void(match, match not in kept.matches)
    closed = events.CLOSED, {"pairing": kept.id, **kept.closing()}
    author = events.ORGANISER if kept.by_organiser else events.MERGING
    archive.tournaments.change(tournament_id, Request(author=author), lambda _: [closed])
