"""What the engine is told of Sea Friends: what is worth trying, and how to coach it."""

from replay.games.umi.attacks import guards_of
from replay.games.umi.claims import claims, proviso
from replay.games.umi.features import features
from replay.games.umi.habits import HABITS
from replay.games.umi.reach import may_win_now
from replay.rules.coaching import CoachingSpec
from replay.rules.game import Choice, EngineSpec, Table
from replay.rules.pieces import Piece
from schemas.games.spec import OTHER
from schemas.model.cards import Card


def _is_unscripted(card: Card) -> bool:
    """Whether a card has text that the reducer does not run.

    Only an invented card's technique is known to do no more than pass guards.
    """
    if card.has_no_effect:
        return False
    if "trap" in card.keywords and "on_trap" not in card.script:
        return True
    has_text = bool(card.text("ja"))
    if "technique" in card.keywords and has_text and not card.invented:
        return True
    return has_text and not card.script and not card.keywords


def _text_used(choice: Choice) -> list[Card]:
    """A trap's text acts only from the deck. Any card may be a friend, or attack the player."""
    if choice.verb == "friend" or (choice.verb == "attack" and "player" in choice.values):
        return []
    cards = [card for card in choice.cards if "trap" not in card.keywords]
    if choice.verb == "attack":
        cards = [card for card in cards if "technique" not in card.keywords]
    return list(filter(_is_unscripted, cards))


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
    is_surprise=lambda card: "on_trap" in card.script or "trap" in card.keywords,
    is_unscripted=_is_unscripted,
    text_used=_text_used,
    may_win_now=may_win_now,
)
COACHING = CoachingSpec(claims, HABITS, proviso)
