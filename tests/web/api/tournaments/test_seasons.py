"""Seasons: their standings, their page, and their published pages."""

import io
import zipfile

import pytest

from schemas import limits
from tests.client import asked
from tests.server import wait_until
from tests.tournament import Event, published, refusal, stored, words_of


def knockout_after_swiss(organiser, name):
    """Aoi wins every Swiss round, and then loses the final to Haru."""
    event = Event(organiser, 4, name=name)
    for pairs in ("Aoi vs Ren\nHaru vs Mio", "Aoi vs Haru\nMio vs Ren", "Aoi vs Mio\nHaru vs Ren"):
        event.pair(pairs)
        event.report_the_rest()
    assert event.pair(top=2) == [("Aoi", "Haru")]
    event.report(wins_b=1)
    event.do("finish")
    return event


@pytest.fixture
def cup(organiser):
    return knockout_after_swiss(organiser, "First Cup")


@pytest.fixture
def season(organiser, cup):
    return stored(organiser.post("/api/seasons", name="Aoi's League", add=[cup.id]))["id"]


def table_of(client, season):
    standings = client.get(f"/api/seasons/{season}").json["standings"]
    return [(each["rank"], each["player"], each["points"]) for each in standings]


def test_the_champion_leads_and_each_figure_links_to_its_event(spectator, cup, season):
    assert table_of(spectator, season)[:2] == [(1, "Haru", 10), (2, "Aoi", 7)]
    page = spectator.get(f"/seasons/{season}").text
    assert "Leader Haru" in words_of(page)
    assert f'{cup.page}/players/{cup.player("Haru")}">10' in page
    assert f"/seasons/{season}" in spectator.get(cup.page).text


def test_the_organiser_changes_the_points_and_the_last_is_for_every_lower_place(
    organiser, spectator, season
):
    assert spectator.post(f"/api/seasons/{season}", points=[1]).status_code == 401
    stored(organiser.post(f"/api/seasons/{season}", points=[20, 2]))
    assert [points for *_, points in table_of(spectator, season)] == [20, 2, 2, 2]


def test_points_from_a_form_that_is_out_of_date_are_asked_about(organiser, season):
    path = f"/api/seasons/{season}"
    stored(organiser.post(path, points=[25, 7], head=1, confirm=""))
    warned, go_ahead = asked(organiser.post, path, points=[10, 15], head=1)
    assert "to 25, 7." in warned
    stored(go_ahead())


def test_an_event_counts_once_and_only_while_it_is_finished(organiser, cup, season):
    version = organiser.get(f"/_ui/seasons/{season}/version").json["version"]
    second = knockout_after_swiss(organiser, "Second Cup")
    for _ in range(2):
        stored(organiser.post(f"/api/seasons/{season}", add=[second.id]))
    assert table_of(organiser, season)[0] == (1, "Haru", 20)
    assert organiser.get(f"/_ui/seasons/{season}/version").json["version"] != version
    second.do("finish", finished=False)
    assert table_of(organiser, season)[0] == (1, "Haru", 10)
    stored(organiser.post(f"/api/seasons/{season}", remove=[cup.id]))
    assert table_of(organiser, season) == []


def test_a_void_season_is_hidden_and_can_be_restored(organiser, spectator, season):
    for void, status in ((True, 404), (False, 200)):
        stored(organiser.post(f"/api/seasons/{season}", void=void))
        for path in (f"/seasons/{season}", f"/api/seasons/{season}"):
            assert spectator.get(path).status_code == status


def test_bad_changes_are_refused(organiser, season, monkeypatch):
    path = f"/api/seasons/{season}"
    for bad in ({"name": " "}, {"points": []}, {"points": [-1]}):
        assert organiser.post(path, **bad).status_code == 422
    assert organiser.post(path, add=["nowhere"]).status_code == 404
    monkeypatch.setattr(limits, "SEASON_EVENTS", 1)
    assert refusal(organiser.post(path, add=[Event(organiser, 0).id])) == (422, "season-full")


def test_it_is_published_as_it_is_or_with_names_replaced(organiser, season):
    def index(options=""):
        answer = organiser.get(f"/tournaments/published.zip?season={season}&{options}")
        return words_of(zipfile.ZipFile(io.BytesIO(answer.data)).read("index.html").decode())

    stored(organiser.post(f"/api/seasons/{season}", points=[33, 2]))
    assert "Aoi's League Leader Haru" in index() and "1 Haru 33 1 33 (#1)" in index()
    assert "33 1 33 (#1)" in (hidden := index("hide_names=on"))
    assert "Aoi" not in hidden and "Haru" not in hidden


def test_published_replays_have_their_reviews_once_the_event_is_over(organiser, monkeypatch):
    event = Event(organiser, ("Aoi", "Quentin"))
    event.pair()
    event.play("A start", "A play 金野", "A end", "B concede")
    path = f"/_ui/tournaments/published/reviews?id={event.id}"

    def replay(options=""):
        (page,) = (p for name, p in published(event, options=options).items() if "replays/" in name)
        return page

    assert organiser.get(path).json == {"done": 1, "total": 1}
    assert '"firstSeat"' not in replay()
    event.do("finish")
    with monkeypatch.context() as patched:
        patched.setattr(limits, "REVIEWS_WAITING", 0)
        assert organiser.get(path).json == {"done": 0, "total": 1}
    wait_until(lambda: organiser.get(path).json == {"done": 1, "total": 1}, "the review")
    assert '"firstSeat"' in replay()
    assert '"firstSeat"' in (hidden := replay("hide_names=on")) and "Quentin" not in hidden
