"""Two live matches that differ only in secrets look the same to a spectator and a scorer."""

import re

import pytest

from tests.client import Client
from tests.sheets import sheet
from tests.web.scoring import correct, preview, scorer_of, write
from web import create_app

PATHS = ["/", "/matches/m1", "/matches/m1/sheet", "/api/matches/m1", "/api/matches/m1/corrections"]
SIZES = "size A: 21\nsize B: 21"  # Anyone at the table can count a deck.
PLAIN = (SIZES, ["A play 武田", "A choose ?", "A end", "B play 金野", "B end", "A play 浜田"])
SECRETIVE = {
    "deck lists": ("deck A: 武田, 浜田, 長尾 x19\ndeck B: 金野, 寺島 x20", PLAIN[1]),
    "a card that the list rules out": (
        "deck A: 武田, 長尾 x20\nsize B: 21",
        [*PLAIN[1][:-1], "A play 浜田 !"],
    ),
    "hands": (SIZES, ["B holds 寺島", *PLAIN[1][:3], "A holds 長尾, 浜田", *PLAIN[1][3:]]),
    "notes on hands": (SIZES, [*PLAIN[1], "B holds 寺島 # 寺島 again", "# and 長尾"]),
    "a hand that no longer fits": (SIZES, [*PLAIN[1], "~ B holds 寺島 # 寺島 again"]),
    "武田's answer": (SIZES, ["A play 武田", "A choose 長尾 # took 長尾", *PLAIN[1][2:]]),
}


@pytest.fixture
def hall(tmp_path, monkeypatch):
    """Makes a site with a log of its own, so that both matches can have one id and one clock."""
    monkeypatch.setattr("recorder.storage.events.now", lambda: 1_800_000_000_000)
    apps = []

    def make():
        apps.append(create_app(tmp_path / f"{len(apps)}.db", key=Client.KEY))
        return Client(apps[-1], Client.KEY), Client(apps[-1])

    yield make
    for app in apps:
        app.extensions["kifuda"].store.close()


def seen_by(client):
    responses = [client.get(f"{path}?lang={to}") for path in PATHS for to in ("en", "ja")]
    assert {response.status_code for response in responses} == {200}
    return [(response.text, response.headers["ETag"]) for response in responses]


def watched(hall, header, lines):
    """Each different thing that a spectator sees as the lines are entered."""
    organiser, spectator = hall()
    organiser.create(sheet("kds", header=f"id: m1\n{header}"))
    views = [seen_by(spectator)]
    for line in lines:
        organiser.enter("m1", line)
        if (view := seen_by(spectator)) != views[-1]:
            views.append(view)
    return views


def telling(views):
    """The secrets under which a reader sees something else than in the plain match."""
    plain = views(*PLAIN)
    return [secret for secret, match in SECRETIVE.items() if views(*match) != plain]


def sent_whole(hall, header, lines):
    organiser, spectator = hall()
    organiser.create(sheet("kds", "\n".join(lines), f"id: m1\n{header}"))
    return organiser, spectator


def test_a_match_watched_line_by_line(hall):
    assert telling(lambda *match: watched(hall, *match)) == []


def test_a_match_sent_as_a_sheet(hall):
    assert telling(lambda *match: seen_by(sent_whole(hall, *match)[1])) == []
    assert telling(lambda *match: seen_by(sent_whole(hall, *match)[0])) == list(SECRETIVE)


def test_only_a_writer_learns_the_head(organiser, spectator):
    match = organiser.create(sheet("kds", "A holds 金野"))
    assert organiser.read(match)["head"] == 2
    assert "head" not in spectator.read(match)


@pytest.mark.parametrize("ending", ["A concede", "result: draw"])
def test_secrets_open_when_the_match_ends(organiser, spectator, ending):
    lines = "B holds 寺島\nA play 武田\nA choose 長尾"
    organiser.create(sheet("kds", lines, "id: m1\ndeck A: 武田, 浜田, 長尾 x18"))

    def shown():
        text = spectator.get("/matches/m1/sheet").text
        return [name in text for name in ("寺島", "長尾", "浜田")]

    assert shown() == [False] * 3
    organiser.enter("m1", ending)
    assert shown() == [True] * 3


def entering(line):
    return "events", {"line": line}


def changing(*changes):
    return "corrections", {"changes": changes}


