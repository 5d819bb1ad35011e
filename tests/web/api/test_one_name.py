"""One person has one name, wherever it is typed, stored or shown."""

import io
import json
import re
import zipfile

import pytest

from recorder.exchange.importing import import_sheets
from schemas.model.header import player_id
from tests.client import asked
from tests.players import invitation_for, player_of
from tests.tournament import Event, published, refusal, stored


def sheet(opponent, more="result: A"):
    return f'game: kds\nA: Aoi\nB: "{opponent}"\n{more}'


def entrants(event):
    return [each["name"] for each in event.read()["players"]]


def leaderboard(client):
    return sorted(each["name"] for each in client.get("/api/stats/kds").json["players"])


def merge(organiser, name, into):
    return organiser.post(f"/api/players/{player_id(name)}/merge", into=into and player_id(into))


def rename(organiser, name, new):
    return organiser.post(f"/api/players/{player_id(name)}/name", name=new)


class Places:
    """Each method types a name in one place. It gives the answer, and a way to read the name."""

    def __init__(self, organiser):
        self.organiser = organiser

    def entry(self, name, **body):
        event = Event(self.organiser, 0)
        return event.post("entries", name=name, **body), lambda: entrants(event)[0]

    def entry_list(self, name, **body):
        event = Event(self.organiser, 0)
        text = f"name,archetype\n{name},Rush"
        return event.post("players", text=text, **body), lambda: entrants(event)[0]

    def changed_entry(self, name, **body):
        event = Event(self.organiser, ["Somebody"])
        answer = event.post(f"entries/{event.player('Somebody')}", name=name, **body)
        return answer, lambda: entrants(event)[0]

    def invitation(self, name, **body):
        answer = self.organiser.post("/api/invitations", name=name, **body)
        return answer, lambda: answer.json["name"]

    def invitation_list(self, name, **body):
        answer = self.organiser.post("/api/invitations/list", text=name, **body)
        return answer, lambda: [*answer.json["kept"], *(e["name"] for e in answer.json["made"])][0]

    def match(self, name, client=None, **body):
        answer = (client or self.organiser).post("/api/matches", sheet=sheet(name), **body)
        return answer, lambda: self.organiser.read(answer.json["id"])["players"]["B"]

    def players_match(self, name, **body):
        return self.match(name, player_of(self.organiser, "Aoi"), **body)

    def amendment(self, name, **body):
        match = self.organiser.create(sheet("Somebody"))
        changes = [{"amend": f'B: "{name}"'}]
        answer = self.organiser.send(match, "corrections", changes=changes, **body)
        return answer, lambda: self.organiser.read(match)["players"]["B"]

    def deck_owner(self, name, **body):
        answer = self.organiser.post("/api/decks", game="kds", name="Rush", owner=name, **body)
        return answer, lambda: self.organiser.get("/api/decks").json["decks"][0]["owner"]


PLACES = [name for name in vars(Places) if not name.startswith("_")]
KNOWN_BY = {
    "invitation": invitation_for,
    "match": lambda organiser, name: organiser.create(sheet(name)),
    "entry": lambda organiser, name: Event(organiser, [name]),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("known_by", "name", "typed"),
    [("invitation", "佐藤 蓮", "佐藤蓮"), ("match", "Haru", "ｈａｒｕ"), ("entry", "ナギ", "なぎ")],
)
def test_another_spelling_is_the_known_person(organiser, place, known_by, name, typed):
    KNOWN_BY[known_by](organiser, name)
    answer, read = getattr(Places(organiser), place)(typed, confirm="")
    assert (answer.status_code < 300, read()) == (True, name)


@pytest.mark.parametrize("place", PLACES)
def test_a_similar_name_is_asked_about(organiser, place):
    invitation_for(organiser, "北野太郎")
    typing = getattr(Places(organiser), place)
    answer, _ = typing("北野太朗", confirm="")
    assert "Did you mean 北野太郎?" in answer.json["problems"][1]["message"]
    assert typing("北野太朗")[1]() == "北野太朗"


@pytest.mark.parametrize(
    "place", [each for each in PLACES if each not in ("deck_owner", "invitation_list")]
)
@pytest.mark.parametrize("blank", [" ", "\u3000", ""])
def test_a_blank_name_is_asked_for(organiser, place, blank):
    answer, _ = getattr(Places(organiser), place)(blank)
    assert (answer.status_code, "Enter a name" in answer.json["message"]) == (422, True)


def test_a_player_cannot_be_renamed_to_nothing(organiser):
    organiser.create(sheet("Haru"))
    assert rename(organiser, "Haru", " ").json["message"] == "Enter a name."


def test_numbered_players_and_those_listed_together_are_not_asked_about(organiser):
    event = Event(organiser, ["Player 1", "Riku"])
    event.do("players", text="Player 2\nRiku\nRika\n山田太郎\n山田次郎", confirm="")
    assert len(entrants(event)) == 6


def test_an_invited_player_who_is_entered_without_the_space_has_a_table(organiser):
    ren, event = player_of(organiser, "佐藤 蓮"), Event(organiser, ["佐藤蓮", "Aoi"])
    stored(ren.post(f"/api/me/entries/{event.id}"))
    assert event.pair("佐藤蓮 vs aoi") == [("佐藤 蓮", "Aoi")]
    assert "Table 1" in ren.get("/me").text


def test_typing_an_opponent_in_lower_case_does_not_rename_them(organiser):
    organiser.create(sheet("Haru"))
    organiser.create(sheet("haru"))
    assert leaderboard(organiser) == ["Aoi", "Haru"]


