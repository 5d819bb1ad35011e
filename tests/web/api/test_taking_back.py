"""A mistake can be taken back: undo of any change, void, and help with corrections."""

from random import Random

import pytest

from tests.client import asked
from tests.recorder.statistics.league import STANDARD, figures, records, store_sheets
from tests.recorder.statistics.league import match as reported
from tests.sheets import sheet
from tests.tournament import refusal, stored
from tests.web.scoring import correct, history, preview, scorer_of, write

OPENING = "A play 金野  # good\nA skill 金野\nA end"


def amending(line):
    return "corrections", {"changes": [{"amend": line}]}


CHANGES = {
    "“Haru: play 徳光”": ("events", {"line": "B play 徳光 # with a note"}),
    "“Haru: holds 寺島”": ("events", {"line": "B holds 寺島"}),
    "the change to Aoi's tantou": amending("tantou A: 久慈"),
    "the change to Haru's deck": amending("deck B: 徳光 x21"),
    "the latest definition of 新人": ("events", {"line": "card: 新人, instructor, 3, 2"}),
    "the latest definition of 金野": ("events", {"line": "card: 金野, instructor, 3, 2"}),
    "the result": ("events", {"line": "result: draw time"}),
    "a note": ("notes", {"step": 1, "text": "hm"}),
    "a note ": ("notes/erase", {"step": 2, "index": 0}),
    "a correction": ("corrections", {"changes": [{"replace": 3, "line": "A academic 金野"}]}),
    "a correction ": (
        "corrections",
        {
            "changes": [
                {"retract": 3},
                {"insert_before": 1, "line": "A mulligan"},
                {"amend": "B: Ren"},
            ]
        },
    ),
}


def text_of(client, match):
    return client.get(f"/matches/{match}/sheet").text


def reverse(client, match, route="undo"):
    return stored(client.send(match, route, last="change"))["change"]


@pytest.mark.parametrize("name", CHANGES)
def test_undo_reverses_the_last_change_of_any_kind_and_names_it(organiser, name):
    match = organiser.create(sheet("kds", OPENING))
    scorer, before = scorer_of(organiser, match), text_of(organiser, match)
    write(scorer, match, CHANGES[name][0], **CHANGES[name][1])
    after = text_of(organiser, match)
    assert scorer.get(f"/_ui/matches/{match}/recorder").json["undo"] == name.strip()
    for _ in range(2):
        assert (reverse(scorer, match), text_of(organiser, match)) == (name.strip(), before)
        assert refusal(scorer.send(match, "undo", last="change")) == (422, "nothing-of-yours")
        assert (reverse(scorer, match, "redo"), text_of(organiser, match)) == (name.strip(), after)


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_changes_undos_and_redos_keeps_to_a_stack(
    organiser, kifuda, write, tmp_path, seed
):
    random, match = Random(seed), organiser.create(sheet("kds", OPENING))
    scorer = scorer_of(organiser, match)
    done, undone = [text_of(organiser, match)], []
    for _ in range(30):
        if random.random() < 0.5:
            route, body = random.choice(list(CHANGES.values()))
            if scorer.send(match, route, **body).status_code == 201:
                now, undone = text_of(organiser, match), []
                if now == done[-1]:  # It changed nothing, so an undo may or may not stop at it.
                    return
                done.append(now)
        elif undone and random.random() < 0.4:
            reverse(scorer, match, "redo")
            done.append(undone.pop())
        elif done[1:]:
            reverse(scorer, match)
            undone.append(done.pop())
        assert text_of(organiser, match) == done[-1]
    exported = write(kifuda("export", "--events").stdout)
    assert kifuda("import", exported, "--db", tmp_path / "other.db").exit_code == 0


def test_one_tap_is_one_undo_and_takes_a_mistyped_card_out_of_the_catalogue(organiser):
    match = organiser.create(sheet("umi", "A start"))
    before = text_of(organiser, match)
    organiser.enter(match, "card: クラケ, 1")
    write(organiser, match, "events", line="A friend クラケ", joined=True)
    assert reverse(organiser, match) == "“Aoi: friend クラケ”"
    assert (text_of(organiser, match), organiser.get("/api/cards/umi").json["cards"]) == (
        before,
        [],
    )
    reverse(organiser, match, "redo")
    assert organiser.lines(match)[1] == "A friend クラケ"
    assert len(organiser.get("/api/cards/umi").json["cards"]) == 1


def test_it_leaves_what_others_did_and_asks_if_they_have_played_on(organiser):
    match = organiser.create(sheet("kds", "A start"))
    scorer = scorer_of(organiser, match)
    scorer.enter(match, "A play 金野")
    correct(scorer, match, {"amend": "event: Cup"})
    correct(organiser, match, {"amend": "event: Shield"})
    organiser.enter(match, "A end")
    warned, go_ahead = asked(scorer.send, match, "undo", last="change")
    assert "“Aoi: play 金野”" in warned
    stored(go_ahead())
    assert organiser.lines(match) == ["A start", "A end"]
    assert "event: Shield" in text_of(organiser, match)


def test_a_card_that_another_scorer_has_played_stays_defined(organiser):
    match = organiser.create(sheet("umi", "A start"))
    scorer = scorer_of(organiser, match)
    scorer.enter(match, "card: クラゲ, 1")
    organiser.enter(match, "A friend クラゲ")
    assert refusal(scorer.send(match, "undo", last="change")) == (422, "nothing-of-yours")


