"""Requests of each kind at their usual size, at ten times that, and far past their limit.

Each is prepared and sent in a process of its own, under a cap of 1.5 GB. The time is that of the
requests alone, and the memory is the process's peak, with the preparing in it. All data is
invented.

Run with `python -m tests.benchmarks requests`. docs/figures.md has the results.
"""

import multiprocessing
import resource
import time

import pytest

from schemas.games import SPECS
from tests.app_codes import content_of, wrapped
from tests.client import Client
from tests.match_links import forged
from tests.sheets import sheet
from tests.tournament import Event
from tests.trials import as_sent, built_lists, post_trial
from web import create_app

RULES = SPECS["kds"].rules
CAP_BYTES, PATIENCE_SECONDS = 1536 << 20, 300


def with_steps(count, header=""):
    return sheet("kds", "A start\n" + "A set skill > 1\n" * (count - 1), header)


def link(organiser, steps):
    text = forged(with_steps(steps, f"id: linked\nrules: {RULES}"))
    yield
    preview = {"json": {"link": text}, "headers": organiser.headers}
    yield organiser.http.post("/api/match-links/preview", **preview)
    yield organiser.post("/api/match-links", link=text)


def links(organiser, count):
    text = "\n".join(forged(with_steps(20, f"id: m{n}\nrules: {RULES}")) for n in range(count))
    yield
    yield organiser.post("/api/imports", text=text)


def codes(organiser, count):
    content = content_of()
    text = "\n".join(wrapped(content | {"seed": seed}) for seed in range(count))
    yield
    yield organiser.post("/api/imports", text=text)


def code_inputs(organiser, count):
    text = wrapped(content_of(ends=count))
    yield
    yield organiser.post("/api/matches", sheet=text)


def missed_turns(organiser, count):
    match = organiser.create(sheet("umi", "A start"))
    yield
    yield organiser.send(match, "catch-up", wanted={"turn": 1 + count})


def found_cards(organiser, count):
    match = organiser.create(sheet("kds", "A start", "size A: 200\nsize B: 200"))
    yield
    yield organiser.send(match, "catch-up", wanted={"turn": 3, "B": {"field": ["金野"] * count}})


def shown_steps(organiser, count):
    match = organiser.create(with_steps(count))
    yield
    for path in ("/matches/{}/stream", "/_ui/matches/{}/stream?delay=600", "/matches/{}/embed"):
        yield organiser.get(path.format(match))


def invited(organiser, count):
    text = "\n".join(f"Bot {number}" for number in range(count))
    yield
    yield organiser.post("/api/invitations/list", text=text)


def season_events(organiser, count):
    events = [Event(organiser, 16) for _ in range(count)]
    for event in events:
        event.pair()
        event.report_the_rest()
        event.do("finish")
    yield
    yield (made := organiser.post("/api/seasons", name="Winter", add=[e.id for e in events]))
    yield organiser.get(f"/seasons/{made.json['id']}")
    yield organiser.get(f"/tournaments/published.zip?season={made.json['id']}")


def saved_lists(organiser, count):
    for number, listed in enumerate(lists := built_lists("kds", count)):
        organiser.post("/api/decks", name=f"Deck {number}", **as_sent(listed))
    yield
    yield organiser.get("/trials/kds")
    yield post_trial(organiser, "/swaps", as_sent(lists[0]))
    yield post_trial(organiser, "/hands", as_sent(lists[0]))
    yield organiser.get("/practice")


def tried_cards(organiser, count):
    listed = {"game": "kds", "cards": [{"name": "金野", "count": 200}] * count}
    yield
    yield post_trial(organiser, "/swaps", listed)


# What prepares and sends the requests, the sizes that are taken, and those that are refused.
REQUESTS = {
    "steps in a link": (link, (100, 1_000), (1_001, 10_000)),
    "links in a message": (links, (10, 100), (20_000,)),
    "replay codes in a message": (codes, (10, 100), (2_000,)),
    "inputs in a replay code": (code_inputs, (30,), (30_000,)),
    "missed turns": (missed_turns, (3, 30), (10**9,)),
    "cards found after a missed turn": (found_cards, (2, 20), (100_000,)),
    "steps on the stream and in an embed": (shown_steps, (100, 1_000), ()),
    "players invited at once": (invited, (100, 1_000), (100_000,)),
    "events of 16 players in a season": (season_events, (10, 100), ()),
    "saved decks to choose from": (saved_lists, (20, 200), ()),
    "entries in a list that is tried": (tried_cards, (), (30_000,)),
}


def measured(name, size, log):
    """The seconds, the peak in MB, and the message of the first refusal if there was one."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    answers = REQUESTS[name][0](Client(create_app(log, key=Client.KEY), Client.KEY), size)
    next(answers)
    began, refusal = time.perf_counter(), ""
    for answer in answers:
        assert answer.status_code in (200, 201, 413, 422), answer.text
        if answer.status_code >= 400:
            refusal = answer.json["message"]
            break
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    return time.perf_counter() - began, peak, refusal


@pytest.mark.parametrize("name", REQUESTS)
def test_request(name, tmp_path):
    _, taken, refused = REQUESTS[name]
    for size in (*taken, *refused):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            job = pool.apply_async(measured, (name, size, tmp_path / f"{size}.db"))
            seconds, peak, refusal = job.get(PATIENCE_SECONDS)
        print(f"\n{size} {name}: {seconds:.2f} s, {peak} MB. {refusal[:100]}", end="")
        assert bool(refusal) == (size in refused)
