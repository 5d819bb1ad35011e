"""What the engine says of a list's cards at once, with no trial: swaps, opening hands, strength."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import msgspec

from recorder.reviews.trial_plans import TrialList, TrialPlan, plan_of
from replay.engine import card_worth
from replay.engine.card_worth import Swap
from replay.engine.estimates import Estimate
from replay.engine.network import engine_spec_of
from replay.engine.trials import TrialDecks
from replay.games import GAMES
from schemas.model.cards import Card, Catalogue
from web.http.heavy_work import engine_work
from web.views.trial_lists import Choices

_SWAPS = 3
_SEARCHES = 3  # Playing the sample matches takes a second, and a busy server several.


class CardStrength(NamedTuple):
    card: Card
    worth: Estimate  # The chance with it in hand, less that with an average card.


def against_field(cards: Catalogue, decks: Sequence[TrialList], choices: Choices) -> TrialDecks:
    return plan_of(cards, decks, choices.opponents(), 0).playable()


def _deck_cards(cards: Catalogue) -> list[Card]:
    return [card for card in cards if card.kind in cards.spec.deck_kinds]


def _chances(
    cards: Sequence[Card], moments: card_worth.Moments, check_time: Callable[[], None]
) -> card_worth.Chances:
    chances = {}
    for card in cards:
        check_time()
        chances[card.id] = card_worth.chances_with(card, moments)
    return chances


def suggested_swaps(cards: Catalogue, listed: TrialList, choices: Choices) -> list[Swap]:
    trial, candidates = against_field(cards, [listed], choices), _deck_cards(cards)
    with engine_work(_SEARCHES) as check_time:
        chances = _chances(candidates, card_worth.sample_moments(trial, check_time), check_time)
        swaps = card_worth.best_swaps(trial.game, trial.decks[0], candidates, chances)
        return list(islice(swaps, _SWAPS))


@lru_cache(maxsize=8)  # Someone who tries other numbers on a card asks again for each.
def _field_moments(plan: bytes) -> card_worth.Moments:
    """Moments of the matches in a `TrialPlan`, which is given as JSON."""
    trial = msgspec.json.decode(plan, type=TrialPlan).playable()
    with engine_work(_SEARCHES) as check_time:
        return card_worth.sample_moments(trial, check_time)


def strengths(
    cards: Catalogue, choices: Choices, supposed: Card | None
) -> tuple[list[CardStrength], CardStrength | None]:
    """The catalogue, strongest first, and a card with other numbers on the same scale."""
    plan = plan_of(cards, choices.opponents(), choices.opponents(), 0)
    is_unscripted = engine_spec_of(GAMES[plan.game]).is_unscripted
    ranked = [card for card in _deck_cards(cards) if not is_unscripted(card)]
    moments = _field_moments(msgspec.json.encode(plan))
    with engine_work(_SEARCHES) as check_time:
        chances = _chances(ranked, moments, check_time)
        printed = supposed and cards.by_id[supposed.id]
        changed = printed and supposed and card_worth.chances_if_changed(printed, supposed, moments)
    average = card_worth.average_card(chances)

    def strength(card: Card, found: Sequence[float]) -> CardStrength:
        return CardStrength(card, card_worth.gain_over(found, average))

    found = sorted((strength(c, chances[c.id]) for c in ranked), key=lambda each: -each.worth.rate)
    return found, strength(supposed, changed) if supposed and changed and found else None
