"""Two copies of a tournament that paired a round differently.

All that they have in common is merged at once. The organiser chooses between the rounds that
differ, and until then the other copy's matches of those rounds are kept where they do not count.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from recorder.exchange.kept_versions import (
    KeptVersion,
    Settlement,
    kept_versions,
    latest_choice,
    note_choice,
)
from recorder.exchange.pairing_versions import append, counts, leave_pairing, reconcile
from recorder.exchange.tournament_merging import merge_tournament, rounds_in, shared_part
from recorder.exchange.versions import continues, extend_match, since_founded
from recorder.storage.events import events_of, stream_id
from recorder.storage.rows import EventRow
from recorder.store import Store
from recorder.streams.tournaments import result_of
from recorder.tournaments.running import unseal
from replay.match.replayed import ReplayedMatch
from replay.tournaments.outcomes import Progress
from replay.tournaments.state import Pairing, Tournament, tournament_of
from replay.tournaments.wording import summary
from schemas.games.spec import OTHER
from schemas.model import events
from schemas.wording.messages import Message
from schemas.wording.phrases import word


def _read(store: Store, rows: Sequence[EventRow]) -> Tournament:
    return tournament_of(events_of(rows), store.players.player_names())


def _standing(tournament: Tournament) -> dict[str, Pairing]:
    return {pairing.id: pairing for each in tournament.rounds for pairing in each.pairings}


def disputed_matches(ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> set[bytes]:
    """The streams of the matches of every pairing that stands in only one of the copies."""
    here, there = (tournament_of(events_of(rows)) for rows in (ours, theirs))
    shared = tournament_of(events_of(shared_part(theirs, ours)))
    disputed = _standing(here).keys() ^ _standing(there).keys()
    disputed |= there.pairings.keys() - shared.pairings.keys()
    pairings = (
        copy.pairings[each] for copy in (here, there) for each in disputed & copy.pairings.keys()
    )
    return {stream_id(b"m", match) for pairing in pairings for match in pairing.matches}


def choice_about(rows: Sequence[EventRow], versions: Sequence[KeptVersion]) -> Settlement | None:
    """The latest choice about a copy's rounds. Results that it has gained since do not matter."""
    rounds = rounds_in(rows)
    return latest_choice(v.choice for v in versions if rounds_in(v.rows)[: len(rounds)] == rounds)


def _held_back(store: Store, match_id: str) -> Sequence[EventRow]:
    """The latest version of a match that the log keeps only in a conflict; empty if none."""
    versions = kept_versions(store, stream_id(b"m", match_id))
    return max((each.rows for each in versions), key=len, default=[])


def _match_of(store: Store, match_id: str) -> ReplayedMatch | None:
    if store.matches.has(match_id):
        return store.matches.get(match_id)
    rows = _held_back(store, match_id)
    return store.matches.replayed(events_of(rows)) if rows else None


def _bring_in(store: Store, match_id: str) -> None:
    if not store.matches.has(match_id) and (rows := _held_back(store, match_id)):
        extend_match(store, rows)


def tournament_in_words(store: Store, rows: Sequence[EventRow], language: str) -> str:
    """A copy's players, pairings and results, as its own log had them."""
    copy = _read(store, rows)
    results = {
        match_id: result
        for pairing in _standing(copy).values()
        for match_id in pairing.matches
        if (match := _match_of(store, match_id)) and counts(match, match_id in pairing.gave)
        if (result := result_of(copy, pairing, match))
    }
    return "".join(f"{word(line, language)}\n" for line in summary(Progress(copy, results)))


def take_rounds(store: Store, theirs: Sequence[EventRow], time: int) -> list[Message]:
    """Use their rounds. Ours are kept as the other version, so that the choice can be changed."""
    stream = theirs[0].stream
    ours = store.log.rows(stream)
    note_choice(store, ours, Settlement("ours", time))
    note_choice(store, theirs, Settlement("theirs", time))
    store.log.adopt(stream, since_founded(theirs))  # A tournament begins again at `founded`.
    for match_id in _read(store, theirs).every_match:
        _bring_in(store, match_id)
    return drop_rounds(store, ours, ())


