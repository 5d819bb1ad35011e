from dataclasses import replace
from random import Random

import pytest

from replay.engine.simulation import _Dealer, entrant_with, simulate
from replay.games import GAMES
from replay.games.deck_check import broken_rules
from schemas.games.shape import SEATS
from schemas.model.header import Header

every_game = pytest.mark.parametrize("name", GAMES)


class BotAgainstChance:
    """The game's bot in seat A. Seat B takes any lawful action."""

    def __init__(self, bot):
        self.bot, self.cards, self.worth = bot, bot.cards, bot.worth

    def act(self, table, seat, options, random):
        if seat == "A":
            return self.bot.act(table, seat, options, random)
        may_pass = seat != table.active and not table.question
        return random.choice([*options, None] if may_pass else options)


@every_game
def test_the_bot_beats_a_random_player_clearly(name):
    game, random = replace(GAMES[name], bot=BotAgainstChance(GAMES[name].bot)), Random(0)
    wins = 0
    for played in range(100):
        decks = dict.fromkeys(SEATS, GAMES[name].bot.build_deck(random))
        seats = {seat: entrant_with(seat, decks[seat]) for seat in SEATS}
        header = Header("duel", name, game.shape.rules, seats, SEATS[played % 2])
        result = _Dealer(game, header, decks, random).play().result
        wins += bool(result) and result.winner == "A"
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
