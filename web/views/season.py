"""A season as its page shows it: on the site, or published under any names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from recorder.storage.events import NotFound
from replay.tournaments.seasons import SeasonRecord, season_records
from schemas.model.seasons import Season
from web.http.readers import is_organiser
from web.http.site import site
from web.views.tournament import TournamentView


def readable_season(season_id: str) -> Season:
    """A void season is there only for the organiser, who can restore it."""
    season = site().store.seasons.get(season_id)
    if season.void and not is_organiser():
        raise NotFound("no-such-season", id=season_id)
    return season


class PointsBand(NamedTuple):
    """A run of placings that earn the same."""

    first: int
    last: int | None  # None if it takes in every lower placing.
    points: int


@dataclass
class SeasonView:
    season: Season
    events: Sequence[TournamentView]
    event_url: Callable[[str], str]

    @cached_property
    def counted(self) -> list[TournamentView]:
        return [each for each in self.events if each.tournament.finished]

    @cached_property
    def records(self) -> list[SeasonRecord]:
        return season_records(self.season, (each.progress for each in self.events))

    def name(self, record: SeasonRecord) -> str:
        return self.events[0].shown_as(record.player, record.name)

    def leaders(self) -> list[str]:
        return [self.name(record) for record in self.records if record.rank == 1]

    def bands(self) -> Iterator[PointsBand]:
        first, table = 1, self.season.points
        for points, run in groupby(table):
            last = first + len(list(run)) - 1
            yield PointsBand(first, last if last < len(table) else None, points)
            first = last + 1
