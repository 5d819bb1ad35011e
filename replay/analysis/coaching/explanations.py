"""One verdict in words: the better line, and why it is better."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from replay.analysis.coaching.kinds import kind_of
from replay.analysis.coaching.reasons import reason_for
from replay.analysis.verdicts import Verdict, line_for
from replay.engine.advice import EFFORTS, Ranked, rank
from replay.engine.search import Node
from replay.engine.successors import Branching
from replay.match.replayed import ReplayedMatch
from replay.rules.game import Choice, Table, Value
from replay.rules.pieces import Piece
from schemas.model.cards import Card
from schemas.wording.messages import Message, say, term
from schemas.wording.phrases import phrases

_Step = tuple[Table, Choice]


class Explanation(NamedTuple):
    kind: str
    better_line: Sequence[str]
    played: Message
    better: Message
    reason: Message


def explain(match: ReplayedMatch, verdict: Verdict) -> Explanation:
    moment = verdict.moment
    view, seat, both = moment.view, moment.seat, [verdict.best, moment.played]
    ranked = rank(view, seat, both, EFFORTS["quick"], examined=both)
    best, played = (next(each for each in ranked if each.choice == choice) for choice in both)
    mulligan = [(view, best.choice)] if best.choice else []
    steps, is_whole = _certain(view, seat, best) if view.turn else (mulligan, True)
    reason = reason_for(view, seat, best, played)
    return Explanation(
        kind_of(view, moment.played, best.choice, reason.code in ("why.wins", "why.may-win")),
        list(filter(None, (line_for(*step) for step in steps))),
        _in_words(view, seat, [(view, moment.played)] if moment.played else []),
        _in_words(view, seat, steps if best.choice else [], is_whole),
        reason,
    )


def _nodes(view: Table, option: Ranked) -> Iterator[tuple[Node, Choice]]:
    """Each choice of the likeliest line but passes, with where it is made."""
    first = Node(view, False, 0), option.choice
    steps = (first, *((at, to.choice) for at, to in option.node.line()))
    return ((at, choice) for at, choice in steps if choice)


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
