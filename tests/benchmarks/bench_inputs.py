"""Each kind of input at its usual size, at ten times that, and past its limit.

Each command reads an invented file, under a cap of 1.5 GB and a minute. Times include the start of
the command.

Run with `python -m tests.benchmarks inputs`. docs/figures.md has the results.
"""

import subprocess
import sys
import time

import pytest

from schemas.files.table_writing import write_csv, write_xlsx
from tests.schemas.files.test_layout_of_lists import workbook
from tests.server import KIFUDA
from tests.sheets import sheet

CAPPED = """
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, (1536 << 20,) * 2)
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=60).returncode
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cards(count):
    return write_xlsx([["name", "power"], *([f"貝{n}", 1] for n in range(count))])


def new_cards(count):
    lines = "A friend 貝{}\nA concede"
    sheets = (sheet("umi", lines.format(max(n - 1, 0)), f"card: 貝{n}, 1") for n in range(count))
    return "\n".join(sheets).encode()


def results(players):
    rows = (
        [r, f"P{a}", f"P{(a + 2 * r - 1) % players}", 2, 1]
        for r in range(1, 9)
        for a in range(0, players, 2)
    )
    return write_csv([["round", "player_a", "player_b", "wins_a", "wins_b"], *rows])


def steps(count):
    return sheet("kds", "A start\n" + "A set skill > 1\n" * count).encode()


def far_cells(sheets):
    return workbook(*[({0: ["name", "power"], 99_000: [None] * 19 + [1]}, {})] * sheets)


# A command, what makes its input, and sizes: usual, ten times that, and too much.
INPUTS = {
    "cards in a workbook": ("cards umi", cards, (100, 1_000, 50_000)),
    "matches that each bring a card": ("import", new_cards, (100, 1_000)),
    "players in eight rounds of results": ("standings", results, (100, 1_000, 30_000)),
    "steps of one match": ("import", steps, (100, 1_000, 1_000_000)),
    "sheets with a far-off cell": ("cards umi", far_cells, (30,)),
}


@pytest.mark.parametrize("name", INPUTS)
def test_input(name, log_path, write):
    command, make, sizes = INPUTS[name]
    for size in sizes:
        log_path.unlink(missing_ok=True)
        file, began = write(make(size)), time.perf_counter()
        capped = [sys.executable, "-c", CAPPED, *KIFUDA, *command.split(), file]
        done = subprocess.run(capped, capture_output=True, check=True, text=True)
        took, (status, peak) = time.perf_counter() - began, map(int, done.stdout.split())
        stored = log_path.stat().st_size // 1000 if log_path.exists() else 0
        outcome = done.stderr.partition(": ")[2][:60] if status else f"a log of {stored} KB"
        print(f"\n{size} {name}: {took:.1f} s, {peak // 1000} MB, {outcome}", end="")
        assert bool(status) == (size not in (100, 1_000)) and "Traceback" not in done.stderr
