"""The "connect phones" page. Adapters and phones are made up: the site listens on loopback only."""

import threading
from types import SimpleNamespace

import ifaddr
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.pages import SIZES, check_page
from tests.client import Client
from tests.sheets import sheet

ADAPTERS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "lo": "127.0.0.1",
    "Ethernet": "169.254.7.7",
    "Wi-Fi": "192.0.2.10",
    "USB tethering": "198.51.100.10",
}


@pytest.fixture
def adapters(app, monkeypatch):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in ADAPTERS.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    app.extensions["kifuda-phones"].lan = True
    return found


@pytest.fixture
def page(app, browser, adapters):
    """The site runs in this process, where the adapters are made up."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.port}"
    with browser.new_context(base_url=url, viewport=SIZES["desktop"], locale="en") as context:
        opened = context.new_page()
        opened.goto(f"/sign-in?key={Client.KEY}")
        yield opened
    server.shutdown()
    server.server_close()


def test_the_organiser_picks_an_adapter_and_sees_a_phone_arrive(app, organiser, page, photograph):
    page.get_by_role("link", name="Connect phones").click()
    expect(page.locator(".address")).to_contain_text("http://192.0.2.10:")
    expect(page.locator("option")).to_contain_text(["Wi-Fi", "USB tethering", "VirtualBox"])
    first_code = page.get_attribute(".qr", "src")
    page.select_option("#adapter", "198.51.100.10")
    expect(page.locator(".address")).to_contain_text("http://198.51.100.10:")
    assert page.get_attribute(".qr", "src") != first_code
    links = f"/api/matches/{organiser.create(sheet('kds'))}/links"
    link = organiser.http.post(links, json={}, headers=organiser.headers).json
    assert link["url"].startswith("http://198.51.100.10:")

    expect(page.locator("#arrivals")).to_have_text("Waiting for a phone…")
    phone = {"REMOTE_ADDR": "198.51.100.23", "HTTP_USER_AGENT": "Mozilla/5.0 (iPhone)"}
    app.test_client().get("/", environ_overrides=phone)
    expect(page.locator("#arrivals")).to_have_text("✓ Connected: iPhone 198.51.100.23")
    expect(page.locator("#arrivals")).to_be_in_viewport()
    check_page(page)
    photograph(page, "connect")


def test_it_says_why_no_phone_could_connect(app, organiser, adapters):
    adapters.clear()
    assert "on no network" in organiser.get("/connect").text
    app.extensions["kifuda-phones"].lan = False
    assert "kifuda serve --lan" in organiser.get("/connect").text


def test_it_is_for_the_organiser_alone(spectator):
    for path in ("/connect", "/_ui/arrivals"):
        assert spectator.get(path).status_code == 401
    assert spectator.post("/_ui/adapter").status_code == 401
