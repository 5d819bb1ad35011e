"""Two copies' versions of one pairing: which counts, or whether the organiser must choose."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from recorder.exchange.logged_matches import Fitting, fit_logged
from recorder.exchange.shared_matches import Joined
from recorder.storage.events import Request
from recorder.store import Store
from recorder.streams.tournaments import result_of
from recorder.tournaments.reporting import give_result, new_match
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside, setting_aside
from replay.tournaments.playing_order import playing_order
from replay.tournaments.state import Pairing, Tournament
from replay.tournaments.wording import meeting
from schemas.model import events
from schemas.wording.messages import Message, say

_OURS, _THEIRS = 0, 1  # Places in a pair of versions.


def share(
    store: Store,
    tournament: Tournament,
    versions: Sequence[Pairing],
    joined: Joined,
    changed: tuple[bool, bool],
) -> list[Pairing]:
    """A match can have one result, so a version that gave it another gets a match of its own.

    Gives the versions after that. `changed` says which have been reported since the copies parted.
    """
    our_match, _ = joined.versions
    match_id, versions = our_match.header.id, list(versions)
    changed_here, changed_there = changed
    if not (joined.took_theirs or changed_there):
        return versions
    for side, version in enumerate(versions):
        match = store.matches.get(match_id)
        given, now = (result_of(tournament, version, m) for m in (joined.versions[side], match))
        author = events.ORGANISER if version.by_organiser else events.MERGING
        has_seen = match_id in versions[_OURS].gave and not changed_here
        if joined.versions[side].header.void:
            continue
        # They have seen our report and changed it, or we have no more use for the match.
        is_free = side == _THEIRS and not match.table.result and (has_seen or our_match.header.void)
        if is_free or (given and not now):
            give_result(store, tournament, version, match_id, given, author)
        elif given and now and given.winner != now.winner:
            other = new_match(store, tournament, version)
            give_result(store, tournament, version, other, given, author)
            began = {"pairing": version.id, "match": other}
            append(store, tournament.settings.id, events.BEGAN, began)
            versions[side] = replace(
                version,
                matches=[other if each == match_id else each for each in version.matches],
                gave={m: won for m, won in version.gave.items() if m != match_id}
                | {other: given.winner},
            )
    return versions


def append(store: Store, tournament_id: str, kind: str, payload: Mapping[str, object]) -> None:
    """Store one event of a tournament."""
    store.tournaments.change(tournament_id, Request(), lambda _: [(kind, payload)])


def reconcile(
    store: Store, tournament: Tournament, ours: Pairing, theirs: Pairing
) -> list[Message]:
    """Both copies went on with one pairing. They are combined, unless they contradict."""
    versions = [as_counted(store, ours, theirs), as_counted(store, theirs, ours)]
    outcomes = [store.tournaments.outcome(tournament, version) for version in versions]
    ranks = [
        (
            outcome.kind != "open",
            outcome.wins_a + outcome.wins_b + outcome.draws,
            sum(len(store.matches.get(match).frames) for match in version.matches),
            version.by_organiser,
            sorted(version.matches),
        )
        for version, outcome in zip(versions, outcomes, strict=True)
    ]
    kept, dropped = versions if ranks[_OURS] >= ranks[_THEIRS] else versions[::-1]
    fitting = fit_logged(store, tournament, kept, dropped, is_chosen=False)
    are_closed = "open" not in [each.kind for each in outcomes]
    if fitting.contradicting or (are_closed and outcomes[_OURS] != outcomes[_THEIRS]):
        disputed = replace(versions[_OURS], rival=versions[_THEIRS])
        _settle_on(store, tournament.settings.id, disputed, versions[_THEIRS])
        return []
    is_organisers = kept.by_organiser or (
        dropped.by_organiser and outcomes[_OURS] == outcomes[_THEIRS]
    )
    kept = replace(kept, rival=ours.rival, by_organiser=is_organisers)
    return combine(store, tournament, kept, dropped, fitting)


def combine(
    store: Store, tournament: Tournament, kept: Pairing, dropped: Pairing, fitting: Fitting
) -> list[Message]:
    """Make one version count, with the other's logged matches that fit it. Gives warnings."""
    if fitting.fitted:
        staying = [m for m in kept.matches if m in fitting.results or not _has_result(store, m)]
        dropped = replace(dropped, matches=[*dropped.matches, *kept.matches])
        kept = _with_logged(store, tournament, replace(kept, matches=staying), dropped, fitting)
    _settle_on(store, tournament.settings.id, kept, dropped)
    where = meeting(tournament, kept)
    warnings = [say("logged-twice", meeting=where)] if fitting.repeated else []
    if fitting.undecided and fitting.unlogged:
        warnings.append(say("logged-in-part", meeting=where))
    return warnings


