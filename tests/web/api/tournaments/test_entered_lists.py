"""What a player enters stays theirs, and their own page says what it is."""

import pytest

from recorder.storage.events import Request
from schemas.model.events import ENTERED, author_for
from schemas.model.header import player_id
from tests.client import Client, asked
from tests.players import player_of
from tests.tournament import Event, published, refusal, stored, words_of
from web import create_app

NAME = "Secret Plan"


@pytest.fixture
def aoi(organiser):
    return player_of(organiser, "Aoi")


def stock_deck(client, at=-1):
    decks = client.get("/api/decks").json["decks"]
    stock = [deck for deck in decks if deck["id"].startswith("kds-")][at]
    return {key: stock[key] for key in ("game", "cards", "tantou")}


def save(client, deck=None, at=-1, **more):
    """Gives the deck's id. With `deck`, it saves a new version of that one."""
    if deck:
        more |= {"id": deck, "head": len(client.get(f"/api/decks/{deck}").json["decks"])}
    return stored(client.post("/api/decks", name=NAME, **stock_deck(client, at), **more))["id"]


def enter(player, event, **body):
    return player.post(f"/api/me/entries/{event.id}", **body)


def played_out(event):
    event.do("entries", name="Haru")
    event.pair("Aoi vs Haru")
    match = event.play("A start", "B concede")
    event.do("finish")
    return match


def showing(event, client):
    """Which of the tournament's pages show that reader the deck's name, and whether its list."""
    own = f"{event.page}/players/{event.player('Aoi')}"
    pages = [client.get(path).text for path in (event.page, own)]
    return [NAME in page for page in pages], 'class="listed"' in pages[1]


CLOSED, OPEN = ([False, False], False), ([True, True], True)


def test_a_closed_deck_stays_closed_after_the_event_until_it_is_opened(organiser, aoi, spectator):
    event, deck = Event(organiser, 0), save(aoi)
    stored(enter(aoi, event, deck=deck))
    match = played_out(event)
    assert showing(event, spectator) == CLOSED
    assert NAME not in spectator.get(f"/matches/{match}").text + "".join(published(event).values())
    assert showing(event, aoi) == showing(event, organiser) == ([False, True], True)
    save(aoi, deck, open=True)
    assert showing(event, spectator) == OPEN


def test_opening_other_cards_under_the_decks_name_does_not_open_the_entry(
    organiser, aoi, spectator
):
    event, deck = Event(organiser, 0), save(aoi)
    stored(enter(aoi, event, deck=deck))
    played_out(event)
    save(aoi, deck, at=0, open=True)
    assert showing(event, spectator) == CLOSED


def test_an_open_deck_opens_only_when_the_event_finishes(organiser, aoi, spectator):
    event = Event(organiser, 0)
    stored(enter(aoi, event, deck=save(aoi, open=True)))
    assert showing(event, spectator) == CLOSED
    match = played_out(event)
    assert (showing(event, spectator), NAME in spectator.get(f"/matches/{match}").text) == (
        OPEN,
        True,
    )


def test_a_closed_deck_that_the_organiser_enters_stays_closed(organiser, spectator):
    event = Event(organiser, 0)
    event.do("entries", name="Aoi", deck=save(organiser))
    played_out(event)
    assert showing(event, spectator) == CLOSED


def test_an_edit_keeps_a_list_closed_and_a_pasted_list_is_the_organisers(organiser, aoi, spectator):
    event = Event(organiser, 0)
    stored(enter(aoi, event, deck=save(aoi)))
    event.do(f"entries/{event.player('Aoi')}", list="金野")
    played_out(event)
    assert showing(event, spectator) == CLOSED
    event.do("finish", finished=False)
    event.do("players", text="name,deck list\nAoi,大柳")
    event.do("finish")
    assert showing(event, spectator) == ([False, False], True)


def test_an_open_list_event_says_so_before_a_deck_is_entered(organiser, aoi, spectator):
    event, deck = Event(organiser, 0, open_lists=True), save(aoi)
    assert "Entering a deck shows its list to everyone" in words_of(aoi.get("/me").text)
    assert "closed deck" in asked(event.post, "entries", name="Aoi", deck=deck)[0]
    stored(enter(aoi, event, deck=deck))
    assert showing(event, spectator) == OPEN


def test_a_list_that_a_player_entered_in_format_two_is_closed(
    organiser, aoi, store, spectator, monkeypatch
):
    event, deck = Event(organiser, 0), save(aoi)
    listed = aoi.get(f"/decks/{deck}/list").text
    entry = {"id": player_id("Aoi"), "name": "Aoi", "archetype": NAME, "list": listed}
    for author in (author_for(entry["id"]), "org"):
        written = [(ENTERED, {"entries": [entry]})]
        store.tournaments.change(event.id, Request(author=author), lambda _, w=written: w)
    with monkeypatch.context() as older:
        for module in ("reporting", "entered_lists"):
            older.setattr(f"recorder.tournaments.{module}.has_closed_deck", lambda *_: False)
        match = played_out(event)
    upgraded = Client(create_app(store.database.path, key=Client.KEY))
    assert showing(event, upgraded) == CLOSED
    assert NAME not in upgraded.get(f"/matches/{match}").text
    save(aoi, deck, open=True)
    assert showing(event, spectator) == OPEN


def test_me_says_which_version_is_entered_and_offers_the_new_one(organiser, aoi):
    event, deck = Event(organiser, 0), save(aoi)
    stored(enter(aoi, event, deck=deck))
    save(aoi, deck, at=0)
    assert f"Entered {NAME} Version 1 Enter version 2" in words_of(aoi.get("/me").text)
    stored(enter(aoi, event, deck=deck))
    assert f"Entered {NAME} Version 2 Deck" in words_of(aoi.get("/me").text)


def test_a_player_who_dropped_can_enter_again_with_no_list(organiser, aoi):
    event = Event(organiser, 0)
    stored(enter(aoi, event, deck=save(aoi)))
    stored(aoi.post(f"/api/me/entries/{event.id}/drop"))
    stored(enter(aoi, event))
    assert "Entered No list" in words_of(aoi.get("/me").text)
    assert showing(event, organiser) == CLOSED


def test_a_player_whom_the_organiser_dropped_cannot_enter_again(organiser, aoi):
    event = Event(organiser, 1)
    event.drop("Aoi")
    stored(aoi.post(f"/api/me/entries/{event.id}/drop"))
    assert refusal(enter(aoi, event)) == (403, "dropped-by-organiser")
    assert "Only they can bring you back" in aoi.get("/me").text
    event.drop("Aoi", dropped=False)
    stored(enter(aoi, event))


def test_the_published_title_is_shown_without_a_family_name_and_can_be_edited(organiser):
    event = Event(organiser, ["山本太郎", "Aoi"], name="山本杯")
    event.pair()
    event.play("A start", "B concede")
    season = stored(organiser.post("/api/seasons", name="Winter", add=[event.id]))["id"]
    for page in (f"{event.page}/run", f"/seasons/{season}"):
        assert f'name="title-{event.id}" value="…杯"' in organiser.get(page).text
    assert "山本" not in "".join(published(event, options="hide_names").values())
    files = published(event, options=f"hide_names&title-{event.id}=Winter+Cup")
    titled = [name for name, text in files.items() if "Winter Cup" in text]
    assert {"index.html", f"{event.id}.html"} < set(titled) and "replays/" in "".join(titled)
    assert "…杯" not in "".join(files.values())
