"""A secret is its owner's until the owner opens it. The players and their decks are invented."""

import io
import re

import pytest
from PIL import Image

from schemas.games import SPECS
from schemas.model.decks import stock_decks
from tests.client import Client, asked
from tests.players import player_of
from tests.sheets import sheet
from tests.tournament import Event, refusal, stored, words_of
from tests.web.scoring import correct, scorer_of, write

PARTS = ("", "/sheet", "/json", "/html?copy=A", "/html?copy=B")
LIST = "deck A: 金野, 寺島 x19\narchetype A: Ambush"
CARDS = [{"name": "金野"}, {"name": "寺島", "count": 19}]


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


@pytest.fixture
def haru(organiser):
    return player_of(organiser, "Haru")


@pytest.fixture(autouse=True)
def no_engine(monkeypatch):
    """A download would queue its review."""
    monkeypatch.setattr("web.pages.studying._ready_review", lambda copy: None)


def seen(client, match, *words):
    """Which of those words this reader finds on the match's pages, in history or in statistics."""
    paths = [f"/matches/{match}{part}" for part in PARTS]
    paths += [
        f"/api/matches/{match}/corrections",
        "/",
        "/?csv=1",
        "/api/stats/kds",
        "/stats/kds/decks",
    ]
    text = "".join(client.get(path).text for path in paths)
    text = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text)
    return {word for word in words or ("寺島", "Ambush") if word in text}


def played(starter, other, header=LIST):
    match = starter.create(sheet("kds", "A play 金野\nB concede", header))
    write(other, match, "confirm")
    return match


def test_a_players_list_and_its_name_stay_closed_until_they_open_it(
    organiser, spectator, aoi, haru
):
    match = aoi.create(sheet("kds", "A play 金野", LIST))
    assert seen(haru, match) == seen(spectator, match) == set()
    haru.enter(match, "B concede")
    write(organiser, match, "confirm")
    assert seen(haru, match) == seen(spectator, match) == set()
    assert seen(aoi, match) == {"寺島", "Ambush"}
    for other in (haru, organiser):
        assert refusal(other.send(match, "reveal", lists={"A": True})) == (403, "not-your-list")
    write(aoi, match, "reveal", lists={"A": True})
    assert seen(spectator, match) == {"寺島", "Ambush"}
    write(aoi, match, "reveal", lists={"A": False})
    assert seen(spectator, match) == set()


def test_the_organisers_correction_of_a_closed_list_stays_closed(organiser, spectator, aoi, haru):
    match = played(aoi, haru)
    correct(organiser, match, {"amend": "deck A: 金野 x2, 寺島 x18"})
    assert seen(spectator, match) == set()


def test_a_standing_choice_opens_lists_but_not_to_a_concession(spectator, aoi, haru, kifuda):
    earlier, kept = played(aoi, haru), played(aoi, haru, LIST.replace("寺島", "浜田"))
    write(aoi, kept, "reveal", lists={"A": False})
    warned, go_ahead = asked(aoi.post, "/api/me/lists", open=True)
    assert "finished matches" in warned
    stored(go_ahead())
    assert (seen(spectator, earlier, "寺島"), seen(spectator, kept, "浜田")) == ({"寺島"}, set())

    later = aoi.create(sheet("kds", "A play 金野", LIST.replace("寺島", "奥村")))
    haru.enter(later, "B concede")
    assert seen(haru, later, "奥村") == set()
    write(aoi, later, "reveal", hands=True)
    assert seen(haru, later, "奥村") == {"奥村"}
    stored(aoi.post("/api/me/lists", open=False))
    assert seen(spectator, earlier, "寺島", "奥村") == set()
    assert kifuda("verify").exit_code == 0


