"""Matches that are played in a row, as a pairing's or as rematches: their score and their order."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from recorder.recording.rematches import rematch_ids
from recorder.storage.events import Request
from recorder.store import Store
from replay.match.replayed import ReplayedMatch
from replay.tournaments.state import Round
from schemas.games.spec import OTHER, SEATS
from schemas.model.events import REPORTED
from schemas.wording.messages import say

_SEARCHED = 500  # The players' latest matches, among which a run of rematches is looked for.
_TRIES = 4  # A rematch is still found after this many less one were made void.


class SeriesScore(NamedTuple):
    """How a series stands, by the seats of one of its matches."""

    wins: dict[str, int]
    draws: int
    best_of: int  # 0 for a run of rematches, which has no set length.
    number: int  # That match's place in the series, from 1.


def series_score(store: Store, match: ReplayedMatch) -> SeriesScore | None:
    """The score of a match's pairing, or of the rematches up to it. None if it stands alone."""
    return _of_pairing(store, match) if match.tournament else _of_rematches(store, match)


def ended_at(match: ReplayedMatch) -> int | None:
    """When the step or the report that gave a match its result was stored."""
    if not match.result:
        return None
    deciding = next((frame.step.id for frame in match.frames if frame.table.result), None)
    if deciding:
        return next(event.time for event in match.events if event.number == deciding)
    reports = [event for event in match.events if event.type == REPORTED]
    return (reports or match.events[:1])[-1].time


def score_at(store: Store, match: ReplayedMatch, moment: int) -> SeriesScore | None:
    """The score of a match's series, by only the matches that had ended at that moment."""
    if not (score := series_score(store, match)):
        return None
    if place := match.tournament:
        ids = store.tournaments.get(place["id"]).pairings[place["pairing"]].matches
        played = [store.matches.get(each) for each in ids if store.matches.has(each)]
    else:
        played = [*_earlier(store, match), match]
    ended = [each for each in played if (ended_at(each) or moment + 1) <= moment]
    winners = [_winner_by_seats_of(match, each) for each in ended]
    return score._replace(
        wins={seat: winners.count(seat) for seat in SEATS}, draws=winners.count("draw")
    )


def matches_after(store: Store, match: ReplayedMatch) -> Iterator[ReplayedMatch]:
    """What has been played since at a match's table: its later pairings, or else its rematches."""
    later = _at_table(store, match) if match.tournament else _rematches(store, match.header.id)
    for each in map(store.matches.get, filter(store.matches.has, later)):
        is_only_reported = each.result and not each.frames
        if not (each.header.void or is_only_reported):
            yield each


def warn_of_reopening(
    store: Store, before: ReplayedMatch, after: ReplayedMatch, request: Request
) -> None:
    """Ask a table before it reopens a match whose pairing has gone on to another."""
    if request.is_organisers or after.result or not (before.result and before.tournament):
        return
    pairings = store.tournaments.get(before.tournament["id"]).pairings
    pairing = pairings.get(before.tournament["pairing"])
    if not pairing or before.header.id not in pairing.matches:
        return
    number = pairing.matches.index(before.header.id) + 1
    later = map(store.matches.get, filter(store.matches.has, pairing.matches[number:]))
    if any((each.frames or each.result) and not each.header.void for each in later):
        request.warn([say("will.reopen-earlier", number=number)])


def matches_at(rounds: Sequence[Round], table: int) -> list[str]:
    """The ids of the matches that those rounds have had at a table, in order."""
    pairings = (pairing for each in rounds for pairing in each.pairings if pairing.table == table)
    return [match_id for pairing in pairings for match_id in pairing.matches]


def _at_table(store: Store, match: ReplayedMatch) -> list[str]:
    assert match.tournament
    tournament = store.tournaments.get(match.tournament["id"])
    if not (own := tournament.pairings.get(match.tournament["pairing"])):
        return []
    ids = matches_at(tournament.rounds[own.round - 1 :], own.table)
    # A match is not among them if its round was taken back.
    return ids[ids.index(match.header.id) + 1 :] if match.header.id in ids else ids


def _rematches(store: Store, match_id: str) -> Iterator[str]:
    while stored := list(takewhile(store.matches.has, rematch_ids(match_id))):
        yield (match_id := stored[-1])


def _of_pairing(store: Store, match: ReplayedMatch) -> SeriesScore | None:
    assert match.tournament
    progress = store.tournaments.progress(match.tournament["id"])
    tournament = progress.tournament
    pairing = tournament.pairings.get(match.tournament["pairing"])
    outcome = pairing and progress.outcomes.get(pairing.id)
    if not pairing or not outcome or match.header.id not in pairing.matches:
        return None
    if tournament.settings.best_of == 1:
        return None
    is_swapped = tournament.sit_swapped(pairing, match.typed_header.seats.values())
    wins = zip(SEATS[:: -1 if is_swapped else 1], (outcome.wins_a, outcome.wins_b), strict=True)
    number = pairing.matches.index(match.header.id) + 1
    return SeriesScore(dict(wins), outcome.draws, tournament.settings.best_of, number)


def _of_rematches(store: Store, match: ReplayedMatch) -> SeriesScore | None:
    if not (earlier := [each for each in _earlier(store, match) if not each.header.void]):
        return None
    winners = [_winner_by_seats_of(match, each) for each in (*earlier, match)]
    wins = {seat: winners.count(seat) for seat in SEATS}
    return SeriesScore(wins, winners.count("draw"), 0, len(winners))


def _earlier(store: Store, match: ReplayedMatch) -> Iterator[ReplayedMatch]:
    """The match of which this is the rematch, then the one before that, and so on.

    A rematch's id is made from the id of the match before, which is the only link between them.
    """
    sql = (
        "SELECT id FROM matches WHERE game = ?1 AND tournament IS NULL"
        " AND (player_a IN (?2, ?3) OR player_b IN (?2, ?3)) ORDER BY number DESC LIMIT ?4"
    )
    players = [entrant.player_id for entrant in match.typed_header.seats.values()]
    rows = store.database.rows(sql, (match.header.game, *players, _SEARCHED))
    before = {
        later: earlier
        for (earlier,) in rows
        for later, _ in zip(rematch_ids(earlier), range(_TRIES), strict=False)
    }
    match_id = match.header.id
    while match_id := before.get(match_id, ""):
        yield store.matches.get(match_id)


def _winner_by_seats_of(match: ReplayedMatch, other: ReplayedMatch) -> str:
    """The result of another match of the series. Its players may have sat the other way round."""
    if not other.result or other.header.void:
        return ""
    winner, seats = other.result.winner, other.typed_header.seats
    is_swapped = any(match.seat_of(seats[seat].player_id) == OTHER[seat] for seat in SEATS)
    is_alike = len({entrant.player_id for entrant in seats.values()}) == 1
    return OTHER.get(winner, winner) if is_swapped and not is_alike else winner
