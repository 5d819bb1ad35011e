"""Which language a page, an error or a command speaks."""

import re

import pytest

from tests.sheets import sheet

KANA = re.compile("[ぁ-ん]")


@pytest.mark.parametrize(
    ("query", "accepted", "expected"),
    [
        ("", "", "en"),
        ("", "ja", "ja"),
        ("", "ja-JP,en;q=0.8", "ja"),
        ("", "en;q=0.5,ja;q=0.9", "ja"),
        ("", "fr,ja;q=0.5", "ja"),
        ("", "ja;q=0", "en"),
        ("", "fr", "en"),
        ("?lang=en", "ja", "en"),
        ("?lang=ja", "en", "ja"),
        ("?lang=fr", "ja", "ja"),
    ],
)
def test_the_address_overrides_the_browser(spectator, query, accepted, expected):
    page = spectator.get(f"/{query}", **{"Accept-Language": accepted}).text
    assert f'<html lang="{expected}" data-root="">' in page
    assert bool(KANA.search(page)) == (expected == "ja")


def test_a_language_chosen_in_the_address_stays_in_links(organiser):
    match = organiser.create(sheet("kds"))
    assert f'href="/matches/{match}?lang=ja"' in organiser.get("/?lang=ja").text


def test_captions_and_errors_follow_the_language_but_codes_do_not(organiser):
    match = organiser.create(sheet("kds", "A start"))
    assert KANA.search(organiser.get(f"/api/matches/{match}?lang=ja").json["steps"][0]["caption"])
    english, japanese = (organiser.get(f"/api/matches/no?lang={to}").json for to in ("en", "ja"))
    assert english["code"] == japanese["code"]
    assert KANA.search(japanese["message"]) and not KANA.search(english["message"])


def test_commands_follow_the_locale(kifuda):
    unset = dict.fromkeys(["KIFUDA_LANG", "LC_ALL", "LC_MESSAGES"])
    assert KANA.search(kifuda("verify", env=unset | {"LANG": "ja_JP.UTF-8"}).stderr)
    assert "no log" in kifuda("verify", env={"KIFUDA_LANG": "en", "LANG": "ja_JP.UTF-8"}).stderr
