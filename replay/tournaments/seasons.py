"""Several tournaments' standings, added up."""

from collections.abc import Iterable
from dataclasses import dataclass

from replay.match.player_names import id_mark, told_apart
from replay.tournaments.outcomes import Progress


@dataclass
class SeasonRecord:
    player: str
    name: str
    best: int  # The player's best placing.
    events: int = 0
    titles: int = 0
    points: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0


def season_records(season: Iterable[Progress]) -> list[SeasonRecord]:
    """Each player's totals, ranked by Swiss points, then tournaments won, then best placing."""
    records: dict[str, SeasonRecord] = {}
    for progress in (each for each in season if each.tournament.rounds):
        champion = progress.champion
        for placing, standing in enumerate(progress.placings, 1):
            name = progress.tournament.entries[standing.player].name
            person = progress.tournament.person_of(standing.player)
            record = records.setdefault(person, SeasonRecord(person, name, placing))
            record.best = min(record.best, placing)
            record.events += 1
            if standing.player == champion:
                record.titles += 1
            record.points += standing.points
            record.wins += standing.wins
            record.losses += standing.losses
            record.draws += standing.draws
    names = {person: record.name for person, record in records.items()}
    for person, name in told_apart(names, {person: id_mark(person) for person in names}).items():
        records[person].name = name
    return sorted(records.values(), key=lambda each: (-each.points, -each.titles, each.best))
