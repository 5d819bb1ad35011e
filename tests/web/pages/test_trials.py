"""Trials and the engine's quick answers, through their routes. Their rounds are made up here."""

import json
import re
import sys

import pytest
from markupsafe import Markup

from recorder.reviews import processes, trials
from recorder.reviews.trials import Trials
from replay.analysis.tallies import list_id
from replay.engine import card_worth
from schemas import limits
from tests.client import Client
from tests.players import player_of
from tests.server import wait_until
from tests.sheets import sheet
from tests.tournament import refusal, stored
from tests.trials import as_sent, built_lists
from tests.trials import post_trial as post

# Takes the engine's place. Each later deck wins more, and a slow one never finishes.
ROUNDS = """import json, sys, time
plan, *numbers = json.load(sys.stdin)
for n in range(*numbers):
    print(json.dumps([[n, [int(n % 7 <= 2 * d) for d in range(len(plan[2]))]]]), flush=True)
    time.sleep(PAUSE)"""
MINE, OTHER = built_lists("kds", 2)


@pytest.fixture
def runner():
    return processes.ProcessRunner()


def words_of(response):
    assert response.status_code == 200, response.text
    return Markup(response.text).striptags()


def finished(client, trial):
    wait_until(lambda: "<progress" not in client.get(f"/_ui/trials/{trial}").text, "the trial")
    return words_of(client.get(f"/_ui/trials/{trial}"))


@pytest.fixture
def engine(app, monkeypatch):
    def use(pause=0):
        script = ROUNDS.replace("PAUSE", str(pause))
        monkeypatch.setattr(processes, "WORKER", (sys.executable, "-c", script))

    monkeypatch.setattr(trials, "MATCHES_A_RUN", 168)
    use()
    yield use
    kept = app.extensions["kifuda"].trials
    for trial in kept.kept(lambda _: True):
        kept.stop(trial)


@pytest.fixture
def deck(organiser):
    """An open deck, as its builder sends it."""
    saved = stored(organiser.post("/api/decks", name="Mine", open=True, **as_sent(MINE)))
    return as_sent(MINE) | {"id": saved["id"], "version": 1}


def with_leader(deck):
    return deck | {"tantou": next(name for name in ("久慈", "小田") if name != deck["tantou"])}


def test_a_change_is_played_beside_its_version_and_names_both(spectator, deck, engine):
    before, changed = spectator.get("/api/stats/kds").text, with_leader(deck)
    shown = finished(spectator, post(spectator, "", changed).json["id"])
    assert re.search(f"“−{deck['tantou']} \\+{changed['tantou']}” is better than “Mine", shown)
    assert all(each in shown for each in ("Simulated", "168 matches", "Going second", "stand in"))
    assert spectator.get("/api/stats/kds").text == before
    assert refusal(post(spectator, "", deck | {"cards": deck["cards"][1:5]})) == (
        422,
        "trial.illegal",
    )


def test_a_trial_outlasts_its_server_and_goes_on(app, organiser, deck, engine, log_path):
    finished(organiser, trial := post(organiser, "", deck).json["id"])
    again = Trials(log_path, app.extensions["kifuda"].reviews.queue)
    assert again.get(trial).totals.rounds == 168 and again.state_of(again.get(trial)) == "done"
    post(organiser, f"/{trial}/go_on")
    assert "336 deals" in finished(organiser, trial)
    assert f"/trial/{trial}" in organiser.get("/trials/kds").text


def test_a_trial_by_another_engine_is_played_again_not_continued(app, organiser, deck, engine):
    finished(organiser, trial := post(organiser, "", deck).json["id"])
    app.extensions["kifuda"].trials.get(trial).engine = "older"
    assert refusal(post(organiser, f"/{trial}/go_on")) == (422, "trial.other-engine")
    assert "168 deals" in finished(organiser, post(organiser, f"/{trial}/again").json["id"])


