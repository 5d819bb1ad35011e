"""Tells the turns in which Sea Friends cannot be won, so that none is searched for a win."""

from replay.games.traits import shrinks_enemy_deck, with_odds
from replay.rules.game import Table
from schemas.games.spec import OTHER


def may_win_now(table: Table) -> bool:
    """Whether the seat on turn might win in this turn, with the cards that are known."""
    side = table.sides[table.active]
    held = () if "attack" in side.tally else side.known
    cards = [*(piece.card for piece in side.play), *held]
    effects = [task.effect for task in (table.question, *table.queue) if task]
    effects += [effect for card in cards for script in card.script.values() for effect in script]
    attacks = bool(table.fight) + sum(not (piece.resting or piece.acted) for piece in side.play)
    for effect, _ in with_odds(effects):
        if effect.name == "ready":
            attacks += len(cards) if effect.pick == "all" else 1
        elif shrinks_enemy_deck(effect):
            return True
    return attacks > table.sides[OTHER[table.active]].deck
