"""A dealer holds the real decks, and shows each player only its own hand."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from random import Random

from replay.rules.facts import Drew, Fact, Moved, Redrew
from replay.rules.game import Deck, LawfulAction, Player, Table, Task
from replay.rules.lawful import lawful_actions
from replay.rules.picking import HIDDEN, seats_of
from schemas.games.spec import OTHER, SEATS
from schemas.model.actions import Action
from schemas.model.cards import Card

LONGEST = 120  # Turns. A match that runs longer is left undecided.
_LATE, _REPEATS = 40, 3  # After that turn, players who begin from one table that often are stuck.


class Dealer:
    def __init__(
        self, table: Table, decks: Mapping[str, Deck], players: Mapping[str, Player], random: Random
    ) -> None:
        self.game, self.players, self.random = table.game, players, random
        # Each seat's hidden zones. A deck's top card is its first.
        self.zones = {
            seat: {"deck": list(decks[seat].cards), "hand": list[Card]()} for seat in SEATS
        }
        self._turns_begun_at: defaultdict[Hashable, set[int]] = defaultdict(set)
        for seat in SEATS:
            self._deal(seat, table.sides[seat].hand)

    def next_action(self, table: Table) -> Action:
        if table.question:
            return self._answer(table, table.question)
        idle = OTHER[table.active]
        for seat in (idle, table.active) if table.fight or not table.turn else (table.active,):
            view = self.view(table, seat)
            if chosen := self.players[seat].act(
                view, seat, lawful_actions(view, (seat,)), self.random
            ):
                return chosen.action
        return Action(table.active, "resolve" if table.fight else "end" if table.turn else "start")

    def is_stuck(self, table: Table) -> bool:
        """Whether a long match keeps coming back to this table, in a game that has a stalemate.

        It remembers the tables that it is asked about, so ask before each action.
        """
        has_begun = table.question or table.fight or table.sides[table.active].tally
        if table.turn <= _LATE or has_begun or "stalemate" not in self.game.verbs:
            return False
        outlines = (
            (side.deck, side.hand, *sorted(piece.card.id for piece in side.play))
            for side in table.sides.values()
        )
        turns = self._turns_begun_at[table.active, *outlines]
        turns.add(table.turn)
        return len(turns) >= _REPEATS

    def view(self, table: Table, seat: str) -> Table:
        view = table.copy()
        view.sides[seat].known = tuple(self.zones[seat]["hand"])
        view.sides[OTHER[seat]].known, view.sides[OTHER[seat]].listed = (), None
        return view

    def _answer(self, table: Table, task: Task) -> Action:
        effect, view = task.effect, self.view(table, task.seat)
        choices: list[LawfulAction] = lawful_actions(view, (task.seat,))
        by_chance = self.game.ops[effect.name].by_chance
        if effect.zone in HIDDEN:
            owner = seats_of(task)[0]
            there = self.zones[owner][effect.zone][: effect.top or None]
            choices = [o for o in choices if o.values[0] in there or o.values == ("none",)]
            by_chance = owner != task.seat
        if not choices:  # A script demands a kind of card that is not there.
            return Action(task.seat, "skip")
        player = self.players[task.seat]
        chosen = None if by_chance else player.act(view, task.seat, choices, self.random)
        chosen = chosen or self.random.choice(choices)
        if effect.zone == "deck":
            # What was looked at goes under the deck; the pick then leaves it.
            deck = self.zones[seats_of(task)[0]]["deck"]
            deck[:] = deck[effect.top :] + deck[: effect.top]
        return chosen.action

    def _deal(self, seat: str, count: int) -> None:
        cards = self.zones[seat]["hand"] + self.zones[seat]["deck"]
        self.random.shuffle(cards)
        self.zones[seat] = {"hand": cards[:count], "deck": cards[count:]}

    def follow(self, facts: Iterable[Fact]) -> None:
        """Do with the real cards what the reducer did with the counts."""
        for fact in facts:
            self._follow(fact)

    def _follow(self, fact: Fact) -> None:
        match fact:
            case Redrew(seat, count):
                self._deal(seat, count)
            case Drew(seat, count):
                zones = self.zones[seat]
                zones["hand"] += zones["deck"][:count]
                del zones["deck"][:count]
            case Moved(seat, card, source, to):
                self._move(self.zones[seat], card, source, to)

    def _move(self, zones: dict[str, list[Card]], card: Card | None, source: str, to: str) -> None:
        if source in HIDDEN:
            cards = zones[source]
            card = card or (min(cards, key=self.game.bot.worth) if source == "hand" else cards[0])
            cards.reverse()  # Of equal copies, take the one that was just put under the deck.
            cards.remove(card)
            cards.reverse()
        if to in HIDDEN and card:
            zones[to].append(card)
            if to == "deck" and source != "hand":
                self.random.shuffle(zones[to])
