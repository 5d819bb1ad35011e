"""The phone edition is closed or killed 200 times.

Each ending comes at a random moment of recording. Half kill the browser, a quarter kill the page's
process, and a quarter close the page. No acknowledged tap may be lost, and none may be stored
twice. This tests a killed process, not a power cut.

KIFUDA_KILLS sets another count. Each core has a phone of its own.

Run with `python -m tests.benchmarks phone_kills`. docs/figures.md has the results.
"""

import os
from collections import Counter

from playwright.sync_api import sync_playwright

from tests.benchmarks.workers import workers
from tests.browser.phone.conftest import edition, shared_folder  # noqa: F401
from tests.browser.phone.device import Device
from tests.browser.phone.killing import Rounds
from tests.browser.phone.static_host import StaticHost

KILLS = int(os.environ.get("KIFUDA_KILLS", "200"))
PHONES = min(os.cpu_count() or 1, KILLS)


def on_one_phone(built, folder, number):
    folder.mkdir()
    with StaticHost(built) as host, sync_playwright() as playwright:
        device = Device(playwright.chromium, folder / "profile", host)
        try:
            return Rounds(device, built, folder, number).play(len(range(number, KILLS, PHONES)))
        finally:
            device.close()


def test_phone_kills(edition, tmp_path):  # noqa: F811
    shares = [(edition, tmp_path / str(number), number) for number in range(PHONES)]
    with workers() as pool:
        counts = sum(pool.starmap(on_one_phone, shares), Counter())
    print(f"\n{KILLS} rounds, with nothing acknowledged lost or doubled: {dict(counts)}")
    assert counts["cut short"] > KILLS / 4