def _has_result(store: Store, match_id: str) -> bool:
    return bool(store.matches.get(match_id).result)


def _with_logged(
    store: Store, tournament: Tournament, kept: Pairing, dropped: Pairing, fitting: Fitting
) -> Pairing:
    """The results that were not logged get new matches, which can then go in playing order."""
    author = events.ORGANISER if kept.by_organiser else events.MERGING
    matches = [*kept.matches, *fitting.fitted]
    gave = {match: winner for match, winner in kept.gave.items() if match in matches}
    for match_id in fitting.fitted:
        result = fitting.results.get(match_id)
        if match_id in dropped.gave or not _has_result(store, match_id):
            if not store.matches.get(match_id).table.result:
                give_result(store, tournament, kept, match_id, result, author)
            gave |= {match_id: result.winner} if result else {}
    begun = store.tournaments.get(tournament.settings.id).pairings[kept.id].matches
    order = playing_order(
        tournament.settings, begun, fitting.results, {}, [*fitting.unlogged.values()]
    )
    for result, before in order.new:
        matches.append(match_id := new_match(store, tournament, kept))
        give_result(store, tournament, kept, match_id, result, author)
        began = {"pairing": kept.id, "match": match_id} | ({"before": before} if before else {})
        append(store, tournament.settings.id, events.BEGAN, began)
        gave[match_id] = result.winner
    return replace(kept, matches=matches, gave=gave)


def leave_pairing(store: Store, match_id: str) -> None:
    """A match's pairing no longer stands. It stays in the history if it was logged and decided."""
    match = store.matches.get(match_id)
    if match.result and not match.frames:
        store.matches.set_void(match_id, True)
    elif not (match.result or match.header.void):
        store.matches.extend(match_id, setting_aside, Request())


def as_counted(store: Store, version: Pairing, other: Pairing) -> Pairing:
    """With the matches that counted in its own log. The other may since have made them void."""
    set_aside, by_other = (each.rival.matches if each.rival else [] for each in (version, other))
    matches = [
        match
        for match in version.matches
        if (match not in set_aside or match in version.gave)
        and (match in by_other or counts(store.matches.get(match), match in version.gave))
    ]
    return replace(version, matches=matches, rival=None)


def counts(match: ReplayedMatch, was_reported: bool) -> bool:
    """A report's match that the other copy's merge or report set aside counted in this one."""
    if not match.header.void or is_set_aside(match):
        return True
    voided = max(event.number for event in match.events if "void" in event.payload)
    return was_reported and events.FOLLOWED in [e.type for e in match.events[voided : voided + 1]]


def _settle_on(store: Store, tournament_id: str, kept: Pairing, dropped: Pairing) -> None:
    """One version of a pairing counts, and the other's matches become void."""
    for match in dict.fromkeys([*dropped.matches, *kept.matches]):
        # One that is set aside comes back by itself if it should.
        if match not in kept.matches or not is_set_aside(store.matches.get(match)):
            store.matches.set_void(match, match not in kept.matches)
    if kept.by_organiser and not (kept.ending or kept.gave):  # Its logged result is theirs too.
        tournament = store.tournaments.get(tournament_id)
        results = {m: result_of(tournament, kept, store.matches.get(m)) for m in kept.matches}
        kept = replace(kept, gave={m: result.winner for m, result in results.items() if result})
    closed = events.CLOSED, {"pairing": kept.id, **kept.closing()}
    author = events.ORGANISER if kept.by_organiser else events.MERGING
    store.tournaments.change(tournament_id, Request(author=author), lambda _: [closed])