def test_the_best_of_several_swaps_is_better_only_on_fresh_deals(app, organiser, deck, engine):
    suggested = post(organiser, "/swaps", deck).text
    swaps = re.findall('data-leaving="(.*?)" data-entering="(.*?)"', suggested)
    several = post(organiser, "", deck | {"swaps": swaps}).json["id"]
    assert len(swaps) == 3 and "leads" in (shown := finished(organiser, several))
    assert "is better" not in shown
    pair = post(organiser, f"/{several}/confirm").json["id"]
    assert "is better" in finished(organiser, pair)
    first, second = (app.extensions["kifuda"].trials.get(each).plan for each in (several, pair))
    assert first.seed != second.seed and [d.names for d in second.decks] == [
        d.names for d in first.decks[::3]
    ]
    assert refusal(post(organiser, "", deck | {"swaps": [swaps[0][::-1]]}))[1] == "trial.list-gone"
    assert post(organiser, "", deck | {"swaps": [[swaps[0][0], "久慈/tantou"]]}).status_code == 422


def test_a_closed_list_is_in_nobody_elses_trial(organiser, spectator, deck, engine):
    aoi, haru = (player_of(organiser, name) for name in ("Aoi", "Haru"))
    closed = stored(aoi.post("/api/decks", name="Ambush", **as_sent(OTHER)))["id"]
    lists = [list_id(each.cards, each.leader) for each in (OTHER, MINE)]
    chosen = {"decks": lists, "against": lists[1:]}
    assert "Ambush" in finished(aoi, trial := post(aoi, "/of/kds", chosen).json["id"])
    for reader in (haru, spectator):
        assert "Ambush" not in finished(reader, post(reader, "", deck).json["id"])
        assert "Ambush" not in reader.get("/trials/kds").text
        assert refusal(post(reader, "/of/kds", chosen)) == (422, "trial.list-gone")
        assert refusal(post(reader, "", deck | {"id": closed})) == (404, "no-such-deck")
        assert reader.get(f"/trial/{trial}").status_code == 404
        assert refusal(post(reader, f"/{trial}/again")) == (404, "trial.not-kept")


def test_trials_queue_up_to_a_limit_and_can_be_stopped(
    organiser, spectator, deck, engine, monkeypatch
):
    engine(pause=0.2)
    own = [post(organiser, "", deck).json["id"] for _ in range(limits.OWN_TRIALS_WAITING)]
    assert refusal(post(organiser, "", deck)) == (503, "trial.own-waiting")
    monkeypatch.setattr(limits, "TRIALS_WAITING", len(own))
    assert refusal(post(spectator, "", deck)) == (503, "trial.too-many")
    assert "Waiting for another" in words_of(organiser.get(f"/_ui/trials/{own[1]}"))
    assert post(organiser, f"/{own[1]}/go_on").status_code == 200  # A second press adds nothing.
    post(organiser, f"/{own[1]}/stop")
    assert "Stopped after 0 of 168" in finished(organiser, own[1])


def test_only_the_latest_trials_are_kept(organiser, deck, engine, monkeypatch):
    monkeypatch.setattr(limits, "TRIALS_KEPT", 1)
    first, second = (post(organiser, "", deck).json["id"] for _ in range(2))
    finished(organiser, second)
    assert re.findall(r"/trial/(\w+)", organiser.get("/trials/kds").text) == [second]
    assert organiser.get(f"/trial/{first}").status_code == 404


def test_the_true_cause_is_given_when_played_lists_cannot_be_used(organiser, deck):
    organiser.create(sheet("kds", "A start\nB concede", "deck A: 金野 x20"))
    assert "break a deck rule" in organiser.get("/trials/kds").text


def test_five_cards_get_a_verdict(spectator, deck):
    cards = re.findall('data-card="(.*?)"', post(spectator, "/hands", deck).text)
    assert "Tap 5 cards for a verdict: 1" in words_of(
        post(spectator, "/hands", deck | {"hand": cards[:1] * 5})
    )
    assert "Going first · Keep" in words_of(post(spectator, "/hands", deck | {"hand": cards[:5]}))
    assert "second · Mulligan" in words_of(post(spectator, "/hands", deck | {"hand": cards[-5:]}))