def drop_rounds(
    store: Store, dropped: Sequence[EventRow], earlier: Sequence[KeptVersion]
) -> list[Message]:
    """Keep the log's rounds, and take what can be kept from the other copy.

    `earlier` has the versions that this was done for before, whose results are not taken again.
    """
    rows = store.log.rows(dropped[0].stream)
    warnings = list(merge_tournament(store, rows, shared_part(dropped, rows), {}, False))
    other = _read(store, dropped)
    kept, theirs = store.tournaments.get(other.settings.id), _standing(other)
    ours = _standing(kept)
    for pairing in (ours[each] for each in ours if each not in theirs and not kept.void):
        for match_id in pairing.matches:
            _move(store, match_id, pairing)
            if match_id in pairing.gave and counts(store.matches.get(match_id), True):
                store.matches.set_void(match_id, False)
    seen = [each for v in earlier for each in _standing(_read(store, v.rows)).values()]
    for pairing in (theirs[each] for each in theirs if each not in ours):
        warnings += _drop_pairing(store, other.settings.id, pairing, is_new=pairing not in seen)
    if kept.finished:
        unseal(store, kept.settings.id)
    return warnings


def _drop_pairing(
    store: Store, tournament_id: str, dropped: Pairing, is_new: bool
) -> Iterator[Message]:
    """If its two players also meet in that round of the kept copy, they keep its result."""
    kept = store.tournaments.get(tournament_id)
    twins = (
        each
        for each in _standing(kept).values()
        if each.round == dropped.round and each.b and {*each.players} == {*dropped.players}
    )
    matches = {each: match for each in dropped.matches if (match := _match_of(store, each))}
    if not (twin := next(twins, None)):
        for match_id, match in matches.items():
            if is_new and (match.frames or store.matches.has(match_id)):
                _bring_in(store, match_id)
                leave_pairing(store, match_id)
        return
    moving = [
        match_id
        for match_id, match in matches.items()
        # An unfinished match of a round that this copy took back stays with that round.
        if match.result or match_id not in kept.every_match
        # A result of this copy's report that the other has been given did not count there.
        if match.frames or match_id in dropped.gave or match_id not in twin.matches
    ]
    new = [match_id for match_id in moving if match_id not in twin.matches]
    if not new and (moving or not (is_new and dropped.ending)):
        return
    for match_id in new:
        _bring_in(store, match_id)
        _move(store, match_id, twin)
        append(store, tournament_id, events.BEGAN, {"pairing": twin.id, "match": match_id})
    seats = {} if twin.a == dropped.a else OTHER
    version = replace(
        twin,
        matches=moving,
        ending=dropped.ending,
        awarded=seats.get(dropped.awarded, dropped.awarded),
        gave={match: seats.get(winner, winner) for match, winner in dropped.gave.items()},
        timeout=dropped.timeout,
        by_organiser=dropped.by_organiser,
    )
    yield from reconcile(store, store.tournaments.get(tournament_id), twin, version)


def _move(store: Store, match_id: str, pairing: Pairing) -> None:
    place = store.matches.get(match_id).tournament
    if place and place["pairing"] != pairing.id:
        moved = {"tournament": {**place, "pairing": pairing.id}, "table": str(pairing.table)}
        store.matches.follow(match_id, events.AMENDED, moved)


def only_voids(ours: Sequence[EventRow], theirs: Sequence[EventRow]) -> bool:
    """Whether all that their match adds to ours is what their tournament did to it."""
    added = (row.type for row in theirs[len(ours) :])
    return continues(theirs, ours) and {*added} == {events.AMENDED, events.FOLLOWED}
