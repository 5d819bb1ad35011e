"""Reads tournaments, and appends to their streams."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from recorder.projections import Projections
from recorder.storage.events import EventStore, NotFound, Request, StaleWrite, Stored, stream_id
from recorder.streams.players import Players
from recorder.streams.tallying import Tally, results_in, tallied
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside
from replay.tournaments.outcomes import Progress, outcome_in, outcome_of, turned
from replay.tournaments.proposals import check_running
from replay.tournaments.state import Outcome, Pairing, Tournament, tournament_of, with_results
from replay.tournaments.wording import meeting, revising, told
from schemas.games.spec import SEATS
from schemas.model.events import FOUNDED, ORGANISER, REPORTED, REVISED, Event
from schemas.model.header import Result
from schemas.text.typed import excerpt
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

STREAM = b"t"
Written = tuple[str, Mapping[str, Any]]  # An event's type and payload.


def result_of(tournament: Tournament, pairing: Pairing, match: ReplayedMatch) -> Result | None:
    """A match's result, by its pairing's seats."""
    is_swapped = tournament.sit_swapped(pairing, match.typed_header.seats.values())
    return turned(match.result, is_swapped) if match.result else None


def organiser_reported(match: ReplayedMatch) -> bool:
    authors = [event.author for event in match.events if event.type == REPORTED]
    return bool(match.record.reported) and authors[-1] == ORGANISER


def _is_in_play(match: ReplayedMatch) -> bool:
    return not (match.result or match.header.void)


def check_overruling(pairing: Pairing, was: Outcome, request: Request) -> None:
    """The organiser's word outranks a table's, and a walkover is always theirs."""
    if (pairing.by_organiser or was.kind == "walkover") and not request.is_organisers:
        raise StaleWrite("organisers-result")


def _check_room(tournament: Tournament, pairing: Pairing, results: Mapping[str, Result]) -> None:
    played = [results[match].winner for match in pairing.matches if match in results]
    settings = tournament.settings
    if len(played) > settings.best_of or max(map(played.count, SEATS)) > settings.wins_needed:
        raise Refusal("pairing-full")


def revised(
    tournament: Tournament,
    was: tuple[Pairing, Outcome],
    now: tuple[Pairing, Outcome],
    request: Request,
) -> list[Written]:
    """Every change to a result that has been given passes here: it warns, and leaves a trace."""
    pairing, outcome = was
    _, new_outcome = now
    if outcome.kind == "open" or outcome == new_outcome:
        return []
    if new_outcome.kind == "open":
        check_running(tournament)
    request.warn(revising(tournament, pairing, told(tournament, *was), told(tournament, *now)))
    return [(REVISED, {"pairing": pairing.id, "was": list(outcome)})]


class Tournaments:
    def __init__(self, log: EventStore, projections: Projections, players: Players) -> None:
        self._log, self._projections, self._players = log, projections, players
        self._known: dict[str, Tournament] = {}
        self._progress: dict[str, Tally] = {}
        self._reading = threading.Lock()
        # Each is given the tournament, the ids of the pairings that may differ, and the author.
        self.after_change: list[Callable[[Tournament, Collection[str], str], None]] = []

    def get(self, tournament_id: str) -> Tournament:
        stream, known = stream_id(STREAM, tournament_id), self._known.get(tournament_id)
        player_names = self._players.player_names()
        if known and known.head == self._log.head(stream) and known.player_names is player_names:
            return known
        later = (
            self._log.read(stream, known.head)
            if known and known.player_names is player_names
            else []
        )
        if not (tournament := known and with_results(known, later)):
            if not (events := self._log.read(stream)):
                raise NotFound("no-such-tournament", id=excerpt(tournament_id))
            tournament = tournament_of(events, player_names)
        self._log.database.after_commit(lambda: self._known.update({tournament_id: tournament}))
        return tournament

    def has(self, tournament_id: str) -> bool:
        return bool(self._log.head(stream_id(STREAM, tournament_id)))

    def newest(self) -> list[Tournament]:
        return [self.get(self.id_of(stream)) for stream in reversed(self._log.streams(STREAM))]

    def id_of(self, stream: bytes) -> str:
        sql = "SELECT json_extract(payload, '$.id') FROM events WHERE stream = ? AND number = 1"
        return str(self._log.database.rows(sql, (stream,))[0][0])

    def progress(self, tournament_id: str) -> Progress:
        """Results are read from the matches, so a corrected match corrects the standings."""
        tournament = self.get(tournament_id)
        with self._reading:  # A hall's phones all ask at once, and one of them does the work.
            made = tallied(self._projections, tournament, self._progress.get(tournament_id))
            self._log.database.after_commit(lambda: self._progress.update({tournament_id: made}))
        return made.progress

    def outcome(self, tournament: Tournament, pairing: Pairing) -> Outcome:
        """Of one version of a pairing, with all of its matches counted, void or not."""
        rows = self._projections.rows(pairing.matches)
        return outcome_of(
            tournament.settings,
            pairing,
            results_in(replace(tournament, pairings={pairing.id: pairing}), rows),
        )

    def match_changed(self, before: ReplayedMatch, after: ReplayedMatch, request: Request) -> None:
        """A match has changed by itself. If that changes a given result, it is a revision."""
        place, match_id = after.tournament, after.header.id
        if not place or (before.header is after.header and before.result == after.result):
            return
        old, new = ((m.result, m.header.void, m.header.players) for m in (before, after))
        if old == new or not self.has(place["id"]):
            return
        tournament = self.get(place["id"])
        if tournament.void and before.header.void and not after.header.void:
            check_running(tournament)
        pairing = tournament.pairings.get(place["pairing"])
        if not pairing or match_id not in pairing.matches:
            return
        if tournament.stands(pairing):
            written = self._revision(tournament, pairing, before, after, request)
        elif _is_in_play(after) and not _is_in_play(before):
            raise Refusal("round-taken-back")
        else:
            written = []
        if written:
            self.change(place["id"], Request(author=request.author), lambda _: written)
        else:
            self._changed(place["id"], [pairing.id], request.author)

    def _revision(
        self,
        tournament: Tournament,
        pairing: Pairing,
        before: ReplayedMatch,
        after: ReplayedMatch,
        request: Request,
    ) -> list[Written]:
        """Judge a change to one of the pairing's matches, and give the trace that it leaves."""
        match_id = after.header.id
        was_seated, is_seated = (
            tournament.seating(pairing, list(m.typed_header.seats.values()))
            for m in (before, after)
        )
        gives_away = was_seated and not is_seated
        old_result, new_result = (
            None if m.header.void else result_of(tournament, pairing, m) for m in (before, after)
        )
        resumes = _is_in_play(after) and not _is_in_play(before)
        if old_result == new_result and not (gives_away or resumes):
            return []
        progress = self.progress(tournament.settings.id)
        results, counted = progress.results, progress.tournament.pairings[pairing.id]
        earlier = {match: result for match, result in results.items() if match != match_id}
        earlier |= {match_id: old_result} if old_result else {}
        others = [match for match in counted.matches if match != match_id]
        had = others if before.header.void else [*others, match_id]
        was = outcome_in(tournament, replace(pairing, matches=had), earlier)
        now = outcome_in(tournament, counted, results)
        awaits = {}
        if resumes and now.kind != "open":
            if before.header.void:
                raise Refusal("match-set-aside" if is_set_aside(before) else "pairing-over")
            # A match that is reopened to correct it holds its pairing open until it ends again.
            awaits = {"awaits": match_id}
            now = outcome_in(tournament, replace(counted, awaits=(match_id,)), results)
        if old_result != new_result or gives_away or was != now:
            is_organisers = pairing.by_organiser or organiser_reported(before)
            check_overruling(replace(pairing, by_organiser=is_organisers), was, request)
        _check_room(tournament, pairing, results)
        if gives_away:
            request.warn([say("will.leave-pairing", meeting=meeting(tournament, pairing))])
        traces = revised(tournament, (pairing, was), (pairing, now), request)
        return [(kind, {**payload, **awaits}) for kind, payload in traces]

    def _changed(self, tournament_id: str, pairings: Collection[str] | None, author: str) -> None:
        """`pairings` is None if any of them may have changed."""
        tournament = self.get(tournament_id)
        for follow in self.after_change:
            follow(tournament, tournament.pairings if pairings is None else pairings, author)

    def payload_at(self, stored: Stored) -> Mapping[str, Any]:
        """Of the last event that a request stored."""
        return self._log.read(stored.stream, stored.head - 1)[0].payload

    def found(self, settings: Mapping[str, Any], request: Request) -> Stored:
        stream = stream_id(STREAM, settings["id"])

        def write() -> Stored:
            self._log.append(stream, [Event(1, FOUNDED, settings)], request)
            return Stored(stream, 1)

        return self._log.write_once(request, write)

    def change(
        self, tournament_id: str, request: Request, decide: Callable[[Progress], Sequence[Written]]
    ) -> Stored:
        """Append what `decide` gives. What it does to matches commits with it, or not at all."""
        stream = stream_id(STREAM, tournament_id)

        def write() -> Stored:
            progress = self.progress(tournament_id)
            head = progress.tournament.head
            events = [Event(n, *written) for n, written in enumerate(decide(progress), head + 1)]
            if events:
                self._log.append(stream, events, request)
                pairings = {event.payload.get("pairing", "") for event in events}
                self._changed(tournament_id, None if "" in pairings else pairings, request.author)
            return Stored(stream, head + len(events))

        return self._log.write_once(request, write)
