"""What a table's link may do, and what stays private until the tournament is finished."""

import re

import pytest

from tests.client import Client
from tests.tournament import Event, published, refusal

SECRETS = ("寺島", "武田")  # In Aoi's list, and in her hand.
LIST = "金野, 寺島, 武田, 浜田 x18"


@pytest.fixture
def event(organiser):
    made = Event(organiser)
    made.pair("Aoi vs Haru\nRen vs Mio")
    return made


def test_one_code_lasts_the_event_and_reaches_only_the_pairing_at_its_table_now(event):
    keys, scorer = event.keys(), event.scorer(1)
    match = event.play("A start", "B concede", client=scorer)
    assert refusal(event.tell(2, client=scorer, wins_a=1)) == (403, "not-your-table")
    assert scorer.get(f"{event.page}/tables/2").status_code == 403
    event.report(2, client=event.scorer(2), wins_a=1)
    event.pair()
    assert event.keys() == keys
    assert scorer.send(match, "undo", head=4).status_code == 403
    assert event.tell(1, round=1, client=scorer, ending="double-loss").status_code == 403
    assert scorer.get(f"/matches/{match}/record").location == f"{event.page}/tables/1"
    event.report(1, client=scorer, wins_b=1)
    event.report_the_rest()
    event.do("finish")
    assert event.tell(1, client=scorer, wins_a=1).status_code == 403


def test_a_link_opens_its_table_with_the_players_filled_in(app, event):
    phone = Client(app)
    assert phone.get(f"/sign-in?key={event.keys()[1]}").location == f"{event.page}/tables/2"
    match = event.play("A start", table=2, client=phone)
    assert phone.read(match)["players"] == {"A": "Ren", "B": "Mio"}


def test_a_link_has_none_of_the_organisers_rights_nor_any_in_another_event(app, organiser, event):
    scorer, other = event.scorer(), Event(organiser)
    other.pair()
    assert other.tell(client=scorer, wins_a=1).status_code == 403
    rules = [r for r in app.url_map.iter_rules() if "POST" in r.methods and "tournament" in r.rule]
    paths = [rule.rule.replace("<tournament_id>", event.id) for rule in rules]
    paths = [re.sub("<.*?>", "2", path) for path in paths]
    assert {scorer.post(path).status_code for path in paths} == {403}
    pages = [f"{event.page}/run", f"{event.page}/codes", f"{event.api}/board"]
    for path in (*pages, f"/tournaments/published.zip?id={event.id}"):
        assert (scorer.get(path).status_code, Client(app).get(path).status_code) == (403, 401)


def test_a_replaced_code_stops_working_and_the_others_go_on(organiser, event):
    old, neighbour = event.scorer(1), event.scorer(2)
    assert organiser.post(f"/_ui{event.page}/tables/1/revoke").status_code == 200
    assert event.tell(1, client=old, wins_a=1).status_code == 401
    event.report(1, client=event.scorer(1), wins_a=1)
    event.report(2, client=neighbour, wins_a=1)


def with_secrets(organiser, listed=LIST, **settings):
    event = Event(organiser, 2, **settings)
    event.do(f"entries/{event.player('Aoi')}", list=listed)
    event.pair("Aoi vs Haru")
    return event


def leaks(client, event, match):
    """The addresses at which this client is shown a secret."""
    player = event.player("Aoi")
    paths = [event.page, event.api, f"{event.page}/players/{player}", f"{event.page}/results.csv"]
    paths += [f"{event.page}/tables/1", "/", "/tournaments", "/api/stats/kds", "/stats/kds/cards"]
    paths += ["/stats/kds/decks", *(f"/stats/kds/players/{player}{e}" for e in ("", "/sheets"))]
    paths += [f"/matches/{match}{end}" for end in ("", "/sheet", "/json", "/html")]
    paths += [f"/api/matches/{match}", f"/api/matches/{match}/corrections?include=steps"]
    spellings = [*SECRETS, *(name.encode("unicode-escape").decode() for name in SECRETS)]
    return {path for path in paths if any(each in client.get(path).text for each in spellings)}


def test_lists_and_hands_stay_private_after_their_match_until_the_event_ends(organiser, spectator):
    event = with_secrets(organiser)
    match = event.play("A holds 金野, 武田", "A play 金野", "B concede")
    assert leaks(spectator, event, match) == leaks(event.scorer(), event, match) == set()
    assert not any(name in page for name in SECRETS for page in published(event).values())
    event.do("finish")
    opened = {f"/matches/{match}/sheet", "/stats/kds/cards"}
    assert leaks(spectator, event, match) >= opened | {
        f"{event.page}/players/{event.player('Aoi')}"
    }
    assert "A holds 金野, 武田" in spectator.lines(match)


def test_a_scorer_cannot_probe_a_closed_list_through_refusals_or_pickers(organiser):
    def seen(listed):
        event = with_secrets(organiser, listed)
        scorer = event.scorer()
        match = event.play("A start", client=scorer)
        cards = scorer.get(f"/_ui/matches/{match}/cards").json
        offers = scorer.get(f"/_ui/matches/{match}/recorder").json["offers"]
        answers = [scorer.send(match, line=f"A {verb} 寺島") for verb in ("holds", "play", "play")]
        return cards, offers, [(each.status_code, each.json) for each in answers]

    assert seen(LIST) == seen(LIST.replace("寺島", "長尾"))


def test_open_lists_are_shown_from_the_start_and_hands_are_not(organiser, spectator):
    event = with_secrets(organiser, open_lists=True)
    match = event.play("A holds 金野, 武田", "A play 金野", "B concede")
    assert "寺島" in spectator.get(f"{event.page}/players/{event.player('Aoi')}").text
    assert "寺島" in spectator.get(f"/matches/{match}/sheet").text
    assert not any("holds" in line for line in spectator.lines(match))
