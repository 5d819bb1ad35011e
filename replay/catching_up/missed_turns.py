"""The lines that bring a match up to a wanted table, however many turns were missed.

Each missed turn is searched in order, from the best few tables that the last one left. If the last
search finds no lawful way, the nearest one is kept, and adjustments in the last gap do the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from replay.catching_up.adjusting import adjusted
from replay.catching_up.distance import Distance
from replay.catching_up.search import Node, TurnSearch
from replay.catching_up.wanted import (
    Names,
    Wanted,
    WantedSide,
    in_pile,
    in_play,
    number_of,
    resting,
    seat_on_turn,
    without,
)
from replay.catching_up.ways import BUDGET
from replay.rules.game import Choice, Table
from schemas import limits
from schemas.games.spec import OTHER, SEATS
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal

EARLIER_BUDGET = 4_000  # The tables that the missed turns before the last may try between them.
_KEPT = 12  # The tables that one missed turn hands on to the next.
_CLOSING_BUDGET = 100  # For the questions that the end of a turn asks.
_CLOSING_VERBS = ("end", "choose", "resolve")
_LEFT_OVER = 2.0  # How much more a difference weighs once only an adjustment can remove it.
_ROUNDS = 3
_MOST_UNSEEN = 2  # The cards that are taken to have been played, although none was mentioned.


class CatchUp(NamedTuple):
    lines: list[str]
    is_lawful: bool  # False if the lines hold an adjustment.


def catch_up(table: Table, wanted: Wanted) -> CatchUp:
    """The lines to store. Raises `Refusal` if no lines can make the table the wanted one.

    If the wanted tracks end the match, it ends in the winner's last missed turn.
    """
    turn = _turn_wanted(table, wanted)
    wanted = wanted._replace(turn=turn, active=None)
    node = Node(table)
    if table.turn == 0 < turn:
        node = node.then(Choice(table.active, "start"))
    if turn == node.table.turn:
        node = adjusted(node, wanted)
    elif winners := wanted.winners(table):
        own = range(node.table.turn, turn)
        last = max((t for t in own if seat_on_turn(table, t) in winners), default=turn - 1)
        wanted = wanted._replace(turn=last)
        node = _through_gaps(node, wanted, last, last)
    else:
        node = _through_gaps(node, wanted, turn - 1, turn)
    if not wanted.fits(node.table):
        raise Refusal("wanted.out-of-reach")
    return CatchUp(node.lines(), not _adjustments(node))


def _turn_wanted(table: Table, wanted: Wanted) -> int:
    if table.result:
        raise Refusal("match-over")
    if not table.active:
        raise Refusal("missing-first")
    turn = wanted.turn
    if turn is None:
        turn = table.turn if wanted.may_be_in(table, table.turn) else max(table.turn, 1) + 1
    if turn < table.turn:
        raise Refusal("wanted.earlier-turn", wanted=turn, turn=table.turn)
    if turn - table.turn > limits.MISSED_TURNS:
        raise Refusal("wanted.too-many-turns", limit=limits.MISSED_TURNS)
    if not wanted.may_be_in(table, turn):
        raise Refusal("wanted.other-seat", turn=turn, seat=seat_on_turn(table, turn))
    return turn


def _adjustments(node: Node) -> int:
    return sum(choice.verb in node.table.spec.adjustments for _, choice in node.path())


def _through_gaps(first: Node, wanted: Wanted, last: int, turn: int) -> Node:
    """Reach the wanted table of turn `turn`, with a gap in every turn up to `last`."""
    start, aim = first.table, wanted
    if turn > last:  # The new turn readies its player's cards, so no gap can leave them resting.
        aim = _with_side(wanted, seat_on_turn(start, turn), rested=None)
    distance = Distance(start, aim, turn)
    nodes, share = [first], EARLIER_BUDGET // max(1, last - start.turn)
    while nodes[0].table.turn < last:
        nodes = _after_a_turn(list(map(_in_gap, nodes)), distance, share)

    def may_guess(seat: str, card: Card) -> bool:
        is_leader_unknown = start.spec.leader and not start.sides[seat].leader  # It may have acted.
        is_free = wanted.sides[seat].pile is None and "hand" not in wanted.sides[seat].numbers
        return is_free and card.kind != start.spec.fighter and not is_leader_unknown

    roots = list(map(_in_gap, nodes))
    search = TurnSearch(roots, distance, may_guess)
    search.run(BUDGET)
    way = next(iter(search.ways()), None)
    if way and not way.guessed:
        return way if way.table.result else adjusted(way, wanted)
    ends = [end for end in search.ends() if end.table.turn > last]
    nearest = min(ends, key=_with_left_over) if ends else _closed(roots[0], distance)
    node = _before_end(nearest)
    # A guess shows that a card was played, but never which: the record gets an unseen one.
    for seat, _ in way.guessed if way and len(way.guessed) <= _MOST_UNSEEN else ():
        if node.table.sides[seat].hand:
            node = node.then(Choice(seat, "move", (None, "hand", start.spec.pile)))
    return _mended(node, wanted, distance) if turn > last else adjusted(node, wanted)


def _in_gap(node: Node) -> Node:
    return node if node.table.in_gap else node.then(Choice(node.table.active, "missed"))


def _with_left_over(node: Node) -> float:
    return node.cost + _LEFT_OVER * node.left


def _with_side(wanted: Wanted, seat: str, rested: Names | None) -> Wanted:
    return wanted._replace(sides={**wanted.sides, seat: wanted.sides[seat]._replace(rested=rested)})


def _after_a_turn(roots: Sequence[Node], distance: Distance, budget: int) -> list[Node]:
    """The best tables with which the next turn can begin. The match has not ended in any."""
    search = TurnSearch(roots, distance)
    search.run(budget)
    ends = search.ends() or [_closed(roots[0], distance)]
    if going_on := [end for end in ends if not end.table.result]:
        return sorted(going_on, key=_with_left_over)[:_KEPT]
    # The next player has nothing to draw, but the match is known to have gone on.
    seat = OTHER[roots[0].table.active]
    stocked = Wanted(None, None, {each: WantedSide({}) for each in SEATS})
    stocked = stocked._replace(sides={**stocked.sides, seat: WantedSide({"deck": 1})})
    closed = _closed(adjusted(roots[0], stocked), distance)
    if closed.table.result:
        raise Refusal("wanted.out-of-reach")
    return [closed]


def _closed(node: Node, distance: Distance) -> Node:
    """The nearest table that ending the turn can give, with no other action."""
    turn = node.table.turn
    search = TurnSearch([node], distance, verbs=_CLOSING_VERBS)
    search.run(_CLOSING_BUDGET)
    if ends := [end for end in (*search.ways(), *search.ends()) if end.table.turn > turn]:
        return min(ends, key=_with_left_over)
    for _ in range(limits.EFFECTS_PER_ACTION):
        table = node.table
        if table.turn > turn or table.result:
            return node
        if table.question:
            node = node.then(Choice(table.question.seat, "skip"))
        else:
            node = node.then(Choice(table.active, "resolve" if table.fight else "end"))
    raise Refusal("effects-never-end", limit=limits.EFFECTS_PER_ACTION)


def _before_end(node: Node) -> Node:
    """The node from which the last gap's `end` was taken, or its last one with no result."""
    path = node.path()
    for before, choice in reversed(path):
        if before.table.turn != path[-1][0].table.turn:
            break
        if choice.verb == "end":
            return before
    return path[-1][0]


