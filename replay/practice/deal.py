"""The hidden cards of a match against the engine, worked out from its id and its steps.

The log holds neither the order of a deck nor the engine's hand, so no page or download can give
them away, and a copy of the log needs nothing more for the match to go on.
"""

from collections import Counter
from random import Random

from msgspec.structs import replace

from replay.engine.dealer import Dealer
from replay.match.frames import Frame
from replay.rules.facts import Buried, Fact, Held, Moved
from replay.rules.game import Deck, Table, Task
from replay.rules.picking import HIDDEN, card_fits, seats_of
from schemas.games.spec import SEATS
from schemas.model.cards import Card
from schemas.wording.refusals import Refusal

HUMAN, ENGINE = SEATS


class Deal:
    """A dealer whose every shuffle can be repeated, and who lets the human choose what to bury."""

    def __init__(self, match_id: str, start: Table) -> None:
        # A version that a merge keeps beside another has that one's id, a hyphen, and more.
        self._match_id, self._moves = match_id.partition("-")[0], 0
        decks = {seat: _listed(start, seat) for seat in SEATS}
        self.dealer = Dealer(start, decks, {}, self.luck("deal"))

    def luck(self, purpose: str) -> Random:
        """Random numbers that are the same whenever the match is at this point."""
        return Random(f"{self._match_id} {self._moves} {purpose}")

    def hand(self, seat: str) -> list[Card]:
        """A seat's hand. The human's includes the cards that they have yet to bury."""
        return list(self.dealer.zones[seat]["hand"])

    def reached_by(self, task: Task) -> list[Card]:
        """The hidden cards among which a question picks."""
        zones, effect = self.dealer.zones[seats_of(task)[0]], task.effect
        return list(zones[effect.zone][: effect.top or None]) if effect.zone in HIDDEN else []

    def follow(self, frame: Frame) -> None:
        """Do with the real cards what a step did. Refuses a step that this deal does not allow."""
        verb, task = frame.step.action.verb, frame.before.question
        if frame.needs_repair or frame.breaches:
            raise Refusal("practice.altered")
        self._moves += verb != "holds"
        self.dealer.random = self.luck("shuffle")
        facts = list(frame.facts)
        if task and verb in ("choose", "skip") and task.effect.zone in HIDDEN:
            facts = self._with_pick_named(task, facts)
            if task.effect.zone == "deck":  # What was looked at goes under the deck.
                deck, top = self.dealer.zones[seats_of(task)[0]]["deck"], task.effect.top
                deck[:] = deck[top:] + deck[:top]
        for at, fact in enumerate(facts):
            if isinstance(fact, Held):
                self._check_held(fact, frame.table)
            elif not self._is_left_to_human(fact, facts[at:]):
                self._follow(fact)

    def _with_pick_named(self, task: Task, facts: list[Fact]) -> list[Fact]:
        """The log does not name a card that the engine picked in secret, so a rule decides it."""
        fitting = [card for card in self.reached_by(task) if card_fits(task, card)]
        if not (fitting and facts and isinstance(pick := facts[0], Moved)) or pick.card:
            return facts
        best = max if pick.to == "hand" else min
        return [replace(pick, card=best(fitting, key=self.dealer.game.bot.worth)), *facts[1:]]

    def _is_left_to_human(self, fact: Fact, rest: list[Fact]) -> bool:
        """Whether a fact buries a card that the human chooses, as they do unless all must go."""
        return (
            isinstance(fact, Buried)
            and fact.seat == HUMAN
            and rest.count(fact) < len(self.hand(HUMAN))
        )

    def _follow(self, fact: Fact) -> None:
        if isinstance(fact, Moved) and fact.source in HIDDEN:
            there = self.dealer.zones[fact.seat][fact.source]
            if not there or (fact.card and fact.card not in there):
                raise Refusal("practice.altered")
        self.dealer.follow([fact])

    def _check_held(self, held: Held, table: Table) -> None:
        """A `holds` that names a whole hand also says which cards were buried: all the others."""
        zones, named = self.dealer.zones[held.seat], [card for card in held.cards if card]
        if Counter(card.id for card in named) - Counter(card.id for card in zones["hand"]):
            raise Refusal("practice.altered")
        if len(zones["hand"]) > len(named) == table.sides[held.seat].hand:
            for card in named:
                zones["hand"].remove(card)
            zones["deck"] += zones["hand"]
            zones["hand"] = named


def _listed(table: Table, seat: str) -> Deck:
    listed = table.sides[seat].listed or {}
    return Deck(tuple(table.cards.by_id[key] for key in sorted(listed) for _ in range(listed[key])))
