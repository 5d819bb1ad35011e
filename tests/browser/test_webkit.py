"""The recorder and the study page in WebKit, the engine of every browser on an iPhone."""

import os
import subprocess

import pytest
from selenium import webdriver

from tests.browser.conftest import program


@pytest.fixture
def webkit(monkeypatch):
    driver, (read, written) = program("WebKitWebDriver"), os.pipe()
    command = [program("Xvfb"), "-displayfd", str(written), "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[written]) as screen, open(read) as number:
        os.close(written)
        monkeypatch.setenv("DISPLAY", f":{number.readline().strip()}")
        for name, value in {"SE_OFFLINE": "true", "no_proxy": "*", "NO_PROXY": "*"}.items():
            monkeypatch.setenv(name, value)
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        try:
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver)) as browser:
                browser.set_window_size(430, 900)
                yield browser
        finally:
            screen.terminate()
