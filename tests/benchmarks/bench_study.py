"""How soon a tried move is answered, and what studying costs a scorer. Through a real server.

Random lawful lines are tried from random steps of five simulated matches of each game, as the API
gives them and with what the page draws. A scorer's 150 taps are then timed on an idle server, and
again while eight readers ask for hints without pause.

Run with `python -m tests.benchmarks study`. docs/figures.md has the results.
"""

import json
import threading
import time
from random import Random
from statistics import median, quantiles

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.server import Server
from tests.sheets import sheet

RUNS, STUDENTS, TAPS = 5, 8, 150
AS_THE_PAGE = {"include": "study", "viewer": "A"}


def timed(server, path, **body):
    began = time.perf_counter()
    status, answer = server.send(path, json.dumps(body).encode())
    return 1000 * (time.perf_counter() - began), status, answer


def stored(server, match):
    return server.post("/api/matches", sheet=write_sheet(match))[1]["id"]


def in_words(times):
    p95 = quantiles(times, n=20)[-1]
    return f"median {median(times):.0f}, p95 {p95:.0f}, worst {max(times):.0f} ms of {len(times)}"


@pytest.mark.parametrize("game", ["kds", "umi"])
def test_a_tried_move(log_path, game):
    random, times = Random(1), {"API": [], "page": []}
    with Server(log_path) as server:
        for match in simulate(game, RUNS, Random(3)):
            match_id = stored(server, match)
            for step in random.sample(range(len(match.frames)), 8):
                lines = []
                for _ in range(5):
                    asked = {"step": step, "lines": lines}
                    for route, more in (("page", AS_THE_PAGE), ("API", {})):
                        path = f"/api/matches/{match_id}/try"
                        took, status, answer = timed(server, path, **asked, **more)
                        assert status == 200, answer
                        times[route].append(took)
                    lines = lines + random.sample(answer["lines"], min(1, len(answer["lines"])))
    for route, each in times.items():
        print(f"\n{game}, {route}: {in_words(each)}")
        assert quantiles(each, n=20)[-1] < 150


def test_a_scorer_beside_students(log_path):
    def taps(server):
        match_id = server.post("/api/matches", sheet=sheet("kds", "A start"))[1]["id"]
        for head in range(2, TAPS + 2):
            tap = {"key": f"{match_id} {head}", "head": head, "line": "A set skill > 1"}
            took, status, _ = timed(server, f"/api/matches/{match_id}/events", **tap)
            assert status == 201
            time.sleep(0.02)
            yield took

    def study(server, match_id, steps, random):
        while not done.is_set():
            asked = {"step": random.randrange(steps), "lines": [], "next": "hint"}
            _, status, _ = timed(server, f"/api/matches/{match_id}/try", **asked, **AS_THE_PAGE)
            statuses.append(status)

    done, statuses = threading.Event(), []
    match = next(simulate("kds", 1, Random(3)))
    with Server(log_path) as server:
        print(f"\nA tap, alone: {in_words(list(taps(server)))}")
        asking = server, stored(server, match), len(match.frames)
        students = [
            threading.Thread(target=study, args=(*asking, Random(n))) for n in range(STUDENTS)
        ]
        for student in students:
            student.start()
        times = list(taps(server))
        done.set()
        for student in students:
            student.join()
        print(f"Beside {STUDENTS} readers who ask for hints without pause: {in_words(times)}")
    assert statuses.count(200) >= STUDENTS, "The readers were refused, so they were no load."
    assert quantiles(times, n=20)[-1] < 100
