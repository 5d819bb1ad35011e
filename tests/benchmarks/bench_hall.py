"""A full hall against the real server: 128 tables record, and they and 200 spectators poll.

Run with `python -m tests.benchmarks hall`. docs/figures.md has the results.
Phones behave as the recorder and replay pages do. The tables are those of one tournament's round,
and are at every stage of their simulated matches.
"""

import asyncio
import gzip
import json
import os
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from recorder.archive import Archive
from recorder.recording.commands import record
from recorder.storage.access import table_scope
from recorder.storage.events import Request
from recorder.upkeep.verifying import verify
from replay.editing.sheet_writer import header_values
from replay.engine.simulation import simulate
from schemas.notation.action_lines import write_action
from tests.client import Client
from tests.server import Server
from web import create_app

SECONDS = 60
TABLES = 128
SPECTATORS = 200
ACTION_SECONDS = 2
POLL_SECONDS = 1
PATIENCE_SECONDS = 4  # As long as the recorder waits for an answer.
WARMING_SECONDS = 5  # Phones open their pages over this time, which is not measured.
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
    random, needed = Random(0), (SECONDS + WARMING_SECONDS) // ACTION_SECONDS + 1
    played = (m for m in simulate("kds", 100 * TABLES, random) if len(m.frames) > needed)
    app = create_app(path, key=Client.KEY)
    organiser = Client(app, Client.KEY)
    with app.extensions["kifuda"].archive as archive:
        event, pairings = first_round(organiser)
        for pairing in pairings:
            match, link = (
                next(played),
                archive.access.new_link(table_scope(event, pairing["table"])),
            )
            begin = f"/api/tournaments/{event}/pairings/{pairing['id']}/matches"
            match_id, values = organiser.post(begin).json["id"], header_values(match)
            changes = [{"amend": f"{key}: {values[key]}"} for key in HEADER]
            head = organiser.send(match_id, "corrections", changes=changes).json["head"]
            lines = [write_action(match.cards.shape, frame.typed) for frame in match.frames]
            begun = random.randrange(len(lines) - needed)
            for line in lines[:begun]:
                head = record(archive, match_id, line, Request(author=link.id)).head
            yield Table(match_id, link.secret, head, lines[begun:])


class Hall:
    def __init__(self, port):
        self.port = port
        self.begins = time.perf_counter() + WARMING_SECONDS
        self.ends = self.begins + SECONDS
        self.times, self.errors, self.received = defaultdict(list), Counter(), 0

    @property
    def is_open(self):
        return time.perf_counter() < self.ends


class Phone:
    """Kept-alive connections with no library: the phones share the machine with the server."""

    def __init__(self, hall, key=""):
        self.hall, self.idle, self.tag, self.asked = hall, [], "", 0
        host = f"127.0.0.1:{hall.port}"
        self.headers = (
            f"Host: {host}\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
            "Accept-Language: ja,en-US;q=0.9,en;q=0.8\r\n"
        ) + (f"Cookie: kifuda={key}\r\n" if key else "")
        self.writing = f"Origin: http://{host}\r\nContent-Type: application/json\r\n"

    async def poll(self, path):
        self.asked = time.perf_counter()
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
        if began >= hall.begins:
            hall.times[kind].append(1000 * (time.perf_counter() - began))
        if outcome not in ("200", "201", "304"):
            hall.errors[f"{kind} {outcome}"] += 1
            return "", b""
        if began >= hall.begins:
            hall.received += len(head) + len(body)
        return head, body

    async def _exchange(self, request):
        # As a browser does, forget a connection that the server closed for being idle.
        while self.idle and self.idle[-1][0].at_eof():
            self.idle.pop()[1].close()
        reader, writer = (
            self.idle.pop()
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
    await asyncio.sleep(delay)
    phone = Phone(hall)
    while hall.is_open:
        await phone.poll(f"/_ui/matches/{table.match_id}/story")
        await asyncio.sleep(POLL_SECONDS)
    phone.close()


async def score(hall, table, delay):
    await asyncio.sleep(delay)
    phone, desk, sending = Phone(hall, table.key), f"/_ui/matches/{table.match_id}/desk", False

    async def follow():
        while hall.is_open:
            if not sending and time.perf_counter() - phone.asked > 0.9 * POLL_SECONDS:
                await phone.poll(desk)
            await asyncio.sleep(POLL_SECONDS)

    following, due = asyncio.create_task(follow()), time.perf_counter() + delay % 1
    for line in table.lines:
        await asyncio.sleep(due - time.perf_counter())
        due += ACTION_SECONDS
        body, sending = {"key": uuid4().hex, "head": table.head, "line": line}, True
        while hall.is_open:
            if answer := await phone.post(f"/api/matches/{table.match_id}/events", body):
                table.head, sending = answer["head"], False
                await phone.poll(desk)
                break
            await asyncio.sleep(POLL_SECONDS)
        if due > hall.ends:
            break
    await following
    phone.close()


async def play(hall, tables, server):
    """Gives the seconds of CPU that the server took while it was measured."""
    random = Random(0)
    watched = [random.choice(tables) for _ in range(SPECTATORS)]
    phones = asyncio.gather(
        *(score(hall, table, random.uniform(0, WARMING_SECONDS - 1)) for table in tables),
        *(watch(hall, table, random.uniform(0, WARMING_SECONDS - 1)) for table in watched),
    )
    await asyncio.sleep(WARMING_SECONDS)
    before = cpu_seconds(server)
    await phones
    return cpu_seconds(server) - before


def cpu_seconds(server):
    """Zero where there is no /proc to ask."""
    ticks = 0
    for pid in server.children():
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12])
    return ticks and ticks / os.sysconf("SC_CLK_TCK")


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


def test_hall(tmp_path):
    path = tmp_path / "hall.db"
    tables = list(seat_the_hall(path))
    with Server(path) as server:
        hall = Hall(server.port)
        cpu = asyncio.run(play(hall, tables, server))
    with Archive(path) as archive:
        hall.errors.update(fault.code for fault in verify(archive))
        behind = [t for t in tables if archive.matches.get(t.match_id).head < t.head]
        hall.errors.update("lost event" for _ in behind)
    requests = sum(map(len, hall.times.values()))
    print(f"\nA hall for {SECONDS} s: {TABLES} tables and {SPECTATORS} spectators")
    print(f"  errors: {dict(hall.errors) or 'none'}")
    for kind in ("append", "poll"):
        print(f"  {kind}: {len(hall.times[kind])} requests, {spread(hall.times[kind])}")
    print(f"  the disk's sync: {spread(sync_times(tmp_path))}")
    print(f"  sent to phones: {8 * hall.received / SECONDS / 1e6:.1f} Mbit/s")
    if cpu:
        print(f"  server: {cpu / SECONDS:.0%} of a core, {1000 * cpu / requests:.2f} ms a request")
    assert not hall.errors
