"""What the engine is told of Sea Friends."""

from replay.games.umi.attacks import guards_of
from replay.games.umi.contrasts import contrasts
from replay.games.umi.features import features
from replay.rules.game import Choice, EngineSpec, Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card


def _is_unscripted(card: Card) -> bool:
    """Whether a card has text that the reducer does not run.

    Only an invented card's technique is known to do no more than pass guards.
    """
    if "trap" in card.keywords and "on_trap" not in card.script:
        return True
    has_text = bool(card.text("ja"))
    if "technique" in card.keywords and has_text and not card.invented:
        return True
    return has_text and not card.script and not card.keywords


def _is_worth_trying(table: Table, choice: Choice) -> bool:
    match choice.verb, choice.values:
        case "technique", (Piece() as attacker, target):
            guards = guards_of(table, OTHER[choice.seat])
            return bool(guards) and target not in guards and not _is_unscripted(attacker.card)
    return True


ENGINE_SPEC = EngineSpec(
    features,
    turn_verbs=("draw", "friend", "deploy", "attack", "technique", "end"),
    fight_verbs=(),
    set_up_verbs=(),
    is_worth_trying=_is_worth_trying,
    is_surprise=lambda card: "on_trap" in card.script,
    is_unscripted=_is_unscripted,
    contrasts=contrasts,
)
