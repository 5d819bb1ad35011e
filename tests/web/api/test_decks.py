"""Checking and saving decks over HTTP, and who may read them."""

import pytest

DECK = {"game": "kds", "name": "ひみつ", "cards": [{"name": "金野"}], "tantou": "久慈"}
INSTRUCTORS = "金野 長尾 浜田 徳光 武田 寺島 片岡 田中 前田 及川 平間 飯田 奥村 大柳 井関"
SUPPORTS = "上野 中村 岩瀬 森田 白浜 本間 S字 クランク"


def check(client, **body):
    return client.http.post("/api/decks/check", json={"game": "kds", **body}).json


def saved(client, **changes):
    response = client.post("/api/decks", **DECK | changes)
    assert response.status_code == 201, response.json
    return response.json["id"]


@pytest.mark.parametrize(
    ("supports", "tantou", "broken"),
    [
        (5, "久慈", []),
        (4, "久慈", ["deck-too-small"]),
        (6, "久慈", ["supports-need-tantou"]),
        (7, "梅本", []),
        (8, "梅本", ["too-many-supports"]),
    ],
)
def test_anyone_may_check_a_deck(spectator, supports, tantou, broken):
    cards = [{"name": name} for name in INSTRUCTORS.split() + SUPPORTS.split()[:supports]]
    problems = check(spectator, cards=cards, tantou=tantou)["problems"]
    assert [problem["code"] for problem in problems] == broken
    assert supports != 6 or "梅本" in problems[0]["message"]


def test_a_line_that_was_not_read_comes_with_the_cards_it_may_have_meant(spectator):
    shared, typo, *_ = check(spectator, text="佐藤\nクランケ x2")["problems"]
    assert [card["kind"] for card in shared["choices"]] == ["instructor", "support"]
    assert typo["choices"] == [{"name": "クランク", "kind": "support", "count": 2}]


@pytest.mark.parametrize(
    "changes",
    [
        {"name": " "},
        {"cards": [{"name": "佐藤"}]},
        {"cards": [{"name": "金野", "kind": "spell"}]},
        {"cards": [{"name": "金野", "count": 0}]},
        {"tantou": "金野"},
        {"id": "kds-standard"},
    ],
    ids=str,
)
def test_a_deck_that_cannot_be_kept_is_refused(organiser, changes):
    assert organiser.post("/api/decks", **DECK | changes).status_code == 422


def test_only_the_organiser_saves(spectator):
    assert spectator.post("/api/decks", **DECK).status_code == 401


def test_the_key_is_checked_before_the_cards(organiser):
    deck_id = saved(organiser, key="k")
    again = organiser.post("/api/decks", key="k", **DECK)
    assert (again.status_code, again.json["id"]) == (200, deck_id)
    assert organiser.post("/api/decks", key="k", **DECK | {"tantou": "誰"}).status_code == 409


def test_a_stale_version_is_a_conflict(organiser):
    deck_id = saved(organiser)
    saved(organiser, id=deck_id, head=1)
    assert organiser.post("/api/decks", id=deck_id, head=1, **DECK).status_code == 409


def test_a_closed_deck_is_hidden_from_spectators(organiser, spectator):
    listings = [spectator.get(path).data for path in ("/api/decks", "/decks")]
    deck_id = saved(organiser)
    assert [spectator.get(path).data for path in ("/api/decks", "/decks")] == listings
    for path in (f"/api/decks/{deck_id}", f"/decks/{deck_id}", f"/decks/{deck_id}/list"):
        assert (spectator.get(path).status_code, organiser.get(path).status_code) == (404, 200)


def test_opening_a_deck_does_not_open_its_closed_versions(organiser, spectator):
    deck_id = saved(organiser)
    saved(organiser, id=deck_id, open=True, cards=[{"name": "長尾"}])
    assert [deck["version"] for deck in spectator.get(f"/api/decks/{deck_id}").json["decks"]] == [2]
    assert "金野" not in spectator.get(f"/decks/{deck_id}/list?version=1").text


def test_a_deck_outlives_a_spelling_that_the_catalogue_drops(organiser):
    deck_id = saved(organiser)
    organiser.post("/api/cards/kds", card={"name": "今野"}, replaces="金野")
    assert "今野" in organiser.get(f"/decks/{deck_id}/list").text
    organiser.post("/api/cards/kds", card={"aliases": ""}, replaces="今野")
    assert "金野" in organiser.get(f"/decks/{deck_id}/list").text
    assert organiser.get("/decks").status_code == 200
