"""Browser tests drive the system's Chromium. They skip without one, except in CI."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import HALL, SIZES
from tests.client import Client
from tests.server import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("KIFUDA_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not path:
        reason = "no Chromium on PATH: install it, or name it in KIFUDA_CHROMIUM"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    # A venue's address is plain HTTP and not localhost, so it is not a secure context.
    arguments = [f"--host-resolver-rules=MAP {HALL} 127.0.0.1", "--no-proxy-server"]
    expect.set_options(timeout=30_000)  # No test here is of speed, and machines get busy.
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture
def server(browser, log_path):
    with Server(log_path) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page in a new browser profile. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(path, size="phone", language="en", signed_in=False, dark=False):
        context = browser.new_context(
            base_url=f"http://{HALL}:{server.port}",
            viewport=SIZES[size],
            has_touch=size == "phone",
            locale=language,
            color_scheme="dark" if dark else "light",
        )
        context.set_default_timeout(60_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        if signed_in:
            page.goto(f"/sign-in?key={Client.KEY}")
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def photograph(tmp_path):
    """Saves a screenshot, in KIFUDA_SCREENSHOTS if that names a folder."""
    folder = Path(os.environ.get("KIFUDA_SCREENSHOTS", tmp_path))
    return lambda page, name, whole=False: page.screenshot(
        path=folder / f"{name}.png", caret="initial", full_page=whole
    )
