"""海の仲間たち, Sea Friends: the deck doubles as life. docs/umi.md has our rulings."""

from replay.games.umi import attacks, phases
from replay.games.umi.bot import UmiBot
from replay.games.umi.deck_rules import check_deck
from replay.games.umi.engine_spec import ENGINE_SPEC
from replay.rules.facts import fight_won
from replay.rules.game import Game, Measures, Table
from schemas.games.umi import SPEC


def _life_and_board(table: Table, seat: str) -> dict[str, int]:
    side = table.sides[seat]
    return {"life": side.deck, "power": sum(piece.card.stats["power"] for piece in side.play)}


_FIRST = Game(
    SPEC,
    verbs={**phases.VERBS, **attacks.VERBS},
    ops=attacks.OPS,
    check_deck=check_deck,
    gauges=lambda table, seat: {"points": phases.points_left(table, seat)},
    bot=UmiBot(),
    # With no real cards to learn from, a chance to win during play would mislead.
    measures=Measures(race=_life_and_board),
    engine_spec=ENGINE_SPEC,
    deeds={"damage": attacks.damage_dealt, "fights_won": fight_won},
    on_defeat="on_defeat",
    arrives_resting=True,
    room=phases.SEA_SIZE,
)


RULES = {"1": _FIRST}
