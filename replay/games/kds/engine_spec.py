"""What the engine is told of KDS: what is worth trying, and how to coach it."""

from replay.games.kds.claims import claims
from replay.games.kds.features import features
from replay.games.kds.habits import HABITS
from replay.games.kds.playing import is_scripted
from replay.games.kds.reach import may_win_now
from replay.rules.coaching import CoachingSpec
from replay.rules.game import Choice, EngineSpec, Side, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.model.cards import Card


def _is_unscripted(card: Card) -> bool:
    if card.has_no_effect:
        return False
    return not is_scripted(card) and (card.kind != "instructor" or bool(card.text("ja")))


def _is_worth_trying(table: Table, choice: Choice) -> bool:
    side = table.sides[choice.seat]
    match choice.verb, choice.values:
        case (("skill" | "academic") as track, (Piece() as instructor,)):
            return side.tracks[track] < TRACKS[track] or "on_lesson" in instructor.card.script
        case "ability", (Piece() as instructor,):
            return is_scripted(instructor.card)
        case "support", (Card() as card,):
            return _is_of_use(table, side, card)
        case "tantou", _:
            return bool(side.leader and _is_of_use(table, side, side.leader))
    return True


def _is_of_use(table: Table, side: Side, card: Card) -> bool:
    """Whether a support or tantou does anything now. One that no instructor gains by can wait."""
    effects = () if table.fight else card.script.get("in_turn", ())
    does = {each.name for effect in effects for each in effect.then or (effect,)}
    if does and does <= {"lesson", "team_lesson"}:
        return any(not (piece.resting or piece.acted) for piece in side.play)
    if does == {"ready"}:
        return any(piece.resting for piece in side.play)
    return is_scripted(card)


ENGINE_SPEC = EngineSpec(
    features,
    # Waiting is left out, since an instructor that does nothing stays ready too.
    turn_verbs=("play", "support", "tantou", "ability", "battle", "skill", "academic", "end"),
    fight_verbs=("tantou", "support"),
    set_up_verbs=("mulligan",),
    is_worth_trying=_is_worth_trying,
    is_surprise=lambda card: "in_battle" in card.script,
    is_unscripted=_is_unscripted,
    text_used=lambda choice: list(filter(_is_unscripted, choice.cards)),
    may_win_now=may_win_now,
)
COACHING = CoachingSpec(claims, HABITS)
