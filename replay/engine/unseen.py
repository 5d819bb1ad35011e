"""What one seat may suppose of the cards that it cannot see."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from replay.engine.network import engine_spec_of
from replay.rules.game import Side, Table
from replay.rules.picking import seats_of
from schemas.games.spec import OTHER, SEATS
from schemas.model.cards import Card, shipped_cards


def seen_from(
    table: Table, seat: str, hand: Sequence[Card] | None = None, glimpsed: Sequence[Card] = ()
) -> Table:
    """The table with nothing of the enemy's hand but what this seat has `glimpsed`.

    A seat that is picking a card from the enemy's hand is looking at it.
    """
    view, task = table.copy(), table.question
    is_picking = task and task.seat == seat and task.effect.zone == "hand"
    if not (task and is_picking and seats_of(task)[0] != seat):
        view.sides[OTHER[seat]].known = tuple(glimpsed)
    known = view.sides[seat].known if hand is None else hand
    view.sides[seat].known = tuple(sorted(known, key=lambda card: card.id))
    return view


def face_up(side: Side) -> list[Card]:
    return [*(piece.card for piece in side.play), *filter(None, side.pile)]


class Unseen:
    """Every line of one search meets the same samples, so that luck does not choose among them."""

    def __init__(self, view: Table, seed: int) -> None:
        # Each seat has its own, so that what is known of one deck changes no sample of the other.
        self._random = {seat: Random(2 * seed + place) for place, seat in enumerate(SEATS)}
        self._is_surprise = engine_spec_of(view.game).is_surprise
        self._decks = {seat: self._deck_of(view, seat) for seat in view.sides}

    def _deck_of(self, view: Table, seat: str) -> list[Card]:
        """Its list, shuffled. With none: the shipped cards, and those that the table has shown.

        Not the catalogue, which would give away cards that the match only met later.
        """
        if listed := view.sides[seat].listed:
            cards = [view.cards.by_id[key] for key in sorted(listed) for _ in range(listed[key])]
        else:
            shipped = [c for c in shipped_cards(view.spec) if c.kind in view.spec.deck_kinds]
            met = [card for side in view.sides.values() for card in (*face_up(side), *side.known)]
            distinct = {card.id: card for card in (*shipped, *met)}
            copies = 1 if shipped else 2
            cards = [distinct[key] for key in sorted(distinct) for _ in range(copies)]
        self._random[seat].shuffle(cards)
        return cards

    def pool(self, table: Table, seat: str) -> list[Card]:
        """The cards that may be in that seat's deck, or among the unknown part of its hand."""
        side = table.sides[seat]
        placed = Counter(card.id for card in (*face_up(side), *side.known))
        found = []
        for card in self._decks[seat]:
            if placed.get(card.id):
                placed[card.id] -= 1
            else:
                found.append(card)
        return found

    def draws(self, table: Table, seat: str, count: int, samples: int) -> list[tuple[Card, ...]]:
        """Sets of cards from the top of the deck. None recurs before each has had its turn."""
        pool = self.pool(table, seat)
        count = min(count, len(pool))
        dealt = cycle(pool)
        return [tuple(islice(dealt, count)) for _ in range(min(samples, len(pool)))] or [()]

    def shuffles(self, table: Table, seat: str, count: int, samples: int) -> list[tuple[Card, ...]]:
        """New hands from the whole deck."""
        pool, hands = self.pool(table, seat), list[tuple[Card, ...]]()
        while len(hands) < samples and 0 < count <= len(pool):
            self._random[seat].shuffle(pool)
            hands += [tuple(pool[at - count : at]) for at in range(count, len(pool) + 1, count)]
        return hands or [()]

    def odds_in_hand(self, table: Table, seat: str, pool: Sequence[Card]) -> float:
        """For one surprise in the pool. Once drawn it stays in hand, while others are played."""
        side = table.sides[seat]
        unknown = side.hand - len(side.known)
        drawn = unknown + len(side.play) + len(side.pile)
        in_deck = min(1, (unknown + side.deck) / max(len(pool), 1))
        surprises = sum(map(self._is_surprise, pool)) * in_deck
        return in_deck * min(drawn / max(drawn + side.deck, 1), unknown / max(surprises, 1))

    def hands(self, table: Table, seat: str, samples: int) -> list[list[Card]]:
        """Orders of the pool, each with the likely hand first."""
        pool = self.pool(table, seat)
        side = table.sides[seat]
        keeps = bool(engine_spec_of(table.game).fight_verbs)
        kept = 1 + keeps * (len(side.play) + len(side.pile)) / max(side.hand, 1)

        def rank(card: Card) -> float:
            return self._random[seat].expovariate(kept if self._is_surprise(card) else 1)

        return [sorted(pool, key=rank) for _ in range(samples)]
