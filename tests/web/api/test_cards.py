"""The catalogue's routes."""

from base64 import b64encode

import pytest

from schemas.files.card_sets import FORMATS
from tests.sheets import sheet

CARDS = "/api/cards/umi"
DOLPHIN = {"name": "イルカ", "kind": "creature", "power": 3}
SET = "名前,パワー,レア度\nイルカ,4,R\nサメ,5,C"


def test_a_form_adds_a_card_that_anyone_may_read(organiser, spectator):
    form = {"name": " イルカ ", "power": "３", "keywords": [], "text": "", "script": ""}
    assert organiser.post(CARDS, card=form).status_code == 201
    assert spectator.get(CARDS).json == {"cards": [DOLPHIN]}


@pytest.mark.parametrize("route", ["", "/sets", "/merges", "/fixes"])
def test_only_the_organiser_writes(spectator, route):
    assert spectator.post(CARDS + route, card=DOLPHIN).status_code == 401


@pytest.mark.parametrize(("route", "body"), [("", {"card": DOLPHIN}), ("/sets", {"text": SET})])
def test_a_retry_gets_the_first_answer(organiser, route, body):
    first, again = (organiser.post(CARDS + route, key="k", **body) for _ in range(2))
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert organiser.post(CARDS + "/sets", key="k", text="タコ, 3").status_code == 409


@pytest.mark.parametrize("value", [None, -1.5, [[]], {"a": 1}], ids=str)
@pytest.mark.parametrize("key", ["name", "power", "keywords", "text", "script", "on_trap", "odd"])
@pytest.mark.parametrize("more", [{}, {"replaces": "サメ"}], ids=["new", "corrected"])
def test_a_value_of_the_wrong_sort_is_refused(organiser, key, value, more):
    organiser.post(CARDS, card={"name": "サメ", "power": 5})
    assert organiser.post(CARDS, card=DOLPHIN | {key: value}, **more).status_code == 422


def test_a_preview_says_what_would_change_and_stores_nothing(organiser):
    organiser.post(CARDS, card=DOLPHIN)
    file = b64encode(SET.encode("cp932")).decode()
    preview = organiser.http.post(CARDS + "/sets/check", json={"file": file}).json
    assert (preview["added"], preview["changed"], preview["same"]) == (1, 1, 0)
    assert "レア度" in preview["warnings"][0]["message"]
    assert organiser.get(CARDS).json == {"cards": [DOLPHIN]}


def test_a_set_is_loaded_whole_or_not_at_all(organiser):
    assert organiser.post(CARDS + "/sets", text=SET + "\nタコ,?,C").status_code == 422
    assert organiser.get(CARDS).json == {"cards": []}


@pytest.mark.parametrize("form", FORMATS)
def test_a_download_loads_again_unchanged(organiser, form):
    organiser.post(CARDS, card=DOLPHIN | {"text": " =1+1\r\n<script> "})
    file = b64encode(organiser.get(f"/cards/umi/export.{form}").data).decode()
    assert organiser.http.post(CARDS + "/sets/check", json={"file": file}).json["same"] == 1


def test_a_merge_and_then_a_fix_respell_a_match(organiser):
    match_id = organiser.create(sheet("umi", "A friend イルガ", "card: イルガ, 3"))
    organiser.post(CARDS, card=DOLPHIN)
    assert organiser.post(CARDS + "/merges", card="イルガ", into="イルカ").status_code == 201
    assert organiser.lines(match_id)[-1] == "A friend イルガ"
    assert organiser.post(CARDS + "/fixes", card="イルカ", matches=[match_id]).status_code == 201
    assert organiser.lines(match_id)[-1] == "A friend イルカ"


def test_an_unknown_game_is_not_found(organiser):
    assert organiser.get("/api/cards/go").status_code == 404