def test_a_closed_deck_is_closed_whoever_starts_its_match(organiser, spectator, aoi):
    deck = {"game": "kds", "name": "Ambush", "cards": CARDS}
    saved = stored(aoi.post("/api/decks", **deck))
    begun = organiser.create(sheet("kds", "A play 金野\nB concede", LIST))
    amended = organiser.create(sheet("kds", "A play 金野\nB concede"))
    correct(organiser, amended, *({"amend": line} for line in LIST.splitlines()))
    assert seen(spectator, begun) == seen(spectator, amended) == set()
    stored(aoi.post("/api/decks", **deck, **saved, open=True))
    assert "寺島" in spectator.get(f"/matches/{begun}/sheet").text
    assert "寺島" in spectator.get(f"/matches/{amended}/sheet").text


def test_the_organisers_offer_of_a_last_deck_does_not_open_it(organiser, spectator, aoi, haru):
    played(aoi, haru)
    assert seen(spectator, organiser.create(sheet("kds", "A concede", LIST))) == set()


def test_a_closed_copy_of_a_stock_deck_does_not_close_it(organiser, spectator, haru):
    stock = stock_decks(SPECS["kds"])[0]
    cards = [{"name": name, "kind": kind} for name, kind, _ in stock.cards]
    stored(haru.post("/api/decks", game="kds", name="Mine", cards=cards))
    listed = ", ".join(f"{name}/{kind}" for name, kind, _ in stock.cards)
    match = organiser.create(sheet("kds", "A concede", f"deck A: {listed}"))
    assert "deck A:" in spectator.get(f"/matches/{match}/sheet").text


def test_an_imported_sheet_opens_with_its_result(organiser, spectator, aoi):
    stored(aoi.post("/api/decks", game="kds", name="Ambush", cards=CARDS))
    added = stored(organiser.post("/api/imports", text=sheet("kds", "A concede", LIST)))["added"]
    assert seen(spectator, added[0]) == {"寺島", "Ambush"}


def test_only_its_owner_finds_a_closed_decks_record(organiser, spectator, aoi, haru):
    deck = stored(aoi.post("/api/decks", game="kds", name="Ambush", cards=CARDS))["id"]
    played(aoi, haru)
    page = aoi.get(f"/decks/{deck}").text
    assert "1/1" in words_of(page).replace(" ", "")
    listed = re.search("list=([0-9a-f]+)", page)[1]
    readers = aoi, organiser, haru, spectator
    totals = [each.get(f"/api/matches?list={listed}").json["total"] for each in readers]
    assert totals == [1, 1, 0, 0]


@pytest.mark.parametrize("ending", ["B concede", "result: A"])
@pytest.mark.parametrize("starter", ["Aoi", "Haru", "organiser"])
def test_nobody_reads_a_hand_by_conceding_and_reopening(organiser, aoi, haru, starter, ending):
    match = {"Aoi": aoi, "Haru": haru, "organiser": organiser}[starter].create(
        sheet("kds", "A start")
    )
    aoi.enter(match, "A holds 寺島", "# Bluffing")
    haru.enter(match, ending)
    haru.send(match, "confirm")
    write(haru, match, "reveal", hands=True)
    assert seen(haru, match, "寺島", "Bluffing") == set()

    write(aoi, match, "reveal", hands=True)
    assert seen(haru, match, "寺島", "Bluffing") == {"寺島", "Bluffing"}
    write(haru, match, "undo")
    aoi.enter(match, "A holds 浜田")
    haru.enter(match, ending)
    assert seen(haru, match, "寺島", "浜田") == set()
    write(organiser, match, "reveal", hands=True)
    assert seen(haru, match, "浜田") == {"浜田"}


def test_nor_by_making_the_other_players_step_the_last(organiser, aoi, haru):
    match = aoi.create(sheet("kds", "A holds 寺島\nA set academic > 10"))
    correct(haru, match, {"insert_before": 1, "line": "A set skill > 19"})
    correct(haru, match, {"insert_before": 1, "line": "A start"})
    assert seen(haru, match, "寺島") == set()


def test_nor_does_one_scorer_read_anothers_hand_or_the_organisers_list(organiser):
    match = organiser.create(sheet("kds", "A start", LIST))
    first, second = scorer_of(organiser, match), scorer_of(organiser, match)
    second.enter(match, "B holds 浜田")
    first.enter(match, "A concede")
    assert seen(first, match, "寺島", "浜田") == set()
    write(second, match, "reveal", hands=True)
    assert seen(first, match, "寺島", "浜田") == {"浜田"}
    write(organiser, match, "reveal", hands=True)
    assert seen(first, match, "寺島") == {"寺島"}


