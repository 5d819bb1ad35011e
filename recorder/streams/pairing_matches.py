"""A pairing decides its matches: an unfinished one is in play only while its pairing is open."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from recorder.projections import Projections
from recorder.storage.database import Database
from recorder.storage.events import Request
from recorder.streams.matches import Matches
from recorder.streams.tallying import results_in
from recorder.streams.tournaments import Tournaments, check_overruling
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside, setting_aside
from replay.tournaments.outcomes import outcome_in
from replay.tournaments.state import Pairing, Tournament
from schemas.model.events import ORGANISER
from schemas.wording.messages import say
from schemas.wording.refusals import Problem, Refusal


class PairingMatches:
    """Runs after every change to a tournament or to one of its matches, in the same transaction."""

    def __init__(
        self,
        database: Database,
        projections: Projections,
        tournaments: Tournaments,
        matches: Matches,
    ) -> None:
        self._database, self._projections = database, projections
        self._tournaments, self._matches = tournaments, matches
        self._is_deferred = False  # Read and written only under the write lock.
        tournaments.after_change.append(self.settle)

    def settle(self, tournament: Tournament, pairings: Collection[str], author: str) -> None:
        """Set aside closed pairings' unfinished matches, and bring back those of open ones."""
        if self._is_deferred:
            return
        for match_id, is_aside in list(self._changes(tournament, pairings)):
            if is_aside:
                self._matches.extend(match_id, setting_aside, Request(author=author))
            else:
                self._matches.set_void(match_id, False, author)

    def settle_all(self) -> None:
        """Settle a log that came from elsewhere. It takes the write lock only if there is work."""
        for each in self._tournaments.newest():
            if any(self._changes(each, each.pairings)):
                with self._database.transaction():
                    tournament = self._tournaments.get(each.settings.id)
                    self.settle(tournament, tournament.pairings, ORGANISER)

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """A transaction that settles once, at its end. A merge passes through half-made states."""
        with self._database.transaction():
            was_deferred, self._is_deferred = self._is_deferred, True
            try:
                yield
            finally:
                self._is_deferred = was_deferred
            if not was_deferred:
                self.settle_all()

    def check_recording(self, match: ReplayedMatch, request: Request) -> None:
        """Refuse a change at the recorder of a match that is set aside, and say why it is."""
        if not (is_set_aside(match) and match.tournament):
            return
        progress = self._tournaments.progress(match.tournament["id"])
        if outcome := progress.outcomes.get(pairing := match.tournament["pairing"]):
            check_overruling(progress.tournament.pairings[pairing], outcome, request)
            raise Refusal.of([Problem(say("match-void")), Problem(say("match-set-aside"))])

    def _changes(
        self, tournament: Tournament, pairings: Collection[str]
    ) -> Iterator[tuple[str, bool]]:
        """Each match that is in the wrong state, and whether it should be set aside."""
        if tournament.void:  # Its matches are void with it, and are settled when it is restored.
            return
        for pairing in (tournament.pairings[each] for each in pairings):
            if pairing.matches:
                yield from self._changes_in(tournament, pairing)

    def _changes_in(self, tournament: Tournament, pairing: Pairing) -> Iterator[tuple[str, bool]]:
        rows = [
            row
            for row in self._projections.rows(pairing.matches)
            if not row["void"] or is_set_aside(self._matches.get(row["id"], remember=False))
        ]
        if all(row["winner"] and not row["void"] for row in rows):
            return
        counted = replace(pairing, matches=[row["id"] for row in rows])
        results = results_in(replace(tournament, pairings={pairing.id: counted}), rows)
        stands = tournament.stands(pairing)
        is_open = stands and outcome_in(tournament, counted, results).kind == "open"
        for row in rows:
            if not row["void"] and not row["winner"] and not is_open:
                yield row["id"], True
            elif row["void"] and stands and (row["winner"] or is_open):
                yield row["id"], False
