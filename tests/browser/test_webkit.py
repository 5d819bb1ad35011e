"""The recorder and the study page in WebKit, the engine of every browser on an iPhone."""

from base64 import b64decode

import pytest

from tests.browser.pictures import check_picture
from tests.browser.webkit import WebKit, screen
from tests.client import Client
from tests.server import ForkedServer
from tests.sheets import sheet
from tests.studied import KDS, study_of

# What Safari gained after 15.4, and what a page on plain HTTP is not given.
LACKING = """
    delete AbortSignal.timeout; delete Array.prototype.toSorted;
    delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;
"""
PICTURE = """
    const canvas = Object.assign(document.createElement("canvas"), {width: 1600, height: 900});
    canvas.getContext("2d").drawImage(document.querySelector("img.made"), 0, 0);
    return canvas.toDataURL();
"""


class Phone(WebKit):
    def __init__(self, display, profile, server):
        super().__init__(display, profile)
        self.server = server

    def open(self, path):
        self.browser.get(self.server.url + path)
        self.browser.execute_script(LACKING)


@pytest.fixture
def phone(tmp_path, log_path):
    with screen() as display, ForkedServer(log_path) as server:
        phone = Phone(display, tmp_path / "profile", server)
        with phone.browser:
            phone.open(f"/sign-in?key={Client.KEY}")
            yield phone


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


def test_a_position_and_a_result_are_pictured(organiser, phone):
    phone.open(f"/matches/{organiser.create(KDS)}?step=8&lang=en")
    for control, name in (("#make-picture", "position"), ("[data-kind=result]", "result")):
        phone.tap(control)
        phone.sees("dialog a[download]")
        phone.photograph(f"picture-{name}")
        check_picture(b64decode(phone.browser.execute_script(PICTURE).partition(",")[2]))
