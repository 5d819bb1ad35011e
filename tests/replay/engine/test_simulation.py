from random import Random

import pytest

from replay.engine.simulation import simulate
from replay.games import GAMES
from replay.games.deck_check import broken_rules
from tests.training.tables import dealt, played_on, score

every_game = pytest.mark.parametrize("name", GAMES)


class Chance:
    """Takes any lawful action."""

    def act(self, table, seat, options, random):
        may_pass = seat != table.active and not table.question
        return random.choice([*options, None] if may_pass else options)


@every_game
def test_the_bot_beats_a_random_player_clearly(name):
    game, random = GAMES[name], Random(0)
    wins = 0
    for _ in range(100):
        *_, last = played_on(*dealt(game, game.bot, {"A": game.bot, "B": Chance()}, random))
        wins += score(last, "A") == 1
    assert wins >= 75  # Five standard deviations above an even contest.


@every_game
def test_simulated_matches_are_lawful_and_finished(name):
    for match in simulate(name, 100, Random(2)):
        assert match.result
        assert not match.needs_repair
        assert [breach for frame in match.frames for breach in frame.breaches] == []
        for entrant in match.header.seats.values():
            assert broken_rules(match.cards, entrant.deck, entrant.leader) == []


@every_game
def test_the_seed_decides_the_matches(name):
    def events(seed):
        return [match.events for match in simulate(name, 3, Random(seed))]

    assert events(3) == events(3) != events(4)
