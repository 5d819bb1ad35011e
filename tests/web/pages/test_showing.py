"""The stream, the embed, link previews and what pictures are drawn from."""

import html
import io
import re

import pytest
from PIL import Image

from recorder.storage import events
from tests.client import Client
from tests.league.laptop import readable
from tests.players import player_of
from tests.server import wait_until
from tests.sheets import sheet
from tests.studied import KDS
from tests.tournament import Event, stored
from tests.web.pages.test_rematches import rematch
from web import create_app
from web.pages import showing

SECRETS = sheet("kds", "A start\nA holds 久慈\nA play 金野", "deck A: 金野, 久慈, 奥村 x18")


@pytest.fixture
def later(monkeypatch):
    """Moves the stream's clock on, by seconds."""
    return lambda seconds: monkeypatch.setattr(
        showing, "now", lambda: events.now() + 1000 * seconds
    )


def streamed(client, match, delay=""):
    return client.get(f"/_ui/matches/{match}/stream?delay={delay}").json


def preview_of(client, path):
    tags = re.findall('property="og:(title|description)" content="(.*?)"', client.get(path).text)
    return [html.unescape(content) for _, content in tags]


@pytest.mark.parametrize(
    "path", ["/matches/%s/stream", "/matches/%s/embed", "/_ui/matches/%s/public"]
)
def test_the_organiser_is_sent_only_what_a_spectator_is(organiser, spectator, path):
    match = organiser.create(SECRETS)
    assert "久慈" in readable(organiser.get(f"/matches/{match}").text)
    shown = readable(organiser.get(path % match).text)
    assert "金野" in shown and "久慈" not in shown and "奥村" not in shown
    assert shown == readable(spectator.get(path % match).text)


def test_a_delayed_stream_gives_away_no_move_result_score_or_hand(organiser, later):
    event = Event(organiser, 2, best_of=3)
    event.pair()
    event.do("clock", minutes=30)
    match = event.play("A start", "A holds 久慈, 金野", "A play 金野", "B concede")
    early, live = streamed(organiser, match, 60), streamed(organiser, match)
    assert (early["table"]["turn"], early["outcome"], early["played"]) == (0, None, None)
    assert (early["series"]["wins"], live["series"]["wins"]) == ({"A": 0, "B": 0}, {"A": 1, "B": 0})
    assert early["timeLeft"] > 30 * 60_000 >= live["timeLeft"]
    assert (live["ending"]["winner"], live["played"]) == ("A", ["A", "金野/instructor"])
    later(61)
    assert streamed(organiser, match, 60)["ending"] == live["ending"]


def test_neither_the_clock_nor_a_reported_score_runs_ahead_of_the_delay(organiser, later):
    event = Event(organiser, 2, best_of=3)
    event.pair()
    event.do("clock", minutes=30)
    match = event.play("A start")
    event.report(wins_a=2)
    early = streamed(organiser, match, 60)
    assert early["timeLeft"] and early["series"]["wins"] == {"A": 0, "B": 0}
    later(61)
    assert streamed(organiser, match, 60)["series"]["wins"] == {"A": 2, "B": 0}


def test_a_result_stays_on_the_stream_when_a_note_follows_it(organiser, monkeypatch):
    match = organiser.create(sheet("kds", "A start\nresult: A"))
    moment = events.now() + 1
    wait_until(lambda: events.now() > moment, "a later time")
    stored(organiser.send(match, "notes", step=0, text="Afterwards"))
    monkeypatch.setattr(showing, "now", lambda: moment)
    assert streamed(organiser, match)["outcome"] == "Aoi wins (reported)."


def test_a_stream_names_no_photo_of_a_card_in_a_hand(organiser):
    match = organiser.create(sheet("umi", "A start\nA holds Secretfish", "card: Secretfish, 1"))
    Image.new("RGB", (8, 8)).save(photo := io.BytesIO(), "PNG")
    path = f"/_ui/matches/{match}/photo?card=Secretfish"
    assert (
        organiser.http.post(path, data=photo.getvalue(), headers=organiser.headers).status_code
        == 200
    )
    assert "Secretfish" not in organiser.get(f"/matches/{match}/stream").text


