"""Opens a selection on a log, and gives the figures of `kifuda stats --json`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from recorder.archive import Archive
from recorder.statistics.of_cards import cards_json
from recorder.statistics.of_players import players_json
from recorder.statistics.seats import match_count
from recorder.statistics.selection import Selection, Terms
from schemas.games import SHAPES


@contextmanager
def selecting(archive: Archive, terms: Terms) -> Iterator[Selection]:
    with archive.indexer.current() as index:
        yield Selection(index, terms, lambda: [archive.catalogue(s) for s in SHAPES.values()])


def statistics_json(chosen: Selection, game: str) -> dict[str, Any]:
    return {
        "matches": match_count(chosen.counted),
        "first_player": chosen.rate(chosen.counted & chosen.index.having("first", "yes")).json(),
        "players": players_json(chosen, game),
        "cards": cards_json(chosen),
    }
