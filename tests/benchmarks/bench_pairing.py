"""The time to pair each of a 256-player tournament's eight rounds, standings included.

The rounds are Swiss, with random results. It also times the reporting of one result in each round.

Run with `python -m tests.benchmarks pairing`. docs/figures.md has the results.
"""

import time
from random import Random
from statistics import median

from recorder.storage.events import Request
from recorder.tournaments import entering, reporting, running
from replay.tournaments.proposals import proposal
from schemas.files.player_lists import read_players
from tests.tournament import Event


def test_pairing(store):
    random, times = Random(0), []
    event, _ = running.found(store, {"name": "Simulated", "game": "kds", "seed": 0}, Request())
    entries, _ = read_players("\n".join(f"Bot {number}" for number in range(256)))
    entering.enter(store, event, entries, Request())
    for number in range(1, 9):
        began = time.perf_counter()
        pairs = proposal(store.tournaments.progress(event))
        times.append(time.perf_counter() - began)
        assert len(pairs) == 128
        running.pair(store, event, number, pairs, False, Request())
        with store.database.transaction():
            for pairing in store.tournaments.get(event).current.pairings:
                told = reporting.Report("score", **{random.choice(["wins_a", "wins_b"]): 1})
                reporting.report(store, event, pairing.id, told, Request())
    print(
        "\nPairing 256 players, round by round: "
        + ", ".join(f"{1000 * seconds:.0f} ms" for seconds in times)
    )
    assert max(times) < 1


def test_one_result_in_each_round(organiser):
    event = Event(organiser, 0, best_of=3)
    event.do("players", text="\n".join(f"Bot {n}" for n in range(256)))
    for number in range(1, 9):
        event.pair()
        times = []
        for pairing in event.read()["rounds"][-1]["pairings"]:
            began = time.perf_counter()
            event.do(f"pairings/{pairing['id']}/result", wins_a=2)
            times.append(1000 * (time.perf_counter() - began))
        print(f"\nRound {number}: median {median(times):.0f} ms, worst {max(times):.0f} ms", end="")
