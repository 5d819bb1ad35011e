"""Exactly 16 cards, and at most 3 of a name."""

import pytest

from replay.games.deck_check import broken_rules
from schemas.model.header import DeckCard
from tests.replay.games.umi.sea import CARDS, umi
from tests.sheets import sheet, warnings_of


@pytest.mark.parametrize(
    ("counts", "broken"),
    [
        ((3, 3, 3, 3, 3, 1), []),
        ((3, 3, 3, 3, 3), ["deck-not-exact"]),
        ((3, 3, 3, 3, 3, 2), ["deck-not-exact"]),
        ((4, 3, 3, 3, 3), ["too-many-copies"]),
        ((4, 4), ["deck-not-exact", "too-many-copies", "too-many-copies"]),
    ],
)
def test_every_broken_rule_is_named(counts, broken):
    cards = umi("").match.cards
    deck = [DeckCard(card.name, card.kind, n) for card, n in zip(cards, counts, strict=False)]
    assert [rule.code for rule in broken_rules(cards, deck, "")] == broken


def test_an_illegal_deck_is_a_warning_and_the_match_replays():
    header = "deck A: イワシ x9"
    assert warnings_of(sheet("umi", "A draw", CARDS + header))
    assert umi("A draw", header).seat("A").deck == 2
