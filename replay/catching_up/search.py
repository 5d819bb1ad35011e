"""A best-first search of one turn, through the reducer, for the ways to a wanted table.

It counts the tables that it tries and reads no clock, so the same question gets the same answer.

It tries the tables nearest to the wanted one first, and includes the other seat's supports and
traps. Of two ways, the likelier is the one that, in this order:

- Needs no `cancel` of a fight that nobody saw. That is tried only when nothing else fits.
- Names fewer cards that were not mentioned. A discard or a lost life is `?`.
- Costs less: it changes less of what was not mentioned, takes fewer steps, leaves fewer cards idle,
  and takes what an optional effect offers.

The text of an unscripted card is not tried.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf

from msgspec import Struct

from replay.catching_up.distance import Distance
from replay.catching_up.steps import Steps, calls_off, line_for
from replay.catching_up.wanted import in_pile
from replay.match.rebinding import are_too_many
from replay.rules.facts import Moved
from replay.rules.game import Choice, Side, Table, Task
from replay.rules.picking import HIDDEN
from replay.rules.pieces import Boost, Piece
from replay.rules.reducer import UNSTORED, carry_out
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal

_SECOND_THOUGHTS = 500  # The tables that are tried for a likelier way, once one has been found.
_SEEN_CARDS_SHARE = 0.7  # The part of the budget in which only the wanted cards are tried.
_MARGIN = 3.0  # A way that costs this much more than the best is not followed further.
_GUESS = 8.0  # The cost of naming a card that nobody mentioned.
_KNOWN_GUESS = 4.0  # The same, if the card is known to be in the hand.
_WIN = 0.5  # Taken off the cost of a way that wins: a player who can make the final attack does.
_LEFT_OVER = 2.0  # How much more a difference weighs once only an adjustment can remove it.
_UNFINISHED = 3.0  # The cost of stopping with a question or a fight open.
_TOO_LATE = 12.0  # Puts off a table on which a wanted card could be played before, but not now.
_CROWDED = 0.1  # Puts a table off, for each one like it that has been tried.
_UNDER_WAY = 1.0  # Brings forward a table with a question open, so that its outcome is seen.
# Users' cards can make one table cost as much time as many, so those count as many.
_PIECES_A_TRY, _WANTED_A_TRY, _FACTS_A_TRY, _ENDLESS_SCRIPT = 16, 48, 12, 200


class WayNode(Struct):
    """A table that the search has reached, with the step that led to it."""

    table: Table
    parent: "WayNode | None" = None
    choice: Choice | None = None
    depth: int = 0
    spent: float = 0.0  # The cost of the steps so far.
    guessed: tuple[tuple[str, Card], ...] = ()  # The unmentioned cards named, with their seats.
    cost: float = 0.0  # `spent`, with what the steps changed that was not mentioned.
    left: float = 0.0  # The distance still to go.
    delay: float = 0.0  # How far it is put off for looking like a dead end.
    crowding: float = 0.0  # How far it is put off for being like many others.
    playable: frozenset[str] = frozenset()  # The wanted cards that could be played earlier on.
    is_called_off: bool = False  # It supposes a fight that nobody saw, and that came to nothing.

    def then(self, choice: Choice) -> "WayNode":
        """The node after one more step, which is neither judged nor given a cost."""
        table = carry_out(self.table, *choice, UNSTORED + self.depth).table
        return WayNode(table, self, choice, self.depth + 1, self.spent, self.guessed)

    def unlikeliness(self) -> tuple[bool, int, float]:
        return self.is_called_off, len(self.guessed), self.cost

    def with_left_over(self) -> float:
        """The cost, if adjustments are to do what is left."""
        return self.cost + _LEFT_OVER * self.left

    def path(self) -> list[tuple["WayNode", Choice]]:
        """Each step from the first table on, with the node that it was taken from."""
        steps, node = [], self
        while node.parent and node.choice:
            steps.append((node.parent, node.choice))
            node = node.parent
        return steps[::-1]

    def lines(self, marked_turn: int | None = None) -> list[str]:
        """The steps as lines. Those of `marked_turn` are marked as worked out."""
        return [
            line_for(node.table, choice, node.table.turn == marked_turn)
            for node, choice in self.path()
        ]


# Priority, order, node, and whether to try its last resorts instead of its ordinary steps.
_Entry = tuple[float, int, WayNode, bool]


class TurnSearch:
    """Searches one turn from each of `roots`, which are all in the same turn.

    `may_guess` says which cards that nobody mentioned a seat may be taken to have played. They are
    tried only if no way is found without them, and so is calling off a fight that nobody saw. With
    no `may_guess`, neither is tried. `verbs`, if given, are the only ones tried.
    """

    def __init__(
        self,
        roots: Sequence[WayNode],
        distance: Distance,
        may_guess: Callable[[str, Card], bool] | None = None,
        verbs: Sequence[str] = (),
    ) -> None:
        self.tried = 0
        self._distance, self._may_guess, self._verbs = distance, may_guess, verbs
        first, sides = roots[0].table, distance.wanted.sides.values()
        self._turn, self._steps = first.turn, Steps(first)
        self._is_last_chance = distance.last - first.turn <= 1  # The seat has no later turn.
        named = [*(side.play or () for side in sides), *(side.pile or () for side in sides)]
        self._weight = 1 + sum(map(len, named)) // _WANTED_A_TRY
        self._order = count(0, -1)  # Among equals, the newest is tried first.
        self._open: list[_Entry] = []
        self._put_off: list[_Entry] | None = [] if may_guess else None
        self._cheapest: dict[Hashable, float] = {}
        self._ways: dict[Hashable, WayNode] = {}
        self._ends: dict[Hashable, WayNode] = {}
        self._best = inf
        self._seen_fight = first.fight
        self._nearest = roots[0]
        self._tried_like: Counter[Hashable] = Counter()
        for root in roots:
            self._reach(root)

    def run(self, budget: int) -> None:
        """Try tables until the likeliest ways are found, none is left, or `budget` are tried."""
        stop = budget
        while self.tried < stop:
            if self._ways:
                fewest = min(len(way.guessed) for way in self._ways.values())
                stop = min(stop, self.tried + _SECOND_THOUGHTS * (1 + fewest * fewest))
            elif self._put_off and (not self._open or self.tried > budget * _SEEN_CARDS_SHARE):
                self._open += self._put_off
                self._put_off = None
                heapify(self._open)
            if not self._open:
                return
            priority, _, node, is_last_resort = heappop(self._open)
            if node.spent > self._best + _MARGIN:
                continue
            if not is_last_resort and (more := self._crowding(node)):
                self._push(node, priority + more)
                continue
            choices = self._last_resorts(node) if is_last_resort else self._choices(node, priority)
            for choice, extra in choices:
                if self.tried < stop:
                    self._try(node, choice, extra)

    def ways(self) -> list[WayNode]:
        """The tables found that have all that is wanted, the likeliest first."""
        return sorted(self._ways.values(), key=WayNode.unlikeliness)

    def ends(self) -> list[WayNode]:
        """The tables found at which the turn or the match has ended, with no last resort."""
        return list(self._ends.values())

    def nearest(self) -> WayNode:
        """The table within the turn from which adjustments have least to do."""
        return self._nearest

    def _crowding(self, node: WayNode) -> float:
        """How much to put a table off because many like it have been tried without success.

        A wrong first step leaves every order of the later ones to try. This moves the search on.
        """
        side = node.table.sides[node.table.active]
        likeness = frozenset(side.tally), side.hand, side.deck
        crowding = _CROWDED * self._tried_like[likeness]
        if crowding < node.crowding + 1:
            self._tried_like[likeness] += 1
            return 0.0
        more, node.crowding = crowding - node.crowding, crowding
        return more

    def _choices(self, node: WayNode, priority: float) -> Iterable[tuple[Choice, float]]:
        table = node.table
        shown = list(self._steps.with_cards(table, lambda seat: self._wanted_cards(table, seat)))
        if self._is_last_chance and not (table.question or table.fight):
            now = {card.name for _, _, (card,) in shown if isinstance(card, Card)}
            lost = (node.playable - now).intersection(self._distance.missing(table, table.active))
            node.playable = frozenset(now)
            if lost:
                node.delay += _TOO_LATE
                self._push(node, priority + _TOO_LATE)
                return ()
        if self._may_guess:
            entry = priority + _GUESS, next(self._order), node, True
            if self._put_off is None:
                heappush(self._open, entry)
            else:
                self._put_off.append(entry)
        choices = [*self._steps.without_cards(table), *shown]
        if table.fight and table.fight != self._seen_fight:
            choices = [each for each in choices if not calls_off(table, each)]
        return [(each, 0.0) for each in choices if not self._verbs or each.verb in self._verbs]

    def _last_resorts(self, node: WayNode) -> Iterable[tuple[Choice, float]]:
        yield from self._guesses(node)
        if (table := node.table).fight:
            choices = self._steps.without_cards(table)
            yield from ((each, 0.0) for each in choices if calls_off(table, each))

    def _wanted_cards(self, table: Table, seat: str) -> list[Card]:
        names = sorted(set(self._distance.missing(table, seat)))
        return [card for name in names for card in table.cards.named(name)]

    def _guesses(self, node: WayNode) -> Iterable[tuple[Choice, float]]:
        """The steps with a card that nobody mentioned. Of cards that are alike, one is tried."""
        table, alike = node.table, set()
        self.tried += 1 + len(table.cards) // _PIECES_A_TRY
        for choice in self._steps.with_cards(table, lambda seat: self._unmentioned(table, seat)):
            card = choice.values[0]
            assert isinstance(card, Card)
            is_held = card in table.sides[choice.seat].known
            does = card.keywords, *card.stats.values(), *card.script.items()
            if (kind := (choice.seat, choice.verb, is_held, does)) not in alike:
                alike.add(kind)
                yield choice, _KNOWN_GUESS if is_held else _GUESS

    def _unmentioned(self, table: Table, seat: str) -> list[Card]:
        assert self._may_guess
        side, missing = table.sides[seat], self._distance.missing(table, seat)
        face_up = [card.name for card in (*side.pile, *(p.card for p in side.play)) if card]
        return [
            card
            for card in table.cards
            if card.kind in table.spec.deck_kinds and card.name not in missing
            if self._may_guess(seat, card)
            if card.name not in face_up
            or not are_too_many(table, card, face_up.count(card.name) + 1)
        ]

    def _try(self, node: WayNode, choice: Choice, guess: float) -> None:
        before = node.table
        try:
            done = carry_out(before, *choice, UNSTORED + node.depth)
        except Refusal:
            self.tried += _ENDLESS_SCRIPT
            return
        self.tried += (
            self._weight + len(before.pieces) // _PIECES_A_TRY + len(done.facts) // _FACTS_A_TRY
        )
        spent = node.spent + self._steps.cost(before, choice) + guess
        child = WayNode(done.table, node, choice, node.depth + 1, spent, node.guessed)
        child.playable, child.delay = node.playable, node.delay
        child.is_called_off = node.is_called_off or (
            before.fight != self._seen_fight and calls_off(before, choice)
        )
        shown = next((fact for fact in done.facts if isinstance(fact, Moved)), None)
        if shown and shown.card and shown.source in HIDDEN:
            was, now = (self._distance.missing(each, shown.seat) for each in (before, done.table))
            if guess:
                child.guessed += ((shown.seat, shown.card),)
            elif now.count(shown.card.name) >= was.count(shown.card.name):
                return  # It went where it is not wanted, so it would be a copy that nobody saw.
        self._reach(child)

    def _reach(self, node: WayNode) -> None:
        table = node.table
        key = _key(table)
        if self._cheapest.get(key, inf) <= node.spent + 1e-9:
            return
        self._cheapest[key] = node.spent
        node.left, drift = self._distance.of(table)
        node.cost = node.spent + drift
        is_busy = bool(table.question or table.fight)
        is_plain = not (node.guessed or node.is_called_off)
        if self._distance.is_won_early(table):
            node.cost -= _WIN
        if not node.left and self._distance.is_reached(table):
            node.cost += _UNFINISHED * is_busy
            self._ways[key] = node
            self._best = min(self._best, node.cost)
            if not is_busy:
                return
        if table.result or table.turn != self._turn:
            if is_plain:
                self._ends[key] = node
        else:
            if is_plain and not is_busy and node.with_left_over() < self._nearest.with_left_over():
                self._nearest = node
            self._push(node, node.cost + node.left + node.delay - _UNDER_WAY * bool(table.question))

    def _push(self, node: WayNode, priority: float) -> None:
        heappush(self._open, (priority, next(self._order), node, False))


def _key(table: Table) -> Hashable:
    """What two tables share if the search can treat them as one.

    Unlike `position_key`, it ignores the order of the cards in play and in a pile.
    """
    tasks = (
        (table.question, *table.queue, None, *table.booked)
        if table.question or table.booked
        else ()
    )
    return (
        table.turn,
        table.result,
        _of_side(table.sides["A"]),
        _of_side(table.sides["B"]),
        table.fight and tuple(map(_of_piece, table.fighters())),
        tuple([_of_task(task) for task in tasks]),
    )


def _of_side(side: Side) -> Hashable:
    return (
        side.hand,
        side.deck,
        tuple(sorted(map(_of_piece, side.play))),
        in_pile(side),
        *side.tracks.values(),
        frozenset(side.tally.items()),
    )


def _of_piece(piece: Piece) -> tuple[str, int, bool, bool, bool, tuple[Boost, ...]]:
    return piece.card.id, piece.entered, piece.resting, piece.acted, piece.used, piece.boosts


def _of_task(task: Task | None) -> Hashable:
    return task and (task.effect, task.seat, task.piece and _of_piece(task.piece))
