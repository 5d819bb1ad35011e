"""Matches that players start, record and confirm."""

import pytest

from tests.players import player_of
from tests.sheets import sheet
from tests.tournament import Event, refusal, stored
from tests.web.scoring import correct, scorer_of, write


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


@pytest.fixture
def haru(organiser):
    return player_of(organiser, "Haru")


def counted(client):
    figures = client.get("/api/stats/kds").json
    assert [bool(each["rating"]) for each in figures["players"]] == [True] * 2 * figures["matches"]
    return figures["matches"]


def test_a_player_needs_one_seat(aoi):
    def started(text):
        return refusal(aoi.post("/api/matches", sheet=text))

    assert started(sheet("kds").replace("Aoi", "Ren")) == (403, "needs-own-seat")
    assert started(sheet("kds").replace("Haru", "aoi")) == (422, "needs-opponent")
    assert started(sheet("kds", header="tournament: abc")) == (403, "not-own-tournament")


def test_each_seat_sees_only_its_own_secrets(organiser, spectator, aoi, haru):
    match = aoi.create(sheet("kds", "A start", "deck A: 寺島 x20"))
    correct(haru, match, {"amend": "deck B: 浜田 x20"})
    organiser.enter(match, "A holds 寺島", "B holds 浜田")
    readers = aoi, haru, player_of(organiser, "Ren"), spectator
    paths = [f"/matches/{match}{part}" for part in ("", "/sheet", "/json", "/html?copy=A")]
    paths += [f"/matches/{match}/html?copy=B", f"/api/matches/{match}", "/me"]
    seen = [
        "".join(reader.get(path).text.replace("\\u", "") for path in paths) for reader in readers
    ]
    assert [("寺島" in each, "浜田" in each) for each in seen] == [
        (True, False),
        (False, True),
        *[(False, False)] * 2,
    ]


def test_it_counts_once_confirmed_and_a_change_asks_again(organiser, aoi, haru):
    match = aoi.create(sheet("kds", "A play 金野"))
    assert refusal(haru.send(match, "confirm")) == (422, "confirm-when-over")
    haru.enter(match, "B concede")
    assert (counted(aoi), aoi.read(match)["unconfirmed"]) == (0, ["B"])
    assert refusal(aoi.send(match, "confirm")) == (403, "others-to-confirm")
    assert refusal(haru.send(match, "confirm", head=1)) == (409, "stale-head")
    write(haru, match, "confirm")
    assert counted(aoi) == 1

    correct(aoi, match, {"insert_before": 2, "line": "A holds 長尾"})
    write(haru, match, "notes", step=1, text="Well played")
    correct(organiser, match, {"amend": "archetype A: Rush"})
    assert counted(aoi) == 1
    for changer, other, card in ((aoi, haru, "金野"), (haru, aoi, "長尾")):
        correct(changer, match, {"amend": f"event: {card}"})
        assert (counted(aoi), changer.send(match, "confirm").status_code) == (1, 403)
        write(other, match, "confirm")
        assert "unconfirmed" not in aoi.read(match)
    correct(scorer_of(organiser, match), match, {"amend": "event:"})
    assert aoi.read(match)["unconfirmed"] == ["A", "B"]
    write(organiser, match, "confirm")
    assert counted(aoi) == 1


def winners(client):
    return {each["name"]: each["wins"] for each in client.get("/api/stats/kds").json["players"]}


@pytest.mark.parametrize("settler", ["opponent", "organiser confirms", "organiser reports"])
def test_a_confirmed_result_counts_until_another_is_agreed(organiser, aoi, haru, kifuda, settler):
    match = aoi.create(sheet("kds", "A play 金野\nB concede"))
    write(haru, match, "confirm")
    write(haru, match, "undo")
    haru.enter(match, "A end", "B end")
    assert winners(organiser) == {"Aoi": 1, "Haru": 0}
    assert organiser.get("/api/matches?is=unconfirmed").json["total"] == 1
    assert "Changed since it was confirmed" in organiser.get("/").text
    assert refusal(haru.send(match, "void")) == (403, "organiser-voids")
    assert kifuda("verify").exit_code == 0

    (organiser if settler == "organiser reports" else haru).enter(match, "result: B")
    if settler != "organiser reports":
        assert winners(organiser) == {"Aoi": 1, "Haru": 0}
        write(aoi if settler == "opponent" else organiser, match, "confirm")
    assert winners(organiser) == {"Aoi": 0, "Haru": 1}
    assert organiser.get("/api/matches?is=unconfirmed").json["total"] == 0


