"""Pairing's rules, over seeded events with drops, and against a search of every possible round."""

from collections import Counter
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from replay.tournaments.knockout import seeded
from replay.tournaments.swiss import pair_swiss, suggested_rounds


def rounds_of(players, rounds, seed):
    """Each round's points, earlier pairs and pairs. Players drop, and some pairings are drawn."""
    random, earlier = Random(seed), []
    points = {f"P{number}": 0 for number in range(players)}
    for _ in range(rounds):
        points = dict(sorted(points.items(), key=lambda each: -each[1]))
        pairs = pair_swiss(points, earlier, Random(seed))
        yield dict(points), list(earlier), pairs
        earlier += pairs
        for a, b in pairs:
            gains = random.choice([(3, 0), (0, 3), (3, 0), (0, 3), (1, 1)]) if b else (3,)
            for player, gain in zip((a, b), gains, strict=False):
                points[player] += gain
        for player in list(points):
            if len(points) > 4 and random.random() < 0.06:
                del points[player]


def cost(points, earlier, pairs):
    """The aims, in their order."""
    met, order = Counter(map(frozenset, earlier)), list(points)
    byes = [a for a, b in pairs if not b]
    return (
        sum(met[frozenset((player, None))] for player in byes),
        sum(met[frozenset(pair)] for pair in pairs if pair[1]),
        sum(-order.index(player) for player in byes),
        sum((points[a] - points[b]) ** 2 for a, b in pairs if b),
    )


def every_round(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_round([p for p in players[1:] if p != other]):
            yield [(players[0], other), *rest]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(4, 10), st.integers(0, 10**6))
def test_no_other_round_would_be_better(players, seed):
    for points, earlier, pairs in rounds_of(players, players, seed):
        candidates = every_round([*points, *[None] * (len(points) % 2)])
        assert cost(points, earlier, pairs) == min(cost(points, earlier, c) for c in candidates)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(11, 256), st.integers(0, 10**6))
@example(256, 0)
@example(255, 1)
def test_everyone_plays_once_with_no_rematch_and_no_second_bye(players, seed):
    for points, earlier, pairs in rounds_of(players, suggested_rounds(players), seed):
        assert sorted(player for pair in pairs for player in pair if player) == sorted(points)
        assert sum(not b for _, b in pairs) == len(points) % 2
        assert cost(points, earlier, pairs)[:2] == (0, 0)


def test_the_seed_alone_decides_the_lot():
    assert list(rounds_of(16, 3, seed=1)) == list(rounds_of(16, 3, seed=1))
    assert next(rounds_of(16, 1, seed=1)) != next(rounds_of(16, 1, seed=2))


@pytest.mark.parametrize(("players", "rounds"), [(4, 2), (5, 3), (8, 3), (9, 4), (256, 8)])
def test_the_suggested_rounds_leave_one_player_unbeaten_at_most(players, rounds):
    assert suggested_rounds(players) == rounds


def test_a_bracket_keeps_the_best_apart_and_gives_them_the_byes():
    assert seeded(list("12345678")) == [("1", "8"), ("4", "5"), ("2", "7"), ("3", "6")]
    assert seeded(list("12345")) == [("1", None), ("4", "5"), ("2", None), ("3", None)]
