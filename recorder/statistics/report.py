"""The figures of `kifuda stats --json`."""

from typing import Any

from recorder.statistics.of_cards import cards_json
from recorder.statistics.of_players import players_json
from recorder.statistics.seats import match_count
from recorder.statistics.selection import Selection


def statistics_json(chosen: Selection, game: str) -> dict[str, Any]:
    return {
        "matches": match_count(chosen.counted),
        "first_player": chosen.rate(chosen.counted & chosen.index.having("first", "yes")).json(),
        "players": players_json(chosen, game),
        "cards": cards_json(chosen),
    }