@pytest.mark.parametrize("route", ["confirm", "void"])
def test_a_note_does_not_make_a_page_stale(aoi, haru, route):
    match = aoi.create(sheet("kds", "A play 金野\nB concede"))
    seen = haru.read(match)["head"]
    write(aoi, match, "notes", step=1, text="Good game")
    correct(aoi, match, {"insert_before": 2, "line": "A holds 長尾"})
    stored(haru.send(match, route, head=seen))


def test_nobody_writes_their_own_win_and_confirms_it(aoi, haru):
    match = aoi.create(sheet("kds", "A start"))
    haru.enter(match, "result: B")
    assert (haru.send(match, "confirm").status_code, counted(aoi)) == (403, 0)
    write(aoi, match, "confirm")
    assert counted(aoi) == 1


def test_whether_it_counts_survives_an_export(aoi, haru, kifuda, write, tmp_path):
    matches = [aoi.create(sheet("kds", "result: A")) for _ in range(2)]
    stored(haru.send(matches[0], "confirm"))
    other = tmp_path / "other.db"
    kifuda("import", write(kifuda("export", "--events").stdout), "--db", other)
    assert '"matches": 1' in kifuda("stats", "kds", "--json", "--db", other).stdout
    assert kifuda("verify").exit_code == 0


def test_a_seat_cannot_be_taken_to_read_its_secrets(organiser, aoi, haru):
    match = aoi.create(sheet("kds", "A start").replace("Haru", "Hrau"))
    correct(aoi, match, {"amend": "B: Haru"})
    haru.enter(match, "B holds 浜田")
    player_of(organiser, "Ren")
    for writer, lines in (
        (aoi, ["A: Haru", "B: Aoi"]),
        (aoi, ["B: Ren"]),
        (scorer_of(organiser, match), ["B: Ren"]),
    ):
        refused = writer.send(match, "corrections", changes=[{"amend": each} for each in lines])
        assert refusal(refused) == (403, "seats-are-set")


def test_a_player_cannot_change_a_result_that_nobody_would_be_asked_about(organiser, aoi):
    match = organiser.create(sheet("kds", "A play 金野\nA concede"))
    for route in ("undo", "void"):
        assert aoi.send(match, route).status_code == 403
    others = [{"insert_before": 2, "line": "B holds 長尾"}]
    assert refusal(aoi.send(match, "corrections", changes=others)) == (403, "own-hand-only")
    correct(aoi, match, {"insert_before": 2, "line": "A holds 長尾"})
    assert counted(aoi) == 1


def test_players_void_their_own_match_until_it_has_counted(aoi, haru):
    match = aoi.create(sheet("kds", "result: A"))
    write(haru, match, "void")
    write(haru, match, "void", void=False)
    write(haru, match, "confirm")
    assert refusal(haru.send(match, "void")) == (403, "organiser-voids")


def test_both_get_one_rematch_which_needs_confirming_too(aoi, haru):
    match = aoi.create(sheet("kds", "result: A"))
    path, body = f"/_ui/matches/{match}/rematch", {"date": "2026-11-03"}
    (again,) = {p.http.post(path, json=body, headers=p.headers).json["id"] for p in (haru, aoi)}
    haru.enter(again, "result: B")
    assert aoi.read(again)["unconfirmed"] == ["A"]


def test_a_player_enters_with_a_deck_and_reports_at_their_own_table(
    organiser, spectator, aoi, haru
):
    cards = [{"name": "寺島", "count": 20}]
    deck = stored(aoi.post("/api/decks", game="kds", name="Ambush", cards=cards))["id"]
    event = Event(organiser, ["Ren", "Mio"])
    entry = f"/api/me/entries/{event.id}"
    assert refusal(haru.post(entry, deck=deck)) == (404, "no-such-deck")
    for player, route, body in (
        (aoi, "", {}),
        (aoi, "/drop", {}),
        (aoi, "", {"deck": deck}),
        (haru, "", {}),
    ):
        stored(player.post(entry + route, **body))
    page = f"{event.page}/players/{event.player('Aoi')}"
    assert ["寺島" in each.get(page).text for each in (aoi, haru, spectator)] == [
        True,
        False,
        False,
    ]
    event.pair("Aoi, Ren\nHaru, Mio")
    assert refusal(aoi.post(entry)) == (403, "entries-closed")
    assert f"{event.page}/tables/1" in aoi.get("/me").text
    assert refusal(event.tell(2, client=aoi, wins_a=1)) == (403, "not-your-match")
    match = event.play("A start", client=aoi)
    assert "deck A: 寺島 x20" in aoi.get(f"/matches/{match}/sheet").text
    event.report(1, client=aoi, wins_b=1)
    event.report(2, client=haru, wins_a=1)
    assert event.counted() == 2
    event.pair()
    assert event.tell(1, round=1, client=aoi, wins_a=1).status_code == 403
    assert refusal(aoi.send(match, "undo")) == (403, "record-is-closed")
