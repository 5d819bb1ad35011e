"""Entries, drops, Swiss and knockout rounds, and taking them back."""

from base64 import b64encode

import pytest

from recorder.storage.events import stream_id
from recorder.streams.tournaments import STREAM
from replay.tournaments.outcomes import Progress
from replay.tournaments.state import tournament_of
from schemas.files.table_writing import write_xlsx
from tests.tournament import NAMES, Event, refusal, stored, words_of

TWO_TABLES = "Aoi vs Haru\nRen vs Mio"


def seated(pairs):
    return sorted(name for pair in pairs for name in pair if name)


def test_nobody_gets_a_second_bye_while_another_could_take_a_first(organiser):
    event, byes = Event(organiser, 5), []
    for _ in range(5):
        byes += [a for a, b in event.pair() if not b]
        event.report_the_rest()
    assert sorted(byes) == sorted(NAMES[:5])


def test_a_drop_after_a_result_pairs_the_others_once_and_still_counts_in_omw(organiser):
    event = Event(organiser)
    event.pair(TWO_TABLES)
    event.report_the_rest()
    event.drop("Aoi")
    assert seated(event.pair()) == ["Haru", "Mio", "Ren"]
    assert (event.standings()["Aoi"], event.standings("omw")["Haru"]) == (3, 1)


def test_failed_pairing_stores_no_round_says_why_and_leaves_pairing_by_hand(organiser):
    event = Event(organiser, 2)
    event.pair()
    event.report_the_rest()
    assert refusal(event.check()) == (422, "all-have-met")
    assert len(event.read()["rounds"]) == 1
    assert [w["code"] for w in event.check(text="Haru vs Aoi").json["warnings"]] == [
        "pairing.rematch"
    ]
    assert event.pair("Haru vs Aoi") == [("Haru", "Aoi")]


def test_a_preview_stores_nothing_and_is_the_same_for_the_same_seed(organiser):
    one, same, other = (Event(organiser, 8, seed=seed) for seed in (1, 1, 2))
    assert one.check().json == one.check().json == same.check().json != other.check().json
    assert one.read()["rounds"] == []


def test_a_round_waits_for_every_result_and_for_two_players(organiser):
    assert refusal(Event(organiser, 1).check()) == (422, "too-few-players")
    event = Event(organiser)
    event.pair()
    event.report(1, wins_a=1)
    assert refusal(event.check()) == (422, "round-unfinished")
    assert refusal(event.post("finish")) == (422, "round-unfinished")


def test_a_late_entry_joins_the_next_round_with_no_points(organiser):
    event = Event(organiser)
    event.pair()
    event.do("entries", name="Sota")
    event.report_the_rest()
    assert event.standings()["Sota"] == 0
    assert seated(event.pair()) == sorted(NAMES[:5])


def test_a_player_who_drops_before_playing_is_not_in_the_standings_until_brought_back(organiser):
    event = Event(organiser)
    event.drop("Mio")
    event.do(f"entries/{event.player('Mio')}", archetype="Rush")
    event.do("players", text="Aoi\nMio")
    assert "Mio" not in event.standings()
    event.drop("Mio", dropped=False)
    assert seated(event.pair()) == sorted(NAMES[:4])


def test_a_namesake_is_not_swallowed(organiser):
    event = Event(organiser)
    assert refusal(event.post("entries", name="ＡＯＩ")) == (422, "name-taken")
    assert refusal(event.post(f"entries/{event.player('Ren')}", name="aoi")) == (422, "name-taken")


def test_a_renamed_player_keeps_their_results_and_frees_the_name(organiser):
    event = Event(organiser, 2)
    event.pair("Aoi vs Haru")
    match = event.play("B concede")
    event.do(f"entries/{event.player('Aoi')}", name="Aoi S")
    event.do("entries", name="Aoi")
    assert event.standings() == {"Aoi S": 3, "Haru": 0, "Aoi": 0}
    assert organiser.read(match)["players"] == {"A": "Aoi S", "B": "Haru"}
    assert event.pair("Aoi vs Aoi S\nHaru") == [("Aoi", "Aoi S"), ("Haru", None)]