OPENING = "A start\nA play 武田\nA choose ?\nA end\nB play 金野"
HOLDS = entering("B holds 寺島 # 寺島 again")
UNDO, REDO = ("undo", {}), ("redo", {})
NAMED = changing({"replace": 3, "line": "A choose 長尾 # took 長尾"})
# What the organiser does in the match with secrets, and in the one without.
DEEDS = {
    "a list of the usual size": ([changing({"amend": "deck B: 金野, 寺島 x19"})], []),
    "a list of another size": (
        [changing({"amend": "deck B: 寺島 x21"}), changing({"amend": "deck B: 浜田 x21"})],
        [changing({"amend": "size B: 21"})],
    ),
    "a list taken away": ([changing({"amend": f"deck A:{to}"}) for to in (" 寺島 x20", "")], []),
    "a new card in a list": ([changing({"amend": "deck B: 金野, 新人 x19"})], []),
    "a new card in a hand": ([entering("B holds 新人")], []),
    "a full hand": ([entering("B holds 寺島, 長尾, 浜田, 上野, 片岡")], []),
    "an inserted hand": ([changing({"insert_before": 2, "line": "B holds 寺島 # 寺島"})], []),
    "a hand undone": ([HOLDS, UNDO], []),
    "a hand redone": ([HOLDS, UNDO, REDO], []),
    "a hand replaced": ([HOLDS, changing({"replace": 6, "line": "B holds 長尾 # 長尾"})], []),
    "a hand retracted with an open step": (
        [HOLDS, changing({"retract": 5}, {"retract": 6})],
        [changing({"retract": 5})],
    ),
    "a hand after an undo": ([UNDO, HOLDS], [UNDO]),
    "a hand, then a card's fix": (
        [HOLDS, entering("card: 寺島, instructor, 9, 9")],
        [entering("card: 寺島, instructor, 9, 9")],
    ),
    "a note withdrawn": ([HOLDS, ("notes/erase", {"step": 6, "index": 0})], []),
    "a note on 武田's answer": ([("notes", {"step": 3, "text": "長尾"})], []),
    "武田's answer named": ([NAMED], []),
    "武田's answer retracted": ([NAMED, changing({"retract": 3})], [changing({"retract": 3})]),
    "武田's answer left unfit": ([NAMED, changing({"retract": 2})], [changing({"retract": 2})]),
    "武田's answer replaced": (
        [NAMED, changing({"replace": 3, "line": "A skip !"})],
        [changing({"replace": 3, "line": "A skip !"})],
    ),
}


def at_the_recorder(scorer):
    """Everything that a scorer is told, as it looks, previews, is refused, writes and undoes."""

    def looking():
        parts = ("recorder", "cards", "lines/2", "lines/4", "lines/99")
        steps = scorer.get("/api/matches/m1/corrections?include=steps")
        return [steps, *(scorer.get(f"/_ui/matches/m1/{part}") for part in parts)]

    tried = ["B holds 徳光, 大柳, 武田, 中村", "B move 徳光 > hand > out", "B play 新人", "A end"]
    told = [*looking(), scorer.get("/api/matches/m1"), scorer.send("m1", "redo")]
    told += [preview(scorer, "m1", {"retract": step}) for step in (1, 2, 5, 6)]
    told += [preview(scorer, "m1", {"replace": 2, "line": "A play 大柳"})]
    told += [preview(scorer, "m1", {"insert_before": 5, "line": "B concede"})]
    told += [scorer.send("m1", "notes/erase", step=3, index=0)]
    told += [scorer.send("m1", line=line) for line in [*tried, "B play 新人 !"]]
    told += [scorer.send("m1", "undo"), *looking()]
    told += [scorer.get(f"/matches/m1{page}") for page in ("", "/record", "/sheet")]
    # A writer must know the head, and the identities by which its taps name copies.
    return [(each.status_code, re.sub(r'"(head|by)":\d+', "", each.text)) for each in told]


def test_secrets_that_come_and_go_in_corrections(hall):
    seen = {}  # Many secrets have the same plain match to be compared with.

    def views(deeds):
        if repr(deeds) not in seen:
            organiser, spectator = hall()
            organiser.create(sheet("kds", OPENING, "id: m1"))
            organiser.create(sheet("kds", header="id: m2\ncard: 新人, instructor, 3, 2"))
            for route, body in deeds:
                write(organiser, "m1", route, **body)
            before, at_table = seen_by(spectator), at_the_recorder(scorer_of(organiser, "m1"))
            seen[repr(deeds)] = before, at_table, seen_by(spectator)
        return seen[repr(deeds)]

    assert [secret for secret, (one, other) in DEEDS.items() if views(one) != views(other)] == []


def test_a_scorer_of_a_match_sent_as_a_sheet(hall):
    assert (
        telling(lambda *match: at_the_recorder(scorer_of(sent_whole(hall, *match)[0], "m1"))) == []
    )


def test_a_card_line_does_not_give_a_list_away(organiser, spectator):
    organiser.create(sheet("umi", "A start", "id: m1\ncard: イルカ, 3\ndeck A: イルカ x16"))
    assert "イルカ" not in spectator.get("/matches/m1/sheet").text
    organiser.enter("m1", "A move イルカ > hand > sea")
    assert "card: イルカ, 3" in spectator.get("/matches/m1/sheet").text


def test_a_note_on_a_hand_stays_private_when_an_open_step_replaces_it(organiser, spectator):
    match = organiser.create(sheet("kds", "B holds 寺島 # 寺島 again"))
    correct(organiser, match, {"replace": 1, "line": "B mulligan # in the open"})
    assert spectator.read(match)["steps"][0]["notes"] == ["in the open"]


def test_secrets_close_again_when_a_match_is_reopened(organiser, spectator):
    match = organiser.create(sheet("kds", "B holds 寺島\nA concede"))
    write(organiser, match, "undo")
    assert spectator.lines(match) == []


def test_a_hand_that_no_longer_fits_does_not_move_the_table_on(organiser, spectator):
    lines = "A play 浜田\nA end\nA choose skill\nB holds 金野, ?, ?, ?, ?, ?"
    match = organiser.create(sheet("kds", lines))
    correct(organiser, match, {"retract": 4})
    assert organiser.read(match)["final"] == spectator.read(match)["final"]
