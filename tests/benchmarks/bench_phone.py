"""The phone edition's size, start, taps, reviews and memory, in Chromium at a phone's size.

Chromium runs the built edition at 390×664, with no GPU, on a log of 1,000 simulated matches. To
slow it four times, all its processes are stopped for 6 ms in every 8, since Chromium's own throttle
spares workers. Each of five starts is in a new browser, and is followed by 50 taps. Full reviews
are timed against `kifuda review`.

Run with `python -m tests.benchmarks phone`. docs/figures.md has the results.
"""

import gzip
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.advice import EFFORTS
from replay.engine.player import EnginePlayer
from replay.engine.simulation import simulate
from tests.benchmarks.bench_scale import write_matches
from tests.benchmarks.phone_memory import in_process, in_workers
from tests.benchmarks.slowing import slowed
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.phone.conftest import edition, host, new_device, shared_folder  # noqa: F401
from tests.browser.phone.editions import listed_in
from tests.browser.phone.killing import settle, type_line
from tests.browser.phone.stored import replace_log
from tests.server import KIFUDA
from tests.web.hosting.killing import lines_of

MATCHES, STARTS, PERIOD = 1000, 5, 0.008
# Notes when the last screen is shown, and when the recorder takes taps.
TIMING_A_START = """if (window === top) {
  window.times = {};
  document.addEventListener("load", ({target}) => {
    if (target.parentNode?.id === "last-screen") times.shown ??= performance.now();
  }, true);
  new MutationObserver(() => times.ready ??= performance.now())
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]});
}"""
TIMING_TAPS = """() => {
  const send = window.fetch;
  window.taps = [];
  window.fetch = async (address, options) => {
    const began = performance.now(), answer = await send(address, options);
    if (address.includes("/events") && answer.ok) taps.push(performance.now() - began);
    return answer;
  };
}"""


def megabytes(files):
    """As a host sends them that compresses text."""
    contents = [file.read_bytes() for file in files]
    return sum(min(len(each), len(gzip.compress(each, 6))) for each in contents) / 1e6


def start_match(device, match):
    header = write_sheet(match).partition("\n\n")[0]
    assert device.ask("api/matches", {"key": match.header.id, "sheet": header})[0] == 201
    return f"matches/{match.header.id}/record"


@contextmanager
def running(device, times):
    """A new browser with every process slowed, since a page's throttle would spare its workers."""
    device.close()
    device.new_tab().add_init_script(TIMING_A_START)
    with slowed(os.getpgid(device.processes()[0]["id"]), times, PERIOD):
        yield


def tapped(device, lines):
    device.site.evaluate(TIMING_TAPS)
    for line in lines:
        type_line(device, line)
        settle(device)
        time.sleep(0.1)
    return device.site.evaluate("taps")


def described(taps):
    high = quantiles(taps, n=20)[-1]
    return f"{len(taps)} taps: median {median(taps):.0f} ms, p95 {high:.0f}, worst {max(taps):.0f}"


def test_what_is_fetched(new_device, host, edition, tmp_path):  # noqa: F811
    """The host lacks all that is listed as coming later, so the first tap cannot have needed it."""
    host.folder = shutil.copytree(edition, tmp_path / "first")
    for name in listed_in(edition)["later"]:
        (host.folder / name).unlink()
    device, match = new_device(), next(simulate("kds", 1, Random(1)))
    device.open()
    device.site.goto(host.url + start_match(device, match))
    assert len(tapped(device, lines_of(match)[:3])) == 3
    first, whole = ([f for f in each.rglob("*") if f.is_file()] for each in (host.folder, edition))
    plain = sum(file.stat().st_size for file in first) / 1e6
    print(f"\nBefore the first tap: {megabytes(first):.1f} MB, or {plain:.1f} with no compression")
    print(f"In all: {megabytes(whole):.1f} MB")
    assert megabytes(first) <= 10 and megabytes(whole) <= 20


@pytest.fixture(scope="module")
def large_log(tmp_path_factory):
    write_matches(folder := tmp_path_factory.mktemp("large"), MATCHES)
    subprocess.run([*KIFUDA, "import", "matches.kifuda", "--db", "a.db"], cwd=folder, check=True)
    return (folder / "a.db").read_bytes()


