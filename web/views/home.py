"""What is being played now, for the top of the home page."""

from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from recorder.projections import MatchRow
from recorder.statistics.history import history_rows
from replay.tournaments.state import Tournament
from web.http.site import site

_MOST_SHOWN = 6
_MOST_TRIED = 200  # Undecided matches, of which some have not begun.


class Live(NamedTuple):
    tournaments: list[Tournament]
    matches: list[MatchRow]


def live() -> Live:
    """A match that was left undecided days ago is not live. Its own zone may be a day behind."""
    store, yesterday = site().store, (datetime.now(UTC) - timedelta(days=1)).date().isoformat()
    with store.selecting((("result", "undecided"), ("from", yesterday))) as chosen:
        undecided = islice(chosen.newest(chosen.seats), _MOST_TRIED)
        begun = (row for row in history_rows(store.projections, chosen, undecided) if row["turn"])
        matches = list(islice(begun, _MOST_SHOWN))
    running = (each for each in store.tournaments.newest() if not (each.finished or each.void))
    return Live(list(islice(running, _MOST_SHOWN)), matches)
