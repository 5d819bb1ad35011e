"""A season's standings: the points that each player's placings have earned."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.match.player_names import id_mark, told_apart
from replay.tournaments.outcomes import Progress
from schemas.model.seasons import Season


class Placing(NamedTuple):
    entry: str  # The player's id in that tournament.
    place: int
    points: int


@dataclass
class SeasonRecord:
    player: str
    name: str
    rank: int = 0  # Players whom nothing separates share one.
    placings: dict[str, Placing] = field(default_factory=dict)  # By the tournament's id.

    @property
    def points(self) -> int:
        return sum(each.points for each in self.placings.values())

    @property
    def order(self) -> tuple[float, ...]:
        """Less is better: the most points, then the best placing, then the next best, and so on."""
        places = sorted(each.place for each in self.placings.values())
        return -self.points, *places, float("inf")


def season_records(season: Season, events: Iterable[Progress]) -> list[SeasonRecord]:
    """Everyone who has played in a finished tournament, the leader first."""
    records: dict[str, SeasonRecord] = {}
    for progress in (each for each in events if each.tournament.finished):
        tournament, paired = progress.tournament, progress.tournament.paired
        for place, standing in enumerate(progress.placings, 1):
            if (entry := standing.player) in paired:
                person, name = tournament.person_of(entry), tournament.entries[entry].name
                record = records.setdefault(person, SeasonRecord(person, name))
                placing = Placing(entry, place, season.points_for(place))
                # Two entries that were later merged into one person count as the better one.
                record.placings.setdefault(tournament.settings.id, placing)
    names = {person: record.name for person, record in records.items()}
    labels = told_apart(names, {person: id_mark(person) for person in names})
    ranked = sorted(records.values(), key=lambda each: each.order)
    ranks: dict[tuple[float, ...], int] = {}
    for rank, record in enumerate(ranked, 1):
        record.name, record.rank = labels[record.player], ranks.setdefault(record.order, rank)
    return ranked
