"""What browser tests share: sizes, and checks that hold for every page."""

from axe_playwright_python.sync_playwright import Axe

HALL = "hall.test"  # Chromium is told that this name is loopback.
SIZES = {"phone": {"width": 390, "height": 664}, "desktop": {"width": 1280, "height": 800}}


def check_page(page):
    """Nothing sticks out sideways, and axe finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]][:3])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], serious
