"""Kills the real server at a random moment of each kind of work, and looks at what is left.

Each function is one kill on a log of its own. It says whether the kill cut any work short.
"""

import json
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPException
from pathlib import Path
from random import Random

from recorder.exchange.event_files import event_lines
from recorder.exchange.file_import import import_file
from recorder.exchange.importing import import_sheets
from recorder.recording.commands import record
from recorder.reviews.kept import KeptReviews
from recorder.storage.events import Request
from recorder.store import Store
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas.notation.action_lines import write_action
from tests.recorder.logs import events_in
from tests.server import ForkedServer

FORMAT_1 = Path(__file__).parents[2] / "formats/1/log.db"
BATCH = 3  # Matches in one import or merge.


@cache
def played():
    return [m for game in ("kds", "umi") for m in simulate(game, 6 * BATCH, Random(0))]


def batches():
    return [played()[at : at + BATCH] for at in range(0, len(played()), BATCH)]


def lines_of(match):
    return [write_action(match.cards.spec, frame.typed) for frame in match.frames]


def kill(server):
    """The worker too, with no time to finish anything."""
    with suppress(OSError):
        for pid in server.children():
            os.kill(pid, signal.SIGKILL)
    server.kill()


def acknowledged(log, requests, seconds):
    """How many of these, sent in order, were answered before the kill."""

    def send():
        for count, (path, content) in enumerate(requests):
            try:
                status, answer = server.send(path, content)
            except (OSError, HTTPException, ValueError):  # The last is an answer cut short.
                return count
            assert status in (200, 201, 202), answer
        return len(requests)

    with ForkedServer(log) as server, ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send)
        time.sleep(seconds)
        kill(server)
        return sending.result()


@contextmanager
def sound(log):
    with Store(log) as store:
        assert list(verify(store)) == []
        yield store


def recording(log, match, seconds, before=()):
    lines, path = lines_of(match), f"/api/matches/{match.header.id}/events"
    with Store(log) as store:
        import_sheets(store, write_sheet(match).partition("\n\n")[0])
        head = store.matches.get(match.header.id).head
    bodies = [{"key": f"k{n}", "head": head + n, "line": line} for n, line in enumerate(lines)]
    requests = [*before, *((path, json.dumps(body).encode()) for body in bodies)]
    count = max(acknowledged(log, requests, seconds) - len(before), 0)
    with sound(log) as store:
        assert lines_of(store.matches.get(match.header.id)) in (lines[:count], lines[: count + 1])
        for body in bodies[: count + 1]:  # Every one is retried.
            asked = Request(body["key"], [path, {"line": body["line"]}], body["head"])
            record(store, match.header.id, body["line"], asked)
        assert lines_of(store.matches.get(match.header.id)) == lines[: count + 1]
    return count < len(lines)


def during_appends(log, random):
    return recording(log, random.choice(played()), random.uniform(0, 0.2))


def during_a_review(log, random):
    reviewed, match = random.sample(played(), 2)
    with Store(log) as store:
        import_sheets(store, write_sheet(reviewed))
    asking = (f"/api/matches/{reviewed.header.id}/review", None)
    recording(log, match, random.uniform(0.02, 1.5), [asking])
    kept = KeptReviews(log)
    whole = [
        json.loads(each)
        for f in kept.folder.glob("*")
        if (each := kept.get(f.name.partition(".")[0]))
    ]
    assert all("seats" in review for review in whole)
    return not whole


def check_batches(log, count, store_again):
    """Each is there whole or not at all, and sending it again doubles nothing."""
    with sound(log) as store:
        assert len(store.matches) in (BATCH * count, BATCH * (count + 1))
        sent = min(count + 1, len(batches()))
        for number in range(sent):
            store_again(store, number)
        assert list(map(lines_of, store.matches)) == [*map(lines_of, played()[: BATCH * sent])]
    return count < len(batches())


@cache
def sheets():
    return ["\n".join(map(write_sheet, batch)) for batch in batches()]


def during_imports(log, random):
    requests = [("/api/imports", json.dumps({"text": text}).encode()) for text in sheets()]
    count = acknowledged(log, requests, random.uniform(0, 0.2))
    return check_batches(log, count, lambda store, n: import_sheets(store, sheets()[n]))


@cache
def exports(folder):
    for number, text in enumerate(sheets()):
        with Store(folder / f"laptop-{number}.db") as laptop:
            import_sheets(laptop, text)
            (folder / f"{number}.jsonl").write_text("\n".join(event_lines(laptop.log)), "utf-8")
    return [folder / f"{number}.jsonl" for number in range(len(sheets()))]


def during_merges(log, random):
    files = exports(log.parents[1])
    requests = [("/_ui/upkeep/import", file.read_bytes()) for file in files]
    count = acknowledged(log, requests, random.uniform(0, 0.2))
    return check_batches(log, count, lambda store, n: import_file(store, files[n]))


def during_a_migration(log, random):
    before, server = events_in(shutil.copy(FORMAT_1, log)), ForkedServer(log)
    server.process = server._launch()
    while not Path(f"{log}-shm").exists():  # It has opened the log.
        assert server.process.poll() is None
        time.sleep(0.001)
    time.sleep(random.uniform(0, 0.08))
    kill(server)
    was_starting = not server.output.read_text(encoding="utf-8")
    with sound(log):
        assert events_in(log) == before
    return was_starting


WORK = (during_appends, during_imports, during_merges, during_a_migration, during_a_review)


def kill_once(work, folder, seed):
    (place := folder / f"{work.__name__}-{seed}").mkdir()
    was_cut_short = work(place / "kifuda.db", Random(seed))
    shutil.rmtree(place)
    return was_cut_short