def test_a_stream_has_no_hand_even_once_the_hands_are_open(organiser, spectator):
    match = organiser.create(SECRETS + "B concede")
    assert "久慈" in spectator.get(f"/matches/{match}/sheet").text
    assert "久慈" not in str(streamed(spectator, match))


def test_a_stream_follows_its_table_through_the_rounds(organiser, later):
    event = Event(organiser, 4, best_of=3)
    event.pair()
    first, other = event.play("B concede"), event.play("A start", table=2)
    second = event.play("A start")
    assert [streamed(organiser, each)["id"] for each in (first, other)] == [second, other]
    assert streamed(organiser, first, 60)["id"] == first
    event.report_the_rest()  # This adds a match that has a result and no moves.
    event.pair()
    assert streamed(organiser, first)["id"] == second
    third = event.play("A start")
    assert streamed(organiser, first)["id"] == third


def test_a_tables_stream_can_be_set_up_before_its_first_match(organiser, spectator):
    event = Event(organiser, 2)
    path = f"{event.page}/tables/1/stream?delay=3"
    assert "Waiting for a match to be recorded at table 1" in spectator.get(path).text
    event.pair()
    match = event.play("A start")
    assert f'data-match="{match}"' in spectator.get(path).text


def test_it_follows_rematches_only_as_far_as_its_reader_may_watch(log_path):
    app = create_app(log_path, key=Client.KEY, members=True)
    organiser, stranger = Client(app, Client.KEY), Client(app)
    first = organiser.create(KDS)
    second = rematch(organiser, first).json["id"]
    for page in ("stream", "embed"):
        assert stranger.get(f"/matches/{first}/{page}").status_code == 401
    organiser.post(f"/api/matches/{first}/share", shared=True)
    assert [streamed(each, first)["id"] for each in (organiser, stranger)] == [second, first]
    app.extensions["kifuda"].store.close()


@pytest.mark.parametrize("delay", ["-1", "601", "nan", "inf", "soon"])
def test_a_bad_delay_is_named(organiser, delay):
    page = organiser.get(f"/matches/{organiser.create(KDS)}/stream?delay={delay}")
    assert page.status_code == 422 and f"from 0 to 600, and not “{delay}”" in page.text


def test_only_the_embed_may_be_framed_and_it_can_send_nothing(organiser):
    match = organiser.create(KDS)
    embed, *others = (
        organiser.get(f"/matches/{match}{page}").headers["Content-Security-Policy"]
        for page in ("/embed", "", "/stream", "/record", "x/embed")
    )
    assert "frame-ancestors" not in embed
    assert "connect-src 'none'" in embed and "form-action 'none'" in embed
    assert all("frame-ancestors 'none'" in each for each in others)


def test_a_preview_names_the_players_and_the_event_and_not_the_result(organiser, spectator):
    text = KDS.replace("A: Aoi", 'A: A<o>"i&\nevent: Cup\narchetype A: Rush\nround: 2')
    assert preview_of(spectator, f"/matches/{organiser.create(text)}") == [
        'A<o>"i& vs Haru',
        "KDS Card Game · Cup · Round 2",
    ]
    title, about = preview_of(spectator, Event(organiser, 2).page)
    assert title == "Autumn Cup" and "Aoi" in about and "Haru" in about


def test_a_closed_deck_has_no_preview_and_only_its_owner_may_picture_it(organiser):
    aoi, deck = player_of(organiser, "Aoi"), {"game": "kds", "name": "Rush", "cards": []}
    closed, opened = (
        f"/decks/{stored(aoi.post('/api/decks', **deck, open=is_open))['id']}"
        for is_open in (False, True)
    )
    assert preview_of(aoi, closed) == []
    assert preview_of(aoi, opened) == ["Rush", "KDS Card Game · Aoi"]
    readers = ((aoi, closed), (organiser, closed), (organiser, opened))
    assert ["picture-deck" in who.get(page).text for who, page in readers] == [True, False, True]
    stored(aoi.post("/api/decks", **deck, id=opened.rpartition("/")[2], head=1, open=False))
    assert "picture-deck" not in organiser.get(f"{opened}?version=1").text