def test_the_organisers_list_opens_when_a_scorer_has_seen_the_match_through(organiser, spectator):
    match = organiser.create(sheet("kds", "A start", LIST))
    scorer = scorer_of(organiser, match)
    while not (read := scorer.read(match))["result"]:
        scorer.enter(match, f"{read['final']['active']} end")
    assert seen(spectator, match, "寺島") == {"寺島"}


def test_a_scorer_who_missed_a_turn_has_not_seen_the_match_through(organiser, spectator):
    match = organiser.create(sheet("kds", "A start", LIST))
    scorer = scorer_of(organiser, match)
    scorer.enter(match, "A missed")
    while not (read := scorer.read(match))["result"]:
        scorer.enter(match, f"{read['final']['active']} end")
    assert seen(spectator, match, "寺島") == set()


def test_a_private_note_is_only_in_its_writers_copy(organiser, aoi, haru):
    match, ren = played(aoi, haru), player_of(organiser, "Ren")
    for writer in (aoi, ren):
        stored(writer.post(f"/api/matches/{match}/variations", step=1, lines=[], note="Just mine"))
    copies = [(writer, copy) for writer in (aoi, ren) for copy in ("A", "B", "share")]
    held = [
        "Just mine" in who.get(f"/matches/{match}/html?copy={copy}").text for who, copy in copies
    ]
    assert held == [True, False, False, False, False, False]


def test_the_engine_works_on_the_readers_view(organiser, aoi, haru):
    """The cards offered for a hand are narrowed by a list only for those who may read it."""
    match = played(aoi, haru)
    for reader, knows_list in ((aoi, True), (haru, False)):
        offered = reader.get(f"/_ui/matches/{match}/holdable/1/A").json["cards"]
        assert ({card["name"] for card in offered} <= {"金野", "寺島"}) == knows_list


def test_a_shared_line_that_may_name_a_closed_card_is_its_writers(organiser, aoi, haru):
    match = played(aoi, haru)
    stored(organiser.post(f"/api/matches/{match}/variations", step=1, lines=["A play 寺島"]))
    lists = [
        each.get(f"/api/matches/{match}/variations").json["variations"] for each in (aoi, haru)
    ]
    assert list(map(len, lists)) == [1, 0]


@pytest.mark.parametrize("kind", ["players", "scorers"])
def test_each_list_stays_its_seats_in_a_rematch(app, organiser, aoi, haru, kind):
    match = (aoi if kind == "players" else organiser).create(sheet("kds", "A start"))
    first, second = (aoi, haru) if kind == "players" else (Client(app), Client(app))
    for browser in (first, second) if kind == "scorers" else ():
        browser.get(f"/sign-in?key={stored(organiser.post(f'/api/matches/{match}/links'))['key']}")
    correct(first, match, {"amend": "deck A: 寺島 x20"})
    correct(second, match, {"amend": "deck B: 浜田 x20"})
    second.enter(match, "B concede")
    asked_for = [
        each.http.post(
            f"/_ui/matches/{match}/rematch", json={"date": "2026-05-01"}, headers=each.headers
        )
        for each in (first, second)
    ]
    (rematch,) = {answer.json["id"] for answer in asked_for}
    sheets = [each.get(f"/matches/{rematch}/sheet").text for each in (first, second)]
    assert [("寺島" in each, "浜田" in each) for each in sheets] == [(True, False), (False, True)]
    correct(second, rematch, {"amend": "deck B: 奥村 x20"})


def test_a_card_is_public_once_someone_has_seen_it(organiser, spectator, aoi, haru):
    match = aoi.create(sheet("umi", "A start"))

    def knows():
        paths = ("/api/cards/umi", "/cards/umi", f"/_ui/matches/{match}/cards")
        return ["Hidden Eel" in haru.get(path).text for path in paths]

    aoi.enter(match, "card: Hidden Eel, 1")
    assert not any(knows())
    aoi.enter(match, 'A holds "Hidden Eel"')
    assert not any(knows())
    aoi.enter(match, "A friend ?", 'A deploy "Hidden Eel"')
    assert all(knows())


