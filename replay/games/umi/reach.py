"""Tells the turns in which Sea Friends cannot be won, so that none is searched for a win."""

from replay.games.traits import effects_of, shrinks_enemy_deck, with_odds
from replay.rules.game import Table
from schemas.games.spec import OTHER


def may_win_now(table: Table) -> bool:
    """Whether the seat on turn might win in this turn, with the cards that are known."""
    side, enemy = table.sides[table.active], table.sides[OTHER[table.active]]
    held = () if "attack" in side.tally else side.known
    cards = [*(piece.card for piece in side.play), *held]
    waiting = [task for task in (table.question, *table.queue) if task]
    ours, theirs = (
        [e for task in waiting if task.seat == seat for e, _ in with_odds([task.effect])]
        for seat in (table.active, OTHER[table.active])
    )
    ours += effects_of(cards)
    theirs += effects_of(piece.card for piece in enemy.play)
    attacks = bool(table.fight) + sum(not (piece.resting or piece.acted) for piece in side.play)
    for effect in ours:
        if shrinks_enemy_deck(effect):
            return True
        if effect.name == "ready":
            attacks += len(cards) if effect.pick == "all" else 1
    spent = [effect for effect in theirs if effect.name == "draw" or effect.zone == "deck"]
    return attacks > enemy.deck - sum(max(effect.by, 1) for effect in spent)
