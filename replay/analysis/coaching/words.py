"""Moves, lines and habits, in the words that a player would use."""

from functools import reduce

from replay.rules.coaching import ShownLine
from replay.rules.game import Choice, Table, Value
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import phrases


def in_words_of(game: str, code: str, /, **params: object) -> Message:
    """A phrase in a game's own words if it has some, and otherwise in the shared ones."""
    own = f"{game}.{code}"
    return say(own if own in phrases("en") else code, **params)


def habit_name(game: str, kind: str) -> Message:
    return in_words_of(game, f"habit.{kind}")


def habit_advice(game: str, kind: str) -> Message:
    """One sentence on what to do next time."""
    return in_words_of(game, f"advice.{kind}")


def line_in_words(view: Table, line: ShownLine) -> Message:
    """The seat's own choices, without luck's steps or the enemy's."""
    moves = [move_in_words(view, line.first)]
    for table, choice, _ in line.steps[bool(line.first) :]:
        is_luck = table.question and table.game.ops[table.question.effect.name].by_chance
        if choice.seat == line.seat and not is_luck and choice.verb not in ("resolve", "skip"):
            moves.append(move_in_words(table, choice))
    return reduce(lambda first, then: say("move.then", first=first, then=then), moves)


def move_in_words(table: Table, choice: Choice | None) -> Message:
    if not choice:
        return say("move.pass" if table.turn else "move.keep")
    things = [_named(value) for value in choice.values]
    verb = "skip" if choice.values == ("none",) else choice.verb
    params = dict(zip(("card", "target"), things, strict=False))
    return in_words_of(table.spec.name, f"move.{verb}", **params)


def _named(value: Value) -> Message | str:
    thing = value.card if isinstance(value, Piece) else value
    return thing.name if isinstance(thing, Card) else term(str(thing)) if thing else say("move.any")
