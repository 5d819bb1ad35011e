"""The figures of `kifuda stats --json`."""

from typing import TypedDict

from recorder.statistics.of_cards import CardRecordJson, cards_json
from recorder.statistics.of_players import PlayerRecordJson, players_json
from recorder.statistics.seats import match_count
from recorder.statistics.selection import Selection
from replay.analysis.rates import RateJson


class StatisticsJson(TypedDict):
    matches: int
    first_player: RateJson
    players: list[PlayerRecordJson]
    cards: list[CardRecordJson]


def statistics_json(chosen: Selection, game: str) -> StatisticsJson:
    return {
        "matches": match_count(chosen.counted),
        "first_player": chosen.rate(chosen.counted & chosen.index.having("first", "yes")).json(),
        "players": players_json(chosen, game),
        "cards": cards_json(chosen),
    }
