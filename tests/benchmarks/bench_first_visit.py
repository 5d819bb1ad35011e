"""How long a phone with an empty cache waits for the recorder or a replay, on a slow network.

Chromium opens the page at 400 ms of latency and 4 Mbit/s, and presses a button in the first frame
that shows it. Each page is visited five times for each game.

Run with `python -m tests.benchmarks first_visit`. docs/figures.md has the results.
"""

from random import Random
from statistics import median

import pytest

from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from tests.browser.conftest import browser, server, sign_in  # noqa: F401
from tests.browser.pages import HALL, SIZES

TARGET_SECONDS = 2.5
VISITS = 5
NETWORK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 4_000_000 / 8,  # Bytes a second.
    "uploadThroughput": 1_000_000 / 8,
}
# For each page: its address, a button, and what appears when that button works.
PAGES = {
    "recorder": ("/matches/{}/record", "#menu", "dialog[open]"),
    "replay": ("/matches/{}", "#forward", "[data-step='1'][aria-current=step]"),
}
# Presses the button in the first frame that shows it, and notes the time since the visit began.
PRESS_WHEN_SHOWN = """(function look() {
  const button = document.querySelector("%s");
  if (!button?.checkVisibility({visibilityProperty: true})) return requestAnimationFrame(look);
  button.click();
  window.pressedAt = performance.now();
})()"""


@pytest.mark.parametrize("game", ["kds", "umi"])
@pytest.mark.parametrize("name", PAGES)
def test_a_first_visit(organiser, browser, server, name, game):  # noqa: F811
    path, button, effect = PAGES[name]
    match_id = organiser.create(write_sheet(next(simulate(game, 1, Random(7)))))

    def visit():
        with browser.new_context(viewport=SIZES["phone"], has_touch=True) as context:
            sign_in(context, server)
            page = context.new_page()
            page.add_init_script(PRESS_WHEN_SHOWN % button)
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", NETWORK)
            page.goto(f"http://{HALL}:{server.port}{path.format(match_id)}", wait_until="commit")
            page.wait_for_selector(effect, state="attached")
            return page.evaluate("pressedAt") / 1000

    seconds = [visit() for _ in range(VISITS)]
    print(f"\n{name}, {game}: usable in {median(seconds):.2f} s; at worst {max(seconds):.2f} s")
    assert median(seconds) <= TARGET_SECONDS