def test_a_card_in_a_hand_can_be_photographed_and_the_photo_waits_too(aoi, haru):
    match, picture = aoi.create(sheet("umi", "A start")), io.BytesIO()
    aoi.enter(match, "card: Eel, 1", "A holds Eel")
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    path = f"/_ui/matches/{match}/photo?card=Eel"
    (address,) = aoi.http.post(path, data=picture.getvalue(), headers=aoi.headers).json.values()
    pages = [each.get(f"/matches/{match}/record").text for each in (aoi, haru)]
    assert [address in page for page in pages] == [True, False]


@pytest.mark.parametrize("secret", [LIST, "A start\nA holds 寺島"], ids=["list", "hand"])
@pytest.mark.parametrize("names", [["A: Ren"], ["A: Haru", "B: Aoi"]], ids=["replaced", "swapped"])
def test_a_seat_with_its_players_secrets_is_given_to_nobody(organiser, aoi, haru, secret, names):
    match = aoi.create(sheet("kds", "", secret))
    changes = [{"amend": name} for name in names]
    writers = organiser, scorer_of(organiser, match)
    refusals = [refusal(each.send(match, "corrections", changes=changes)) for each in writers]
    assert refusals == [(422, "seat-has-secrets"), (403, "seats-are-set")]
    text = organiser.get(f"/matches/{match}/sheet").text.replace("A: Aoi", "A: Ren")
    text = re.sub("player A.*", "", text)
    assert refusal(organiser.post("/api/imports", text=text, correct=True))[1] == "seat-has-secrets"


def test_nor_is_an_entry_with_a_closed_list(organiser, aoi, haru):
    event = Event(organiser, 0)
    deck = stored(aoi.post("/api/decks", game="kds", name="Ambush", cards=CARDS))["id"]
    stored(aoi.post(f"/api/me/entries/{event.id}", deck=deck))
    refused = event.post(f"entries/{event.player('Aoi')}", name="Haru")
    assert refusal(refused) == (422, "entry-has-secrets")


def test_undoing_ones_own_step_is_not_standing_by_the_result(aoi, haru):
    match = aoi.create(sheet("kds", "A start"))
    aoi.enter(match, "A holds 寺島", "A play 金野")
    haru.enter(match, "result: B")
    write(aoi, match, "undo", last="change")
    assert seen(haru, match, "寺島") == set()


def test_only_its_keeper_opens_a_decks_matches_and_closing_follows_too(
    organiser, spectator, aoi, haru
):
    deck = {"game": "kds", "name": "Ambush", "cards": CARDS}
    saved, match = stored(aoi.post("/api/decks", **deck)), played(aoi, haru)

    def is_open_after(writer, is_open):
        saved.update(stored(writer.post("/api/decks", **deck, **saved, open=is_open)))
        return "寺島" in spectator.get(f"/matches/{match}/sheet").text

    assert "kept it closed" in asked(organiser.post, "/api/decks", **deck, **saved, open=True)[0]
    steps = (organiser, True), (aoi, True), (aoi, False)
    assert [is_open_after(*step) for step in steps] == [False, True, False]


def test_a_contested_match_does_not_open_its_confirmed_list(organiser, spectator, aoi, haru):
    match = played(aoi, haru)
    cards = [{"name": "金野", "count": 20}]
    stored(aoi.post("/api/decks", game="kds", name="Plain", cards=cards, open=True))
    correct(aoi, match, {"amend": "deck A: 金野 x20"}, {"amend": "archetype A: Plain"})
    assert seen(spectator, match) == set()
    stored(organiser.post("/api/cards/kds", card={"name": "Newcomer", "combat": 1, "lesson": 1}))
    correct(organiser, match, {"amend": "deck B: Newcomer x20"})
