"""Results that nobody on this project computed. They live outside it, in a folder beside it."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "reference"
KDS_FILES = {"listed": 82, "unlisted": 68, "holds": 61, "terse": 87}

needs_references = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the outside reference data (../shared/reference) is not here"
)


def kds_path(name):
    return FOLDER / "kds" / f"{name}.kifuda"


def kds_text(name):
    return kds_path(name).read_text(encoding="utf-8")


def kds_expected(name):
    lines = (FOLDER / "kds" / f"{name}.expected.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def unordered(value):
    """Replay JSON as another engine could give it: names in any order, and no estimate."""
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items() if key != "win_chance"}
    if isinstance(value, list):
        names = all(isinstance(item, str) for item in value)
        return sorted(value) if names else [unordered(item) for item in value]
    return value
