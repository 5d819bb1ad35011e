"""Reads tournaments, and appends to their streams."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from recorder.projections import Projections, result_in, seat_in
from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from replay.tournaments.outcomes import Progress, turned
from replay.tournaments.state import Tournament, tournament_of
from schemas.games.shape import SEATS
from schemas.model.events import FOUNDED, Event
from schemas.text.typed import excerpt

STREAM = b"t"
Written = tuple[str, Mapping[str, Any]]  # An event's type and payload.


class Tournaments:
    def __init__(self, log: EventStore, projections: Projections) -> None:
        self._log, self._projections = log, projections
        self._known: dict[str, Tournament] = {}
        self._progress: dict[str, tuple[object, Progress]] = {}
        self._reading = threading.Lock()

    def get(self, tournament_id: str) -> Tournament:
        stream, known = stream_id(STREAM, tournament_id), self._known.get(tournament_id)
        if known and known.head == self._log.head(stream):
            return known
        if not (events := self._log.read(stream)):
            raise NotFound("no-such-tournament", id=excerpt(tournament_id))
        tournament = tournament_of(events)
        self._log.database.once_stored(lambda: self._known.update({tournament_id: tournament}))
        return tournament

    def newest(self) -> list[Tournament]:
        return [self.get(self.id_of(stream)) for stream in reversed(self._log.streams(STREAM))]

    def id_of(self, stream: bytes) -> str:
        sql = "SELECT json_extract(payload, '$.id') FROM events WHERE stream = ? AND number = 1"
        return str(self._log.database.rows(sql, (stream,))[0][0])

    def progress(self, tournament_id: str) -> Progress:
        """Results are read from the matches, so a corrected match corrects the standings."""
        tournament = self.get(tournament_id)
        version = (tournament.head, self._projections.version())
        with self._reading:  # A hall's phones all ask at once, and one of them does the work.
            kept = self._progress.get(tournament_id)
            if kept and kept[0] == version:
                return kept[1]
            made = version, self._progress_of(tournament)
            self._log.database.once_stored(lambda: self._progress.update({tournament_id: made}))
        return made[1]

    def _progress_of(self, tournament: Tournament) -> Progress:
        places = {match: each for each in tournament.pairings.values() for match in each.matches}
        rows = self._projections.rows(list(places))
        results = {
            row["id"]: turned(
                result,
                tournament.sit_swapped(
                    places[row["id"]], [seat_in(row, seat).name for seat in SEATS]
                ),
            )
            for row in rows
            if (result := result_in(row))
        }
        logged = frozenset(row["id"] for row in rows if row["logged"] != "none")
        return Progress(tournament, results, logged)

    def payload_at(self, stored: Stored) -> Mapping[str, Any]:
        """Of the last event that a request stored."""
        return self._log.read(stored.stream, stored.head - 1)[0].payload

    def found(self, settings: Mapping[str, Any], request: Request) -> Stored:
        stream = stream_id(STREAM, settings["id"])

        def write() -> Stored:
            self._log.append(stream, [Event(1, FOUNDED, settings)], request)
            return Stored(stream, 1)

        return self._log.once(request, write)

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
            return Stored(stream, head + len(events))

        return self._log.once(request, write)
