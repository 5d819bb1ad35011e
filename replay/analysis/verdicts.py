"""Judges one choice: the better line, the chance given up, and a grade."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from replay.analysis.alternatives import losses_at
from replay.analysis.kinds import kind_of
from replay.analysis.moments import Moment
from replay.analysis.reasons import reason_for
from replay.engine.advice import Effort, Ranked, rank
from replay.engine.network import engine_spec_of
from replay.engine.search import Node
from replay.engine.successors import Branching
from replay.rules.game import Choice, Table, Value
from replay.rules.naming import as_typed, exact
from replay.rules.pieces import Piece
from schemas.model.actions import Action
from schemas.model.cards import Card
from schemas.notation.action_lines import write_action
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import phrases

# The least loss for each grade, worst first. These are Lichess's.
GRADES = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}

_Step = tuple[Table, Choice]


class Verdict(NamedTuple):
    best: str | None  # None passes.
    chance: float  # After the best, for the seat that chose.
    loss: float
    grade: str | None
    better_line: Sequence[str] = ()  # With a grade only, as is all that follows.
    reason: Message | None = None
    in_words: tuple[Message, Message] | None = None  # What was played, and the better line.
    kind: str | None = None
    options: Sequence[tuple[str | None, float]] = ()  # Each line, with its loss.


def line_for(table: Table, choice: Choice | None) -> str | None:
    if not choice:
        return None
    action = exact(table, Action(choice.seat, choice.verb), choice.values)
    return write_action(table.spec, as_typed(table, action))


def verdict_on(moment: Moment, effort: Effort, seed: int) -> Verdict | Message | None:
    """A message says why it is not judged. None means that every option came to the same."""
    view, seat = moment.view, moment.seat
    ranked = rank(view, seat, moment.options, effort, seed, examined=[moment.played])
    played = next((each for each in ranked if each.choice == moment.played), None)
    if not played or all(each.node is played.node for each in ranked):
        return None
    loss = round(ranked[0].chance - played.chance, 4)
    best = ranked[0] if loss else played
    is_unscripted = engine_spec_of(view.game).is_unscripted
    for _, choice in (*_nodes(view, played), *_nodes(view, best)):
        if card := next(filter(is_unscripted, _cards_of(choice)), None):
            return say("unjudged.unscripted", card=card.name)
    grade = next((name for name, least in GRADES.items() if loss >= least), None)
    verdict = Verdict(line_for(view, best.choice), round(best.chance, 4), loss, grade)
    if not grade:
        return verdict
    mulligan = [(view, best.choice)] if best.choice else []
    steps, is_whole = _certain(view, seat, best) if view.turn else (mulligan, True)
    reason = reason_for(view, seat, best, played)
    losses = losses_at(moment, best.choice, loss, effort, seed)
    return verdict._replace(
        better_line=list(filter(None, (line_for(*step) for step in steps))),
        reason=reason,
        kind=kind_of(view, moment.played, best.choice, reason.code in ("why.wins", "why.may-win")),
        options=[(line_for(view, choice), cost) for choice, cost in losses],
        in_words=(
            _in_words(view, seat, [(view, moment.played)] if moment.played else []),
            _in_words(view, seat, steps if best.choice else [], is_whole),
        ),
    )


def _nodes(view: Table, option: Ranked) -> Iterator[tuple[Node, Choice]]:
    """Each choice of the likeliest line but passes, with where it is made."""
    first = Node(view, False, 0), option.choice
    steps = (first, *((at, to.choice) for at, to in option.node.line()))
    return ((at, choice) for at, choice in steps if choice)


def _cards_of(choice: Choice) -> list[Card]:
    things = (value.card if isinstance(value, Piece) else value for value in choice.values)
    return [thing for thing in things if isinstance(thing, Card)]


def _certain(view: Table, seat: str, option: Ranked) -> tuple[list[_Step], bool]:
    """The line as it could be played with no card sampled, and whether that is all of it."""
    blind, table, steps = Branching(view, seat, 0, 0), view, list[_Step]()
    for at, choice in _nodes(view, option):
        if table is not view:
            offered = [each for _, options in blind.fork(table, at.passed).sets for each in options]
            unseen = Choice(choice.seat, "choose", (None,))
            if choice not in offered and unseen not in offered:
                return steps, False
            choice = choice if choice in offered else unseen
        steps.append((table, choice))
        table = blind.outcomes(table, choice, at.depth + 1)[0]
    return steps, True


def _in_words(view: Table, seat: str, steps: Sequence[_Step], is_whole: bool = True) -> Message:
    """The seat's own choices, without luck's steps or the enemy's."""
    moves = []
    for table, choice in steps:
        is_luck = table.question and table.game.ops[table.question.effect.name].by_chance
        if choice.seat == seat and not is_luck and (choice.verb != "resolve" or table is view):
            moves.append(move_in_words(table, choice))
    if not moves:
        return move_in_words(view, None)
    moves += [] if is_whole else [say("move.by-the-draw")]
    return reduce(lambda first, then: say("move.then", first=first, then=then), moves)


def move_in_words(table: Table, choice: Choice | None) -> Message:
    """As a player would say it."""
    if not choice:
        return say("move.pass" if table.turn else "move.keep")
    things = [_named(value) for value in choice.values]
    verb = "skip" if choice.values == ("none",) else choice.verb
    own = f"{table.spec.name}.move.{verb}"
    code = own if own in phrases("en") else f"move.{verb}"
    return say(code, **dict(zip(("card", "target"), things, strict=False)))


def _named(value: Value) -> Message | str:
    thing = value.card if isinstance(value, Piece) else value
    return thing.name if isinstance(thing, Card) else term(str(thing)) if thing else say("move.any")
