"""How much of a player's true hand is known at their decisions, by how much of it they name.

The hand that the review uses at each of a player's decisions is compared with the cards that they
really held, over about 100 simulated matches of each game between bots, with that player's list.
The player names nothing; the opening hand; that and the cards still held at the end; or the opening
hand and every draw.

Run with `python -m tests.benchmarks hands`. docs/figures.md has the results.
"""

from collections import Counter

import pytest

from replay.analysis.hindsight import hands_of
from replay.analysis.moments import moments_of
from tests.own_hand import WAYS, dealt, own_record

MATCHES = 100


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_the_share_of_the_hand_that_is_known(game):
    matches = [played for seed in range(MATCHES) if (played := dealt(game, seed)).match.result]
    shares = {}
    for way in WAYS:
        count = Counter()
        for number, played in enumerate(matches):
            seat = "AB"[number % 2]
            record, numbers = own_record(played, seat, way)
            hands = hands_of(record, seat)
            for moment in (each for each in moments_of(record) if each.seat == seat):
                true = played.true(seat, numbers.index(moment.step - 1))
                known = Counter(card.id for card in moment.view.sides[seat].known)
                assert known <= true
                listed = known + Counter(hands[moment.step - 1].maybe)
                count.update(
                    decisions=1,
                    whole=known == true,
                    cards=true.total(),
                    known=known.total(),
                    listed=(listed & true).total(),
                )
        shares[way] = count["known"] / count["cards"]
        print(
            f"\n{game}, {len(matches)} matches, naming {way}: {count['decisions']} decisions;"
            f" {shares[way]:.0%} of the cards known, {count['listed'] / count['cards']:.0%} known"
            f" or a maybe; the whole hand at {count['whole'] / count['decisions']:.0%}"
        )
    assert [*shares.values()] == sorted(shares.values())
