"""Matches that are played and not written down."""

from replay.engine.dealer import Dealer
from replay.engine.simulation import entrant_with
from replay.rules.reducer import apply, set_up
from schemas.games.spec import SEATS
from schemas.model.header import Header

LONGEST = 60  # Turns. Two players who have not finished by then are waiting for each other.


def dealt(game, bot, players, random):
    """A table with two new decks of that bot's, and its dealer."""
    decks = {seat: bot.build_deck(random) for seat in SEATS}
    seats = {seat: entrant_with(seat, deck) for seat, deck in decks.items()}
    header = Header("", game.spec.name, game.spec.rules, seats, random.choice(SEATS))
    table = set_up(game, header, bot.cards())
    return table, Dealer(table, decks, players, random)


def played_on(table, dealer):
    """Each table from this one to the end."""
    step = max((piece.identity for piece in table.pieces), default=0)
    yield table
    while not table.result and table.turn <= LONGEST:
        step += 1
        applied = apply(table, dealer.next_action(table), step)
        dealer.follow(applied.facts)
        table = applied.table
        yield table


def score(table, seat):
    winner = table.result.winner if table.result else None
    return float(winner == seat) if winner in SEATS else 0.5
