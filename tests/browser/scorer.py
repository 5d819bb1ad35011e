"""A scorer with a phone: enters sheet lines by tapping the real recorder, and counts the taps.

Every tap, confirmation and scroll counts. The scorer leaves out the steps that the page supplies.
"""

import json
import time

from playwright.sync_api import expect

from replay.editing.sheet_writer import write_sheet
from replay.rules.lawful import forced_step
from replay.rules.pieces import Piece
from schemas.notation.action_lines import write_action
from tests.browser.pages import check_page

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
TOO_SMALL = """() => [...document.querySelectorAll("button, .button, select, summary, textarea")]
  .filter(control => control.checkVisibility() && !control.closest(".banner"))
  .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map(control => control.outerHTML)"""


def header_of(match):
    return write_sheet(match).split("\n\n")[0]


def lines_of(match):
    return [write_action(match.cards.shape, frame.typed) for frame in match.frames]


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def button_for(line):
    return f"[data-line={quoted(line)}]"


def check_screen(page):
    """As `check_page`, and every control is large enough for a thumb."""
    check_page(page)
    assert page.evaluate(TOO_SMALL) == []


def sit_down(organiser, visit, sheet, **how):
    """Creates the match and opens its recorder. Gives the match's id and the scorer."""
    match_id = organiser.create(sheet)
    return match_id, Scorer(visit(f"/matches/{match_id}/record", signed_in=True, **how))


class Scorer:
    def __init__(self, page):
        self.page = page
        self.taps = self.scrolls = 0
        self._last = (0, 0, 0)
        self._is_phone = page.evaluate("navigator.maxTouchPoints > 0")
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[data-settled=true]", state="attached")

    def tap(self, target):
        control = self.page.locator(target).first if isinstance(target, str) else target
        place = next(filter(None, (control.evaluate(REACH) for _ in range(5))), None)
        assert place, f"{target} keeps being redrawn"
        assert place["size"] >= 43.99, f"{target} is only {place['size']} px"
        x, y, at = self._last
        if abs(place["x"] - x) < 30 and abs(place["y"] - y) < 30:  # Or it would be a double tap.
            time.sleep(max(0, at + DOUBLE_TAP_SECONDS - time.monotonic()))
        touch = self.page.touchscreen.tap if self._is_phone else self.page.mouse.click
        touch(place["x"], place["y"])
        self._last = (place["x"], place["y"], time.monotonic())
        self.taps += 1 + place["scrolled"]
        self.scrolls += place["scrolled"]

    def press(self, name, within="dialog"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def menu(self, name):
        self.tap("#menu")
        self.press(name)

    def card(self, name):
        self.tap(f"#board .card[aria-label^={quoted(name + ',')}]")

    def cut(self):
        """Takes the connection away, and waits for the palette."""
        self.page.context.set_offline(True)
        self.page.wait_for_selector("body.offline")

    def restore(self):
        self.page.context.set_offline(False)

    def line(self, *lines):
        for line in lines:
            self.tap(button_for(line))
            self.settle()

    def shows(self, selector):
        return self.page.locator(selector).count() > 0

    def record(self, match, steps=None):
        """Taps in those steps of a match, which are counted from 0."""
        steps = range(len(match.frames)) if steps is None else steps
        lines = lines_of(match)
        self._numbers = {frame.step.id: n for n, frame in enumerate(match.frames, 1)}
        for at in steps:
            frame, following = match.frames[at], match.frames[at + 1 : at + 2]
            if at + 1 in steps and is_supplied(frame, following[0]):
                continue
            if frame.step.action.verb == "ability" and frame.table.shape.name == "umi":
                continue  # The page adds this mark itself, to the adjustment that follows.
            self._enter(frame, lines[at])
            self.settle()

    def _card(self, piece):
        return f"[data-piece='{self._numbers[piece.by]}'] .card"

    def _enter(self, frame, line):
        verb = frame.step.action.verb
        pieces = [value for value in frame.values if isinstance(value, Piece)]
        button = button_for(line)
        if verb in frame.table.shape.adjustments:
            self._adjust(frame, pieces)
        elif verb == "concede":
            self.tap("#menu")
            self.tap("dialog .menu button >> nth=3")
            self.tap(f"dialog .pair button >> nth={'AB'.index(line[0])}")
        elif not pieces:
            if not self.shows(button) and self.shows("#tray .closer"):
                self.tap("#tray .closer")
            self.tap(button)
        elif verb == "choose":
            self.tap(button if self.shows(button) else self._card(pieces[0]))
        else:
            self._act(verb, pieces)

    def _act(self, verb, pieces):
        """A copy's number can lag behind a supplied step, so buttons are found by their card."""
        of_verb = f"[data-line^='{pieces[0].seat} {verb} ']"
        on_card = self._card(pieces[0]).replace(".card", of_verb)
        if len(pieces) == 1 and self.shows(on_card):
            self.tap(on_card)
            return
        self.tap(self._card(pieces[0]))
        if self.shows(f"[data-attack={verb}]"):
            self.tap(f"[data-attack={verb}]")
        self.tap(self._card(pieces[1]) if len(pieces) > 1 else f"#tray {of_verb}")

    def _adjust(self, frame, targets):
        """What a card's text did: from its own menu, or by the button that repeats it."""
        cause, action = frame.before.cause, frame.step.action
        name = f"boost{action.args[1]:+}" if action.verb == "boost" else action.verb
        if action.verb == "move":
            name = f"to-{action.args[2]}" if targets else "draw"
        if not self.shows("#tray [data-effect]"):  # A trap prompts by itself.
            source = next(p for p in frame.before.sides[cause.seat].play if p.card is cause.card)
            again = self._card(source).replace(".card", f"[data-habit='{name}']")
            if self.shows(again) and targets in ([], [source]):
                self.tap(again)
                if self.shows(".card.wanted"):
                    self.tap(self._card(targets[0]))
                return
            self.tap(self._card(source))
        self.tap(f"#tray [data-effect='{name}']")
        for target in targets:
            self.tap(self._card(target))

    def spell(self, line):
        """With no server: the same line from the plain palette."""
        seat, verb, *rest = line.split(" ", 2)
        if not self.shows(f"[data-tab={seat}][aria-pressed=true]"):
            self.tap(f"[data-tab={seat}]")
        for word in [verb, *(rest[0].split(" > ") if rest else ())]:
            exact, of_kind = (
                f"[data-palette={quoted(word)}]",
                f"[data-palette^={quoted(word + '/')}]",
            )
            if self.shows(exact) or self.shows(of_kind):
                self.tap(exact if self.shows(exact) else of_kind)
            else:
                self.page.locator("#tray input").fill(word)
                self.page.keyboard.press("Enter")
        expect(self.page.locator("#board li").last).to_contain_text(f"{seat} {verb}")


def is_supplied(frame, following):
    """Whether the page supplies this step when the next one is tapped."""
    forced, verb = forced_step(frame.before), following.step.action.verb
    if not forced or forced.verb != frame.step.action.verb:
        return False
    is_mark = verb == "ability" and frame.table.shape.name == "umi"
    any_time = (*frame.table.shape.adjustments, "concede")
    return not (is_mark or verb in any_time or verb == forced.verb == "choose")
