"""A player, card, deck, archetype, event or step stays itself, and has one name on every page."""

import json

import pytest

from recorder import open_log
from recorder.curating.errata import save_card
from recorder.storage.events import Request
from recorder.store import Store
from replay.match.audience import PUBLIC, anchors
from schemas.files.card_sets import read_card_set, write_card_set
from schemas.games import SPECS
from schemas.model.cards import shipped_cards
from schemas.model.header import player_id
from tests.recorder.logs import carry
from tests.recorder.statistics.league import STANDARD, match, records, store_sheets
from tests.recorder.statistics.reading import listed, page, texts
from tests.sheets import sheet
from tests.tournament import Event, published, stored
from tests.web.scoring import correct

UMI = SPECS["umi"]


def rename(organiser, old, new):
    stored(organiser.post(f"/api/players/{player_id(old)}/name", name=new))


def merge(organiser, old, new):
    store_sheets(organiser, match(new, "Sota", result="A"))
    stored(organiser.post(f"/api/players/{player_id(old)}/merge", into=player_id(new)))


@pytest.mark.parametrize("change", [rename, merge])
def test_a_player_has_one_name_everywhere(organiser, kifuda, write, log_path, tmp_path, change):
    event = Event(organiser, ["Quentin", "Haru"])
    event.pair("Quentin vs Haru")
    played = event.play("A start", "B concede")
    older = organiser.get(f"/matches/{played}/sheet").text
    organiser.get(f"/_ui/matches/{played}/replay"), organiser.get(event.page)  # Into the caches.
    change(organiser, "Quentin", "Yuki")

    paths = [f"/matches/{played}{end}" for end in ("", "/sheet", "/json", "/html", "/record")]
    paths += [f"/_ui/matches/{played}/replay", "/", "/new", "/api/matches", "/stats/kds/players"]
    paths += [
        event.api,
        *(f"{event.page}{end}" for end in ("", "/run", "/tables/1", "/results.csv")),
    ]
    shown = {path: organiser.get(path).text for path in paths} | {
        "zip": "".join(published(event).values()),
        "export": kifuda("export").stdout,
        "steps": kifuda("export", "--steps").stdout,
    }
    assert [where for where, text in shown.items() if "Quentin" in text or "Yuki" not in text] == []
    with open_log(log_path) as log:
        assert log.match(played).players["A"] == "Yuki"
        assert log.import_sheets(older).skipped == [played]
        assert log.import_sheets(shown["export"]).differing == []

    event.pair("Haru vs Quentin")
    event.report(wins_b=1)
    elsewhere = ("--db", tmp_path / "other.db")
    kifuda("import", write(kifuda("export").stdout + match("Yuki", "Haru", result="A")), *elsewhere)
    players = json.loads(kifuda("stats", "kds", "--json", *elsewhere).stdout)["players"]
    assert [each["wins"] for each in players if each["name"] == "Yuki"] == [3 + (change is merge)]


def test_a_sheet_from_before_an_entry_was_renamed_is_already_stored(organiser):
    event = Event(organiser, 2)
    event.pair()
    older = organiser.get(f"/matches/{event.play('A start')}/sheet").text
    event.do(f"entries/{event.player('Aoi')}", name="Sora")
    assert len(organiser.post("/api/imports", text=older).json["skipped"]) == 1


def test_a_name_that_was_given_up_is_a_new_players(organiser):
    store_sheets(organiser, match("Mio", "Haru", id="m1", result="A"))
    rename(organiser, "Mio", "Yuki")
    store_sheets(organiser, match("Yuki", "Haru", id="m2", result="A"))
    meanwhile = organiser.get("/matches/m1/sheet").text
    rename(organiser, "Mio", "Mio")
    store_sheets(organiser, match("Yuki", "Haru", id="m3", result="B"))
    assert records(organiser) == [("Haru", 1, 2, 0), ("Mio", 2, 0, 0), ("Yuki", 0, 1, 0)]
    assert organiser.post("/api/imports", text=meanwhile).json["skipped"] == ["m1"]


def test_spellings_of_an_archetype_are_one(organiser):
    decks = [("Rush", "Wall"), ("rush", "Wall"), ("Ｒｕｓｈ", "wall")]
    store_sheets(
        organiser,
        *(match("Aoi", "Haru", archetype_A=a, archetype_B=b, result="A") for a, b in decks),
    )
    rows = texts(organiser, "/stats/kds", "archetype")
    assert [row[:3] for row in rows] == [["Rush", "3/6", "3/3"], ["Wall", "3/6", "0/3"]]
    assert len(listed(organiser, "/?archetype=rush&against=WALL")) == 3
    assert "rush" not in page(organiser, "/")


