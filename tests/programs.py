"""The programs that some tests need, beside Python."""

import os
import shutil

import pytest

BROWSERS = (
    "chromium-headless-shell",  # The same engine, for less work.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)


def program(name):
    """The path of one that a test needs. Without it the test is skipped, except in CI."""
    names = (os.environ.get("KIFUDA_CHROMIUM", ""), *BROWSERS) if name == "chromium" else [name]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name}: .ci/run installs it")
    return path
