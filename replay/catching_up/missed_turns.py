"""The lines that bring a match up to a wanted table, however many turns were missed.

Each missed turn is searched in order, from the best few tables that the last one left. If the last
search finds no lawful way, the nearest one is kept, and adjustments in the last gap do the rest.
Moves that were missed in the wanted turn itself open no gap, since the rest of it will be seen.

A catch-up never names a card that it was not given. If only a support that nobody mentioned
explains the table, an unseen card goes from the hand to the pile.

Over many turns, cards tend to be played as early as they can be. A way that needs one to come late,
such as a guard, may be missed, and adjustments are stored instead.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from replay.catching_up.adjusting import adjusted
from replay.catching_up.distance import Distance
from replay.catching_up.search import TurnSearch, WayNode
from replay.catching_up.steps import Steps
from replay.catching_up.wanted import (
    ANYTHING,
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
from replay.rules.game import Choice, Table, When
from replay.rules.pieces import Piece
from schemas import limits
from schemas.games.spec import OTHER, SEATS, UNSEEN
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal

EARLIER_BUDGET = 4_000  # The tables that the missed turns before the last may try between them.
_KEPT = 12  # The tables that one missed turn hands on to the next.
_CLOSING_BUDGET = 100  # For the questions that the end of a turn asks.
_ROUNDS = 3
_MOST_STEPS = 1_500  # Only crowds of cards that each ask something at every turn's end reach it.
_MOST_UNSEEN = 2  # The cards that are taken to have been played, although none was mentioned.


class CatchUp(NamedTuple):
    lines: list[str]
    is_lawful: bool  # False if the lines hold an adjustment.


def catch_up(table: Table, wanted: Wanted, mid_turn: bool = False) -> CatchUp:
    """The lines to store. Raises `Refusal` if no lines can make the table the wanted one.

    If the wanted table shows a win, the match ends in the winner's last missed turn. `mid_turn`
    says that the wanted turn's own moves so far may have been missed too.
    """
    turn = _turn_wanted(table, wanted)
    wanted = wanted._replace(turn=turn, active=None)
    first = WayNode(table)
    if table.turn == 0 < turn:
        first = first.then(Choice(table.active, "start"))
    if mid_turn and turn == first.table.turn > 0:
        node = _within_the_turn(first, wanted)
        return CatchUp(node.lines(marked_turn=turn), not _adjustments(node))
    node = _to_the_turn(first, wanted, turn)
    may_go_on = mid_turn and turn > first.table.turn and _adjustments(node)
    if may_go_on and (way := _into_the_turn(first, wanted, turn)):
        return CatchUp(way.lines(marked_turn=turn), is_lawful=True)
    return CatchUp(node.lines(), not _adjustments(node))


def _to_the_turn(first: WayNode, wanted: Wanted, turn: int) -> WayNode:
    """Reach the wanted table with no move in the wanted turn."""
    table = first.table
    if turn == table.turn:
        return _checked(adjusted(first, wanted), wanted)
    last = turn - 1
    if winners := wanted.winners(table):
        own = [each for each in range(table.turn, turn) if seat_on_turn(table, each) in winners]
        last = max(own, default=last)
        wanted = wanted._replace(turn=last)
    return _through_gaps(first, wanted, last)


def _within_the_turn(first: WayNode, wanted: Wanted) -> WayNode:
    """Reach the wanted table in the present turn, by moves as far as they explain it."""
    start = first.table
    if wanted.fits(start):  # A question or a fight that is open is left to the scorer.
        return first
    search = _last_search([first], Distance(start, wanted, start.turn, mid_turn=True), start)
    if way := next(iter(search.ways()), None):
        if not way.guessed:
            return way
        if len(way.guessed) <= _MOST_UNSEEN:
            wanted = _with_unseen_cards(wanted, way)
    return _checked(adjusted(search.nearest(), wanted), wanted)


def _into_the_turn(first: WayNode, wanted: Wanted, turn: int) -> WayNode | None:
    """A lawful way with a gap in every turn before the wanted one, and then moves in that one."""
    distance = Distance(first.table, wanted, turn, mid_turn=True)
    try:
        search = TurnSearch(_as_it_begins(first, distance, turn), distance)
    except Refusal:
        return None
    search.run(BUDGET)
    return next((way for way in search.ways() if not _adjustments(way)), None)


def _checked(node: WayNode, wanted: Wanted) -> WayNode:
    if not wanted.fits(node.table):
        raise Refusal("wanted.out-of-reach")
    return node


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


def _adjustments(node: WayNode) -> int:
    return sum(choice.verb in node.table.spec.adjustments for _, choice in node.path())


def _as_it_begins(first: WayNode, distance: Distance, turn: int) -> list[WayNode]:
    """The best tables with which a turn can begin, after a gap in every turn before it."""
    nodes, share = [first], EARLIER_BUDGET // max(1, turn - first.table.turn)
    while nodes[0].table.turn < turn:
        nodes = _after_a_turn(list(map(_in_gap, nodes)), distance, share)
        if nodes[0].depth > _MOST_STEPS:
            raise Refusal("wanted.too-many-steps", limit=_MOST_STEPS)
    return nodes


def _last_search(roots: Sequence[WayNode], distance: Distance, start: Table) -> TurnSearch:
    """Search the last turn, in which a support that nobody mentioned may explain the table."""

    def may_guess(seat: str, card: Card) -> bool:
        is_leader_unknown = start.spec.leader and not start.sides[seat].leader  # It may have acted.
        is_free = distance.wanted.sides[seat].pile is None
        return is_free and card.kind != start.spec.fighter and not is_leader_unknown

    search = TurnSearch(roots, distance, may_guess)
    search.run(BUDGET)
    return search


def _through_gaps(first: WayNode, wanted: Wanted, last: int) -> WayNode:
    """Reach the wanted table, with a gap in every turn up to `last`."""
    distance = _distance_to(wanted, first.table)
    roots = list(map(_in_gap, _as_it_begins(first, distance, last)))
    search = _last_search(roots, distance, first.table)
    way = next((each for each in search.ways() if not _ends_too_soon(each.table, wanted)), None)
    if way and not way.guessed:
        if not way.table.result:
            return _checked(adjusted(way, wanted), wanted)
        if wanted.fits(way.table) or distance.is_won_early(way.table):
            return way
    ends = [end for end in search.ends() if not _ends_too_soon(end.table, wanted)]
    ends.sort(key=WayNode.with_left_over)
    if (
        ends
        and distance.is_won_early(ends[0].table)
        and (won := _won_once_mended(ends[0], distance))
    ):
        return won
    nearest = next((end for end in ends if end.table.turn > last), None)
    node = _before_end(nearest or _closed(roots[0], distance))
    shown = wanted
    if way and 0 < len(way.guessed) <= _MOST_UNSEEN:
        wanted = _with_unseen_cards(wanted, way)
    return _checked(
        _mended(node, wanted) if distance.turn > last else adjusted(node, wanted), shown
    )


def _ends_too_soon(table: Table, wanted: Wanted) -> bool:
    """Whether the match has ended, though the next player's readied cards show that it went on."""
    if not table.result or table.turn == wanted.turn:
        return False
    waiting = OTHER[table.active]
    rested = wanted.sides[waiting].rested
    return rested is not None and bool(without(resting(table.sides[waiting]), rested))


