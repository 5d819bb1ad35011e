"""One writer's change meets what another entered, or what the organiser has put away."""

import pytest

from tests.sheets import sheet
from tests.tournament import refusal, stored
from tests.web.scoring import correct, scorer_of, write

SECRET = "~ B holds 長尾, 徳光"


@pytest.fixture
def match(organiser):
    return organiser.create(sheet("kds", "A play 金野\nA end"))


def test_a_head_from_when_the_match_was_over_opens_no_note(organiser, match):
    write(organiser, match, "notes", step=0, text=SECRET)
    organiser.enter(match, "result: draw time")
    head = organiser.read(match)["head"]
    write(organiser, match, "undo")
    answer = scorer_of(organiser, match).send(match, "notes/erase", head=head, step=0, index=0)
    assert refusal(answer) == (422, "no-such-note")


def test_a_secret_note_that_an_undo_puts_back_is_still_its_authors(organiser, match):
    scorer = scorer_of(organiser, match)
    write(organiser, match, "notes", step=0, text=SECRET)
    organiser.enter(match, "result: draw time")
    write(scorer, match, "notes/erase", step=0, index=0)
    write(organiser, match, "undo")
    write(scorer, match, "undo", last="change")
    assert "長尾" in organiser.get(f"/matches/{match}/sheet").text
    assert "長尾" not in scorer.get(f"/matches/{match}/sheet").text


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("notes/erase", {"step": 0, "index": 0}),
        ("corrections", {"changes": [{"retract": 3}]}),
        ("corrections", {"changes": [{"replace": 2, "line": "A play 徳光"}]}),
    ],
)
def test_a_scorer_is_asked_before_removing_what_someone_else_entered(organiser, match, route, body):
    write(organiser, match, "notes", step=0, text="A judge's ruling")
    asked = scorer_of(organiser, match).send(match, route, **body, confirm="")
    assert refusal(asked) == (409, "needs-confirming")


def test_undo_leaves_a_step_that_someone_else_has_replaced(organiser, match):
    scorer = scorer_of(organiser, match)
    scorer.enter(match, "B play 徳光")
    correct(organiser, match, {"replace": 4, "line": "B play 寺島"})
    assert refusal(scorer.send(match, "undo", last="change")) == (422, "nothing-of-yours")
    assert organiser.lines(match)[-1] == "B play 寺島"


def test_a_scorer_cannot_amend_a_void_match(organiser, match):
    write(organiser, match, "void")
    answer = scorer_of(organiser, match).send(match, "corrections", changes=[{"amend": "A: Ren"}])
    assert refusal(answer) == (422, "match-void")


def test_an_old_sheet_does_not_bring_back_a_void_card(organiser, match):
    organiser.enter(match, "card: 新人, instructor, 3, 2", "B play 新人")
    stored(organiser.post("/api/cards/kds/void", card="新人"))
    organiser.create(organiser.get(f"/matches/{match}/sheet").text)
    assert "新人" not in [card["name"] for card in organiser.get("/api/cards/kds").json["cards"]]


def test_a_void_deck_takes_no_new_version(organiser):
    deck = stored(organiser.post("/api/decks", game="kds", name="Rush"))["id"]
    stored(organiser.post(f"/api/decks/{deck}/void"))
    answer = organiser.post("/api/decks", game="kds", name="Rush", id=deck, head=2)
    assert refusal(answer) == (422, "deck-void")


def test_a_changed_header_is_named_in_the_readers_language(organiser, match):
    correct(organiser, match, {"amend": "date: 2026-01-02"}, {"amend": "tantou A: 田中"})
    [entry] = organiser.get(f"/api/matches/{match}/corrections?lang=ja").json["corrections"]
    assert {"日付", "Aoiの担当"} == set(entry["text"].partition("：")[2].rstrip("。").split("、"))
