import re

import pytest

from tests.client import Client
from tests.sheets import sheet
from tests.tournament import Event
from web import create_app
from web.http.proxy import origin_in

URL = "https://league.example"
FORGED = {"Host": "elsewhere.example", "Forwarded": "for=127.0.0.1;host=elsewhere.example"}
FORGED |= {"X-Forwarded-Host": "elsewhere.example", "X-Forwarded-Proto": "http"}
FORGED |= {"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Prefix": "/x", "X-Forwarded-Port": "1"}


@pytest.fixture
def app(log_path):
    site = create_app(log_path, key=Client.KEY, url=f"{URL}/")
    with site.extensions["kifuda"].store:
        yield site


def test_links_come_from_the_url_whatever_the_request_says(organiser):
    organiser.headers |= FORGED
    event = Event(organiser)
    event.pair()
    urls = [organiser.post(f"/api/matches/{event.play()}/links").json["url"]]
    urls.append(organiser.post("/api/invitations", name="Aoi").json["url"])
    urls += re.findall(r"https?://[^<\s\"]+", organiser.get(f"{event.page}/codes").text)
    assert len(urls) > 3 and all(url.startswith(f"{URL}/") for url in urls)
    assert organiser.get("/stats//kds").location.startswith(f"{URL}/stats")


def test_nobody_is_the_organiser_for_coming_from_this_machine(spectator):
    assert spectator.get("/upkeep", **FORGED).status_code == 401


@pytest.mark.parametrize(
    ("origin", "status"),
    [(URL, 201), ("http://league.example", 403), ("https://elsewhere.example", 403)],
)
def test_a_cookie_is_secure_and_writes_only_from_the_url(app, origin, status):
    http = app.test_client(use_cookies=False)
    cookie = http.get(f"/sign-in?key={Client.KEY}", headers=FORGED).headers["Set-Cookie"]
    assert "; Secure" in cookie and "; HttpOnly" in cookie
    headers = FORGED | {"Cookie": cookie.partition(";")[0], "Origin": origin}
    body = {"key": "k", "sheet": sheet("kds")}
    assert http.post("/api/matches", json=body, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://League.Example:443/", URL),
        ("https://例え.example:8443", "https://xn--r8jz45g.example:8443"),
    ],
)
def test_the_url_is_taken_as_a_browser_writes_it(typed, origin):
    assert origin_in(typed) == origin


@pytest.mark.parametrize(
    "url", ["league.example", f"{URL}/kifuda", "https://", f"{URL}:x", "ftp://a"]
)
def test_a_bad_url_is_refused_before_anything_is_served(kifuda, url):
    result = kifuda("serve", "--url", url)
    assert result.exit_code == 1 and "https://league.example" in result.stderr


def test_the_key_command_prints_the_link_and_can_replace_it(kifuda, store):
    first, again, new = (kifuda("key", "--url", URL, *more).stdout for more in ((), (), ["--new"]))
    assert first == again != new == f"{URL}/sign-in?key={store.access.organiser_key()}\n"