def _won_once_mended(won: WayNode, distance: Distance) -> WayNode | None:
    """The same final attack, after the adjustments that make it leave the wanted table."""
    path, wanted, seat = won.path(), distance.wanted, won.table.active
    at = max((at for at, (node, _) in enumerate(path) if not node.table.fight), default=0)
    node, attack = path[at]
    attacker, rested = next(iter(attack.values), None), wanted.sides[seat].rested or ()
    if not isinstance(attacker, Piece) or attacker.card.name not in rested:
        return None
    before = wanted.sides[seat]._replace(rested=tuple(without(rested, [attacker.card.name])))
    try:
        node = adjusted(node, wanted.with_side(seat, before))
        for _, choice in path[at:]:
            if choice not in Steps(node.table).without_cards(node.table):
                return None
            node = node.then(choice)
    except Refusal:
        return None
    return node if distance.is_won_early(node.table) and distance.is_reached(node.table) else None


def _with_unseen_cards(wanted: Wanted, way: WayNode) -> Wanted:
    """The whole table that a way leads to, with `?` for each card that it guessed.

    A guess shows that some card was played, but not which one, so the record must name none.
    """
    sides = {}
    for seat, side in way.table.sides.items():
        pile = without(in_pile(side), [card.name for owner, card in way.guessed if owner == seat])
        pile += [UNSEEN] * (len(side.pile) - len(pile))
        numbers = {**side.tracks, "hand": side.hand, "deck": side.deck}
        play, rested = in_play(side), wanted.sides[seat].rested
        if rested is not None and without(rested, play):  # It is to come after the turn's end.
            return wanted
        rested = resting(side) if rested is None else rested
        sides[seat] = WantedSide(numbers, play, rested, tuple(sorted(pile)))
    return wanted._replace(sides=sides)


def _distance_to(wanted: Wanted, start: Table) -> Distance:
    """A new turn readies its player's cards, so no gap is asked to leave them resting."""
    turn = wanted.turn
    assert turn is not None
    if turn > start.turn and not wanted.winners(start):
        seat = seat_on_turn(start, turn)
        wanted = wanted.with_side(seat, wanted.sides[seat]._replace(rested=None))
    return Distance(start, wanted, turn)


def _in_gap(node: WayNode) -> WayNode:
    return node if node.table.in_gap else node.then(Choice(node.table.active, "missed"))


