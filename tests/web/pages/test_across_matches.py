"""A player's progress, a deck's record and trials, and the links between pages."""

import html
import re
import sys
from random import Random

import pytest
from markupsafe import Markup

from recorder.reviews import processes
from recorder.reviews.trials import Trial, TrialLabels, TrialRound
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas import limits
from schemas.model.header import player_id
from tests.server import wait_until
from tests.studied import KDS, study_of
from tests.tournament import Event, refusal, stored
from web.views import trials as views

PROGRESS = f"/_ui/stats/kds/players/{player_id('Aoi')}/progress"


def words_of(part):
    return Markup(part).striptags()


def links(client, path):
    return [html.unescape(href) for href in re.findall('href="(/[^"]*)"', client.get(path).text)]


def test_progress_shows_kept_reviews_and_starts_the_rest_only_when_asked(organiser, spectator):
    first = organiser.create(KDS)
    organiser.create(KDS.replace("skill > 15", "skill > 16"))
    assert "Review 2 more matches" in spectator.get(PROGRESS).text
    study_of(spectator, first)
    assert "Missing a win in 1 of 1 match" in words_of(spectator.get(PROGRESS).text)
    assert "Seen only once: 1" in spectator.get(PROGRESS).text
    wait_until(lambda: "Reviewing" not in spectator.http.post(PROGRESS).text, "the reviews")
    assert "Seen only once" not in spectator.get(PROGRESS).text
    assert "Missing a win in 2 of 2 matches" in words_of(spectator.get(PROGRESS).text)
    assert f"/matches/{first}?step=7&puzzle=8A-7" in links(spectator, PROGRESS)


def test_progress_tells_nothing_of_a_closed_event(organiser, spectator):
    event = Event(organiser, 2)
    event.pair()
    seat = "AB"[event.pairs()[0].index("Aoi")]
    study_of(
        organiser,
        event.play("A holds 金野, 長尾", "B holds 長尾", "A end", "B end", f"{seat} concede"),
    )
    assert "Accuracy" in words_of(organiser.get(PROGRESS).text)
    assert (
        words_of(spectator.get(PROGRESS).text).strip() == "No finished match has been reviewed yet."
    )


@pytest.fixture
def played(organiser):
    """A simulated match, and its first list, saved as an open deck."""
    match = next(simulate("kds", 1, Random(2)))
    entrant = match.header.seats["A"]
    cards = [{"name": name, "kind": kind, "count": count} for name, kind, count in entrant.deck]
    deck = {"game": "kds", "cards": cards, "tantou": entrant.leader}
    saved = stored(organiser.post("/api/decks", name="Mine", open=True, **deck))["id"]
    return organiser.create(write_sheet(match)), deck | {"id": saved, "version": 1}


def test_a_match_its_players_decks_and_cards_lead_to_one_another(spectator, played):
    match, deck = played
    onward = links(spectator, f"/matches/{match}")
    assert f"/decks/{deck['id']}?version=1" in onward
    player = next(href for href in onward if "/players/" in href)
    assert f"/matches/{match}" in links(spectator, player)
    of_deck = links(spectator, f"/decks/{deck['id']}")
    assert spectator.get(next(href for href in of_deck if "/card?" in href)).status_code == 200
    behind = [href for href in of_deck if href.startswith("/?") and "played=" in href]
    assert any(f"/matches/{match}" in links(spectator, href) for href in behind)


def test_an_event_leads_to_its_players_and_back(organiser, spectator):
    event = Event(organiser, 2)
    event.pair()
    assert event.page in links(spectator, f"/matches/{event.play('A concede')}")
    onward = links(spectator, f"{event.page}/players/{event.player('Aoi')}")
    assert event.page in links(
        spectator, next(href for href in onward if "/players/" in href and "stats" in href)
    )


def start(client, deck):
    return client.http.post("/_ui/trials", json=deck, headers=client.headers)


def finished(client, trial):
    wait_until(lambda: "<progress" not in client.get(f"/_ui/trials/{trial}").text, "the trial")
    return words_of(client.get(f"/_ui/trials/{trial}").text)


def test_a_trial_plays_both_versions_and_changes_no_real_figure(spectator, played, monkeypatch):
    monkeypatch.setattr(views, "ROUNDS", 4)
    before, (_, deck) = spectator.get("/api/stats/kds").text, played
    other = next(name for name in ("久慈", "小田") if name != deck["tantou"])
    shown = finished(spectator, start(spectator, deck | {"tantou": other}).json["id"])
    assert all(
        each in shown for each in ("Simulated:", "As saved", "As changed", "played 4 matches")
    )
    assert len(re.findall(r"\d/4\s*\d+–\d+%", shown)) == 2
    assert spectator.get("/api/stats/kds").text == before
    assert refusal(start(spectator, deck | {"cards": deck["cards"][9:]})) == (422, "trial-illegal")


@pytest.fixture
def endless(app, monkeypatch):
    """The engine's place is taken by a process that loses one match after another."""
    code = "import time\nwhile 1: print('[0,[\"B\"]]', flush=True); time.sleep(0.05)"
    monkeypatch.setattr(processes, "WORKER", (sys.executable, "-c", code))
    started = []
    yield started
    for each in started:
        app.extensions["kifuda"].trials.cancel(each)


def test_a_trial_uses_no_list_that_the_reader_may_not_see(
    app, organiser, spectator, played, endless
):
    match, deck = played
    secret = deck | {"tantou": "梅本", "id": "", "name": "Ambush"}
    del secret["version"]
    closed = stored(organiser.post("/api/decks", **secret))["id"]
    assert refusal(start(spectator, deck | {"id": closed})) == (404, "no-such-deck")
    stored(organiser.send(match, "void"))
    for reader in (spectator, organiser):
        endless.append(start(reader, deck).json["id"])
    jobs = [app.extensions["kifuda"].trials.get(each).plan for each in endless]
    assert ["梅本" in [each.leader for each in job.opponents] for job in jobs] == [False, True]


def test_a_trial_can_be_cancelled_and_only_so_many_wait(
    organiser, spectator, played, endless, monkeypatch
):
    monkeypatch.setattr(limits, "TRIALS_WAITING", 1)
    endless.append(trial := start(spectator, played[1]).json["id"])
    assert refusal(start(spectator, played[1])) == (503, "trial-running")
    assert refusal(start(organiser, played[1])) == (503, "trials-waiting")
    wait_until(lambda: "<table" in spectator.get(f"/_ui/trials/{trial}").text, "a first figure")
    spectator.http.post(f"/_ui/trials/{trial}/cancel")
    assert re.search(r"Cancelled after [1-9]", finished(spectator, trial))


@pytest.mark.parametrize(
    ("gained", "lost", "code", "bounds"),
    [
        (20, 0, "trial.better", (12, 28)),
        (0, 20, "trial.worse", (-28, -12)),
        (12, 8, "trial.unclear", (-5, 13)),
    ],
)
def test_the_difference_is_paired(gained, lost, code, bounds):
    winners = [["B", "A"]] * gained + [["A", "B"]] * lost + [["A", "A"]] * 80
    trial = Trial("", None, TrialLabels(["saved", "changed"], [], []))
    trial.end("done")
    (verdict,) = views.trial_verdict(trial, [TrialRound(0, each) for each in winners])
    assert (verdict.code, verdict.params["low"], verdict.params["high"]) == (code, *bounds)
