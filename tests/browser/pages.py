"""What browser tests share: sizes, and checks that hold for every page."""

from axe_playwright_python.base import AXE_SCRIPT

HALL = "hall.test"  # Chromium is told that this name is loopback.
SIZES = {"phone": {"width": 390, "height": 664}, "desktop": {"width": 1280, "height": 800}}
# The later rows of a long list repeat the markup of the first, and a chart is one labelled image.
REPEATED = [":is(tbody, .steps, .card-list, .cells, .rows) > :nth-child(n+13)", ".chart > *"]
SERIOUS = """async exclude =>
  (await axe.run({exclude}, {resultTypes: ["violations"], selectors: false}))
  .violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => [id, nodes.slice(0, 3).map(node => node.html)])"""


def check_page(page):
    """Nothing sticks out sideways, and axe finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    serious = page.evaluate(SERIOUS, REPEATED)
    assert serious == [], serious
