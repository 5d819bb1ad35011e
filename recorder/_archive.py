"""One log file, opened: everything that commands and routes work through."""

from pathlib import Path
from types import TracebackType
from typing import Self

from recorder._access import Access
from recorder._cards import Cards
from recorder._database import Database
from recorder._decks import Decks
from recorder._log import Log
from recorder._matches import Matches
from recorder._players import Players
from recorder._projections import Projections
from recorder._statistics.index import Indexer
from recorder._tournaments.store import Tournaments
from schemas._cards import Catalogue
from schemas._shape import Shape


class Archive:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        try:
            self.reread()
        except BaseException:
            self.close()
            raise

    def reread(self) -> None:
        """Forget all that is held in memory, as when the file has been restored from a backup."""
        self.log = Log(self.database)
        self.projections = Projections(self.database)
        self.cards = Cards(self.log)
        self.decks = Decks(self.log)
        self.matches = Matches(self.log, self.projections, self.cards)
        self.players = Players(self.log)
        self.indexer = Indexer(self.database, self.players)
        self.tournaments = Tournaments(self.log, self.projections)
        self.access = Access(self.database)
        if not self.projections.current:
            self.projections.rebuild(self.matches)

    def catalogue(self, shape: Shape) -> Catalogue:
        """The cards that a new match would pin."""
        return self.cards.catalogue(shape)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
