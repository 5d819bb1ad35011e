"""A full hall against the real server: 128 tables record, and they and 200 spectators poll.

The tables are those of one tournament's round, at every stage of their simulated matches. Each
sends an action every 2 seconds, and the engine reviews one earlier match after another. Phones poll
as the pages do, over six connections each: a spectator's every 1.5 seconds, or less often after a
slow answer, and a scorer's after 3 quiet seconds. A tap that has no answer in 4 seconds is sent
again.

The server and the engine share one core, and the simulated phones have the other. For half a core,
the server and the engine are stopped for 20 ms in every 40; that is also run with half the hall.
Each run is measured for 30 seconds, after 15 in which the phones arrive, and is made twice. A
laptop's disk may take far longer to sync than the machine that was measured.

Run with `python -m tests.benchmarks hall`. docs/figures.md has the results.
"""

import asyncio
import gzip
import json
import os
import re
import shutil
import time
from collections import Counter, defaultdict, deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

import pytest

from recorder.exchange.importing import import_sheets
from recorder.recording.commands import record
from recorder.storage.access import pairing_scope, table_scope
from recorder.storage.events import Request
from recorder.store import Store
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import header_values, write_sheet
from replay.engine.simulation import simulate
from schemas.notation.action_lines import write_action
from tests.benchmarks.slowing import slowed_server
from tests.client import Client
from tests.server import Server
from web import create_app
from web.hosting.systems import raise_file_limit

SECONDS = 30
RUNS = 2
REVIEWS = 40  # More than a run has time for.
CLOCK_SECONDS = 15
TABLES = 128
SPECTATORS = 200
ACTION_SECONDS = 2
REPLAY_POLL_SECONDS = 1.5  # After the last answer, as the pages do.
RECORDER_POLL_SECONDS = 3  # With one phone at a table.
RETRY_SECONDS = 1
CONNECTIONS = 6  # As many as a browser holds to one site.
PATIENCE_SECONDS = 4  # As long as the recorder waits for an answer.
WARMING_SECONDS = 15  # Phones open their pages over this time, which is not measured.
BACK_OFF, LONGEST_WAIT_SECONDS = 10, 10  # A replay page waits longer after a slow answer.
EVENTS = "/api/matches/{}/events?include=recorder"
REPLAY, RECORDER, ROUND = (f"/_ui/matches/{{}}/{name}" for name in ("replay", "recorder", "round"))
HEADER = ("first", "deck A", "deck B", "tantou A", "tantou B")


@dataclass
class Table:
    match_id: str
    key: str
    head: int
    lines: list[str]  # Still to be played.


def first_round(organiser):
    """A new tournament's id, and its pairings."""
    event = organiser.post("/api/tournaments", name="Hall", game="kds", seed=0).json["id"]
    path = f"/api/tournaments/{event}"
    organiser.post(f"{path}/players", text="\n".join(f"Bot {n}" for n in range(2 * TABLES)))
    pairs = organiser.http.post(f"{path}/rounds/check", json={}, headers=organiser.headers)
    organiser.post(f"{path}/rounds", round=1, pairs=pairs.json["pairs"])
    return event, organiser.get(path).json["rounds"][0]["pairings"]


def seat_the_hall(path):
    """Each table is part of the way through a match that will outlast the run."""
    random, needed = Random(0), (SECONDS + WARMING_SECONDS) // ACTION_SECONDS + 4
    played = (m for m in simulate("kds", 100 * TABLES, random) if len(m.frames) > needed)
    app = create_app(path, key=Client.KEY)
    organiser = Client(app, Client.KEY)
    with app.extensions["kifuda"].store as store:
        event, pairings = first_round(organiser)
        for pairing in pairings:
            match, access = next(played), store.access
            code = access.new_link(table_scope(event, pairing["table"]))
            key = access.browser_key(
                code, "", pairing_scope(event, pairing["table"], pairing["id"])
            )
            link = access.link_with(key)
            begin = f"/api/tournaments/{event}/pairings/{pairing['id']}/matches"
            match_id, values = organiser.post(begin).json["id"], header_values(match)
            changes = [{"amend": f"{key}: {values[key]}"} for key in HEADER]
            head = organiser.send(match_id, "corrections", changes=changes).json["head"]
            lines = [write_action(match.cards.spec, frame.typed) for frame in match.frames]
            begun = random.randrange(len(lines) - needed)
            for line in lines[:begun]:
                head = record(store, match_id, line, Request(author=link.id)).head
            yield Table(match_id, key, head, lines[begun:])


class Hall:
    def __init__(self, port):
        self.port, self.reviewed = port, 0
        self.begins = time.perf_counter() + WARMING_SECONDS
        self.ends = self.begins + SECONDS
        self.times, self.errors, self.received = defaultdict(list), Counter(), 0
        self.taps, self.lags = defaultdict(list), []

    @property
    def is_open(self):
        return time.perf_counter() < self.ends


