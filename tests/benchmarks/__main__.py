"""Runs every benchmark, or those named: `python -m tests.benchmarks [NAME...]`."""

import sys
from pathlib import Path

import pytest

FILES = {file.stem.removeprefix("bench_"): file for file in Path(__file__).parent.glob("bench_*")}

if __name__ == "__main__":
    names = sys.argv[1:] or sorted(FILES)
    if unknown := [name for name in names if name not in FILES]:
        sys.exit(f"No benchmark is called {unknown[0]}. Choose from: {', '.join(sorted(FILES))}.")
    options = ("-q", "-s", "-o", "faulthandler_timeout=0")  # One may run for half an hour.
    sys.exit(pytest.main([*options, *(str(FILES[name]) for name in names)]))
