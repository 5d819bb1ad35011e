"""The scorer in a real browser. Every tap, confirmation, scroll and typed character counts."""

import time

from tests import scorer
from tests.newcomer import set_up

DOUBLE_TAP_SECONDS = 0.37
# Waits, as a person would, to take in a screen that has changed by itself.
# Says whether the control had to be scrolled to, and gives its place once it has been.
# Gives null if a redraw has replaced the control since it was found.
REACH = """async element => {
  while (document.querySelector(".shifting, .settling")) await new Promise(requestAnimationFrame);
  if (!element.isConnected) return null;
  const centre = () => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return {x: x + width / 2, y: y + height / 2, size: Math.min(width, height)};
  };
  const scrolled = !element.contains(document.elementFromPoint(centre().x, centre().y));
  if (scrolled) element.scrollIntoView({block: "center"});
  return {...centre(), scrolled};
}"""


def sit_down(organiser, visit, sheet, **how):
    """Creates the match and opens its recorder. Gives the match's id and the scorer."""
    match_id = organiser.create(sheet)
    return match_id, Scorer(visit(f"/matches/{match_id}/record", signed_in=True, **how))


def from_home(visit, match, language, is_own=False):
    """A newcomer sets the match up. Gives its id and the scorer."""
    tapping = Scorer(visit("/", language=language, signed_in=True), is_recording=False)
    return set_up(tapping, match, language, is_own), tapping


class Scorer(scorer.Scorer):
    def __init__(self, page, is_recording=True):
        self.scrolls = self.characters = 0
        self._last = (0, 0, 0)
        self._is_phone = page.evaluate("navigator.maxTouchPoints > 0")
        super().__init__(page, is_recording)

    def tap(self, target, least_size=44):
        control = self.page.locator(target).first if isinstance(target, str) else target
        place = next(filter(None, (control.evaluate(REACH) for _ in range(5))), None)
        assert place, f"{target} keeps being redrawn"
        assert place["size"] >= least_size - 0.01, f"{target} is only {place['size']} px"
        x, y, at = self._last
        if abs(place["x"] - x) < 30 and abs(place["y"] - y) < 30:  # Or it would be a double tap.
            time.sleep(max(0, at + DOUBLE_TAP_SECONDS - time.monotonic()))
        touch = self.page.touchscreen.tap if self._is_phone else self.page.mouse.click
        touch(place["x"], place["y"])
        self._last = (place["x"], place["y"], time.monotonic())
        self.taps += 1 + place["scrolled"]
        self.scrolls += place["scrolled"]

    def type(self, text):
        self.page.keyboard.insert_text(text)
        self.characters += len(text)

    def set_offline(self, is_offline):
        self.page.context.set_offline(is_offline)

    def fetch(self, path):
        return self.page.evaluate("path => fetch(path).then(answer => answer.json())", path)
