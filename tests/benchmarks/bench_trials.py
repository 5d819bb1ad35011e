"""How narrow a trial's intervals are, whether they hold, and whether suggested swaps help.

The game's bot builds each deck and its three opponents, and the swap is the one that is suggested
first. Sea Friends uses the invented cards. It measures:

- A swap's 95% interval after 60 seconds on two cores.
- How many of 12 decks the swap improves in 150 fresh deals, and its mean gain.
- How many of 40 trials of 36 deals have an interval that holds what the other 1,404 deals give with
  no correction for luck.
- The rank correlation of 30 decks' win rates, between the trials' fast player and `quick`.
  `quick` plays 180 matches a deck in KDS and 60 in Sea Friends, and the fast player three times as
  many. Chance in those matches lowers the figure.

Run with `python -m tests.benchmarks trials`. docs/figures.md has the results.
"""

from statistics import correlation, fmean

import pytest

from recorder.reviews.timed_trials import play_for
from recorder.reviews.trial_plans import list_of, plan_of
from replay.engine import card_worth
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.playouts import FAST
from replay.engine.trials import Totals, TrialRound
from replay.games import GAMES
from tests.benchmarks.workers import interval, wilson, workers
from tests.trials import built_lists, stock_plan

OPPONENTS, DECKS, ROUNDS_A_DECK = 3, 12, 150
BLOCKS, ROUNDS_A_BLOCK = 40, 36
RANKED = 30
MATCHES_TO_RANK = {"kds": 180, "umi": 60}


def with_first_swap(name, seed):
    """A plan of a bot's deck, and of that deck after the swap that is suggested first."""
    plan, game = stock_plan(name, 1, OPPONENTS, seed), GAMES[name]
    trial, cards = plan.playable(), game.bot.cards()
    moments = card_worth.sample_moments(trial, lambda: None)
    candidates = [card for card in cards if card.kind in game.spec.deck_kinds]
    chances = {card.id: card_worth.chances_with(card, moments) for card in candidates}
    leaving, entering, _ = next(card_worth.best_swaps(game, trial.decks[0], candidates, chances))
    changed = list_of({}, card_worth.swapped(trial.decks[0], leaving, entering))
    return plan_of(cards, [*plan.decks, changed], plan.opponents, seed + 1)


@pytest.mark.parametrize("name", GAMES)
def test_a_swaps_interval_after_a_minute(name):
    totals = play_for(with_first_swap(name, 0), 60, 2, lambda _: None)
    gain = totals.gain(1)
    print(f"\n{name}: {totals.matches} matches, {gain.rate:+.1%} ± {gain.high - gain.rate:.1%}")
    assert gain.high - gain.rate <= 0.03


def gain_of_first_swap(name, seed):
    plan, totals = with_first_swap(name, seed), Totals.empty(2, OPPONENTS)
    trial = plan.playable()
    totals.add(trial.play(plan.seed, number) for number in range(ROUNDS_A_DECK))
    return totals.gain(1).rate


@pytest.mark.parametrize("name", GAMES)
def test_the_first_suggested_swap_helps(name):
    with workers() as pool:
        gains = pool.starmap(gain_of_first_swap, [(name, seed) for seed in range(DECKS)], 1)
    helped = sum(gain > 0 for gain in gains)
    print(f"\n{name}: it helped {wilson(helped, DECKS)}, by {interval(gains)}")
    assert helped >= 0.75 * DECKS


def block(plan, seed):
    """A short trial's interval of the difference, and the plain differences of its deals."""
    trial, totals, plain = plan.playable(), Totals.empty(2, OPPONENTS), []
    for number in range(ROUNDS_A_BLOCK):
        old, new = outcomes = [trial.playout(deck, seed, number).outcome() for deck in trial.decks]
        totals.add([TrialRound(number, [score - luck for score, luck in outcomes])])
        plain.append(new.score - old.score)
    return totals.gain(1), plain


@pytest.mark.parametrize("name", GAMES)
def test_intervals_hold_what_the_other_deals_give_with_no_correction(name):
    plan = with_first_swap(name, 0)
    with workers() as pool:
        blocks = pool.starmap(block, [(plan, seed) for seed in range(1, BLOCKS + 1)], 1)
    held = 0
    for gain, own in blocks:
        truth = fmean(each for _, plain in blocks if plain is not own for each in plain)
        held += gain.low <= truth <= gain.high
    print(f"\n{name}: {wilson(held, BLOCKS)} of the intervals held it")
    assert held >= 0.85 * BLOCKS


def rates_of(name, seed):
    """A bot's deck's win rate with the fast player and with `quick`, on different deals."""
    decks, field = built_lists(name, 1, seed + 1), built_lists(name, OPPONENTS)
    trial = plan_of(GAMES[name].bot.cards(), decks, field, 0).playable()

    def rate(player, deals):
        playouts = (
            trial.playout(trial.decks[0], deals, n, player) for n in range(MATCHES_TO_RANK[name])
        )
        return fmean(score - luck for score, luck in (each.outcome() for each in playouts))

    return fmean(rate(FAST, deals) for deals in (1, 2, 3)), rate(EnginePlayer(EFFORTS["quick"]), 0)


@pytest.mark.parametrize("name", GAMES)
def test_the_fast_player_ranks_decks_as_quick_does(name):
    with workers() as pool:
        both = zip(
            *pool.starmap(rates_of, [(name, seed) for seed in range(RANKED)], 1), strict=True
        )
    found = correlation(*([sorted(rates).index(each) for each in rates] for rates in both))
    print(f"\n{name}: a rank correlation of {found:.2f}")
    assert found >= 0.85
