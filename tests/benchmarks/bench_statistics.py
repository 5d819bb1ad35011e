"""History and statistics pages at 2,000 and at 20,000 matches, through Flask's test client.

The matches are 400 simulated ones, stored again and again over two years among 200 players. Times
are medians, with no filter and with each of several.

Run with `python -m tests.benchmarks statistics`. docs/figures.md has the results.
"""

import datetime
import time
from random import Random
from statistics import median

from msgspec.structs import replace

from recorder.storage.events import Request
from recorder.store import Store
from replay.engine.simulation import simulate
from replay.match.replayed import ReplayedMatch
from schemas.model.header import player_id
from web import create_app

SIZES = (2_000, 20_000)
PLAYERS = 200
REPEATS = 9
PAGES = ["/", *(f"/stats/kds{page}" for page in ("", "/cards", "/players", "/decks"))]
PAGES += [f"/stats/kds/players/{player_id('Bot 7')}", "/stats/kds/card?key=金野/instructor"]
FILTERS = [
    "q=bot",
    "player=Bot 7&opponent=Bot 8",
    "first=yes&result=win",
    "card=金野&archetype=Mixed",
    "tantou=小田&event=Cup 3",
    "from=2025-02-10&to=2026-11-20&not=short",
    "played=金野&reached=8&not=mirror",
]


def fill(path, size, played):
    random = Random(size)
    with Store(path) as store, store.database.transaction():
        for number in range(size):
            match = played[number % len(played)]
            opening = dict(match.events[0].payload)
            day = datetime.date(2025, 1, 1) + datetime.timedelta(days=730 * number // size)
            opening |= {"id": f"m{number}", "date": day.isoformat(), "event": f"Cup {day.month}"}
            for seat, player in zip("AB", random.sample(range(PLAYERS), 2), strict=True):
                opening[seat] = opening[seat] | {"name": f"Bot {player}"}
            events = [replace(match.events[0], payload=opening), *match.events[1:]]
            store.matches.add(ReplayedMatch(events, match.pinned), Request())


def milliseconds(client, address):
    began = time.perf_counter()
    assert client.get(address).status_code == 200
    return 1000 * (time.perf_counter() - began)


def test_pages(tmp_path):
    played, clients = list(simulate("kds", 400, Random(0))), []
    for size in SIZES:
        fill(tmp_path / f"{size}.db", size, played)
        clients.append(create_app(tmp_path / f"{size}.db", key="k").test_client())
        first = [milliseconds(clients[-1], page) for page in ("/", "/stats/kds/players")]
        print(f"\n{size}: first page {first[0]:.0f} ms, first ratings {first[1]:.0f} ms")
    for page in PAGES:
        # The two sizes take turns, so that other load on the machine falls on both alike.
        rounds = [[milliseconds(client, page) for client in clients] for _ in range(REPEATS)]
        small, large = map(median, zip(*rounds, strict=True))
        joined = [f"{page}{'&' if '?' in page else '?'}{terms}" for terms in FILTERS]
        slowest = max(median(milliseconds(clients[1], each) for _ in range(3)) for each in joined)
        print(f"{page}: {small:.0f}, {large:.0f} ms, ×{large / small:.1f}; filter {slowest:.0f} ms")
        assert large / small <= 3
        assert slowest < 300
    sheet = "game: kds\nA: Bot 1\nB: Bot 2\nresult: A\ndate: "
    for date in ("2027-01-01", "2024-01-01"):
        body = {"key": date, "sheet": sheet + date}
        assert (
            clients[1]
            .post("/api/matches", json=body, headers={"Authorization": "Bearer k"})
            .status_code
            == 201
        )
        took = milliseconds(clients[1], "/stats/kds/players")
        print(f"Leaderboard after a result of {date}: {took:.0f} ms")
