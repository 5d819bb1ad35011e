"""Drives WebKit, the engine of every browser on an iPhone, on a screen of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.ui import WebDriverWait
from urllib3.exceptions import ReadTimeoutError

from tests.programs import program

# The driver cannot handle an element in a frame, so each is found by script and tapped by place.
FIND = """const [selector, text] = arguments;
const frame = document.querySelector("iframe#site");
const found = [document, frame?.contentDocument]
  .flatMap(page => [...page?.querySelectorAll(selector) ?? []])
  .filter(each => each.checkVisibility({visibilityProperty: true}))
  .find(each => each.textContent.includes(text));
"""
MIDDLE = """if (!found || found.disabled) return null;
found.scrollIntoView({block: "center", behavior: "instant"});
const {x, y, width, height} = found.getBoundingClientRect();
const middle = [x + width / 2, y + height / 2];
return found.contains(found.ownerDocument.elementFromPoint(...middle)) && middle.map(Math.round);"""
FITS = "return found && found.ownerDocument.body.scrollWidth <= innerWidth"


@contextmanager
def screen():
    """Gives the name of an X display."""
    read, written = os.pipe()
    command = [program("Xvfb"), "-displayfd", str(written), "-nolisten", "tcp"]
    command.append("-noreset")  # Or it restarts whenever its last window closes.
    with subprocess.Popen(command, pass_fds=[written]) as server, os.fdopen(read) as number:
        try:
            os.close(written)
            yield f":{number.readline().strip()}"
        finally:
            server.terminate()


class _Driver(webdriver.WebKitGTK):
    """WebKitWebDriver would wait for ever for a window that has died as it opened."""

    def start_session(self, capabilities):
        self.command_executor.client_config.timeout = 60
        super().start_session(capabilities)


class WebKit:
    """A window of a phone's size. Its storage and its downloads go in `profile`."""

    def __init__(self, display, profile):
        profile.mkdir(exist_ok=True)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = sys.executable
        for argument in (Path(__file__).with_name("webkit_window.py"), profile):
            options.add_argument(str(argument))
        surroundings = os.environ | {"DISPLAY": display, "HOME": str(profile)}
        # Optimising the edition's Python takes longer than a test gains by it, and there is no GPU.
        surroundings |= {"JSC_useOMGJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = partial(webdriver.WebKitGTKService, program("WebKitWebDriver"), env=surroundings)
        try:
            self.browser = _Driver(options, service())
        except ReadTimeoutError:  # No page has been opened yet, so this hides no fault of ours.
            self.browser = _Driver(options, service())
        self.wait = WebDriverWait(self.browser, 120, 0.1, [WebDriverException]).until

    def _ask(self, script, selector, text):
        """Waits for the script to give an answer about the first such element that is shown."""
        asked = FIND + script, selector, text
        return self.wait(lambda browser: browser.execute_script(*asked), f"{selector} {text}")

    def tap(self, selector, text=""):
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(*self._ask(MIDDLE, selector, text)).click()
        actions.perform()

    def type(self, selector, text):
        self.tap(selector)
        ActionChains(self.browser).send_keys(text).perform()

    def sees(self, selector, text=""):
        self._ask(FITS, selector, text)

    def value_of(self, selector):
        return self._ask("return found?.value", selector, "")

    def photograph(self, name):
        if folder := os.environ.get("KIFUDA_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/webkit-{name}.png")
