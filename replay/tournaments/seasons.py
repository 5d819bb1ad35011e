"""Several tournaments' standings, added up."""

from collections.abc import Iterable
from dataclasses import dataclass

from replay.tournaments.outcomes import Progress
from schemas.model.header import player_id


@dataclass
class SeasonRecord:
    name: str
    best: int  # Placing.
    events: int = 0
    titles: int = 0
    points: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0


def season_records(season: Iterable[Progress]) -> list[SeasonRecord]:
    """By Swiss points, then tournaments won, then best placing. One name is one player."""
    records: dict[str, SeasonRecord] = {}
    for progress in (each for each in season if each.tournament.rounds):
        champion = progress.champion
        for placing, standing in enumerate(progress.placings, 1):
            name = progress.tournament.entries[standing.player].name
            record = records.setdefault(player_id(name), SeasonRecord(name, placing))
            record.best = min(record.best, placing)
            record.events += 1
            record.titles += standing.player == champion
            record.points += standing.points
            record.wins += standing.wins
            record.losses += standing.losses
            record.draws += standing.draws
    return sorted(records.values(), key=lambda each: (-each.points, -each.titles, each.best))
