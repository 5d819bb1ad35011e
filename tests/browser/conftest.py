"""Browser tests drive the system's Chromium. They skip without one, except in CI."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import HALL, SIZES
from tests.client import Client
from tests.programs import program
from tests.server import ForkedServer

# For each new profile, Chromium would start renderers that no test uses: some for the address
# bar's pop-ups, and a spare. They cost more than the page does.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# The recorder fetches its match, and the page's `load` does not wait for that.
DRAWN = "() => !document.querySelector('#board:empty')"


def without_unused_features(playwright, path):
    """Chromium heeds only the last such switch, so this one must repeat Playwright's own."""
    with playwright.chromium.launch(executable_path=path) as chromium:
        started = chromium.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    disabled = re.findall(r"--disable-features=([\w,]+)", started)
    return f"--disable-features={','.join([*disabled, UNUSED_FEATURES])}"


def block_analysis(page):
    """Not by `page.route`, which would turn the browser's cache off."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["*/plotly*", "*/_ui/matches/*/study*"]})


def sign_in(context, server):
    """Takes the cookie that the sign-in link sets, and spares the page that it leads to."""
    context.request.get(f"{server.url}/sign-in?key={Client.KEY}", max_redirects=0)
    cookies = context.cookies()
    context.clear_cookies()
    context.add_cookies([cookie | {"domain": HALL} for cookie in cookies])


@pytest.fixture(scope="session")
def browser():
    path = program("chromium")
    # A venue's address is plain HTTP and not localhost, so it is not a secure context.
    arguments = [f"--host-resolver-rules=MAP {HALL} 127.0.0.1", "--no-proxy-server"]
    arguments += ["--disable-gpu", "--disable-software-rasterizer"]  # No page needs WebGL.
    expect.set_options(timeout=30_000)  # No test here is of speed, and machines get busy.
    with sync_playwright() as playwright:
        arguments.append(without_unused_features(playwright, path))
        chromium = playwright.chromium.launch(executable_path=path, args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture
def server(browser, log_path, existing_log):
    with ForkedServer(log_path) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page in a new browser profile. Any script error fails the test.

    Charts and the engine's review cost more than the rest, so a test must ask for `charts`.
    """
    contexts, errors = [], []

    def open_page(
        path, size="phone", language="en", signed_in=False, dark=False, charts=False, motion=False
    ):
        context = browser.new_context(
            base_url=f"http://{HALL}:{server.port}",
            viewport=SIZES[size],
            has_touch=size == "phone",
            locale=language,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
        )
        context.set_default_timeout(60_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        if not charts:
            block_analysis(page)
        if signed_in:
            sign_in(context, server)
        page.goto(path)
        page.wait_for_function(DRAWN)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def photograph():
    """Saves a screenshot, if KIFUDA_SCREENSHOTS names a folder for it."""
    folder = os.environ.get("KIFUDA_SCREENSHOTS")

    def save(page, name, whole=False):
        if folder:
            page.screenshot(path=Path(folder) / f"{name}.png", caret="initial", full_page=whole)

    return save
