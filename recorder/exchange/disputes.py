"""Pairings that two logs give different results, and the choice between those."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from recorder.archive import Archive
from recorder.exchange.logged_matches import fit_logged
from recorder.exchange.pairing_versions import as_counted, combine
from recorder.storage.events import Request
from recorder.streams.tournaments import revised
from replay.tournaments.state import Pairing, Tournament
from replay.tournaments.wording import told
from schemas.wording.messages import Message


class Dispute(NamedTuple):
    """One pairing with two results."""

    tournament: Tournament
    ours: Pairing
    theirs: Pairing

    @property
    def id(self) -> str:
        content = repr((self.tournament.settings.id, self.ours.id, self.theirs.closing()))
        return hashlib.blake2b(content.encode(), digest_size=5).hexdigest()


def disputes(archive: Archive) -> Iterator[Dispute]:
    for each in archive.tournaments.newest():
        if not each.void and any(pairing.rival for pairing in each.pairings.values()):
            tournament = archive.tournaments.progress(each.settings.id).tournament
            for pairing in (p for r in tournament.rounds for p in r.pairings):
                if pairing.rival:
                    yield Dispute(tournament, replace(pairing, rival=None), pairing.rival)


def version_in_words(archive: Archive, tournament: Tournament, version: Pairing) -> Message:
    return told(tournament, version, archive.tournaments.outcome(tournament, version))


def settle_dispute(archive: Archive, dispute: Dispute, takes_theirs: bool) -> list[Message]:
    """The other version's logged matches stay, where the chosen result has a place for them."""
    tournament, *versions = dispute
    kept, dropped = versions[::-1] if takes_theirs else versions
    if not takes_theirs:  # The tournament's progress leaves out the matches that are set aside.
        stored = archive.tournaments.get(tournament.settings.id).pairings[kept.id]
        kept = as_counted(archive, stored, replace(stored, rival=None))
    was, now = (
        (each, archive.tournaments.outcome(tournament, each)) for each in (dispute.ours, kept)
    )
    fitting = fit_logged(archive, tournament, kept, dropped, is_chosen=True)
    warnings = combine(archive, tournament, replace(kept, by_organiser=True), dropped, fitting)
    trace = revised(tournament, was, now, Request())
    archive.tournaments.change(tournament.settings.id, Request(), lambda _: trace)
    return warnings
