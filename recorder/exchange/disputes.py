"""Tournaments that two logs disagree on, in names and scores; and what choosing does to matches."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from recorder.archive import Archive
from recorder.exchange.pairing_versions import settle_on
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


def settle_dispute(archive: Archive, dispute: Dispute, takes_theirs: bool) -> None:
    tournament, *versions = dispute
    kept, dropped = versions[::-1] if takes_theirs else versions
    was, now = (
        (each, archive.tournaments.outcome(tournament, each)) for each in (dispute.ours, kept)
    )
    settle_on(archive, tournament.settings.id, replace(kept, by_organiser=True), dropped)
    trace = revised(tournament, was, now, Request())
    archive.tournaments.change(tournament.settings.id, Request(), lambda _: trace)


def prefer(archive: Archive, kept: Tournament, dropped: Tournament) -> None:
    """Of two whole versions: the matches that only the other has become void, and its own count."""
    for match in (match for match in dropped.every_match if match not in kept.every_match):
        archive.matches.set_void(match, True)
    for pairing in (pairing for each in kept.rounds for pairing in each.pairings):
        for match in (match for match in pairing.matches if match not in dropped.every_match):
            if match in pairing.gave or archive.matches.get(match).frames:
                archive.matches.set_void(match, False)
