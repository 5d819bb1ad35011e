"""The commands on 2,000 and on 20,000 matches: their time, and their peak memory.

Each command runs once at each size, on 400 simulated KDS matches that are repeated under other ids.

Run with `python -m tests.benchmarks scale`. docs/figures.md has the results.
"""

import re
import subprocess
import sys
import time
from itertools import cycle, islice
from random import Random

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.server import KIFUDA, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads memory as Linux has it")
SIZES = (2_000, 20_000)
# A child's peak memory begins as its parent's, so a small process stands between.
MEASURING = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
WORK = {
    "import": ("import matches.kifuda --db a.db", "import.txt"),
    "export": ("export --db a.db", "export.kifuda"),
    "rebuild": ("rebuild --db a.db", "rebuild.txt"),
    "verify": ("verify --db a.db", "verify.txt"),
    "export --events": ("export --events --db a.db", "events.jsonl"),
    "import of events": ("import events.jsonl --db b.db", "merge.txt"),
}


def measured(folder, arguments, output):
    command = [sys.executable, "-c", MEASURING, *KIFUDA, *arguments.split()]
    began = time.perf_counter()
    with (folder / output).open("wb") as file:
        done = subprocess.run(command, cwd=folder, stdout=file, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - began, int(done.stderr.split()[-1]) * 1024 / 1e6


def write_matches(folder, size):
    sheets = [write_sheet(match) for match in simulate("kds", 400, Random(0))]
    folder.mkdir(exist_ok=True)
    with (folder / "matches.kifuda").open("w", encoding="utf-8") as file:
        for number, sheet in enumerate(islice(cycle(sheets), size)):
            print(re.sub("(?m)^id: .*", f"id: m{number}", sheet), file=file)


def test_ten_times_the_matches(tmp_path):
    for size in SIZES:
        write_matches(tmp_path / str(size), size)
    for name, work in WORK.items():
        (small, _), (large, peak) = (measured(tmp_path / str(size), *work) for size in SIZES)
        print(
            f"\n{name}: {small:.1f} s, {large:.1f} s, ×{large / small:.1f}; {peak:.0f} MB", end=""
        )
        assert large / small <= 12
        assert peak < 300
    for name in ("import.txt", "verify.txt", "merge.txt"):
        assert str(SIZES[1]) in (tmp_path / f"{SIZES[1]}/{name}").read_text(encoding="utf-8")
    with Server(tmp_path / f"{SIZES[1]}/a.db") as server:
        began = time.perf_counter()
        server.text("/stats/kds")
        print(f"\nThe first statistics page after a start: {time.perf_counter() - began:.2f} s")