def test_an_unknown_card_never_blocks_an_entry_and_a_list_can_be_cleared(organiser):
    event = Event(organiser, 0)
    sheet = write_xlsx([["名前", "デッキリスト"], ["Aoi", "金野\n謎のカード"], ["Haru", ""]])
    event.do("players", file=b64encode(sheet).decode())
    event.pair("Aoi vs Haru")
    event.play("A play 大柳")
    assert "List: 2 problems" in organiser.get(f"{event.page}/run?lang=en").text
    event.do(f"entries/{event.player('Aoi')}", list="")
    assert "List: " not in words_of(organiser.get(f"{event.page}/run?lang=en").text)


def test_a_short_list_does_not_lose_its_player_the_match_by_deck_out(organiser):
    event = Event(organiser, ["Haru"])
    event.do("entries", name="Aoi", list="金野\n長尾")
    event.pair("Aoi vs Haru")
    read = organiser.read(event.play("A play 飯田"))
    assert (read["result"], read["final"]["A"]["deck"], read["breaches"]) == (None, 14, [])


def test_a_list_with_one_bad_line_enters_nobody(organiser):
    event = Event(organiser, 0)
    assert refusal(event.post("players", text="Aoi\nHaru\nAOI")) == (422, "entered-twice")
    assert event.read()["players"] == []


def test_a_corrected_name_and_date_reach_the_events_matches(organiser):
    event = Event(organiser, 2, date="2026-03-01")
    event.pair()
    match = event.play("A start")
    event.do("settings", name="Winter Cup", date="2026-03-02")
    sheet = organiser.get(f"/matches/{match}/sheet").text.splitlines()
    assert {"event: Winter Cup", "date: 2026-03-02"} <= set(sheet)


def test_the_order_of_tiebreakers_decides_the_ranks(organiser):
    event = Event(organiser, best_of=3)
    event.pair(TWO_TABLES)
    event.report(1, wins_a=2, wins_b=1)
    event.report(2, wins_a=2)
    event.pair("Haru vs Mio\nAoi vs Ren")
    event.report(1, wins_a=2, wins_b=1)
    event.report(2, wins_a=1, wins_b=1)
    # Aoi's opponents won more pairings, and Ren won more single matches.
    assert list(event.standings())[:2] == ["Aoi", "Ren"]
    event.do("settings", tiebreakers=["gw", "oomw"])
    assert list(event.standings())[:2] == ["Ren", "Aoi"]


@pytest.mark.parametrize(
    "text",
    [
        "aoi vs Haru\nRen 対 Mio\nSota",
        "Table\tPlayer 1\tPlayer 2\n2\tRen\tMio\n\tSota\tBYE\n1\tAoi\tHaru",
        "卓,プレイヤー,対戦相手\n1,Aoi,Haru\n1,Haru,Aoi\n2,Ren,Mio\n2,Mio,Ren\n,Sota,不戦勝",
    ],
)
def test_pairings_from_another_tool_keep_their_tables(organiser, text):
    assert Event(organiser, 5).pair(text) == [("Aoi", "Haru"), ("Ren", "Mio"), ("Sota", None)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Aoi vs Haru", "pairing.left-unpaired"),
        ("Aoi vs Aoi\nRen vs Mio\nHaru", "pairing.seated-twice"),
        ("Aoi vs Haruu\nRen vs Mio", "not-entered"),
        ("Aoi, Haru, Ren, Mio", "not-a-pair"),
        ("Aoi\nHaru\nRen\nMio", "no-pairing"),
    ],
)
def test_pairings_that_could_not_be_played_are_refused(organiser, text, code):
    assert refusal(Event(organiser).check(text=text)) == (422, code)


def test_a_preview_that_has_gone_stale_is_not_stored(organiser):
    event = Event(organiser)
    pairs = event.check().json["pairs"]
    event.drop("Mio")
    assert refusal(event.post("rounds", round=1, pairs=pairs)) == (422, "pairing.seated-dropped")
    event.pair()
    assert refusal(event.post("rounds", round=1, pairs=pairs)) == (409, "other-round")


