"""One log file, opened: everything that commands and routes work through."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Self

from recorder.projections import Projections
from recorder.statistics.index import Indexer
from recorder.statistics.selection import Selection, Terms
from recorder.storage.access import Access
from recorder.storage.database import Database, StorageFailure, explained
from recorder.storage.event_count import EventCount
from recorder.storage.events import EventStore
from recorder.storage.owner import Owner
from recorder.storage.photos import Photos
from recorder.storage.player_keys import PlayerKeys
from recorder.streams.cards import Cards
from recorder.streams.decks import Decks
from recorder.streams.matches import Matches
from recorder.streams.pairing_matches import PairingMatches
from recorder.streams.players import Players
from recorder.streams.seasons import Seasons
from recorder.streams.tournaments import Tournaments
from recorder.streams.variations import Variations
from replay.match.audience import ORGANISER, PUBLIC
from schemas.games import SPECS
from schemas.games.spec import GameSpec
from schemas.model.cards import Catalogue
from schemas.wording.messages import say
from schemas.wording.refusals import Problem

_CANNOT_WRITE = ("log-read-only", "disk-full", "log-unreachable")


class Store:
    def __init__(self, path: Path, is_private: bool = False) -> None:
        """A log on a read-only or a full disk is read into memory, and refuses every write.

        With `is_private`, only its owner reads it, so history and statistics hide no deck.
        """
        self.is_private = is_private
        self._reader = ORGANISER if is_private else PUBLIC
        try:
            self._open(Database(path))
        except StorageFailure as failure:
            if failure.code not in _CANNOT_WRITE or not os.access(path, os.R_OK):
                raise
            self._open(Database(path, in_memory=True))
            problems = [*failure.problems, Problem(say("log-opened-to-read"))]
            self.database.refuse_writes(StorageFailure.of(problems))

    def _open(self, database: Database) -> None:
        self.database = database
        try:
            with explained():
                self.reread()
        except BaseException:
            self.close()
            raise

    def reread(self) -> None:
        """Forget all that is held in memory, as when the file has been restored from a backup."""
        self.event_count = EventCount(self.database)
        self.log = EventStore(self.database, self.event_count.add)
        self.projections = Projections(self.database, self._reader)
        self.cards = Cards(self.log)
        self.decks = Decks(self.log, self.cards)
        self.players = Players(self.log)
        self.tournaments = Tournaments(self.log, self.projections, self.players)
        self.seasons = Seasons(self.log, self.tournaments)
        self.player_keys = PlayerKeys(self.database)
        self.matches = Matches(
            self.log, self.projections, self.cards, self.players, self.tournaments, self.player_keys
        )
        self.pairings = PairingMatches(
            self.database, self.projections, self.tournaments, self.matches
        )
        self.variations = Variations(self.log, self.matches)
        self.indexer = Indexer(self.database, self.players, self.cards)
        self.access = Access(self.database)
        self.photos = Photos(self.database)
        self.owner = Owner(self.database)
        if not self.projections.current:
            self.projections.rebuild(self.matches)

    def refresh(self) -> None:
        """Before each piece of work: another process may have restored a backup."""
        if self.log.is_outdated:
            self.reread()

    def catalogue(self, spec: GameSpec) -> Catalogue:
        """The cards that a new match would pin."""
        return self.cards.catalogue(spec)

    @contextmanager
    def selecting(self, terms: Terms, reader: str = "") -> Iterator[Selection]:
        """The seats that a filter selects, which hold still until the block ends.

        `reader` may see the record of their own closed lists.
        """
        with self.indexer.current() as index:
            yield Selection(index, terms, lambda: list(map(self.catalogue, SPECS.values())), reader)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