@pytest.fixture
def device(new_device, edition, large_log):  # noqa: F811
    """A phone with the whole edition, and a thousand matches."""
    made = new_device()
    made.open()
    made.wait_until_whole()
    made.page.close()
    replace_log(made, edition, large_log)
    made.open()
    made.ask("_ui/owner/name", {"name": "Bot 01"})
    return made


@pytest.mark.parametrize("times", [1, 4])
def test_starts_and_taps(device, times):
    starts, taps = [], []
    for match in [*simulate("kds", 3, Random(1)), *simulate("umi", 2, Random(1))][:STARTS]:
        recorder = start_match(device, match)
        device.site.goto(device.url + recorder)
        settle(device)
        time.sleep(2)  # Its screen is kept.
        with running(device, times):
            device.open(recorder)
            device.page.wait_for_selector("html[data-ready]", state="attached")
            starts.append(device.page.evaluate("times"))
            taps += tapped(device, lines_of(match)[:50])
    shown, ready = ([each[name] / 1000 for each in starts] for name in ("shown", "ready"))
    print(f"\nSlowed {times} times, {STARTS} starts on {MATCHES} matches:")
    print(f"  the last screen: median {median(shown):.2f} s, worst {max(shown):.2f}")
    print(f"  taking taps: median {median(ready):.2f} s, worst {max(ready):.2f}")
    print(f"  {described(taps)}")
    print(f"  {in_workers(device):.0f} MB in the worker, {in_process(device):.0f} in its process")
    assert times > 1 or (median(ready) <= 3 and quantiles(taps, n=20)[-1] <= 60)


def native_seconds(folder, match):
    (sheet := folder / "match.kifuda").write_text(write_sheet(match), "utf-8")
    began = time.perf_counter()
    subprocess.run([*KIFUDA, "review", sheet], check=True, capture_output=True)
    return time.perf_counter() - began


def review_seconds(device, match_id):
    """From asking for a review to having it, and the most memory meanwhile."""
    began, most = time.perf_counter(), 0
    while device.ask(f"api/matches/{match_id}/review")[0] == 202:
        most = max(most, in_process(device))
        time.sleep(0.1)
    assert json.loads(device.ask(f"api/matches/{match_id}/review")[1])["decisions"]
    return time.perf_counter() - began, most


@pytest.mark.parametrize("times", [1, 4])
def test_reviews(device, tmp_path, times):
    """Against the native command. Each game's first review has to start the engine."""
    ratios, peaks, heaps = {"starting": [], "running": []}, [], []
    for game in ("kds", "umi"):
        matches = list(simulate(game, 3, Random(2), (), EnginePlayer(EFFORTS["quick"])))
        natives = [native_seconds(tmp_path, match) for match in matches]
        for match in matches:
            assert device.ask("api/imports", {"text": write_sheet(match)})[0] == 201
        with running(device, times):
            device.open("copy")
            for match, native in zip(matches, natives, strict=True):
                seconds, peak = review_seconds(device, match.header.id)
                ratios["starting" if match is matches[0] else "running"].append(seconds / native)
                peaks.append(peak)
                print(f"\n{game}, {len(match.frames)} steps: {seconds:.1f} s; {native:.1f}", end="")
        heaps.append(in_workers(device))
    for engine, found in ratios.items():
        print(f"\nThe engine {engine}: median ×{median(found):.1f}, worst ×{max(found):.1f}")
    print(f"\nAt most {max(heaps):.0f} MB in both workers, and {max(peaks):.0f} in their process")
    assert times > 1 or (median(ratios["running"]) <= 2 and max(heaps) <= 300)


def test_taps_while_the_engine_works(device):
    match, *others = simulate("kds", 7, Random(3), (), EnginePlayer(EFFORTS["quick"]))
    device.open(start_match(device, match))
    for each in others:
        device.ask("api/imports", {"text": write_sheet(each)})
        device.ask(f"api/matches/{each.header.id}/review")
    taps = tapped(device, lines_of(match)[:40])
    assert device.ask(f"api/matches/{others[-1].header.id}/review")[0] == 202
    print(f"\nBeside the engine: {described(taps)}")
