"""What can come next on a table as one seat sees it: its choices, the enemy's, or luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from replay.engine.network import engine_spec_of
from replay.engine.unseen import Unseen
from replay.rules.facts import Drew, Fact, Moved, Redrew
from replay.rules.game import Choice, Table, Task, Value
from replay.rules.lawful import lawful_choices
from replay.rules.picking import HIDDEN, card_fits, seats_of
from replay.rules.reducer import UNSTORED, carry_out
from schemas.games.spec import OTHER
from schemas.model.cards import Card

_MOST_SURPRISES = 3  # Kinds of them, in one fight or on top of one deck.
_HOLDS_NO_SURPRISE = "holds no surprise"  # In a tally, and only within a search.
_HANDS_PER_SAMPLE = 8  # A new hand varies more than one card does, and costs less to judge.


class Chooser(Enum):
    SEAT = auto()
    ENEMY = auto()
    LUCK = auto()


Options = Sequence[Choice | None]  # None passes.
Step = tuple[Table, Choice]  # A choice, and the table on which it is made.


class Fork(NamedTuple):
    """Luck gives one of these sets of options, by its odds. The chooser then takes one of them."""

    chooser: Chooser
    sets: Sequence[tuple[float, Options]]
    first_table: Table | None = None  # The table on which the first set is played, if it differs.


class Branching:
    def __init__(
        self, view: Table, seat: str, samples: int, seed: int, is_wary: bool = False
    ) -> None:
        """With no `samples`, a hidden card stays unknown, and the network allows for it.

        One that `is_wary` tries the enemy's surprises in a fight all the same.
        """
        self.seat, self.samples, self._is_wary = seat, samples, is_wary or bool(samples)
        self._view, self._seed = view, seed
        self._engine_spec = engine_spec_of(view.game)

    @cached_property
    def unseen(self) -> Unseen:
        return Unseen(self._view, self._seed)

    def fork(self, table: Table, passed: bool) -> Fork:
        """`passed` says that the defender in a fight has nothing more to add."""
        if table.question:
            return self._answers(table, table.question)
        if not table.fight:
            verbs = self._engine_spec.turn_verbs if table.turn else self._engine_spec.set_up_verbs
            options: Options = [
                *[None] * (not table.turn),
                *self._worthwhile(table, self.seat, verbs),
            ]
            return Fork(Chooser.SEAT, [(1, options)])
        is_attackers = passed or not self._engine_spec.fight_verbs
        mover = table.fight.seat if is_attackers else OTHER[table.fight.seat]
        last = Choice(mover, "resolve") if is_attackers else None
        options = [last, *self._worthwhile(table, mover, self._engine_spec.fight_verbs)]
        if mover == self.seat:
            return Fork(Chooser.SEAT, [(1, options)])
        sets = list(self._with_surprises(table, options))
        if len(sets) == 1 or len(options) == 1:
            return Fork(Chooser.ENEMY, sets)
        # An enemy that holds no surprise, and answers with a face-up card, still holds none.
        harmless = table.copy()
        harmless.sides[mover].count(_HOLDS_NO_SURPRISE)
        return Fork(Chooser.ENEMY, sets, harmless)

    def _worthwhile(self, table: Table, seat: str, verbs: Sequence[str]) -> list[Choice]:
        choices = lawful_choices(table, seat, verbs, certain=True)
        return [choice for choice in choices if self._engine_spec.is_worth_trying(table, choice)]

    def _kinds_of_surprise(self, pool: Sequence[Card]) -> list[tuple[Card, int]]:
        """One card for each script, with how many have it. The commonest come first."""
        surprises = [card for card in pool if self._engine_spec.is_surprise(card)]
        scripts = [tuple(card.script.items()) for card in surprises]
        kinds = Counter(scripts).most_common(_MOST_SURPRISES)
        return [(surprises[scripts.index(script)], count) for script, count in kinds]

    def _with_surprises(self, table: Table, options: Options) -> Iterator[tuple[float, Options]]:
        """The enemy's options in a fight, for each set of surprises that its hand may hold."""
        enemy, verbs = OTHER[self.seat], self._engine_spec.fight_verbs
        may_surprise = (
            self._is_wary and verbs and _HOLDS_NO_SURPRISE not in table.sides[enemy].tally
        )
        pool = self.unseen.pool(table, enemy) if may_surprise else []
        odds = self.unseen.odds_in_hand(table, enemy, pool) if pool else 0
        cases: list[list[tuple[float, list[Choice]]]] = []
        for card, copies in self._kinds_of_surprise(pool) if odds else ():
            supposed = table.copy()
            supposed.sides[enemy].known = (card,)
            if uses := [c for c in self._worthwhile(supposed, enemy, verbs) if c not in options]:
                lacking = (1 - odds) ** copies
                cases.append([(lacking, []), (1 - lacking, uses)])
        for case in product(*cases):
            if chance := prod(each for each, _ in case):
                yield chance, [*options, *(use for _, uses in case for use in uses)]

    def _answers(self, table: Table, task: Task) -> Fork:
        op, effect = table.game.ops[task.effect.name], task.effect
        chooser = Chooser.SEAT if task.seat == self.seat else Chooser.ENEMY
        if effect.zone not in HIDDEN or op.words:
            answers = lawful_choices(table, task.seat, ("choose",)) or [Choice(task.seat, "skip")]
            if op.by_chance:
                return Fork(Chooser.LUCK, [(1 / len(answers), [each]) for each in answers])
            return Fork(chooser, [(1, answers)])
        owner = seats_of(task)[0]
        side = table.sides[owner]
        is_shown = effect.zone == "hand" and bool(side.known)
        is_blind = op.by_chance or (owner != task.seat and not is_shown)
        shown: list[tuple[float, Sequence[Card | None]]]
        if effect.zone == "hand":
            hand = [*side.known, *[None] * (side.hand - len(side.known))]
            shown = [(1 / len(hand), [card]) for card in hand] if is_blind else [(1, hand)]
        elif not self.samples:
            shown = [(1, [None])]
        elif is_blind:
            pool = self.unseen.pool(table, owner)
            shown = [(count / len(pool), [card]) for card, count in self._kinds_of_surprise(pool)]
            shown.append((max(0, 1 - sum(odds for odds, _ in shown)), [None]))
        else:
            tops = self.unseen.draws(table, owner, effect.top or side.deck, self.samples)
            shown = [(1 / len(tops), top or [None]) for top in tops]
        sets = [(odds, self._picks(table, task, cards)) for odds, cards in shown if odds > 1e-9]
        return Fork(Chooser.LUCK if is_blind else chooser, sets)

    def _picks(self, table: Table, task: Task, cards: Sequence[Card | None]) -> list[Choice]:
        enters = task.effect.to == table.spec.play
        fitting: dict[str | None, Card | None] = {}
        for card in cards:
            if card is None:
                fitting |= {} if enters else {None: None}
            elif card_fits(task, card) and (not enters or card.kind == table.spec.fighter):
                fitting[card.id] = card
        answers: list[Value] = [*fitting.values()]
        if task.effect.optional:
            answers.append("none")
        picks = [Choice(task.seat, "choose", (answer,)) for answer in answers]
        return picks or [Choice(task.seat, "skip")]

    def outcomes(self, table: Table, choice: Choice, depth: int) -> list[Table]:
        """The tables that a choice leads to, all as likely. They differ in what this seat drew."""
        step = max([UNSTORED, *(piece.identity for piece in table.pieces)]) + depth + 1
        done = carry_out(table, choice.seat, choice.verb, choice.values, step)
        after, side = done.table, done.table.sides[self.seat]
        kept, drawn, is_new = _hand_after(table.sides[self.seat].known, done.facts, self.seat)
        if kept is None or after.result:
            return [after]
        side.known = tuple(kept)
        samples: Sequence[tuple[Card, ...]] = [()]
        if is_new:
            samples = self.unseen.shuffles(
                after, self.seat, drawn, self.samples * _HANDS_PER_SAMPLE
            )
        elif drawn and self.samples and after.turn == table.turn:
            samples = self.unseen.draws(after, self.seat, drawn, self.samples)
        tables = [after.copy() for _ in samples]
        for each, sample in zip(tables, samples, strict=True):
            # Where unnamed cards left the hand, the player chose them, and so kept the best.
            hand = sorted((*kept, *sample), key=table.game.bot.worth, reverse=True)[: side.hand]
            each.sides[self.seat].known = tuple(sorted(hand, key=lambda card: card.id))
        return tables


def _hand_after(
    known: Sequence[Card], facts: Sequence[Fact], seat: str
) -> tuple[list[Card] | None, int, bool]:
    """The known cards, how many were drawn, and whether the whole hand is new.

    The cards are None if every one that came or went was named: then the reducer has them right.
    """
    hand, drawn, is_new, is_plain = list(known), 0, False, True
    for fact in facts:
        if isinstance(fact, Moved):
            if fact.seat != seat:
                continue
            if fact.source == "hand" and fact.card in hand:
                hand.remove(fact.card)
            elif fact.to == "hand" and fact.card:
                hand.append(fact.card)
            elif fact.source == "hand":
                is_plain = False
        elif isinstance(fact, Drew) and fact.seat == seat:
            drawn, is_plain = drawn + fact.count, False
        elif isinstance(fact, Redrew) and fact.seat == seat:
            hand, drawn, is_new, is_plain = [], fact.count, True, False
    return None if is_plain else hand, drawn, is_new
