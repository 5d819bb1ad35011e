"""`?include=` adds what a page needs to a public answer, and never a secret."""

from tests.client import Client
from tests.sheets import sheet


def test_the_catalogue_includes_cards_as_the_pages_show_them(organiser):
    plain = organiser.get("/api/cards/kds").json
    full = organiser.get("/api/cards/kds?include=display").json
    assert list(plain) == ["cards"]
    assert [card["written"] for card in full["display"]] == full["cards"] == plain["cards"]


def test_corrections_include_only_the_steps_that_the_reader_may_see(app, organiser):
    match = organiser.create(sheet("kds", "A start\nA holds 寺島"))
    path = f"/api/matches/{match}/corrections"
    own, public = (each.get(f"{path}?include=steps").json for each in (organiser, Client(app)))
    assert list(organiser.get(path).json) == ["corrections"]
    assert own["head"] == organiser.read(match)["head"]
    assert "head" not in public
    assert "寺島" in str(own["steps"])
    assert public["steps"] and "寺島" not in str(public["steps"])
