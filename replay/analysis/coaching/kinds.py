"""Sorts errors into a few kinds, so that a player can see which ones recur."""

from replay.rules.game import Choice, Table
from schemas.games.spec import Slot


def kind_of(view: Table, played: Choice | None, best: Choice | None, wins: bool) -> str:
    """`wins` says that the better line can win in this turn. The first kind that fits is it."""

    def takes(slot: Slot, choice: Choice | None) -> bool:
        params = view.spec.verbs[choice.verb].params if choice else ()
        return any(param.slot is slot for param in params)

    attacked, should_attack = takes(Slot.ENEMY_IN_PLAY, played), takes(Slot.ENEMY_IN_PLAY, best)
    kinds = {
        "missed-win": wins,
        "opening-hand": not view.turn,
        "answer": view.question,
        "in-fight": view.fight,
        "ended-early": played and played.verb == "end",
        "wrong-attack": attacked and should_attack,
        "needless-attack": attacked,
        "missed-attack": should_attack,
        "wrong-card": takes(Slot.IN_HAND, played) and takes(Slot.IN_HAND, best),
        "spent-card": takes(Slot.IN_HAND, played),
        "unused-card": takes(Slot.IN_HAND, best),
    }
    return next((kind for kind, fits in kinds.items() if fits), "wrong-use")