def test_a_sheet_is_taken_back_a_line_at_a_time(organiser):
    match = organiser.create(sheet("kds", "A play 金野\nA end\nresult: A"))
    assert [reverse(organiser, match) for _ in range(3)] == [
        "the result",
        "“Aoi: end”",
        "“Aoi: play 金野”",
    ]
    assert organiser.lines(match) == []


def test_without_last_undo_still_takes_the_last_line(organiser):
    match = organiser.create(sheet("kds", OPENING))
    correct(organiser, match, {"amend": "tantou A: 久慈"})
    assert organiser.send(match, "undo").json == {"head": 8}
    assert organiser.lines(match)[-1] == "A skill 金野"


def test_a_void_match_counts_nowhere_until_it_is_restored(
    organiser, spectator, kifuda, write, tmp_path
):
    test = reported(
        "Test", "Haru", "A play 金野", "A concede", id="test", first="A", deck_A=STANDARD
    )
    store_sheets(organiser, reported("Aoi", "Haru", id="real", result="A"))
    before = (
        figures(spectator),
        spectator.get("/api/matches").json,
        spectator.get("/stats/kds/players").text,
    )
    store_sheets(organiser, test)
    counted = figures(spectator)
    assert refusal(scorer_of(organiser, "test").send("test", "void")) == (403, "not-your-table")
    stored(organiser.send("test", "void"))
    assert (
        figures(spectator),
        spectator.get("/api/matches").json,
        spectator.get("/stats/kds/players").text,
    ) == before
    assert "Test" not in organiser.get("/new").text + kifuda("export", "--steps").stdout
    assert "Test" in organiser.get("/?is=void").text
    assert refusal(organiser.send("test", "undo")) == (422, "match-void")
    assert organiser.post("/api/imports", text=test, correct=True).json["skipped"] == ["test"]

    elsewhere = ("--db", tmp_path / "other.db")
    kifuda("import", write(kifuda("export").stdout), *elsewhere)
    assert '"matches": 1' in kifuda("stats", "kds", "--json", *elsewhere).stdout.replace(
        '":1', '": 1'
    )
    stored(organiser.send("test", "void", void=False))
    assert figures(spectator) == counted
    assert history(spectator, "test") == ["Made the match void.", "Restored the match."]
    assert (kifuda("verify").exit_code, len(records(organiser))) == (0, 3)


def test_a_doubled_deck_can_be_made_void_and_restored(organiser, spectator):
    deck = stored(organiser.post("/api/decks", game="kds", name="Twice", open=True))["id"]
    stored(organiser.post(f"/api/decks/{deck}/void"))
    paths = ("/api/decks", "/new", "/stats/kds/decks")
    assert not any("Twice" in organiser.get(path).text for path in paths)
    assert spectator.get(f"/decks/{deck}").status_code == 404
    assert "1 void deck" in organiser.get("/decks").text
    stored(organiser.post(f"/api/decks/{deck}/void", void=False))
    assert "Twice" in spectator.get("/api/decks").text


def test_a_mistyped_card_can_be_made_void_and_restored(organiser):
    match = organiser.create(sheet("umi", "A friend クラケ", "card: クラケ, 1"))
    stored(organiser.post("/api/cards/umi/void", card="クラケ"))
    assert organiser.get("/api/cards/umi").json["cards"] == []
    assert organiser.lines(match)[1] == "A friend クラケ"
    assert "1 void card" in organiser.get("/cards/umi").text
    stored(organiser.post("/api/cards/umi/void", card="クラケ", void=False))
    assert len(organiser.get("/api/cards/umi").json["cards"]) == 1
    assert refusal(organiser.post("/api/cards/kds/void", card="金野")) == (422, "card-shipped")


THRICE = "A play 金野\nA skill 金野\nA end\nB play 徳光\nB battle 徳光 > 金野\nB resolve\nB end"


def test_replacing_a_card_offers_to_change_the_steps_that_name_it(organiser):
    match, change = organiser.create(sheet("kds", THRICE)), {"replace": 2, "line": "A play 長尾"}
    more = preview(organiser, match, change).json["following"]
    assert more == [
        {"replace": 3, "line": "A skill 長尾"},
        {"replace": 6, "line": "B battle 徳光 > 長尾"},
    ]
    correct(organiser, match, change, *more)
    assert not organiser.read(match)["needs_repair"]


def test_a_preview_says_what_would_still_be_broken(organiser):
    match = organiser.create(sheet("kds", "A play 金野\n~ A skill 徳光\nA end"))
    shown = preview(organiser, match, {"replace": 2, "line": "A play 長尾"}).json
    assert (shown["flagged"], [step["step"] for step in shown["broken"]]) == ([], [3])


def test_the_winning_attack_offers_to_end_the_match(organiser):
    lines = "A move イルカ > deck > sea\nA start\nA end\nB end\nA attack イルカ > player"
    match = organiser.create(sheet("umi", lines, "card: イルカ, 3\nsize B: 6"))
    finishing = organiser.get(f"/_ui/matches/{match}/recorder").json["finishing"]
    assert finishing == {"lines": ["A resolve"], "outcome": "Aoi wins (final attack)."}