def test_the_catalogue_is_ranked_and_a_card_tried_with_other_numbers(spectator):
    page = "/cards/kds/strength?card=奥村/instructor&combat=5&lesson="
    shown = words_of(spectator.get(page + "5"))
    supposed, printed = map(int, re.findall(r"number (\d+) of", shown))
    assert supposed < printed and "Simulated" in shown
    assert spectator.get(page + "99").status_code == 422
    assert "Save one" in spectator.get("/cards/umi/strength").text


def test_the_ranking_plays_new_matches_only_when_a_card_of_the_field_changes(
    organiser, monkeypatch
):
    played, play = [], card_worth.sample_moments
    monkeypatch.setattr(
        card_worth, "sample_moments", lambda *given: played.append(1) or play(*given)
    )
    organiser.get("/cards/kds/strength")
    played.clear()
    organiser.get("/cards/kds/strength?card=奥村/instructor&combat=5")
    assert played == []
    card = {"name": "金野", "kind": "instructor", "combat": 9, "lesson": 9}
    assert (
        organiser.post("/api/cards/kds", card=card, replaces="金野/instructor").status_code == 201
    )
    organiser.get("/cards/kds/strength")
    assert played == [1]


def test_recorded_rates_stand_beside_the_simulated_ones(organiser):
    cards = ", ".join(f"{name}/{kind}" for name, kind, _ in MINE.cards)
    for day in range(10, 20):
        header = f"date: 2026-01-{day}\ndeck A: {cards}\ntantou A: {MINE.leader}"
        organiser.create(sheet("kds", "A start\nB concede", header))
    shown = words_of(organiser.get("/cards/kds/strength"))
    assert shown.count("Recorded, in the deck: won 100% of 10") == len(MINE.cards)


def test_a_kept_trial_with_a_damaged_card_counts_as_none(app, organiser, deck, engine, log_path):
    finished(organiser, trial := post(organiser, "", deck).json["id"])
    (file,) = log_path.parent.glob(f"*-trials/{trial}.*")
    file.write_bytes(file.read_bytes().replace(b'"combat"', b'"wombat"'))
    assert trial not in organiser.get("/trials/kds").text


def test_a_leader_is_confirmed_once_and_its_list_opens_in_the_builder(organiser, deck, engine):
    suggested = post(organiser, "/swaps", deck).text
    swaps = re.findall('data-leaving="(.*?)" data-entering="(.*?)"', suggested)
    several = post(organiser, "", deck | {"swaps": swaps}).json["id"]
    finished(organiser, several)
    pair = post(organiser, f"/{several}/confirm").json["id"]
    assert post(organiser, f"/{several}/confirm").json["id"] == pair
    assert "See its confirmation" in finished(organiser, several)
    assert "Use the better list" in finished(organiser, pair)
    link = f"/decks/{deck['id']}?trial={pair}&list=1"
    assert link in Markup(organiser.get(f"/_ui/trials/{pair}").text).unescape()
    shown = json.loads(re.search('id="deck">(.*?)</script>', organiser.get(link).text)[1])
    leaving, entering = swaps[-1]
    ids = [f"{card['name']}/{card['kind']}" for card in shown["cards"]]
    assert entering in ids and leaving not in ids and shown["head"] == 1
    assert Client(organiser.http.application).get(link).status_code == 404


def test_a_strangers_trial_gives_way_to_a_members(organiser, spectator, deck, engine):
    engine(pause=0.2)
    strangers = post(spectator, "", deck).json["id"]
    wait_until(
        lambda: re.search("deal [1-9]", spectator.get(f"/_ui/trials/{strangers}").text), "its start"
    )
    engine()
    assert "168 deals" in finished(organiser, post(organiser, "", deck).json["id"])
    assert "<progress" in spectator.get(f"/_ui/trials/{strangers}").text
