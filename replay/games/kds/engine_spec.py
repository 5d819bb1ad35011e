"""What the engine is told of KDS."""

from replay.games.kds.contrasts import contrasts
from replay.games.kds.features import features
from replay.games.kds.playing import is_scripted
from replay.rules.game import Choice, EngineSpec, Side, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.model.cards import Card


def _is_unscripted(card: Card) -> bool:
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
    contrasts=contrasts,
)
