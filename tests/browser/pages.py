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
SMALL_PRINT = """() => [...document.body.querySelectorAll("*")]
  .filter(element => [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .filter(element => element.checkVisibility())
  .filter(element => parseFloat(getComputedStyle(element).fontSize) < 12)
  .slice(0, 3).map(element => element.outerHTML)"""
TOO_SMALL = """() => [...document.querySelectorAll(
    "button, .button, select, summary, textarea, nav a, .rows > li > a")]
  .filter(control => control.checkVisibility())
  .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .slice(0, 3).map(control => control.outerHTML)"""


def check_page(page):
    """Nothing sticks out, or is too small to read or for a thumb, and axe finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(SMALL_PRINT) == []
    if page.evaluate("navigator.maxTouchPoints > 0"):
        assert page.evaluate(TOO_SMALL) == []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    serious = page.evaluate(SERIOUS, REPEATED)
    assert serious == [], serious
