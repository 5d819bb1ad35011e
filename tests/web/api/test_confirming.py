"""A write applies to what its writer saw, once, and overwrites nothing in silence."""

import pytest

from recorder.upkeep.verifying import verify
from schemas.model.header import player_id
from tests.client import Client, asked
from tests.recorder.statistics.league import match as reported
from tests.recorder.statistics.league import records, store_sheets
from tests.sheets import sheet
from tests.tournament import refusal, stored
from tests.web.scoring import correct, scorer_of, write
from web import create_app


def notes(client, match):
    return [step["notes"] for step in client.read(match)["steps"]]


def test_a_note_is_saved_on_the_step_that_was_seen_however_the_match_moved_on(organiser):
    match = organiser.create(sheet("kds", "A play 金野"))
    head = organiser.read(match)["head"]
    write(organiser, match, "notes", step=2, text="first")
    correct(organiser, match, {"insert_before": 1, "line": "A mulligan"})
    organiser.enter(match, "A end")
    write(organiser, match, "notes", step=2, text="second", head=head)
    write(organiser, match, "events", line="# third", head=head)
    write(organiser, match, "notes/erase", step=2, index=0, head=head + 1)
    assert notes(organiser, match) == [[], [], ["second", "third"], []]


def test_a_note_on_a_step_that_has_gone_is_refused_rather_than_lost(organiser):
    match = organiser.create(sheet("kds", "A start\nA play 金野"))
    write(organiser, match, "undo")
    for head in (3, 99):
        assert refusal(organiser.send(match, "notes", step=2, text="x", head=head)) == (
            409,
            "stale-head",
        )


def test_a_server_writes_nothing_against_what_another_has_restored_away(organiser, log_path, store):
    match = organiser.create(sheet("kds", "A start"))
    backup = organiser.post("/_ui/upkeep/backups").json["download"]
    other = Client(create_app(log_path, key=Client.KEY), Client.KEY)
    with other.http.application.extensions["kifuda"].store:
        other.enter(match, "A play 金野")
        store.matches.get(match)
        assert organiser.post(f"{backup}/restore").status_code == 200
        organiser.enter(match, "A play 徳光")
        assert refusal(other.send(match, line="A skill 金野", head=3)) == (422, "not-in-zone")
        assert other.lines(match) == ["A start", "A play 徳光"]
    with pytest.raises(Exception, match="just been restored"):  # It has not looked since.
        store.matches.set_void(match, True)
    store.refresh()
    assert list(verify(store)) == []


QUEUE = ["A play 金野", "A holds 長尾", "A skill 金野", "A end", "B end"]


@pytest.mark.parametrize(
    ("imported", "count", "is_level"),
    [(QUEUE, 5, True), (QUEUE[:3], 3, True), ([*QUEUE, "A end"], 5, False), (["A end"], 0, False)],
)
def test_a_phones_queue_is_recognised_once_its_sheet_is_imported(
    organiser, imported, count, is_level
):
    match = organiser.create(sheet("kds", "A start", "id: m1"))
    scorer = scorer_of(organiser, match)
    store_sheets(organiser, sheet("kds", "\n".join(["A start", *imported]), "id: m1"), correct=True)
    body = {"head": 2, "queue": [{"line": line} for line in QUEUE]}
    found = scorer.http.post("/_ui/matches/m1/stored", json=body, headers=scorer.headers).json
    assert (found["count"], found["isLevel"]) == (count, is_level)


def test_defining_a_card_that_was_played_shows_what_would_change(organiser):
    match = organiser.create(sheet("kds", "A play 金野"))
    before = organiser.read(match)
    warned, go_ahead = asked(organiser.send, match, line="card: 金野, instructor, 2, 4")
    assert "This card exists" in warned
    assert "金野: combat 1 → 2, loses its effect" in warned
    assert "Aoi's academic: +2, to 2 of 10.” It would read “Aoi plays 金野.”" in warned
    assert organiser.read(match) == before
    stored(go_ahead())
    assert organiser.read(match)["final"]["A"]["academic"] == 0


def test_so_does_another_spelling_of_it(organiser):
    match = organiser.create(sheet("umi", "A start", "card: エビ, 1"))
    assert (
        "エビ: name エビ → えび, power 1 → 5"
        in asked(organiser.send, match, line="card: えび, 5")[0]
    )
    write(organiser, match, "events", line="card: カニ, 5", confirm="")


def test_so_does_a_header_that_changes_earlier_steps(organiser):
    match = organiser.create(sheet("kds", "A play 金野"))
    assert (
        "Step 1" in asked(organiser.send, match, "corrections", changes=[{"amend": "first: B"}])[0]
    )
    write(organiser, match, "corrections", changes=[{"amend": "A: Ren"}], confirm="")


