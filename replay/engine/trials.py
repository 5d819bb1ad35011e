"""The engine plays one deck against another, to see how it does. Nothing is written down."""

from collections.abc import Mapping
from random import Random

from replay.engine.advice import Effort
from replay.engine.dealer import LONGEST, Dealer
from replay.engine.player import EnginePlayer
from replay.engine.simulation import entrant_with
from replay.rules.game import Deck, Game
from replay.rules.reducer import apply, set_up
from schemas.games.spec import SEATS
from schemas.model.cards import Catalogue
from schemas.model.header import Header

# A narrow interval needs many matches, and both seats are held back alike.
_PLAYER = EnginePlayer(Effort(tables=20, samples=2))


def winner_of(
    game: Game, cards: Catalogue, decks: Mapping[str, Deck], first: str, random: Random
) -> str | None:
    """A seat, or None if the match was drawn or never ended."""
    seats = {seat: entrant_with(seat, deck) for seat, deck in decks.items()}
    table = set_up(game, Header("", game.spec.name, game.spec.rules, seats, first), cards)
    dealer, step = Dealer(table, decks, dict.fromkeys(SEATS, _PLAYER), random), 0
    while not table.result and table.turn <= LONGEST:
        table, _, _, facts = apply(table, dealer.next_action(table), step := step + 1)
        dealer.follow(facts)
    return table.result.winner if table.result and table.result.winner in SEATS else None
