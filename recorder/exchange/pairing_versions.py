"""Two copies' versions of one pairing: which counts, or whether the organiser must choose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from recorder.archive import Archive
from recorder.exchange.shared_matches import Joined
from recorder.storage.events import Request
from recorder.streams.tournaments import result_of
from recorder.tournaments.reporting import give_result, new_match
from replay.match.replayed import ReplayedMatch
from replay.tournaments.state import Pairing, Tournament
from replay.tournaments.wording import meeting
from schemas.model import events
from schemas.wording.messages import Message, say


def share(
    archive: Archive,
    tournament: Tournament,
    versions: Sequence[Pairing],
    joined: Joined,
    changed: tuple[bool, bool],
) -> list[Pairing]:
    """A match can have one result, so a version that gave it another gets a match of its own.

    Gives the versions after that. `changed` says which have been reported since the copies parted.
    """
    match_id, versions = joined.versions[0].header.id, list(versions)
    for side, version in enumerate(versions) if joined.took_theirs or changed[1] else ():
        match = archive.matches.get(match_id)
        given, now = (result_of(tournament, version, m) for m in (joined.versions[side], match))
        author = events.ORGANISER if version.by_organiser else events.MERGING
        has_seen = match_id in versions[0].gave and not changed[0]
        if joined.versions[side].header.void:
            continue
        # They have seen our report and changed it, or we have no more use for the match.
        is_free = side and not match.table.result and (has_seen or joined.versions[0].header.void)
        if is_free or (given and not now):
            give_result(archive, tournament, version, match_id, given, author)
        elif given and now and given.winner != now.winner:
            other = new_match(archive, tournament, version)
            give_result(archive, tournament, version, other, given, author)
            _append(archive, tournament, events.BEGAN, {"pairing": version.id, "match": other})
            versions[side] = replace(
                version,
                matches=[other if each == match_id else each for each in version.matches],
                gave={m: won for m, won in version.gave.items() if m != match_id}
                | {other: given.winner},
            )
    return versions


def _append(
    archive: Archive, tournament: Tournament, kind: str, payload: Mapping[str, object]
) -> None:
    archive.tournaments.change(tournament.settings.id, Request(), lambda _: [(kind, payload)])


def reconcile(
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
        is_organisers = kept.by_organiser or (dropped.by_organiser and outcomes[0] == outcomes[1])
        kept = replace(kept, rival=ours.rival, by_organiser=is_organisers)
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
        and (match in by_other or _counts(archive.matches.get(match), match in version.gave))
    ]
    return replace(version, matches=matches, rival=None)


def _counts(match: ReplayedMatch, was_reported: bool) -> bool:
    """A report's match that the other copy's merge or report set aside counted in this one."""
    if not match.header.void:
        return True
    voided = max(event.number for event in match.events if "void" in event.payload)
    return was_reported and events.FOLLOWED in [e.type for e in match.events[voided : voided + 1]]


def settle_on(archive: Archive, tournament_id: str, kept: Pairing, dropped: Pairing) -> None:
    """One version of a pairing counts, and the other's matches become void."""
    for match in dict.fromkeys([*dropped.matches, *kept.matches]):
        archive.matches.set_void(match, match not in kept.matches)
    if kept.by_organiser and not (kept.ending or kept.gave):  # Its logged result is theirs too.
        tournament = archive.tournaments.get(tournament_id)
        results = {m: result_of(tournament, kept, archive.matches.get(m)) for m in kept.matches}
        kept = replace(kept, gave={m: result.winner for m, result in results.items() if result})
    closed = events.CLOSED, {"pairing": kept.id, **kept.closing()}
    author = events.ORGANISER if kept.by_organiser else events.MERGING
    archive.tournaments.change(tournament_id, Request(author=author), lambda _: [closed])
