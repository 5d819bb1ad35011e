"""The real server is killed again and again while scorers record whole matches."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle
from random import Random
from threading import Event

import pytest

from recorder.store import Store
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from replay.narration.replay_json import replay_json
from schemas.notation.action_lines import write_action
from tests.fuzzing import TIMES
from tests.recorder.logs import outside
from tests.server import ForkedServer, wait_until

SCORERS = 4
KILLS = 4 * TIMES


class Scorer:
    """As the recorder page does, it sends each write under one key until it is answered."""

    def __init__(self, server, seed, closing):
        self.server, self.closing = server, closing
        self.matches = simulate(("kds", "umi")[seed % 2], 10_000, Random(seed))
        self.recorded, self.acknowledged, self.unanswered = [], [], 0
        self.gave_up = Event()

    def record(self):
        for match in self.matches:
            sheet, match_id = write_sheet(match), match.header.id
            header = sheet[: sheet.index("\n\n")]
            head = self.write("/api/matches", {"key": match_id, "sheet": header}, match_id)
            for number, frame in enumerate(match.frames):
                line = write_action(match.cards.spec, frame.typed)
                body = {"key": f"{match_id} {number}", "head": head, "line": line}
                head = self.write(f"/api/matches/{match_id}/events", body, match_id)
            self.recorded.append(match)
            if self.closing.is_set():
                return

    def write(self, path, body, match_id):
        while not self.gave_up.is_set():
            try:
                status, answer = self.server.post(path, **body)
            except (OSError, HTTPException, ValueError):  # The last is an answer cut short.
                self.unanswered += 1
                time.sleep(0.05)
                continue
            assert status in (200, 201), answer
            self.acknowledged.append((match_id, answer["head"]))
            return answer["head"]
        raise AssertionError("the test has failed elsewhere")


def kill_parent(server):
    server.kill()


def kill_worker(server):
    if sys.platform == "linux":  # Elsewhere, nothing at hand lists a process's children.
        for pid in server.children():
            os.kill(pid, signal.SIGKILL)
    server.kill()


def lines(match):
    return [write_action(match.cards.spec, frame.typed) for frame in match.frames]


def projections(log_path):
    with outside(log_path) as connection:
        # The first column counts the changes to the table, and a rebuild begins it again.
        return [row[1:] for row in connection.execute("SELECT * FROM matches ORDER BY id")]


@pytest.fixture
def hall(log_path):
    with ForkedServer(log_path) as server, ThreadPoolExecutor(SCORERS) as pool:
        closing = Event()
        scorers = [Scorer(server, seed, closing) for seed in range(SCORERS)]
        yield server, scorers, [pool.submit(scorer.record) for scorer in scorers], closing
        for scorer in scorers:
            scorer.gave_up.set()


def test_every_acknowledged_event_is_there_and_none_twice(hall, log_path, kifuda):
    server, scorers, running, closing = hall
    random = Random(0)

    def acknowledged():
        for each in running:
            assert not each.done(), each.exception()
        return [write for scorer in scorers for write in scorer.acknowledged]

    for _, kill in zip(range(KILLS), cycle((kill_worker, kill_parent))):
        goal = len(acknowledged()) + random.randrange(10, 80)
        wait_until(lambda goal=goal: len(acknowledged()) >= goal, "the scorers to write")
        kill(server)
        # Looked at before a retry can make good what was lost.
        promised = dict(acknowledged())
        with Store(log_path) as store:
            assert [m for m, head in promised.items() if store.matches.get(m).head < head] == []
        server.start()
    closing.set()
    for each in running:
        each.result(timeout=300)
    server.kill()

    assert all(scorer.unanswered >= KILLS for scorer in scorers)
    played = {match.header.id: match for scorer in scorers for match in scorer.recorded}
    with Store(log_path) as store:
        stored = {match.header.id: match for match in store.matches}
        assert list(verify(store)) == []
    assert stored.keys() == played.keys()
    heads = dict(write for scorer in scorers for write in scorer.acknowledged)
    for match_id, match in stored.items():
        assert match.head == heads[match_id]
        assert lines(match) == lines(played[match_id])
        assert replay_json(match) == replay_json(played[match_id])
    before = projections(log_path)
    assert kifuda("rebuild").exit_code == 0
    assert projections(log_path) == before and len(before) == len(played)
