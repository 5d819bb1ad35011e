"""The recorder and the study page in WebKit, the engine of every browser on an iPhone."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.conftest import program
from tests.client import Client
from tests.server import ForkedServer
from tests.sheets import sheet
from tests.studied import KDS, study_of

# What Safari gained after 15.4, and what a page on plain HTTP is not given.
LACKING = """
    delete AbortSignal.timeout; delete Array.prototype.toSorted;
    delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;
"""


class Phone:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.wait = WebDriverWait(browser, 60, 0.1, [WebDriverException]).until

    def open(self, path):
        self.browser.get(self.server.url + path)
        self.browser.execute_script(LACKING)

    def tap(self, selector, text=""):
        """Again, if the page was not yet taking taps or had drawn the control anew."""

        def tapped(browser):
            found = browser.find_elements(By.CSS_SELECTOR, selector)
            control = next((each for each in found if text in each.text), None)
            return control and not control.click()

        self.wait(tapped, f"{selector} {text}")

    def sees(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self.wait(lambda browser: text in browser.execute_script(script, selector), text)
        assert self.browser.execute_script("return document.body.scrollWidth <= innerWidth")

    def photograph(self, name):
        if folder := os.environ.get("KIFUDA_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/webkit-{name}.png")


@pytest.fixture
def phone(monkeypatch, log_path):
    driver, (read, written) = program("WebKitWebDriver"), os.pipe()
    command = [program("Xvfb"), "-displayfd", str(written), "-nolisten", "tcp"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(command, pass_fds=[written]) as screen, os.fdopen(read) as number:
        try:
            os.close(written)
            display = f":{number.readline().strip()}"
            for name, value in {"DISPLAY": display, "SE_OFFLINE": "true"}.items():
                monkeypatch.setenv(name, value)
            service = webdriver.WebKitGTKService(driver)
            with ForkedServer(log_path) as server, webdriver.WebKitGTK(options, service) as browser:
                browser.set_window_size(390, 800)
                browser.get(f"{server.url}/sign-in?key={Client.KEY}")
                yield Phone(browser, server)
        finally:
            screen.terminate()


def test_taps_are_recorded_and_outlast_the_server(organiser, phone):
    match = organiser.create(sheet("kds", "A start", "deck A: 金野 x20"))
    phone.open(f"/matches/{match}/record?lang=ja")
    phone.tap("[data-line='A play 金野']")
    phone.sees("#board .near .slot", "金野")
    phone.photograph("recorder")
    phone.server.kill()
    phone.tap("[data-line='A end']")
    phone.sees("#alerts", "未送信1手")
    phone.server.start()
    phone.wait(lambda _: organiser.lines(match) == ["A start", "A play 金野", "A end"])


def test_a_mistake_is_studied_and_a_line_tried(organiser, phone):
    study_of(organiser, match := organiser.create(KDS))
    phone.open(f"/matches/{match}?lang=en")
    phone.tap(".taught button", "See the line")
    phone.sees("#arrows p", "Better")
    phone.photograph("study")
    phone.open(f"/matches/{match}?step=6&lang=en")
    phone.tap("button", "Try a line")
    phone.tap("#aside [data-line='A play 金野']")
    phone.sees("#board .near .slot", "金野")
