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
    """A line in words: the seat's own choices, without luck's steps or the enemy's."""
    moves = [move_in_words(view, line.first)]
    is_ending = line.opens_with("end")
    for table, choice, _ in line.steps[bool(line.first) :]:
        task = table.question
        is_luck = task and table.game.ops[task.effect.name].by_chance
        if choice.seat != line.seat or is_luck or choice.verb in ("resolve", "skip"):
            continue
        move = move_in_words(table, choice)
        if is_ending and task and task.card:  # The move before it does not say what asked.
            move = say("move.for", move=move, source=task.card.name)
        moves.append(move)
        is_ending = is_ending or choice.verb == "end"
    return reduce(lambda first, then: say("move.then", first=first, then=then), moves)


def move_in_words(table: Table, choice: Choice | None) -> Message:
    if not choice:
        return say("move.pass" if table.turn else "move.keep")
    things = [_told_apart(table, choice, value) for value in choice.values]
    verb = "skip" if choice.values == ("none",) else choice.verb
    params = dict(zip(("card", "target"), things, strict=False))
    return in_words_of(table.spec.name, f"move.{verb}", **params)


def _told_apart(table: Table, choice: Choice, value: Value) -> Message | str:
    """A value's name, with whose card it is if it could be taken for the other seat's."""
    if isinstance(value, Piece):
        rivals = table.pieces if choice.verb == "choose" else choice.values
        pieces = (each for each in rivals if isinstance(each, Piece) and each.seat != value.seat)
        if any(each.card.name == value.card.name for each in pieces):
            whose = "own" if value.seat == choice.seat else "enemy"
            return say(f"whose.{whose}", card=value.card.name)
    return _named(table, value)


def _named(table: Table, value: Value) -> Message | str:
    thing = value.card if isinstance(value, Piece) else value
    if isinstance(thing, Card):
        return thing.name
    return in_words_of(table.spec.name, term(str(thing)).code) if thing else say("move.any")