class Phone:
    """Kept-alive connections with no library: the phones share the machine with the server."""

    def __init__(self, hall, key=""):
        self.hall, self.idle, self.tag, self.answered = hall, deque(), "", 0
        host = f"127.0.0.1:{hall.port}"
        self.headers = (
            f"Host: {host}\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
            "Accept-Language: ja,en-US;q=0.9,en;q=0.8\r\n"
        ) + (f"Cookie: kifuda={key}\r\n" if key else "")
        self.writing = f"Origin: http://{host}\r\nContent-Type: application/json\r\n"

    async def poll(self, path):
        tag = f"If-None-Match: {self.tag}\r\n" if self.tag else ""
        head, _ = await self.call("poll", f"GET {path} HTTP/1.1\r\n{self.headers}{tag}\r\n")
        if found := re.search(r"(?i)\netag: ([^\r]+)", head):
            self.tag = found[1]

    async def post(self, path, body):
        content = json.dumps(body)
        start = f"POST {path} HTTP/1.1\r\n{self.headers}{self.writing}"
        request = f"{start}Content-Length: {len(content)}\r\n\r\n{content}"
        head, answer = await self.call("append", request)
        return head and json.loads(gzip.decompress(answer) if "gzip" in head else answer)

    async def call(self, kind, request):
        """The answer's head and body, both empty after an error."""
        hall, began = self.hall, time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                head, body = await self._exchange(request.encode())
            outcome = head[9:12]
        except (OSError, EOFError) as error:
            outcome = type(error).__name__
        self.answered = time.perf_counter()
        if began >= hall.begins:
            hall.times[kind].append(1000 * (time.perf_counter() - began))
        if outcome not in ("200", "201", "202", "304"):
            hall.errors[f"{kind} {outcome}"] += 1
            return "", b""
        if began >= hall.begins:
            hall.received += len(head) + len(body)
        return head, body

    async def connect(self):
        for _ in range(CONNECTIONS):
            self.idle.append(await asyncio.open_connection("127.0.0.1", self.hall.port))

    async def _exchange(self, request):
        """Uses its connections in turn, so that all six stay open."""
        while self.idle and self.idle[0][0].at_eof():
            self.idle.popleft()[1].close()
        reader, writer = (
            self.idle.popleft()
            if self.idle
            else await asyncio.open_connection("127.0.0.1", self.hall.port)
        )
        try:
            writer.write(request)
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
            length = re.search(r"(?i)\ncontent-length: (\d+)", head)
            body = await reader.readexactly(int(length[1])) if length else b""
        except BaseException:
            writer.close()
            raise
        self.idle.append((reader, writer))
        return head, body

    def close(self):
        for _, writer in self.idle:
            writer.close()


async def watch(hall, table, delay):
    """Notes how long after each tap was sent a poll came back that must have shown it."""
    await asyncio.sleep(delay)
    phone, taps = Phone(hall), hall.taps[table.match_id]
    await phone.connect()
    seen = len(taps)
    while hall.is_open:
        stored, began = len(taps), time.perf_counter()
        await phone.poll(REPLAY.format(table.match_id))
        now = time.perf_counter()
        hall.lags += [1000 * (now - sent) for sent in taps[seen:stored] if sent >= hall.begins]
        seen = stored
        wait = max(REPLAY_POLL_SECONDS, BACK_OFF * (now - began))
        await asyncio.sleep(min(wait, LONGEST_WAIT_SECONDS))
    phone.close()


async def score(hall, table, delay):
    await asyncio.sleep(delay)
    phone, recorder, sending = Phone(hall, table.key), RECORDER.format(table.match_id), False
    random = Random(table.match_id)
    await phone.connect()

    async def follow():
        while hall.is_open:
            wait = phone.answered + RECORDER_POLL_SECONDS - time.perf_counter()
            if sending or wait > 0:
                await asyncio.sleep(max(wait, 0.1))
            else:
                await phone.poll(recorder)

    following, due = asyncio.create_task(follow()), time.perf_counter() + delay % 1
    for line in table.lines:
        await asyncio.sleep(due - time.perf_counter())
        due += ACTION_SECONDS * random.uniform(0.5, 1.5)  # So that polls fall between taps.
        body, sending = {"key": uuid4().hex, "head": table.head, "line": line}, True
        sent = time.perf_counter()
        while hall.is_open:
            if answer := await phone.post(EVENTS.format(table.match_id), body):
                table.head, sending = answer["head"], False
                hall.taps[table.match_id].append(sent)
                phone.tag = answer["recorder"]["tag"]
                break
            await asyncio.sleep(RETRY_SECONDS)
        if due > hall.ends:
            break
    await following
    phone.close()


