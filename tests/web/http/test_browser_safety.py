"""Signing in, cross-site writes and the content security policy."""

import re
from urllib.parse import quote

import pytest

from tests.client import Client
from tests.sheets import sheet
from web import create_app

BODY = {"key": "k", "sheet": sheet("kds")}
PAGES = ["/", "/matches/m1", "/sign-in", "/nowhere"]


@pytest.fixture
def browser(app):
    http = app.test_client()
    http.get(f"/sign-in?key={Client.KEY}")
    return http


def test_the_sign_in_link_trades_its_key_for_a_cookie(spectator):
    response = spectator.get(f"/sign-in?key={Client.KEY}")
    assert (response.status_code, response.location) == (303, "/")
    cookie = spectator.http.get_cookie("kifuda")
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")


def test_a_wrong_link_signs_nobody_in_and_is_not_repeated(spectator):
    response = spectator.get("/sign-in?key=almost-the-key")
    assert response.status_code == 401
    assert "almost-the-key" not in response.text
    assert spectator.post("/api/matches", **BODY).status_code == 401


def test_a_key_may_hold_any_characters(log_path):
    key = "合言葉 a|b;c"
    app = create_app(log_path, key=key)
    with app.extensions["kifuda"].store:
        program = Client(app, key.encode().decode("latin-1"))  # As WSGI hands over UTF-8.
        assert program.post("/api/matches", **BODY).status_code == 201
        person = Client(app)
        person.get(f"/sign-in?key={quote(key)}")
        assert person.post("/api/matches", **BODY).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 201),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
    ids=str,
)
def test_a_cookie_writes_only_from_this_site(browser, store, headers, status):
    assert browser.post("/api/matches", json=BODY, headers=headers).status_code == status
    assert len(store.matches) == (status == 201)


def test_a_cookie_does_not_write_what_a_plain_form_could_send(app, browser):
    content = app.json.dumps(BODY)
    assert browser.post("/api/matches", data=content, content_type="text/plain").status_code == 403


def test_no_other_site_is_allowed_by_a_preflight(browser):
    response = browser.options("/api/matches", headers={"Origin": "http://elsewhere.example"})
    assert "Access-Control-Allow-Origin" not in response.headers


def test_signing_out_ends_the_right_to_write(browser):
    assert browser.post("/_ui/sign-out", json={}).status_code == 200
    assert browser.post("/api/matches", json=BODY).status_code == 401


@pytest.mark.parametrize("path", [*PAGES, "/api/matches/m1", "/_ui/files/any/icon.svg"])
def test_every_answer_carries_the_policy(organiser, path):
    organiser.create(sheet("kds", header="id: m1"))
    with organiser.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    for_charts = "; style-src 'self' 'unsafe-inline'" if path == "/matches/m1" else ""
    assert "unsafe" not in policy.removesuffix(for_charts)
    assert response.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", PAGES)
def test_nothing_loads_from_another_host(organiser, path):
    organiser.create(sheet("kds", header="id: m1"))
    addresses = re.findall(r'(?:src|href)="([^"]*)"', organiser.get(path).text)
    assert addresses and all(re.match("/(?!/)|#", address) for address in addresses)


@pytest.mark.parametrize("path", ["/", "/matches/m1"])
def test_what_people_type_is_never_markup(organiser, path):
    typed = "</script><blink>"
    text = sheet("kds", f"A start # {typed}", f'id: m1\nevent: "{typed}"\narchetype A: "{typed}"')
    organiser.create(text.replace("Aoi", f'"{typed}"'))
    page = organiser.get(path).text
    assert "blink" in page and "<blink>" not in page
