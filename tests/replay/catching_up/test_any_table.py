"""Seeded checks over simulated matches, and over tables that no play could have led to."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from replay.catching_up import missed_turns
from replay.catching_up.missed_turns import catch_up
from replay.catching_up.wanted import read_wanted
from replay.narration.replay_json import table_json
from schemas import Refusal
from schemas.games.spec import OTHER
from tests.missed_turns import entered, has, part_of, played, simulated, turn_starts

each_game = pytest.mark.parametrize("game", ["kds", "umi"])


@cache
def matches_of(game):
    return list(simulated(game, 3, seed=5))


@each_game
def test_every_way_replays_to_the_table_after_the_turn(game):
    starts = turn_starts(matches_of(game)[0])
    for before, after in pairwise(starts):
        ways = before.lines_to(after.json())
        assert ways
        assert all(has(played(before, way).json(), after.json()) for way in ways)


@each_game
def test_a_match_is_joined_halfway(game):
    match = matches_of(game)[1]
    table, wanted = match.position(0)._table, part_of(turn_starts(match)[6].json(), game, "whole")
    writer = entered(table, catch_up(table, read_wanted(table.cards, wanted)).lines)
    assert has(table_json(writer.table), wanted)
    assert [frame.step.action.verb for frame in writer.frames].count("missed") == 6


def any_side(table, seat, lot):
    """Part of a side that has the seat's own number of cards, placed and turned by lot."""
    spec, side = table.spec, table.sides[seat]
    cards = [card for card in table.cards if card.kind in spec.deck_kinds]
    fighters = [card.name for card in cards if card.kind == spec.fighter]
    play = [piece.card.name for piece in side.play if lot.random() < 0.7]
    play += lot.choices(fighters, k=lot.randrange(3))
    pile = [card.name if card else "?" for card in side.pile if lot.random() < 0.8]
    pile += lot.choices([*(card.name for card in cards), *play, *"????"], k=lot.randrange(3))
    total = side.hand + side.deck + len(side.play) + len(side.pile)
    pile = pile[: total - len(play)]
    hand = lot.randint(0, total - len(play) - len(pile))
    whole = {
        **{track: lot.randrange(goal) for track, goal in spec.tracks.items()},
        "hand": hand,
        "deck": total - len(play) - len(pile) - hand,
        spec.play: play,
        "rested": [name for name in play if lot.random() < 0.5],
        spec.pile: pile,
    }
    share = lot.choice([0.3, 0.7, 1])
    part = {key: value for key, value in whole.items() if lot.random() < share}
    if {
        "hand",
        "deck",
        spec.pile,
    } <= part.keys():  # The rest are in play, so have names.
        part[spec.play] = play
    return part


@each_game
def test_any_table_whose_cards_add_up_is_reached_from_any_step(game, monkeypatch, rounds=120):
    monkeypatch.setattr(missed_turns, "BUDGET", 80)
    monkeypatch.setattr(missed_turns, "EARLIER_BUDGET", 80)
    for seed in range(rounds):
        lot = Random(seed)
        match = lot.choice(matches_of(game))
        table = match.position(lot.randrange(len(match.steps)))._table
        wanted = {seat: any_side(table, seat, lot) for seat in "AB"}
        # A turn whose end is waiting in the queue may not survive being adjusted.
        wanted["turn"] = table.turn + lot.choice([bool(table.queue), 1, 1, 2, 3, 40])
        mid_turn = lot.random() < 0.3
        try:
            lines, _ = catch_up(table, read_wanted(table.cards, wanted), mid_turn)
        except Refusal as refusal:
            pytest.fail(f"Seed {seed}: {table_json(table)} to {wanted}: {refusal}")
        after = entered(table, lines).table
        if after.result and after.turn == wanted["turn"] - 1:  # The loser's turn never began.
            wanted["turn"] = after.turn
            wanted[OTHER[after.active]].pop("rested", None)
        assert has(table_json(after), wanted), seed