@pytest.mark.parametrize(("old", "new"), [("金野", "今野"), ("久慈/tantou", "久地")])
def test_a_deck_stays_itself_when_a_cards_name_is_corrected(organiser, kifuda, old, new):
    def played():
        deck, leader = (each.replace(old[:2], name) for each in (STANDARD, "久慈"))
        store_sheets(
            organiser,
            match(
                "Aoi", "Haru", deck_A=deck, tantou_A=leader, result="A", id=f"m{len(name + seen)}"
            ),
        )

    cards = [{"name": name} for name in STANDARD.split(", ")]
    saved = stored(
        organiser.post("/api/decks", game="kds", name="Mine", cards=cards, tantou="久慈")
    )
    name, seen = old[:2], ""
    played()
    stored(organiser.post("/api/cards/kds", card={"name": new}, replaces=old))
    name, seen = new, "again"
    played()
    stored(
        organiser.post("/api/decks", game="kds", name="Mine", cards=cards, tantou="久慈", **saved)
    )
    first, second = organiser.get(f"/api/decks/{saved['id']}").json["decks"]
    assert first | {"version": 2} == second and new in str(first)
    for _ in range(2):
        rows = texts(organiser, "/stats/kds/decks", "decks")
        assert [row[1] for row in rows if "Mine" in row[0]] == ["2/2", "2/2"]
        assert len(texts(organiser, "/stats/kds", "tantou")) == 1
        kifuda("rebuild")


@pytest.mark.parametrize(("later", "power"), [({"name": "タコ"}, 2), ({"power": 5}, 5)])
def test_of_two_laptops_changes_to_one_card_the_later_holds(store, tmp_path, later, power):
    with Store(tmp_path / "west.db") as west:
        save_card(store, UMI, {"name": "イカ", "power": 2}, "", Request())
        carry(store, west)
        save_card(store, UMI, {"name": "エビ"}, "イカ", Request())
        save_card(west, UMI, {"text": "x"}, "イカ", Request())  # So that its clock is ahead.
        save_card(west, UMI, later, "イカ", Request())
        carry(store, west), carry(west, store)
        assert store.catalogue(UMI) == west.catalogue(UMI)
    (card,) = store.catalogue(UMI)
    assert (card.name, card.stats["power"]) == (later.get("name", "イカ"), power)
    assert store.catalogue(UMI).find("イカ") is card
    exported = write_card_set(UMI, store.catalogue(UMI), "csv", "en")
    assert len(read_card_set(shipped_cards(UMI), exported).cards) == 1


def test_two_events_of_one_name_have_their_own_statistics(organiser, spectator):
    events = [Event(organiser, players) for players in (2, 4)]
    for event in events:
        event.pair()
        event.report_the_rest()
    for event, matches in zip(events, (1, 2), strict=True):
        assert f"/stats/kds?tournament={event.id}" in spectator.get(event.page).text
        assert spectator.get(f"/api/stats/kds?tournament={event.id}").json["matches"] == matches
        assert "Tournament: Autumn Cup" in page(spectator, f"/?tournament={event.id}")


def test_two_events_of_one_name_stay_apart_through_their_sheets(organiser, kifuda, write, tmp_path):
    events = [Event(organiser, players) for players in (2, 4)]
    for event in events:
        event.pair()
        event.report_the_rest()
    sheets, elsewhere = kifuda("export").stdout, ("--db", tmp_path / "other.db")
    assert "3 already" in kifuda("import", write(sheets)).output
    kifuda("import", write(sheets), *elsewhere)
    assert kifuda("export", *elsewhere).stdout == sheets
    with open_log(elsewhere[1]) as log:
        assert [len(list(log.matches(tournament=event.id))) for event in events] == [1, 2]


def test_a_steps_anchor_is_the_same_for_every_reader_and_after_a_correction(organiser, store):
    match_id = organiser.create(sheet("kds", "A start\nB holds 寺島\nA play 金野\nA end"))
    correct(organiser, match_id, {"insert_before": 1, "line": "A mulligan"})
    whole = store.matches.get(match_id)
    assert (anchors(whole), anchors(whole.seen_by(PUBLIC))) == ([0, 4, 1, 1, 2, 3], [0, 4, 1, 2, 3])
