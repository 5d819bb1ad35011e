"""What a card is worth, by putting it in the hand at moments of simulated matches.

The network judges each moment, so this takes a second where a trial takes a minute. It is the
network's opinion, which only a trial can confirm.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product, takewhile
from statistics import fmean
from typing import NamedTuple

from replay.engine.advice import options_of, rank
from replay.engine.estimates import Estimate, mean_difference
from replay.engine.network import engine_spec_of, shipped_network
from replay.engine.playouts import FAST
from replay.engine.trials import TrialDecks
from replay.rules.game import Deck, Game, Table
from schemas.model.cards import Card

_MATCHES, _LAST_TURN = 24, 8

Moments = Sequence[Sequence[Table]]  # For each match, seat A's view at the start of its turns.
Chances = Mapping[str, Sequence[float]]  # For each card's id, its holder's chance in each match.


class Swap(NamedTuple):
    leaving: Card
    entering: Card
    gain: Estimate  # In the chance to win, from drawing the one in place of the other.


def swapped(deck: Deck, leaving: Card, entering: Card) -> Deck:
    cards = list(deck.cards)
    cards[cards.index(leaving)] = entering
    return deck._replace(cards=tuple(cards))


def sample_moments(trial: TrialDecks, check_time: Callable[[], None]) -> Moments:
    """The trial's decks take turns against its opponents."""
    found = []
    for number in range(_MATCHES):
        check_time()
        deck = trial.decks[(number // 2 + number // (2 * len(trial.opponents))) % len(trial.decks)]
        playout = trial.playout(deck, 0, number)
        early = takewhile(lambda table: table.turn <= _LAST_TURN, playout.turns())
        views = [playout.dealer.view(table, "A") for table in early if table.active == "A"]
        found.append([view for view in views if view.sides["A"].known])
    return [views for views in found if views]


def _holding(card: Card, view: Table) -> Table:
    table = view.copy()
    table.sides["A"].known = (*view.sides["A"].known[:-1], card)
    return table


def chances_with(card: Card, moments: Moments) -> list[float]:
    """For each match, the mean chance with this card in place of the one that was drawn last."""
    held = ([_holding(card, view) for view in views] for views in moments)
    return [fmean(shipped_network(each[0].spec).chances(each, "A")) for each in held]


def chances_if_changed(card: Card, changed: Card, moments: Moments) -> list[float]:
    """`chances_with` for a card with other numbers. It looks one action ahead for the difference.

    The network judges odd numbers far better once the card is in play than in a hand.
    """

    def ahead(held: Card, view: Table) -> float:
        table = _holding(held, view)
        return rank(table, "A", options_of(table, "A"), FAST.effort)[0].chance

    gains = (fmean(ahead(changed, v) - ahead(card, v) for v in views) for views in moments)
    return [own + gain for own, gain in zip(chances_with(card, moments), gains, strict=True)]


def gain_over(chances: Sequence[float], others: Sequence[float]) -> Estimate:
    return mean_difference(own - other for own, other in zip(chances, others, strict=True))


def average_card(chances: Chances) -> list[float]:
    return [fmean(each) for each in zip(*chances.values(), strict=True)]


def best_swaps(game: Game, deck: Deck, cards: Sequence[Card], chances: Chances) -> Iterator[Swap]:
    """Legal swaps that look like gains, best first, and with no card in two of them.

    A card with text that the engine does not run is neither taken out nor put in.
    """
    is_unscripted = engine_spec_of(game).is_unscripted
    worth = {key: fmean(each) for key, each in chances.items()}
    own = {card.id: card for card in deck.cards}.values()
    pairs = [pair for pair in product(own, cards) if not any(map(is_unscripted, pair))]
    used = set[str]()
    for leaving, entering in sorted(pairs, key=lambda pair: worth[pair[0].id] - worth[pair[1].id]):
        if worth[entering.id] <= worth[leaving.id]:
            return
        is_new = used.isdisjoint((leaving.id, entering.id))
        if is_new and not any(game.check_deck(swapped(deck, leaving, entering))):
            used |= {leaving.id, entering.id}
            yield Swap(leaving, entering, gain_over(chances[entering.id], chances[leaving.id]))
