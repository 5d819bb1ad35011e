"""A caption for every step, from the facts that the reducer gave."""

import re
from collections.abc import Mapping
from functools import cache

from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Fact, Finished, Fought, Moved
from replay.rules.pieces import Piece
from schemas.games.spec import SEATS, GameSpec
from schemas.model.cards import Card
from schemas.model.header import Result
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import LANGUAGES, phrases, word

_TERMS = ("source", "to", "track", "stat")  # The fields of facts that hold a word of the notation.


def caption(frame: Frame, language: str, players: Mapping[str, str]) -> str:
    return word(caption_message(frame), language, players)


def marked_caption(frame: Frame, language: str, players: Mapping[str, str]) -> str:
    """A caption for plain text, which begins by saying so if nobody saw the step."""
    message = caption_message(frame)
    if frame.is_unseen:
        is_adjustment = frame.step.action.verb in frame.table.spec.adjustments
        mark = say("js.inferred-adjustment" if is_adjustment else "js.inferred-move")
        message = say("inferred-caption", mark=mark, caption=message)
    return word(message, language, players)


def caption_message(frame: Frame) -> Message:
    spec = frame.table.spec
    messages = [fact_message(spec, fact) for fact in frame.facts]
    if (cause := frame.before.cause) and frame.step.action.verb in spec.adjustments:
        messages.insert(0, fact_message(spec, cause))
    if frame.unfit:
        messages = [say("step-unfit", cause=frame.unfit)]
    return say("sentences", sentences=messages)


def result_message(result: Result) -> Message:
    code = "result.won" if result.winner in SEATS else f"result.{result.winner}"
    return say(code, seat=result.winner, reason=term(result.reason))


def ending_of(match: ReplayedMatch) -> Message:
    return result_message(match.result) if match.result else say("undecided", turn=match.table.turn)


def fact_message(spec: GameSpec, fact: Fact) -> Message:
    code = phrase_code(spec, type(fact).__name__)
    params = {
        name: term(value) if name in _TERMS else _shown(value)
        for name in fact.__struct_fields__
        for value in [getattr(fact, name)]
    }
    match fact:
        case Finished(result):
            return result_message(result)
        case Fought(attacker, defender):
            params["attack"] = arithmetic(attacker, spec.strength)
            params["defence"] = arithmetic(defender, spec.strength)
        case Moved(source=source, to=to) if type(fact) is Moved and spec.play in (source, to):
            code = "told.entered" if to == spec.play else "told.left"
    return Message(code, params)


@cache
def phrase_code(spec: GameSpec, fact_name: str) -> str:
    """A fact's phrase code: `told.turn-began` for `TurnBegan`, unless the game has its own."""
    name = re.sub("(?<=.)(?=[A-Z])", "-", fact_name).lower()
    own = f"{spec.name}.{name}"
    return own if own in phrases(LANGUAGES[0]) else f"told.{name}"


def _shown(value: object) -> object:
    if isinstance(value, Piece):
        return value.card.name
    if isinstance(value, Card):
        return value.name
    if isinstance(value, tuple):
        return [_shown(card) for card in value]
    return term("unseen") if value is None else value


def arithmetic(piece: Piece, stat: str) -> str:
    """A piece's stat with its boosts written out, as `4 + 2 − 1 = 5`, or just `4`."""
    boosts = [boost.by for boost in piece.boosts if boost.stat == stat]
    terms = [f" {'−' if by < 0 else '+'} {abs(by)}" for by in boosts]
    total = f" = {piece.stat(stat)}".replace("-", "−") if terms else ""
    return f"{piece.card.stats[stat]}{''.join(terms)}{total}"