def _mended(node: Node, wanted: Wanted, distance: Distance) -> Node:
    """Adjust the table and end its turn, so that the next begins with what is wanted.

    Ending a turn draws cards and runs effects, and adjusting may change what it does. So the
    adjustments are tried, and corrected by what they missed. Whatever no gap can leave, such as a
    resting card of the seat whose turn begins, is adjusted after the `end`.
    """
    ready, closed = node, _closed(node, distance)
    for _ in range(_ROUNDS):
        if distance.wanted.fits(closed.table):
            break
        sides = {
            seat: _corrected(distance.wanted.sides[seat], seat, ready.table, closed.table)
            for seat in SEATS
        }
        ready = adjusted(node, wanted._replace(sides=sides))
        closed = _closed(ready, distance)
    return closed if closed.table.result else adjusted(closed, wanted)


def _corrected(wanted: WantedSide, seat: str, ready: Table, closed: Table) -> WantedSide:
    """What to want before the `end`, given that ending the turn on `ready` gave `closed`."""
    before, after = ready.sides[seat], closed.sides[seat]

    def number(name: str, value: int) -> int:
        most = ready.spec.tracks.get(name, limits.DECK_SIZE)
        return max(0, min(most, value + number_of(before, name) - number_of(after, name)))

    def names(goal: Names | None, had: Names, got: Names) -> Names | None:
        if goal is None:
            return None
        return tuple(sorted(without([*had, *without(goal, got)], without(got, goal))))

    return WantedSide(
        {name: number(name, value) for name, value in wanted.numbers.items()},
        names(wanted.play, in_play(before), in_play(after)),
        names(wanted.rested, resting(before), resting(after)),
        names(wanted.pile, in_pile(before), in_pile(after)),
    )
