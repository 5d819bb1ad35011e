"""Pairings that two logs give different results, and the choice between those."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from recorder.exchange.logged_matches import fit_logged
from recorder.exchange.pairing_versions import as_counted, combine
from recorder.storage.events import Request
from recorder.store import Store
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


def disputes(store: Store) -> Iterator[Dispute]:
    for each in store.tournaments.newest():
        if not each.void and any(pairing.rival for pairing in each.pairings.values()):
            tournament = store.tournaments.progress(each.settings.id).tournament
            for pairing in (p for r in tournament.rounds for p in r.pairings):
                if pairing.rival:
                    yield Dispute(tournament, replace(pairing, rival=None), pairing.rival)


def version_in_words(store: Store, tournament: Tournament, version: Pairing) -> Message:
    return told(tournament, version, store.tournaments.outcome(tournament, version))


def settle_dispute(store: Store, dispute: Dispute, takes_theirs: bool) -> list[Message]:
    """The other version's logged matches stay, where the chosen result has a place for them."""
    tournament, *versions = dispute
    kept, dropped = versions[::-1] if takes_theirs else versions
    if not takes_theirs:  # The tournament's progress leaves out the matches that are set aside.
        stored = store.tournaments.get(tournament.settings.id).pairings[kept.id]
        kept = as_counted(store, stored, replace(stored, rival=None))
    was, now = (
        (each, store.tournaments.outcome(tournament, each)) for each in (dispute.ours, kept)
    )
    fitting = fit_logged(store, tournament, kept, dropped, is_chosen=True)
    warnings = combine(store, tournament, replace(kept, by_organiser=True), dropped, fitting)
    trace = revised(tournament, was, now, Request())
    store.tournaments.change(tournament.settings.id, Request(), lambda _: trace)
    return warnings
