"""What the engine is told of KDS: what is worth trying, and why one play beats another."""

from collections.abc import Iterator

from replay.games.kds.features import features
from replay.games.kds.lessons import shortfall, to_go
from replay.games.kds.playing import is_scripted
from replay.rules.game import Choice, Contrast, EngineSpec, Side, Table
from replay.rules.pieces import Piece
from schemas.games.kds import TRACKS
from schemas.games.spec import OTHER
from schemas.model.cards import Card
from schemas.wording.messages import say, term

_NEWCOMER = 4  # About the most boxes that one card from the hand adds.
_BOXES_PER_CARD = 3


def contrasts(better: Table, played: Table, seat: str) -> Iterator[Contrast]:
    """The ways in which the table after a better play beats the one after the real play."""
    own_better, own_played = better.sides[seat], played.sides[seat]
    enemy_better, enemy_played = better.sides[OTHER[seat]], played.sides[OTHER[seat]]
    yield from _in_lessons(own_better, own_played)
    yield from _in_setbacks(enemy_better, enemy_played)
    if played.active != seat:
        yield from _in_exposure(own_better, own_played, enemy_played)
    if played.fight and "tantou" in own_played.tally and "tantou" not in own_better.tally:
        yield Contrast(9, say("kds.why.tantou"))
    if_better, if_played = _short(enemy_better), _short(enemy_played)
    if if_played <= _NEWCOMER and if_better > if_played:
        code = "kds.why.threat" if if_played else "kds.why.sure-threat"
        yield Contrast(3, say(code, played=if_played, better=if_better))
    if_better, if_played = _short(own_better), _short(own_played)
    if if_better <= _NEWCOMER and if_better < if_played:
        code = "kds.why.reach" if if_better else "kds.why.sure-reach"
        yield Contrast(0.9, say(code, played=if_played, better=if_better))


def _short(side: Side) -> int:
    """The boxes that a side would still lack after all of its instructors gave a lesson."""
    return shortfall(*to_go(side), [piece.card.stats["lesson"] for piece in side.play])


def _in_lessons(better: Side, played: Side) -> Iterator[Contrast]:
    more = sum(to_go(played)) - sum(to_go(better))
    track = max(TRACKS, key=lambda each: better.tracks[each] - played.tracks[each])
    numbers = {"better": better.tracks[track], "played": played.tracks[track]}
    if more > 0:
        told = say("kds.why.boxes", more=more, track=term(track), goal=TRACKS[track], **numbers)
        yield Contrast(more / _BOXES_PER_CARD, told)
    elif not more and numbers["better"] > numbers["played"]:
        academic, skill = to_go(better)
        yield Contrast(0.2, say("kds.why.split", track=term(track), academic=academic, skill=skill))


def _in_setbacks(better: Side, played: Side) -> Iterator[Contrast]:
    if (more := sum(to_go(better)) - sum(to_go(played))) > 0:
        yield Contrast(more / _BOXES_PER_CARD, say("kds.why.setback", more=more))


def _in_exposure(better: Side, played: Side, enemy: Side) -> Iterator[Contrast]:
    safe = [piece.card for piece in better.play if not piece.resting]
    exposed = [piece.card for piece in played.play if piece.resting and piece.card in safe]
    if not exposed:
        return
    card = min(exposed, key=lambda each: each.stats["combat"])
    attackers = [p.card for p in enemy.play if p.card.stats["combat"] >= card.stats["combat"]]
    if attackers:
        attacker = max(attackers, key=lambda each: each.stats["combat"])
        yield Contrast(1.2, say("kds.why.exposed", card=card.name, attacker=attacker.name))
    else:
        yield Contrast(0.6, say("kds.why.resting", card=card.name))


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
    contrasts=contrasts,
)
