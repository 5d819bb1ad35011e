"""海の仲間たち, Sea Friends: the deck doubles as life. docs/umi.md has our rulings."""

from replay._game import Game
from replay._umi import attacks, steps
from replay._umi.bot import UmiBot
from replay._umi.decks import check_deck
from schemas._games.umi import SHAPE

GAME = Game(
    SHAPE,
    verbs={**steps.VERBS, **attacks.VERBS},
    ops=attacks.OPS,
    check_deck=check_deck,
    gauges=lambda table, seat: {"points": steps.points_left(table, seat)},
    bot=UmiBot(),
    on_defeat="on_defeat",
    arrives_resting=True,
    room=steps.SEA_SIZE,
)
