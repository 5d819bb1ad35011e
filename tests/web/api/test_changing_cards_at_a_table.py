"""A table's change to a card stays for later matches, at once or when the organiser accepts it."""

import pytest

from recorder.store import Store
from recorder.streams.card_proposals import with_proposals
from schemas import limits
from schemas.games import SPECS
from tests.client import Client
from tests.players import player_of
from tests.recorder.logs import carry
from tests.sheets import sheet
from tests.tournament import Event, refusal, stored
from tests.web.pages.test_rematches import passed_on, rematch
from tests.web.scoring import correct, scorer_of, write
from web import create_app

SEEN = "A start\nA friend イルカ"
STRONGER = "card: イルカ, 4"
PROPOSALS = "/api/cards/umi/proposals"


@pytest.fixture(autouse=True)
def dolphin(organiser):
    stored(organiser.post("/api/cards/umi/sets", text="イルカ, 3"))


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


def listed(client):
    return {card["name"]: card for card in client.get("/api/cards/umi").json["cards"]}


def power_in(client, match_id):
    cards = client.get(f"/_ui/matches/{match_id}/cards").json.values()
    return next(card["stats"]["power"] for card in cards if card["name"] == "イルカ")


def waiting(organiser):
    return organiser.get(PROPOSALS).json["proposals"]


def changed_by(client, *lines):
    match_id = client.create(sheet("umi", SEEN))
    client.enter(match_id, *lines)
    return match_id


def test_the_organisers_change_is_in_the_rematch_and_the_catalogue(organiser):
    match = changed_by(organiser, STRONGER, "B concede")
    assert power_in(organiser, rematch(organiser, match).json["id"]) == 4
    assert (listed(organiser)["イルカ"]["power"], waiting(organiser)) == (4, [])


def test_a_table_with_an_older_version_does_not_undo_an_erratum(organiser):
    match = organiser.create(sheet("umi", SEEN))
    stored(organiser.post("/api/cards/umi", card={"power": 5}, replaces="イルカ"))
    organiser.enter(match, "card: イルカ, 3, guard")
    assert listed(organiser)["イルカ"].items() >= {"power": 5, "keywords": ["guard"]}.items()
    organiser.enter(match, "card: イルカ, 4, guard")
    assert listed(organiser)["イルカ"]["power"] == 5
    assert [each["change"] for each in waiting(organiser)] == ["イルカ: power 5 → 4"]


def test_an_imported_sheet_changes_no_card_of_the_catalogue(organiser):
    organiser.create(sheet("umi", SEEN, STRONGER))
    assert (listed(organiser)["イルカ"]["power"], waiting(organiser)) == (3, [])


def test_a_players_change_waits_and_serves_only_matches_that_they_start(organiser, aoi):
    match = changed_by(aoi, STRONGER, "A concede")
    own = [rematch(aoi, match).json["id"], aoi.create(sheet("umi"))]
    others = [each.create(sheet("umi")) for each in (organiser, player_of(organiser, "Haru"))]
    assert [power_in(organiser, each) for each in (*own, *others)] == [4, 4, 3, 3]
    (change,) = waiting(organiser)
    assert (change["change"], change["player"]) == ("イルカ: power 3 → 4", "Aoi")
    assert "1 change to a card waits" in organiser.get("/").text
    assert "waits" not in aoi.get("/").text.partition("<main")[2].partition("</main")[0]
    assert aoi.get(PROPOSALS).status_code == 403
    assert aoi.post(PROPOSALS, proposal=change["id"], accept=True).status_code == 403


def test_a_scorers_change_follows_the_rematches(app, organiser):
    match = organiser.create(sheet("umi", SEEN))
    scorer = scorer_of(organiser, match)
    scorer.enter(match, STRONGER)
    for _ in range(2):
        scorer.enter(match, "result: A concession")
        answer = rematch(scorer, match)
        scorer, match = passed_on(app, answer), answer.json["id"]
        assert power_in(scorer, match) == 4
    assert listed(organiser)["イルカ"]["power"] == 3


@pytest.mark.parametrize(("accept", "power"), [(True, 4), (False, 3)])
def test_the_organiser_decides_once_and_no_stored_match_changes(organiser, aoi, accept, power):
    match = changed_by(aoi, STRONGER)
    decision = {"proposal": waiting(organiser)[0]["id"], "accept": accept}
    stored(organiser.post(PROPOSALS, key="once", **decision))
    assert organiser.post(PROPOSALS, key="once", **decision).status_code == 200
    assert refusal(organiser.post(PROPOSALS, **decision)) == (409, "no-such-proposal")
    assert (listed(organiser)["イルカ"]["power"], waiting(organiser)) == (power, [])
    assert (power_in(aoi, match), power_in(aoi, aoi.create(sheet("umi")))) == (4, power)
    write(aoi, match, "undo", last="change")
    assert listed(organiser)["イルカ"]["power"] == power


