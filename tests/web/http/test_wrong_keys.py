"""Guessing at keys is slowed down, and nobody who holds a right one suffers for it."""

import secrets

import pytest

from schemas import limits
from tests.client import Client
from tests.sheets import sheet
from tests.web.scoring import new_link
from web.http import login_throttle

HALL, ELSEWHERE = "192.0.2.1", "192.0.2.2"  # Only written into requests: nothing is sent there.
MATCH = "/api/matches/m1"


@pytest.fixture(autouse=True)
def match(organiser):
    organiser.create(sheet("kds", header="id: m1"))


@pytest.fixture
def send(app):
    def send_key(key, way="bearer", address=HALL, language="en"):
        path, headers = {
            "bearer": (MATCH, {"Authorization": f"Bearer {key}"}),
            "cookie": (MATCH, {"Cookie": f"kifuda={key}"}),
            "link": (f"/sign-in?key={key}", {}),
        }[way]
        headers["Accept-Language"] = language
        browser = app.test_client(use_cookies=False)
        return browser.get(path, headers=headers, environ_base={"REMOTE_ADDR": address})

    return send_key


def guess(send, way="bearer", make=str):
    return {send(make(number), way).status_code for number in range(limits.WRONG_KEYS)}


def old_link(_=None):
    return secrets.token_urlsafe(18)


def is_let_in(response):
    return response.status_code == 303 or "head" in (response.json or ())


@pytest.mark.parametrize("way", ["bearer", "link"])
@pytest.mark.parametrize("make", [str, old_link])
def test_past_the_limit_the_answer_says_how_long_to_wait(send, way, make):
    assert guess(send, way, make) == {401}
    for language, words in (("en", "Too many wrong keys"), ("ja", "誤ったキー")):
        refused = send(make(-1), way, language=language)
        assert refused.status_code == 429 and words in refused.text
        assert 0 < int(refused.headers["Retry-After"]) <= limits.WRONG_KEY_SECONDS
    assert send(make(-1), way, ELSEWHERE).status_code == 401


@pytest.mark.parametrize("guessed_by", ["bearer", "link", "cookie"])
def test_a_guesser_who_goes_on_cannot_tell_a_chosen_key_from_a_wrong_one(send, guessed_by):
    guess(send, guessed_by)
    for way in ("bearer", "link", "cookie"):
        right, wrong = send(Client.KEY, way), send("another", way)
        assert right.status_code == wrong.status_code and not is_let_in(right)
    assert is_let_in(send(Client.KEY, address=ELSEWHERE))


def test_one_cookie_cannot_carry_a_list_of_guesses(send):
    assert not is_let_in(send("|".join([*map(str, range(10)), Client.KEY]), "cookie"))


def test_the_wait_ends(send, monkeypatch):
    guess(send)
    later = login_throttle.time.monotonic() + int(send("another").headers["Retry-After"])
    monkeypatch.setattr(login_throttle.time, "monotonic", lambda: later)
    assert is_let_in(send(Client.KEY))


def test_one_wrong_key_sent_again_and_again_counts_once(send):
    assert {send("stale").status_code for _ in range(2 * limits.WRONG_KEYS)} == {401}
    assert is_let_in(send(Client.KEY))


@pytest.mark.parametrize("way", ["bearer", "link", "cookie"])
def test_a_halls_old_links_shut_nobody_out(send, organiser, way):
    for _ in range(2):
        guess(send, way, old_link)
    assert send(old_link(), "cookie").status_code == 200
    assert is_let_in(send(new_link(organiser, "m1")["key"], way))
    assert is_let_in(send(Client.KEY, way))


def test_a_guesser_shuts_out_neither_the_scorers_nor_an_organiser_who_is_in(send, organiser):
    assert is_let_in(send(Client.KEY, "link"))
    guess(send)
    assert send("another").status_code == 429
    assert is_let_in(send(f"stale|{Client.KEY}", "cookie"))
    assert is_let_in(send(new_link(organiser, "m1")["key"], "link"))
