"""A best-first search to the end of one seat's turn, through luck and the enemy's answers.

It has no clock. Its budget is a number of tables, so one seed always gives one answer.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import sqrt

from replay.engine.network import Network, decided_chance, engine_spec_of
from replay.engine.successors import Branching, Chooser, Fork, Options
from replay.rules.game import Choice, Side, Table, Task
from replay.rules.reducer import UNSTORED, carry_out
from schemas.wording.refusals import Refusal

_CURIOSITY = 0.03  # The chance that a line is lent for not having been looked into.
_MARGIN = 0.05  # A line that is further than this behind a rival is not followed.
_DELAY = 1e-6  # For each step before a result, so that the quickest win is the best.
_CHAIN = 12  # Questions and answers in a row. Users' scripts can go on for ever.
_MOST_PER_STEP = 1500  # Tables. Past them, such a chain is cut short.
_DEEPEST = 80


class Node:
    __slots__ = (
        "branches",
        "chance",
        "chooser",
        "depth",
        "is_done",
        "parents",
        "passed",
        "table",
        "visits",
    )

    def __init__(self, table: Table, passed: bool, depth: int) -> None:
        self.table, self.passed, self.depth = table, passed, depth
        self.chance = 0.5  # The searching seat's.
        self.chooser = Chooser.SEAT
        self.branches: list[Branch] = []
        self.parents: list[Node] = []
        self.is_done = False  # Nothing below it is worth more search.
        self.visits = 0

    def likeliest(self) -> "Branch":
        if self.chooser is Chooser.LUCK and self.table.fight and not self.table.question:
            return self.branches[0]  # In which the enemy holds no surprise.
        if self.chooser is Chooser.LUCK:  # The first of equals, so that two lines meet one luck.
            return max(self.branches, key=lambda branch: branch.odds)
        best = max if self.chooser is Chooser.SEAT else min
        return best(self.branches, key=lambda branch: branch.node.chance)

    def line(self) -> Iterator[tuple["Node", "Branch"]]:
        """The best choices and the likeliest luck, as far as they have been searched."""
        node = self
        while node.branches:
            yield node, (branch := node.likeliest())
            node = branch.node

    def last(self) -> "Node":
        return [self, *(branch.node for _, branch in self.line())][-1]


class Branch:
    __slots__ = ("choice", "node", "odds")

    def __init__(self, node: Node, choice: Choice | None = None, odds: float = 1) -> None:
        self.node, self.choice, self.odds = node, choice, odds


class Search:
    """Orders of the same actions meet in one node, and so have one value."""

    def __init__(self, view: Table, branching: Branching, network: Network, fork: Fork) -> None:
        """`fork` is what it begins with."""
        self.seat = branching.seat
        self._branching, self._network = branching, network
        self._turn = view.turn if view.active == self.seat else 0  # The turn to search through.
        # Elsewhere a fight is left to the network until it proves worth looking into.
        self._settles_fights = bool(view.fight) or not engine_spec_of(view.game).fight_verbs
        self._known: dict[Hashable, Node] = {}
        self._unjudged: list[Node] = []
        self._unsummed: list[Node] = []
        self._most = 0
        self.root = Node(view, False, 0)
        self._expand(self.root, fork)

    @property
    def size(self) -> int:
        return len(self._known)

    def deepen(self, node: Node, tables: int) -> None:
        """Search below that node, until that many more tables have been met."""
        limit = self.size + tables
        while not node.is_done and self.size < limit:
            at = node
            while not at.is_done and self.size < limit:
                at.visits += 1
                if at.branches:
                    at = self._most_promising(at)
                else:
                    self._expand(at, self._branching.fork(at.table, at.passed))

    def finish(self, node: Node) -> None:
        """Follow the likeliest line from that node to the end of the turn, however it turns."""
        for _ in range(_DEEPEST):
            if (last := node.last()).is_done:
                return
            self._expand(last, self._branching.fork(last.table, last.passed))

    def _most_promising(self, node: Node) -> Node:
        if node.chooser is Chooser.LUCK:
            open_ones = (branch for branch in node.branches if not branch.node.is_done)
            return max(open_ones, key=lambda branch: branch.odds / (1 + branch.node.visits)).node
        sign = 1 if node.chooser is Chooser.SEAT else -1
        lent = _CURIOSITY * doubt_at(node.chance)
        return max(
            self._rivals(node), key=lambda each: sign * each.chance + lent / sqrt(1 + each.visits)
        )

    def _rivals(self, node: Node) -> list[Node]:
        margin, chance = _MARGIN * doubt_at(node.chance), node.chance
        nodes = (branch.node for branch in node.branches)
        return [each for each in nodes if not each.is_done and abs(each.chance - chance) <= margin]

    def _expand(self, node: Node, fork: Fork) -> None:
        self._most = self.size + _MOST_PER_STEP
        self._branch(node, fork, _CHAIN)
        chances = self._network.chances([each.table for each in self._unjudged], self.seat)
        for each, chance in zip(self._unjudged, chances, strict=True):
            each.chance = chance
        for each in self._unsummed:
            self._sum_up(each)
        self._unjudged, self._unsummed = [], []
        changed = node.parents
        while changed:
            moved = [each for each in dict.fromkeys(changed) if self._sum_up(each)]
            changed = [parent for each in moved for parent in each.parents]

    def _sum_up(self, node: Node) -> bool:
        """Take a node's value from its branches. Says whether anything changed."""
        was = node.chance, node.is_done
        if node.chooser is Chooser.LUCK:
            node.chance = sum([branch.odds * branch.node.chance for branch in node.branches])
            node.is_done = all(branch.node.is_done for branch in node.branches)
        else:
            best = max if node.chooser is Chooser.SEAT else min
            node.chance = best([branch.node.chance for branch in node.branches])
            node.is_done = not self._rivals(node)
        return was != (node.chance, node.is_done)

    def _join(self, node: Node, chooser: Chooser, branches: Sequence[Branch]) -> Node:
        if not branches:  # Every option ran a script that never ends.
            node.is_done = True
            self._unjudged.append(node)
            return node
        node.chooser, node.branches = chooser, list(branches)
        for branch in branches:
            branch.node.parents.append(node)
        self._unsummed.append(node)
        return node

    def _branch(self, node: Node, fork: Fork, chain: int) -> None:
        def among(options: Options, at: Node) -> Node:
            tried = [(self._after(at, choice, chain), choice) for choice in options]
            return self._join(at, fork.chooser, [Branch(to, choice) for to, choice in tried if to])

        if len(fork.sets) == 1 and fork.chooser is not Chooser.LUCK:
            among(fork.sets[0][1], node)
            return
        tables = [fork.first_table or node.table, *[node.table] * (len(fork.sets) - 1)]
        branches = [
            Branch(among(options, Node(table, node.passed, node.depth)), None, odds)
            for table, (odds, options) in zip(tables, fork.sets, strict=True)
        ]
        self._join(node, Chooser.LUCK, branches)

    def _after(self, node: Node, choice: Choice | None, chain: int) -> Node | None:
        table, depth = node.table, node.depth + 1
        if choice is None:
            return self._node(table, True, depth, chain)
        try:
            tables = self._branching.outcomes(table, choice, depth)
        except Refusal:
            return None
        nodes = [self._node(each, False, depth, chain) for each in tables]
        if len(nodes) == 1:
            return nodes[0]
        branches = [Branch(each, None, 1 / len(nodes)) for each in nodes]
        return self._join(Node(tables[0], False, depth), Chooser.LUCK, branches)

    def _node(self, table: Table, passed: bool, depth: int, chain: int) -> Node:
        if not table.turn:  # Or the network would count on a mulligan that has been settled.
            table = carry_out(table, table.active, "start", (), UNSTORED).table
        is_over = not (table.question or table.fight or 0 < self._turn == table.turn)
        # The depth keeps a line that comes back to a table from being its own continuation.
        key = gist(table), passed and not is_over, 0 if is_over and not table.result else depth
        if node := self._known.get(key):
            return node
        node = self._known[key] = Node(table, passed, depth)
        if table.result:
            chance = decided_chance(table, self.seat)
            node.chance, node.is_done = chance - (2 * chance - 1) * _DELAY * depth, True
        elif table.question or (table.fight and self._settles_fights):
            if chain and self.size < self._most and depth < _DEEPEST:
                self._branch(node, self._branching.fork(table, passed), chain - 1)
            else:
                self._join(node, Chooser.SEAT, ())
        else:
            node.is_done = is_over or depth >= _DEEPEST
            self._unjudged.append(node)
        return node


def doubt_at(chance: float) -> float:
    """1 in an even match. The network errs less in one that is nearly decided."""
    return 0.15 + 3.4 * chance * (1 - chance)


def gist(table: Table) -> Hashable:
    """Equal for two tables of one search that differ at most in the order of their cards."""
    sides = table.sides
    if not (table.question or table.fight or table.booked):
        return table.turn, table.result, _of_side(sides["A"]), _of_side(sides["B"])
    tasks = map(_of_task, (table.question, *table.queue, None, *table.booked))
    fighters = [(piece.card.id, *piece.state) for piece in table.fighters()]
    return table.turn, _of_side(sides["A"]), _of_side(sides["B"]), *fighters, *tasks


def _of_side(side: Side) -> Hashable:
    return (
        side.hand,
        side.deck,
        *side.tracks.values(),
        *sorted([card.id for card in side.known]),
        *sorted([(piece.card.id, piece.state) for piece in side.play]),
        *sorted([card.id for card in side.pile if card]),
        *sorted(side.tally.items()),
    )


def _of_task(task: Task | None) -> Hashable:
    return task and (task.effect, task.seat, task.piece and (task.piece.card.id, *task.piece.state))