def test_consent_holds_only_for_the_consequences_that_were_shown(organiser):
    match = organiser.create(sheet("kds", "A start"))
    _, go_ahead = asked(organiser.send, match, line="card: 金野, instructor, 2, 4")
    organiser.enter(match, "A play 金野")
    assert refusal(go_ahead()) == (409, "needs-confirming")


def test_a_retry_of_a_confirmed_write_gets_its_first_answer(organiser):
    match = organiser.create(sheet("kds", "A start"))
    body = {"line": "card: 金野, instructor, 2, 4", "key": "k", "head": 2}
    stored(asked(organiser.send, match, **body)[1]())
    assert organiser.send(match, **body, confirm="").status_code == 200


def test_someone_elses_result_or_step_is_taken_back_only_after_asking(organiser):
    match = organiser.create(sheet("kds", "A play 金野\nresult: B ruling"))
    scorer = scorer_of(organiser, match)
    warned, go_ahead = asked(scorer.send, match, "undo")
    assert "Haru wins (ruling)" in warned
    stored(go_ahead())
    assert "Aoi plays 金野" in asked(scorer.send, match, "undo")[0]


@pytest.mark.parametrize(
    ("game", "lines", "last"),
    [
        ("kds", "A play 長尾\nA end\nB end", "A play 長尾"),
        ("kds", "A start\nA move 長尾 > hand > out", "A play 長尾"),
        (
            "umi",
            "A start" + "\nA move エビ > hand > friends" * 3 + "\ncard: エビ, 1",
            "A friend エビ",
        ),
    ],
)
def test_more_copies_than_a_deck_may_hold_get_a_warning_and_no_breach(organiser, game, lines, last):
    match = organiser.create(sheet(game, lines))
    warned, go_ahead = asked(organiser.send, match, line=last)
    assert "more than a deck may hold" in warned
    stored(go_ahead())
    assert organiser.read(match)["breaches"] == []


def test_loading_an_old_card_set_names_what_it_would_change(organiser, kifuda, write):
    stored(organiser.post("/api/cards/umi/sets", text="マグロ, 3\nイカ, 1"))
    stored(organiser.post("/api/cards/umi", card={"power": 2}, replaces="マグロ"))
    body = {"text": "マグロ, 3\nイカ, 1"}
    assert organiser.http.post("/api/cards/umi/sets/check", json=body).json["changes"] == [
        "マグロ: power 2 → 3"
    ]
    assert "マグロ: power 2 → 3" in kifuda("cards", "umi", write(body["text"], "set.csv")).stderr


def test_a_cards_form_does_not_undo_a_change_made_since_it_opened(organiser):
    stored(organiser.post("/api/cards/umi", card={"name": "マグロ", "power": 3}))
    (seen,) = organiser.get("/api/cards/umi").json["cards"]
    stored(organiser.post("/api/cards/umi", card={"power": 2}, replaces="マグロ", seen=seen))
    refused = organiser.post(
        "/api/cards/umi", card=seen | {"text": "x"}, replaces="マグロ", seen=seen
    )
    assert refusal(refused) == (409, "card-changed")


def labelled(client, name):
    return client.get(f"/api/matches?archetype={name}").json["total"]


def test_an_empty_label_says_what_it_removes_and_can_be_undone(organiser):
    decks = {"m1": "Rush", "m2": "Wall", "m3": "Wall"}
    store_sheets(
        organiser,
        *(reported("Aoi", "Haru", id=m, archetype_A=d, result="A") for m, d in decks.items()),
    )
    body = {"filter": [["player", "Aoi"]], "seats": 3, "archetype": ""}
    warned, go_ahead = asked(organiser.post, "/api/labels", **body)
    assert "3 seats will have no archetype" in warned and "Rush, Wall" in warned
    stored(go_ahead())
    correct(organiser, "m3", {"amend": "archetype A: Slow"})
    assert "/api/labels/undo" in organiser.get("/").text
    stored(organiser.post("/api/labels/undo"))
    assert [labelled(organiser, name) for name in ("Rush", "Wall", "Slow")] == [1, 1, 1]
    assert refusal(organiser.post("/api/labels/undo")) == (422, "no-labelling")


def test_merging_players_who_have_met_says_so_and_can_be_undone(organiser):
    store_sheets(organiser, reported("Aoi", "Haru", id="m1", result="A"))
    before, merge = records(organiser), f"/api/players/{player_id('Haru')}/merge"
    warned, go_ahead = asked(organiser.post, merge, into=player_id("Aoi"))
    assert "played each other in 1 match" in warned
    stored(go_ahead())
    stored(organiser.post(merge, into=None, confirm=""))
    assert (records(organiser), organiser.read("m1")["players"]["B"]) == (before, "Haru")


def test_renaming_onto_someone_elses_name_says_that_they_stay_two(organiser):
    store_sheets(organiser, reported("Aoi", "Haru", result="A"))
    warned, _ = asked(organiser.post, f"/api/players/{player_id('Aoi')}/name", name="Haru")
    assert "stay different players" in warned