def test_the_organiser_accepts_only_what_they_were_shown(organiser, aoi):
    match = changed_by(aoi, STRONGER)
    (shown,) = waiting(organiser)
    aoi.enter(match, "card: イルカ, 4, guard")
    assert organiser.post(PROPOSALS, proposal=shown["id"], accept=True).status_code == 409
    (both,) = waiting(organiser)
    assert both["after"] == "イルカ, 4, guard"


def test_an_undone_change_no_longer_waits(organiser, aoi):
    match = changed_by(aoi, STRONGER)
    write(aoi, match, "undo", last="change")
    assert (waiting(organiser), power_in(aoi, aoi.create(sheet("umi")))) == ([], 3)
    write(aoi, match, "redo", last="change")
    assert len(waiting(organiser)) == 1


def test_a_change_to_a_card_that_is_only_in_a_hand_gives_nothing_away(organiser):
    match = organiser.create(sheet("umi", "A holds イルカ\nA start"))
    organiser.enter(match, STRONGER)
    assert listed(organiser)["イルカ"]["power"] == 3
    organiser.enter(match, "A friend イルカ")
    assert listed(organiser)["イルカ"]["power"] == 4


def test_one_author_can_have_only_so_many_waiting(organiser, aoi, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_CARDS", 1)
    stored(organiser.post("/api/cards/umi/sets", text="タコ, 1"))
    changed_by(aoi, STRONGER, "card: イルカ, 5", "A deploy タコ", "card: タコ, 0")
    assert [each["after"] for each in waiting(organiser)] == ["イルカ, 5"]


def test_what_waits_and_what_is_decided_merge_both_ways(app, organiser, aoi, tmp_path, kifuda):
    changed_by(aoi, STRONGER)
    home, spec = app.extensions["kifuda"].store, SPECS["umi"]
    with Store(tmp_path / "away.db") as away:
        carry(home, away)
        carry(away, home)
        served = with_proposals(away.catalogue(spec), away.cards.waiting(spec))
        assert served.find("イルカ").stats == {"power": 4}
        (change,) = waiting(organiser)
        stored(organiser.post(PROPOSALS, proposal=change["id"], accept=False))
        carry(home, away)
        assert away.cards.waiting(spec) == []
    assert kifuda("verify", "--db", tmp_path / "away.db").exit_code == 0


@pytest.mark.parametrize("is_organiser", [True, False])
def test_a_new_card_leaves_the_catalogue_with_its_last_step(app, organiser, aoi, is_organiser):
    writer, anyone = organiser if is_organiser else aoi, Client(app)
    match = changed_by(writer, "card: タコ, 6")
    assert writer.send(match, line="A deploy タコ", joined=True).json["code"] == "overspending"
    assert "タコ" not in listed(anyone)
    writer.enter(match, "card: タコ, 1", "A deploy タコ")
    assert listed(anyone)["タコ"]["power"] == 1
    write(writer, match, "undo")
    assert "タコ" not in listed(anyone)
    write(writer, match, "redo")
    assert listed(anyone)["タコ"]["power"] == 1
    correct(writer, match, {"replace": 3, "line": "A move イルカ > hand > sea"})
    assert "タコ" not in listed(anyone)


def test_a_card_that_another_match_has_played_since_stays(organiser):
    first = changed_by(organiser, "card: タコ, 1", "A deploy タコ")
    changed_by(organiser, "A deploy タコ")
    write(organiser, first, "undo", last="change")
    assert "タコ" in listed(organiser)


def test_a_tournaments_table_keeps_its_change_for_its_pairing_alone(organiser):
    event = Event(organiser, game="umi", best_of=3)
    event.pair()
    scorer = event.scorer()
    event.play("A friend イルカ", STRONGER, "B concede", client=scorer)
    matches = [event.play(client=scorer), event.play(table=2)]
    assert [power_in(organiser, each) for each in matches] == [4, 3]


def power_for(player):
    return power_in(player, player.create(sheet("umi")))


def undo_and_redo(client, match_id, **which):
    write(client, match_id, "undo", **which)
    write(client, match_id, "redo", **which)


@pytest.mark.parametrize("by", ["herself", "her next match", "her opponent", "the organiser"])
def test_a_change_that_is_corrected_back_leaves_nothing(organiser, aoi, by):
    writer = {"her opponent": player_of(organiser, "Haru"), "the organiser": organiser}.get(by, aoi)
    match = changed_by(aoi, STRONGER)
    if by == "her next match":
        match = changed_by(aoi)
    writer.enter(match, "card: イルカ, 3")
    assert (waiting(organiser), power_for(aoi)) == ([], 3)
    write(writer, match, "undo", last="change")
    assert (len(waiting(organiser)), power_for(aoi)) == (1, 4)
    assert listed(organiser)["イルカ"]["power"] == 3


def test_the_organiser_can_change_a_card_to_and_fro_and_undo_each(organiser):
    match = changed_by(organiser, STRONGER, "card: イルカ, 3", STRONGER)
    powers = [listed(organiser)["イルカ"]["power"]]
    for way in ("undo",) * 3 + ("redo",) * 3:
        write(organiser, match, way, last="change")
        powers.append(listed(organiser)["イルカ"]["power"])
    assert powers == [4, 3, 4, 3, 4, 3, 4]


def test_a_void_match_has_no_change_waiting(organiser, aoi):
    match = changed_by(aoi, STRONGER)
    write(aoi, match, "void", void=True)
    assert (waiting(organiser), power_for(aoi)) == ([], 3)
    write(organiser, match, "void", void=False)
    assert (len(waiting(organiser)), power_for(aoi)) == (1, 4)


@pytest.mark.parametrize(
    ("change", "erratum"),
    [
        ("4", "5"),
        ("3, { on_deploy = [{ bury = 1 }] }", "3, { on_deploy = [{ draw = 1 }] }"),
        ("3, { on_attack = [{ draw = 1 }] }", "3, { on_deploy = [{ draw = 1 }] }"),
    ],
)
def test_a_change_that_clashes_with_an_erratum_waits_and_serves_no_match(
    organiser, aoi, change, erratum
):
    match = changed_by(aoi, f"card: イルカ, {change}", "A concede")
    stored(organiser.post("/api/cards/umi/sets", text=f"イルカ, {erratum}"))
    for later in (aoi.create(sheet("umi")), rematch(aoi, match).json["id"]):
        (card,) = aoi.get(f"/_ui/matches/{later}/cards").json.values()
        assert card["written"] == listed(organiser)["イルカ"]
    assert len(waiting(organiser)) == 1


@pytest.mark.parametrize("which", [{}, {"last": "change"}])
def test_undo_and_redo_reverse_none_of_the_organisers_decisions(organiser, aoi, which):
    declined = changed_by(aoi, STRONGER)
    stored(organiser.post(PROPOSALS, proposal=waiting(organiser)[0]["id"], accept=False))
    undo_and_redo(aoi, declined, **which)
    assert waiting(organiser) == []

    overruled = changed_by(organiser, STRONGER)
    stored(organiser.post("/api/cards/umi", card={"power": 3}, replaces="イルカ"))
    undo_and_redo(organiser, overruled, **which)
    assert (listed(organiser)["イルカ"]["power"], waiting(organiser)) == (3, [])

    voided = changed_by(aoi, "card: タコ, 1", "A deploy タコ")
    stored(organiser.post("/api/cards/umi/void", card="タコ", void=True))
    undo_and_redo(aoi, voided, **which)
    assert "タコ" not in listed(organiser)


RELYING = {
    "a set": lambda client: stored(client.post("/api/cards/umi/sets", text="タコ, 1")),
    "only new": lambda client: client.post("/api/cards/umi/sets", text="タコ, 1", only_new=True),
    "a list": lambda client: client.create(sheet("umi", "", "deck A: タコ x2")),
    "a step": lambda client: changed_by(client, "A deploy タコ"),
}


@pytest.mark.parametrize("rely", RELYING.values(), ids=RELYING)
def test_a_card_that_others_rely_on_is_no_longer_its_first_tables(organiser, aoi, rely):
    match = changed_by(aoi, "card: タコ, 0", "A deploy タコ", "card: タコ, 1")
    rely(organiser)
    undo_and_redo(aoi, match)
    assert waiting(organiser) == []
    aoi.enter(match, "card: タコ, 0")
    assert [each["change"] for each in waiting(organiser)] == ["タコ: power 1 → 0"]
    write(aoi, match, "undo")
    assert listed(organiser)["タコ"]["power"] == 1


def test_a_card_that_was_taken_back_returns_when_another_match_plays_it(organiser):
    first = changed_by(organiser, "card: タコ, 1", "A deploy タコ")
    second = changed_by(organiser, "A holds タコ")
    write(organiser, first, "undo")
    assert "タコ" not in listed(organiser)  # Or its staying would give the hand away.
    organiser.enter(second, "A deploy タコ")
    assert "タコ" in listed(organiser)


@pytest.mark.parametrize("rely", RELYING.values(), ids=RELYING)
def test_a_card_that_another_log_relies_on_outlasts_an_undo(app, organiser, tmp_path, rely):
    other = create_app(tmp_path / "away.db", key=Client.KEY)
    home, away = (each.extensions["kifuda"].store for each in (app, other))
    match = changed_by(organiser, "card: タコ, 1", "A deploy タコ")
    with away:
        carry(home, away)
        rely(Client(other, Client.KEY))
        write(organiser, match, "undo")
        carry(away, home)
        carry(home, away)
        assert all(each.catalogue(SPECS["umi"]).knows("タコ") for each in (home, away))


def test_changing_back_counts_once_the_catalogue_has_the_first_change(organiser, aoi):
    changed_by(aoi, STRONGER)
    stored(organiser.post("/api/cards/umi", card={"power": 4}, replaces="イルカ"))
    changed_by(aoi, "card: イルカ, 3")
    assert [each["change"] for each in waiting(organiser)] == ["イルカ: power 4 → 3"]
    changed_by(organiser, "card: イルカ, 3")
    assert (listed(organiser)["イルカ"]["power"], waiting(organiser)) == (3, [])
