"""How often missed turns are worked out, how right the result is, and how long that takes.

`test_one_turn` asks `lines_to` for a way through every turn, given part of the table after it.
`test_catching_up` catches up over 1, 2, 3 and 8 turns, and counts those that needed no adjustment.
Both say how often the first way has both seats' hand and deck sizes right, and their resting cards.
Times are the processor's.

The matches are the KDS reference matches (see tests/references.py), and for each game 40 simulated
ones between bots and 12 of the engine. The Sea Friends cards are invented. The table is given
whole; or "face up", without hands and KDS decks; or as "cards and tracks", which is the cards in
play with the KDS tracks, or with the Sea Friends decks, which are the life.

Run with `python -m tests.benchmarks catching_up`. docs/figures.md has the results.
"""

import time
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import replay
from replay.catching_up.missed_turns import catch_up
from replay.catching_up.wanted import read_wanted
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.narration.replay_json import table_json
from tests.missed_turns import SHOWN, entered, has, part_of, played, simulated, turn_starts
from tests.references import KDS_FILES, kds_text, needs_references

SOURCES = [
    *(pytest.param(name, marks=needs_references) for name in KDS_FILES),
    *("kds bots", "kds engine", "umi bots", "umi engine"),
]


@cache
def matches_of(source):
    """The game, and each match's positions as its turns begin."""
    if source in KDS_FILES:
        return "kds", list(map(turn_starts, replay.read_matches(kds_text(source))))
    game, player = source.split()
    count, engine = (40, None) if player == "bots" else (12, EnginePlayer(EFFORTS["quick"]))
    return game, list(map(turn_starts, simulated(game, count, 1, engine)))


def rights(table, real):
    """Which parts of a worked-out table are as they really were."""

    def same(*keys):
        return has(table_json(table), {s: {k: table_json(real)[s][k] for k in keys} for s in "AB"})

    def owed(each):
        return [task and task.effect for task in (each.question, *each.queue, *each.booked)]

    return {
        "sizes": same("hand", "deck"),
        "resting": same("rested"),
        "owed effects": owed(table) == owed(real),
    }


def report(title, counts, seconds):
    seconds.sort()
    median, p95 = (seconds[int(len(seconds) * share)] for share in (0.5, 0.95))
    shares = ", ".join(f"{name} {count / len(seconds):.1%}" for name, count in counts.items())
    times = f"median {median * 1000:.0f} ms, p95 {p95 * 1000:.0f}, worst {seconds[-1] * 1000:.0f}"
    print(f"\n{title}: {len(seconds)} cases; {shares}; {times}", end="")
    return p95


@pytest.mark.parametrize("shown", SHOWN)
@pytest.mark.parametrize("source", SOURCES)
def test_one_turn(source, shown):
    game, matches = matches_of(source)
    counts, seconds = Counter(found=0), []
    for starts in matches:
        for before, after in pairwise(starts):
            wanted = part_of(after.json(), game, shown)
            began = time.process_time()
            ways = before.lines_to(wanted)
            seconds.append(time.process_time() - began)
            reached = [played(before, way) for way in ways]
            assert all(has(position.json(), wanted) for position in reached)
            if reached:
                counts.update(found=1, **rights(reached[0]._table, after._table))
    p95 = report(f"lines_to, {source}, {shown}", counts, seconds)
    assert counts["found"] / len(seconds) >= 0.97
    assert p95 <= 0.3


@pytest.mark.parametrize("turns", [1, 2, 3, 8])
@pytest.mark.parametrize("shown", ["face up", "cards and tracks"])
@pytest.mark.parametrize("source", [SOURCES[1], "kds engine", "umi engine"])
def test_catching_up(source, shown, turns):
    game, matches = matches_of(source)
    counts, seconds = Counter(lawful=0), []
    for starts in matches[:20]:
        for before, after in list(zip(starts, starts[turns:], strict=False))[:: min(turns, 3)]:
            if after.result:
                continue
            table, wanted = before._table, part_of(after.json(), game, shown)
            began = time.process_time()
            lines, is_lawful = catch_up(table, read_wanted(table.cards, wanted))
            seconds.append(time.process_time() - began)
            reached = entered(table, lines).table
            assert has(table_json(reached), wanted)
            counts.update(lawful=int(is_lawful), **rights(reached, after._table))
    report(f"{turns} turns caught up, {source}, {shown}", counts, seconds)
    assert max(seconds) <= 1