def test_taking_a_round_back_takes_its_results_and_can_keep_what_was_logged(organiser):
    event = Event(organiser)
    before = event.read()
    event.pair()
    match, old = event.play("A start", "B concede"), event.pairing(2)["id"]
    event.report(2, wins_a=1)
    assert refusal(event.post("rounds/undo", round=2)) == (409, "other-round")
    event.do("rounds/undo", round=1, keep_played=True)
    assert (event.read(), event.counted()) == (before, 1)
    event.pair()
    assert refusal(event.post(f"pairings/{old}/result", wins_a=1)) == (404, "no-such-pairing")
    assert organiser.lines(match) == ["A start", "B concede"]


def test_a_top_cut_is_seeded_by_the_standings_and_decides_the_placings(organiser):
    event = Event(organiser, 6)
    event.pair()
    event.report_the_rest()
    points, (first, second, third, fourth, *rest) = event.standings(), event.standings()
    assert event.pair(top=4) == [(first, fourth), (second, third)]
    event.report(1, draws=1)
    event.report_the_rest()
    assert refusal(event.check()) == (422, "knockout-drawn")
    event.report(1, wins_b=1)
    assert event.pair() == [(fourth, second)]
    event.report_the_rest()
    assert refusal(event.check()) == (422, "knockout-over")
    assert list(event.standings()) == [fourth, second, first, third, *rest]
    assert event.standings() == points


@pytest.mark.parametrize("players", [3, 5, 8])
def test_a_knockout_alone_takes_one_pairing_for_each_loser(organiser, spectator, players):
    event, played = Event(organiser, players), 0
    while event.check(top=players).status_code == 200:
        pairs = event.pair(top=players)
        played += sum(all(pair) for pair in pairs)
        assert "Final" in words_of(spectator.get(f"{event.page}?lang=en").text)
        event.report_the_rest()
    assert played == players - 1
    assert f"Winner {pairs[0][0]}" in words_of(spectator.get(f"{event.page}?lang=en").text)


def test_a_knockout_winner_who_drops_gives_a_bye(organiser):
    event = Event(organiser, 8)
    winners = [a for a, _ in event.pair(top=8)]
    event.report_the_rest()
    event.drop(winners[0])
    assert event.pair() == [(winners[1], None), (winners[2], winners[3])]


def test_a_finished_tournament_takes_no_more_until_it_is_reopened(organiser):
    event = Event(organiser)
    event.pair()
    event.report_the_rest()
    event.do("finish")
    for route, body in {
        "entries": {"name": "Sota"},
        "drops": {"player": event.player("Aoi")},
        "clock": {"minutes": 5},
        "rounds/undo": {"round": 1},
    }.items():
        assert refusal(event.post(route, **body)) == (422, "tournament-over")
    event.do("finish", finished=False)
    assert len(event.pair()) == 2


def test_every_command_can_be_retried_and_every_prefix_of_the_stream_folds(
    organiser, store, kifuda
):
    def twice(path, **body):
        body["key"] = f"{len(keys)}"
        keys.append(body["key"])
        first, again = stored(organiser.post(path, **body)), organiser.post(path, **body)
        assert (again.status_code, again.json) == (200, first)

    event, keys = Event(organiser, 0), []
    twice("/api/tournaments", name="Another", game="umi")
    twice(f"{event.api}/players", text="Aoi\nHaru")
    twice(f"{event.api}/entries", name="Ren")
    twice(f"{event.api}/entries/{event.player('Ren')}", name="Mio")
    twice(f"{event.api}/drops", player=event.player("Mio"))
    twice(f"{event.api}/settings", minutes=20)
    event.pair()
    twice(f"{event.api}/rounds/undo", round=1)
    twice(f"{event.api}/rounds", round=1, pairs=event.check().json["pairs"])
    twice(f"{event.api}/clock", minutes=20)
    twice(f"{event.api}/pairings/{event.pairing()['id']}/matches")
    twice(f"{event.api}/pairings/{event.pairing()['id']}/result", wins_a=1)
    twice(f"{event.api}/finish")
    assert refusal(event.post("settings", key="0", minutes=5)) == (409, "key-reused")
    assert (len(organiser.get("/api/tournaments").json["tournaments"]), event.counted()) == (2, 1)
    stream = store.log.read(stream_id(STREAM, event.id))
    folds = [Progress(tournament_of(stream[: event.number]), {}) for event in stream]
    assert [len(each.placings) for each in folds] == [0, 2, 3, 3, *[2] * 9]
    assert kifuda("verify").exit_code == 0
