"""What browser tests share: sizes, and checks that hold for every page."""

from axe_playwright_python.base import AXE_SCRIPT

HALL = "hall.test"  # Chromium is told that this name is loopback.
SIZES = {"phone": {"width": 390, "height": 664}, "desktop": {"width": 1280, "height": 800}}
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"], selectors: false})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => [id, nodes.slice(0, 3).map(node => node.html)])"""


def check_page(page):
    """Nothing sticks out sideways, and axe finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    serious = page.evaluate(SERIOUS)
    assert serious == [], serious
