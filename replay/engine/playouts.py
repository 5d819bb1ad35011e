"""One match of a trial: the engine plays both seats, and keeps count of the luck that it saw.

A *luck* is how much better a draw or a janken fell than it would on average, by the network. Its
mean is zero whatever the network's faults, so taking it from a result removes noise and adds no
bias. GNU Backgammon corrects its roll-outs in the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from replay.engine.advice import Effort, options_of
from replay.engine.dealer import LONGEST, Dealer
from replay.engine.network import decided_chance, engine_spec_of, shipped_network
from replay.engine.player import EnginePlayer
from replay.engine.simulation import entrant_with
from replay.rules.facts import Drew, Fact, Moved, Redrew
from replay.rules.game import Choice, Deck, Game, Table, Task
from replay.rules.lawful import lawful_choices
from replay.rules.picking import HIDDEN, card_fits, seats_of
from replay.rules.reducer import carry_out, judge, set_up
from schemas.games.spec import OTHER, SEATS
from schemas.model.cards import Card, Catalogue
from schemas.model.header import Header

FAST = EnginePlayer(Effort(tables=0, samples=0))  # It looks one action ahead.
_MOST_OTHER_DRAWS = 24


class PlayedOut(NamedTuple):
    score: float  # Seat A's: 1 for a win, and a half for a draw or a match that never ended.
    luck: float


class _PairedDealer(Dealer):
    """With one seed, two decks get the same cards wherever their lists have the same order."""

    def __init__(
        self, table: Table, decks: Mapping[str, Deck], player: EnginePlayer, seed: str
    ) -> None:
        self._seed, self._decks, self._deals = seed, decks, Counter[str]()
        super().__init__(table, decks, dict.fromkeys(SEATS, player), Random(seed))

    def _deal(self, seat: str, count: int) -> None:
        self._deals[seat] += 1
        random, zones = Random(f"{self._seed} {seat} {self._deals[seat]}"), self.zones[seat]
        left, keyed = Counter(card.id for card in zones["hand"] + zones["deck"]), []
        for card in self._decks[seat].cards:
            key = random.random()
            if left[card.id] > 0:
                left[card.id] -= 1
                keyed.append((key, card))
        cards = [card for _, card in sorted(keyed, key=lambda pair: pair[0])]
        self.zones[seat] = {"hand": cards[:count], "deck": cards[count:]}


class Playout:
    def __init__(
        self,
        game: Game,
        cards: Catalogue,
        decks: Mapping[str, Deck],
        first: str,
        seed: str,
        player: EnginePlayer,
    ) -> None:
        seats = {seat: entrant_with(seat, deck) for seat, deck in decks.items()}
        self.table = set_up(game, Header("", game.spec.name, game.spec.rules, seats, first), cards)
        self.dealer = _PairedDealer(self.table, decks, player, seed)
        self._seed, self._player, self._random = seed, player, Random(seed)
        self._network, self._step, self._luck = shipped_network(game.spec), 0, 0.0
        self._under = dict.fromkeys(SEATS, 0)  # Cards that were put under each deck, unshuffled.

    def outcome(self) -> PlayedOut:
        for seat in SEATS:
            self._count_draw(seat, self.table.sides[seat].hand)
        for _ in self._turns(self._carry_out_with_luck):
            pass
        return PlayedOut(decided_chance(self.table, "A") if self.table.result else 0.5, self._luck)

    def turns(self) -> Iterator[Table]:
        """Play the match, and yield the table at the first free moment of each turn."""
        return self._turns(self._carry_out)

    def _turns(self, take: Callable[[Choice], object]) -> Iterator[Table]:
        turn = 0
        while not (table := self.table).result and table.turn <= LONGEST:
            if table.turn > turn and not (table.question or table.fight):
                turn = table.turn
                self.dealer.random.seed(f"{self._seed} {turn}")  # So both decks meet one janken.
                yield table
            take(self._next_choice())

    def _next_choice(self) -> Choice:
        table, dealer = self.table, self.dealer
        if table.question:
            action = dealer.next_action(table)
            return Choice(action.seat, action.verb, judge(table, action)[0])
        if dealer.is_stuck(table):
            return Choice(table.active, "stalemate")
        has_both = not table.turn or (table.fight and engine_spec_of(table.game).fight_verbs)
        for seat in (OTHER[table.active], table.active) if has_both else (table.active,):
            view = dealer.view(table, seat)
            if chosen := self._player.choose(view, seat, options_of(view, seat), self._random):
                return chosen
        return Choice(table.active, "resolve" if table.fight else "end" if table.turn else "start")

    def _carry_out(self, choice: Choice) -> Sequence[Fact]:
        self._step += 1
        done = carry_out(self.table, *choice, self._step)
        self.table = done.table
        self.dealer.follow(done.facts)
        return done.facts

    def _carry_out_with_luck(self, choice: Choice) -> None:
        if task := self.table.question:
            if self.table.game.ops[task.effect.name].by_chance:
                self._count_toss(choice, lawful_choices(self.table, choice.seat, ("choose",)))
            if task.effect.zone == "deck":
                self._count_look(task, choice)
        facts = self._carry_out(choice)
        for seat in SEATS if not self.table.result else ():
            if drawn := self._last_drawn(seat, facts):
                self._count_draw(seat, drawn)

    def _last_drawn(self, seat: str, facts: Sequence[Fact]) -> int:
        """How many cards a step drew, unless it then moved any card of that hand or deck."""
        drawn = 0
        for fact in facts:
            if isinstance(fact, Redrew) and fact.seat == seat:
                drawn, self._under[seat] = fact.count, 0
            elif isinstance(fact, Drew) and fact.seat == seat:
                drawn += fact.count
            elif isinstance(fact, Moved) and fact.seat == seat:
                self._under[seat] += fact.to == "deck"
                drawn = 0 if fact.source in HIDDEN or fact.to in HIDDEN else drawn
        return drawn

    def _count_draw(self, seat: str, count: int) -> None:
        """Compare the cards drawn with the other runs of as many from the shuffled part."""
        hand, deck = self.dealer.zones[seat]["hand"], self.dealer.zones[seat]["deck"]
        if (shuffled := len(deck) - self._under[seat]) <= 0 or not count:
            return
        kept, pool = hand[:-count], hand[-count:] + deck[:shuffled]
        starts = range(min(len(pool), _MOST_OTHER_DRAWS))
        hands = [kept + (pool + pool)[start : start + count] for start in starts]
        table = self.table
        if not table.turn:  # The network knows no set-up.
            table = carry_out(table, table.active, "start", (), self._step).table
        self._add_luck([self._with_hands(table, {seat: each}) for each in hands], 0)

    def _count_look(self, task: Task, answer: Choice) -> None:
        """The dealer has put the cards that were looked at under the deck."""
        owner, top = seats_of(task)[0], task.effect.top
        deck = self.dealer.zones[owner]["deck"]
        pool = [*deck[-1:], *deck[: max(len(deck) - self._under[owner] - 1, 0)]]
        if top == 1 and not task.effect.optional and all(card_fits(task, card) for card in pool):
            self._count_toss(answer, [answer._replace(values=(card,)) for card in pool])
        self._under[owner] += top - len(answer.cards) if top else len(deck)

    def _count_toss(self, fell: Choice, ways: Sequence[Choice]) -> None:
        if fell in ways:
            table = self._with_hands(self.table, {})
            tables = [carry_out(table, *way, self._step + 1).table for way in ways]
            self._add_luck(tables, ways.index(fell))

    def _with_hands(self, table: Table, hands: Mapping[str, Sequence[Card]]) -> Table:
        """The table with both hands face up: the real ones, but for those that are given.

        During the set-up, a hand that is not given stays unknown, so no luck is counted twice.
        """
        shown = table.copy()
        for seat, side in shown.sides.items():
            real = self.dealer.zones[seat]["hand"] if self.table.turn else ()
            side.known = tuple(hands.get(seat, real))
        return shown

    def _add_luck(self, tables: Sequence[Table], fell: int) -> None:
        open_ones = iter(self._network.chances([each for each in tables if not each.result], "A"))
        chances = [decided_chance(each, "A") if each.result else next(open_ones) for each in tables]
        self._luck += chances[fell] - fmean(chances)