async def keep_time(hall, table, delay):
    phone = Phone(hall, table.key)
    await asyncio.sleep(delay)
    while hall.is_open:
        await phone.poll(ROUND.format(table.match_id))
        await asyncio.sleep(min(CLOCK_SECONDS, hall.ends - time.perf_counter()))
    phone.close()


async def study(hall, finished):
    """Asks for one review after another, so that the engine is never idle."""
    phone = Phone(hall)
    while hall.is_open:
        path = f"/api/matches/{finished[hall.reviewed]}/review"
        head, _ = await phone.call("review", f"GET {path} HTTP/1.1\r\n{phone.headers}\r\n")
        hall.reviewed += head[9:12] == "200"
        await asyncio.sleep(0 if head[9:12] == "200" else RETRY_SECONDS / 2)
    phone.close()


async def play(hall, tables, spectators, finished, server):
    """Gives the seconds of CPU that the server took while it was measured."""
    random = Random(0)
    watched = [random.choice(tables) for _ in range(spectators)]
    phones = asyncio.gather(
        *(score(hall, table, random.uniform(0, WARMING_SECONDS - 1)) for table in tables),
        *(watch(hall, table, random.uniform(0, WARMING_SECONDS - 1)) for table in watched),
        *(keep_time(hall, t, random.uniform(0, CLOCK_SECONDS)) for t in tables),
        study(hall, finished),
    )
    await asyncio.sleep(WARMING_SECONDS)
    before = cpu_seconds(server)
    await asyncio.sleep(SECONDS)
    taken = cpu_seconds(server) - before
    await phones
    return taken


def cpu_seconds(server):
    """Of the server's worker, without the engine."""
    ticks = 0
    for pid in server.children():
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def sync_times(folder):
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    return times


def percentile(times, rank):
    return sorted(times)[len(times) * rank // 100]


def spread(times):
    return (
        f"p50 {median(times):.1f}, p95 {percentile(times, 95):.1f},"
        f" p99 {percentile(times, 99):.1f}, most {max(times):.1f} ms"
    )


@pytest.fixture(scope="module")
def seated(tmp_path_factory):
    path = tmp_path_factory.mktemp("hall") / "hall.db"
    tables = list(seat_the_hall(path))
    with Store(path) as store:
        sheets = "\n".join(map(write_sheet, simulate("kds", REVIEWS, Random(1))))
        return path, tables, import_sheets(store, sheets).added


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize(("core", "hall_size"), [("half", 1), ("whole", 1), ("half", 0.5)])
def test_hall(tmp_path, seated, core, hall_size, run):
    path, tables = shutil.copy(seated[0], tmp_path / "hall.db"), list(map(replace, seated[1]))
    tables, spectators = tables[: int(TABLES * hall_size)], int(SPECTATORS * hall_size)
    with slowed_server(path, is_halved=core == "half") as server:
        hall = Hall(server.port)
        cpu = asyncio.run(play(hall, tables, spectators, seated[2], server))
    with Store(path) as store:
        hall.errors.update(fault.code for fault in verify(store))
        behind = [t for t in tables if store.matches.get(t.match_id).head < t.head]
        hall.errors.update("lost event" for _ in behind)
    requests = sum(map(len, hall.times.values()))
    print(f"\nRun {run + 1} on a {core} core: {len(tables)} tables and {spectators} spectators")
    print(f"  errors: {dict(hall.errors) or 'none'}; reviews finished: {hall.reviewed}")
    for kind in ("append", "poll"):
        print(f"  {kind}: {len(hall.times[kind])} requests, {spread(hall.times[kind])}")
    print(f"  a spectator is behind by: {spread(hall.lags)}")
    print(f"  the disk's sync: {spread(sync_times(tmp_path))}")
    print(f"  sent to phones: {8 * hall.received / SECONDS / 1e6:.1f} Mbit/s")
    print(f"  server: {cpu / SECONDS:.0%} of a core, {1000 * cpu / requests:.2f} ms a request")
    assert not hall.errors
    assert max(percentile(hall.times[kind], 95) for kind in ("append", "poll")) < 100
    assert max(hall.lags) <= 2000


def test_open_connections(tmp_path):
    with Server(tmp_path / "log.db") as server, ExitStack() as held:
        for _ in range(4000):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
            held.callback(connection.close)
            began = time.perf_counter()
            connection.request("GET", "/_ui/log")
            assert connection.getresponse().read()
        print(f"\nThe 4,000th open connection took {1000 * (time.perf_counter() - began):.1f} ms")


@pytest.fixture(autouse=True)
def _enough_files():
    raise_file_limit()