def _after_a_turn(roots: Sequence[WayNode], distance: Distance, budget: int) -> list[WayNode]:
    """The best tables with which the next turn can begin. The match has not ended in any."""
    search = TurnSearch(roots, distance)
    search.run(budget)
    if going_on := [end for end in search.ends() if not end.table.result]:
        return sorted(going_on, key=WayNode.with_left_over)[:_KEPT]
    return [_closed_with_no_result(roots[0], distance)]


def _closed_with_no_result(node: WayNode, distance: Distance) -> WayNode:
    """End the turn of a match that is known to have gone on, with adjustments if it would not."""
    closed = _closed(node, distance)
    if not closed.table.result:
        return closed
    seat = node.table.active
    if closed.table.turn > node.table.turn:  # The next player had nothing to draw.
        before, after = ANYTHING.with_side(OTHER[seat], WantedSide({"deck": 1})), ANYTHING
    else:  # An effect that was still owed filled the last track.
        tracks = node.table.sides[seat].tracks
        before = ANYTHING.with_side(seat, WantedSide(dict.fromkeys(tracks, 0)))
        after = ANYTHING.with_side(seat, WantedSide(tracks))
    closed = _closed(adjusted(node, before), distance)
    if closed.table.result:
        raise Refusal("wanted.out-of-reach")
    return adjusted(closed, after)


def _closed(node: WayNode, distance: Distance) -> WayNode:
    """The nearest table that ending the turn can give, with no other action."""
    turn = node.table.turn
    in_fight = [verb for verb, rule in node.table.game.verbs.items() if rule.when is When.OWN_FIGHT]
    search = TurnSearch([node], distance, verbs=("end", "choose", *in_fight))
    search.run(_CLOSING_BUDGET)
    if ends := [end for end in (*search.ways(), *search.ends()) if end.table.turn > turn]:
        return min(ends, key=WayNode.with_left_over)
    for _ in range(limits.EFFECTS_PER_ACTION):
        table = node.table
        if table.turn > turn or table.result:
            return node
        if table.question:
            node = node.then(Choice(table.question.seat, "skip"))
        else:
            node = node.then(Choice(table.active, "resolve" if table.fight else "end"))
    raise Refusal("effects-never-end", limit=limits.EFFECTS_PER_ACTION)


def _before_end(node: WayNode) -> WayNode:
    """The node from which the last gap's `end` was taken, or its last one with no result."""
    path = node.path()
    for before, choice in reversed(path):
        if before.table.turn != path[-1][0].table.turn:
            break
        if choice.verb == "end":
            return before
    return path[-1][0]


def _mended(node: WayNode, wanted: Wanted) -> WayNode:
    """Adjust the table and end its turn, so that the next begins with what is wanted.

    Ending a turn draws cards and runs effects, and adjusting may change what it does. So the
    adjustments are tried, and corrected by what they missed. Whatever no gap can leave, such as a
    resting card of the seat whose turn begins, is adjusted after the `end`.
    """
    distance = _distance_to(wanted, node.table)
    ready, closed = node, _closed(node, distance)
    for _ in range(_ROUNDS):
        if distance.wanted.fits(closed.table):
            break
        sides = {
            seat: _corrected(distance.wanted.sides[seat], seat, ready.table, closed.table)
            for seat in SEATS
        }
        try:
            ready = adjusted(node, wanted._replace(sides=sides))
        except Refusal:  # If the table is impossible after the `end` too, that is said below.
            break
        # If the turn was only waiting for an answer, an adjustment may have made that lapse.
        closed = ready if ready.table.turn > node.table.turn else _closed(ready, distance)
    if closed.table.result and not wanted.fits(closed.table):
        closed = _closed_with_no_result(ready, distance)
    return adjusted(closed, wanted)


def _corrected(wanted: WantedSide, seat: str, ready: Table, closed: Table) -> WantedSide:
    """What to want before the `end`, given that ending the turn on `ready` gave `closed`."""
    before, after = ready.sides[seat], closed.sides[seat]

    numbers = {
        name: value + number_of(before, name) - number_of(after, name)
        for name, value in wanted.numbers.items()
    }
    if numbers.get("hand", 0) < 0 and "deck" in numbers:  # The card just drawn has gone again.
        numbers["deck"] += numbers["hand"]
    most = ready.spec.tracks

    def names(goal: Names | None, had: Names, got: Names) -> Names | None:
        if goal is None:
            return None
        aim = Counter(had) + Counter(goal) - Counter(got)
        return tuple(sorted((aim & (Counter(had) | Counter(goal))).elements()))

    return WantedSide(
        {name: max(0, min(value, most.get(name, value))) for name, value in numbers.items()},
        names(wanted.play, in_play(before), in_play(after)),
        names(wanted.rested, resting(before), resting(after)),
        names(wanted.pile, in_pile(before), in_pile(after)),
    )
