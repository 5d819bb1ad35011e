"""Names stay text in pages and files, and come back from each file as they went in."""

import csv
import io
import json
from base64 import b64encode
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay.editing.sheet_writer import write_sheet
from schemas.files.card_sets import FORMATS
from schemas.text.punctuation import quote
from tests.awkward import NAMES, cast, fill
from tests.client import Client
from tests.fuzzing import examples
from tests.sheets import essence, match_of, sheet
from web import create_app

each_name = pytest.mark.parametrize("name", NAMES)


class Page(HTMLParser):
    """A page's elements, and every text that it holds, in its markup or in JSON for its scripts."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.elements, self.texts, self._is_json = [], [], False
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, *sorted(name for name, _ in attributes)))
        self.texts += [value for _, value in attributes if value]
        self._is_json = ("type", "application/json") in attributes

    def handle_endtag(self, tag):
        self._is_json = False

    def handle_data(self, text):
        self.texts += strings_in(json.loads(text)) if self._is_json else [text]


def strings_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in strings_in(part)]
    return [value] if isinstance(value, str) else []


@pytest.fixture
def elsewhere(tmp_path):
    """The organiser of another log."""
    app = create_app(tmp_path / "other.db", key=Client.KEY)
    with app.extensions["kifuda"].store:
        yield Client(app, Client.KEY)


@each_name
def test_a_page_holds_the_name_and_has_the_elements_that_a_plain_name_gives(
    organiser, elsewhere, name
):
    deck, plain_deck, named = fill(organiser, name), fill(elsewhere, "plain"), cast(name)
    roles_by_page = {
        "/": ("player", "event"),
        "/matches/m1": ("player", "event", "card", "note"),
        "/matches/m1/html": ("player", "event", "card", "note"),
        "/matches/m1/record": ("player", "deck"),
        "/new": ("player", "deck", "archetype"),
        "/decks": ("deck", "archetype", "player"),
        "/decks/{}": ("deck", "archetype", "player", "card"),
    }
    for path, roles in roles_by_page.items():
        page = Page(organiser.get(path.format(deck)))
        plain = Page(elsewhere.get(path.format(plain_deck)))
        assert sorted(page.elements) == sorted(plain.elements), path
        for role in roles:
            assert any(named[role] in text for text in page.texts), (path, role)


@each_name
def test_a_match_comes_back_from_its_sheet(organiser, elsewhere, name):
    fill(organiser, name)
    exported, named = organiser.get("/matches/m1/sheet").text, cast(name)
    assert elsewhere.post("/api/imports", text=exported).json["added"] == ["m1"]
    assert elsewhere.get("/matches/m1/sheet").text == exported
    header = match_of(exported).header
    assert (header.event, header.seats["A"].archetype) == (named["event"], named["archetype"])
    read = elsewhere.read("m1")
    assert read["players"]["A"] == named["player"]
    assert read["steps"][1]["notes"] == [named["note"]]
    assert f"{named['player']} plays {named['card']}" in read["steps"][1]["caption"]


@each_name
def test_a_card_comes_back_from_each_kind_of_file(organiser, elsewhere, name):
    fill(organiser, name)
    cards = organiser.get("/api/cards/kds").json["cards"]
    (added,) = [card for card in cards if card["name"] == cast(name)["card"]]
    for form in FORMATS:
        file = b64encode(organiser.get(f"/cards/kds/export.{form}").data).decode()
        read = elsewhere.http.post("/api/cards/kds/sets/check", json={"file": file}).json
        assert added in read["cards"] and (read["added"], read["changed"]) == (1, 0), form
    rows = csv.reader(io.StringIO(organiser.get("/cards/kds/export.csv").text))
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))] == []


@each_name
def test_a_deck_comes_back_from_its_list(organiser, name):
    listed = organiser.get(f"/decks/{fill(organiser, name)}/list").text
    read = organiser.http.post("/api/decks/check", json={"game": "kds", "text": listed}).json
    assert [(card["name"], card["count"]) for card in read["cards"]] == [(cast(name)["card"], 3)]


punctuated = st.text("ab1x ,>#!:/\"“”'\\~?;{}()《》、＃＂：×\n\t", max_size=6).map("c{}d".format)


@examples(100)
@given(st.lists(punctuated, min_size=2, max_size=2), punctuated)
def test_names_side_by_side_do_not_run_together(names, note):
    one, other = (quote(f"{place}{name}") for place, name in zip("左右", names, strict=True))
    match = match_of(
        sheet(
            "kds",
            f"A holds {one}, {other}  # {quote(note)}\nA play {one}  # {quote(note)}",
            f"event: {one}\ncard: {one}, 1, 1\ncard: {other}, 1, 1\ndeck A: {one} x9, {other} x11",
        )
    )
    assert essence(match_of(write_sheet(match))) == essence(match)


def test_a_curly_quote_in_one_name_does_not_pair_with_one_in_the_next():
    match = match_of(sheet("kds", 'A holds "a “b", "c”"', 'card: "a “b", 1, 1\ncard: "c”", 1, 1'))
    assert essence(match_of(write_sheet(match))) == essence(match)