def test_a_spelling_that_only_this_match_has_can_be_corrected(organiser):
    match = organiser.create(sheet("haru"))
    stored(organiser.send(match, "corrections", changes=[{"amend": "B: Haru"}], confirm=""))
    assert leaderboard(organiser) == ["Aoi", "Haru"]


def test_correcting_the_spelling_of_an_entry_reaches_every_page(organiser):
    organiser.create(sheet("佐藤蓮"))
    event = Event(organiser, ["佐藤蓮"])
    event.do(f"entries/{event.player('佐藤蓮')}", name="佐藤 蓮")
    assert (entrants(event), leaderboard(organiser)) == (["佐藤 蓮"], ["Aoi", "佐藤 蓮"])


def test_imported_sheets_keep_their_names_and_a_doubt_between_them_is_refused(organiser, store):
    import_sheets(store, f"{sheet('なぎ さ')}\n{sheet('ナギサ')}")
    assert leaderboard(organiser) == ["Aoi", "なぎ さ", "ナギサ"]
    assert refusal(Places(organiser).entry("なぎさ")[0]) == (422, "name-ambiguous")


def test_two_spellings_of_one_person_do_not_meet_or_enter_together(organiser):
    event = Event(organiser, 0)
    Event(organiser, ["Nagi", "なぎ"])
    stored(merge(organiser, "なぎ", "Nagi"))
    assert refusal(event.post("players", text="Nagi\nなぎ")) == (422, "names-one-player")
    match = organiser.post("/api/matches", sheet="game: kds\nA: Nagi\nB: なぎ")
    assert refusal(match) == (422, "names-one-player")
    event.do("entries", name="なぎ")
    assert (entrants(event), event.post("entries", name="Nagi").status_code) == (["Nagi"], 422)


@pytest.mark.parametrize("names", [("Nagi", "なぎ"), ("なぎ", "Nagi")])
def test_merging_two_entrants_leaves_one_entry_and_parting_them_two(organiser, names):
    event = Event(organiser, ["Aoi", "Nagi", "なぎ"])
    event.do(f"entries/{event.player('なぎ')}", archetype="Rush", list="金野")
    stored(merge(organiser, *names))
    assert entrants(event) == ["Aoi", names[1]]
    assert "Rush" in organiser.get(f"{event.page}/run").text
    event.drop(names[1])
    assert list(event.standings()) == ["Aoi"]
    stored(merge(organiser, names[0], None))
    assert len(entrants(event)) == 3


def test_two_who_have_been_paired_are_merged_only_after_the_event(organiser):
    event = Event(organiser, ["Nagi", "なぎ"])
    event.pair()
    assert refusal(merge(organiser, "なぎ", "Nagi")) == (422, "both-playing")
    event.report_the_rest()
    event.do("finish")
    stored(merge(organiser, "なぎ", "Nagi"))
    event.do("finish", finished=False)
    pairs = [[each["id"] for each in event.read()["players"]]]
    assert refusal(event.post("rounds", round=2, pairs=pairs)) == (422, "pairing.one-person")


def test_a_renaming_does_not_swallow_someone_who_has_only_entered(organiser):
    event = Event(organiser, ["Haru", "佐藤 蓮"])
    path = f"/api/players/{player_id('Haru')}/name"
    for name in ("佐藤蓮", "佐藤 蓮"):
        warned, go_ahead = asked(organiser.post, path, name=name)
        assert "Someone else is called 佐藤 蓮" in warned
    stored(go_ahead())
    assert len(entrants(event)) == 2


def test_an_entry_stays_with_a_player_who_takes_their_old_name_back(organiser):
    haru = player_of(organiser, "Haru")
    stored(rename(organiser, "Haru", "Yuki"))
    event = Event(organiser, ["Yuki"])
    stored(rename(organiser, "Haru", "Haru"))
    assert (entrants(event), "Entered" in haru.get("/me").text) == (["Haru"], True)


def test_decks_and_their_download_follow_a_renaming(organiser):
    haru = player_of(organiser, "Haru")
    stored(haru.post("/api/decks", game="kds", name="Own"))
    stored(organiser.post("/api/decks", game="kds", name="Typed", owner="Haru"))
    stored(rename(organiser, "Haru", "Yuki"))
    assert [deck["owner"] for deck in organiser.get("/api/decks").json["decks"][:2]] == ["Yuki"] * 2
    with zipfile.ZipFile(io.BytesIO(haru.get("/me/download").data)) as files:
        assert json.loads(files.read("decks.json"))[0]["owner"] == "Yuki"


def test_namesakes_are_told_apart_in_a_match(organiser):
    match = organiser.create(sheet("Aoi", "player B: other-aoi\nresult: A"))
    recorder = organiser.get(f"/_ui/matches/{match}/recorder").json
    assert (recorder["players"], recorder["outcome"][:7]) == (
        {"A": "Aoi (A)", "B": "Aoi (B)"},
        "Aoi (A)",
    )
    assert organiser.read(match)["players"] == {"A": "Aoi", "B": "Aoi"}


def test_namesakes_are_told_apart_in_a_tournament_and_when_it_is_published(organiser):
    event = Event(organiser, 2)
    stored(rename(organiser, "Haru", "Aoi"))
    labels = [f"Aoi #{player_id(name)[:4]}" for name in ("Aoi", "Haru")]
    event.pair(" vs ".join(f'"{label}"' for label in labels))
    button = re.search("data-report='(.*?)'", organiser.get(f"{event.page}/run").text)
    assert [json.loads(button[1])[seat] for seat in "AB"] == labels
    standings = published(event, options="hide_names")[f"{event.id}-standings.csv"]
    assert "Player 1" in standings and "Player 2" in standings
