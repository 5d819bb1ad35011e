"""A caption for every step, from the facts that the reducer gave."""

from collections.abc import Mapping

from replay.match.frames import Frame
from replay.rules.adjustments import ADJUSTMENTS
from replay.rules.table import Piece
from schemas.games.shape import SEATS, Shape
from schemas.model.cards import Card
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import word

_TERMS = ("source", "to", "track", "stat")


def caption(frame: Frame, language: str, players: Mapping[str, str]) -> str:
    shape = frame.table.shape
    messages = [_worded(shape, fact) for fact in frame.facts]
    if (cause := frame.before.cause) and frame.step.action.verb in ADJUSTMENTS:
        messages.insert(0, say(cause.caption, card=cause.card.name))
    if frame.unfit:
        messages = [say("step-unfit", cause=frame.unfit)]
    return word(say("sentences", sentences=messages), language, players)


def result_message(result: Result) -> Message:
    code = "result.won" if result.winner in SEATS else f"result.{result.winner}"
    return say(code, seat=result.winner, reason=term(result.reason))


def _worded(shape: Shape, fact: Message) -> Message:
    code, told = fact
    if isinstance(result := told.get("result"), Result):
        return result_message(result)
    params = {key: term(str(v)) if key in _TERMS else _shown(v) for key, v in told.items()}
    if code == "moved":
        code = str(told["how"]) or _movement(shape, str(told["source"]), str(told["to"]))
    elif code == "fought":
        params |= {
            "attack": _sum(shape, told["attacker"]),
            "defence": _sum(shape, told["defender"]),
        }
    return Message(f"told.{code}" if "." not in code else code, params)


def _movement(shape: Shape, source: str, to: str) -> str:
    if to == shape.play:
        return "entered"
    return "left" if source == shape.play else "moved"


def _shown(value: object) -> object:
    if isinstance(value, Piece):
        return value.card.name
    if isinstance(value, Card):
        return value.name
    if isinstance(value, list):
        return [_shown(card) for card in value]
    return term("unseen") if value is None else value


def _sum(shape: Shape, fighter: object) -> str:
    assert isinstance(fighter, Piece)
    return arithmetic(fighter, shape.strength)


def arithmetic(piece: Piece, stat: str) -> str:
    """As `4 + 2 − 1 = 5`, or just `4`."""
    boosts = [boost.by for boost in piece.boosts if boost.stat == stat]
    terms = [f" {'−' if by < 0 else '+'} {abs(by)}" for by in boosts]
    total = f" = {piece.stat(stat)}".replace("-", "−") if terms else ""
    return f"{piece.card.stats[stat]}{''.join(terms)}{total}"
