"""Writers race over HTTP, through two servers that share one log."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from recorder.upkeep.verifying import verify
from tests.server import ForkedServer
from tests.sheets import sheet

WRITERS = 8
HEADS = range(1, 16)


def test_at_each_head_exactly_one_write_is_stored(log_path, store):
    together = Barrier(WRITERS)

    def send(server, body):
        together.wait()
        status, answer = server.post("/api/matches/m1/events", **body)
        return status, answer.get("code") or answer["head"]

    with (
        ForkedServer(log_path) as one,
        ForkedServer(log_path) as other,
        ThreadPoolExecutor(WRITERS) as pool,
    ):
        one.post("/api/matches", sheet=sheet("kds", header="id: m1"))
        servers, winners = [one, other] * (WRITERS // 2), []
        for head in HEADS:
            is_one_tap = head % 3 == 0  # Sent again and again, as by a phone that hears nothing.
            numbers = [0] * WRITERS if is_one_tap else range(WRITERS)
            bodies = [
                {"key": f"{head} {n}", "head": head, "line": f"A set skill > {n}"} for n in numbers
            ]
            answers = list(pool.map(send, servers, bodies))
            stored, lost = (201, head + 1), (200, head + 1) if is_one_tap else (409, "stale-head")
            assert Counter(answers) == {stored: 1, lost: WRITERS - 1}
            winners.append(bodies[answers.index(stored)]["line"])
        for server in (one, other):
            steps = json.loads(server.text("/api/matches/m1"))["steps"]
            assert [step["line"] for step in steps] == winners
    assert list(verify(store)) == []
