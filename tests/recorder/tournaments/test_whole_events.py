"""Whole events in a seeded random order, against a model that knows only who beat whom."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest
from openskill.models import PlackettLuce

from schemas.model.header import player_id
from tests.fuzzing import TIMES
from tests.tournament import Event, stored

SCORES = ("AA", "BB", "ABA", "ABB", "AB")  # Each match's winner.
STEPS = 40


@dataclass
class Meeting:
    a: str
    b: str | None
    won: str = ""  # Each match's winner.
    logged: int = 0  # How many of those were logged, which come first.
    closed: str = ""  # `score`, `agreed-draw`, or the seat that a no-show gives it to.

    @property
    def is_over(self):
        return bool(not self.b or self.closed or max(map(self.won.count, "AB")) == 2)

    def points(self):
        if not self.b or self.closed in ("A", "B"):
            return {self.b if self.closed == "B" else self.a: 3}
        lead = self.won.count("A") - self.won.count("B")
        points = {self.a: 3} if lead > 0 else {self.b: 3} if lead else {self.a: 1, self.b: 1}
        return points if self.is_over else {}


@dataclass
class Model:
    names: dict = field(default_factory=dict)  # The present name, by the first.
    dropped: set = field(default_factory=set)
    rounds: list = field(default_factory=list)
    kept: list = field(default_factory=list)  # Meetings of rounds taken back, as far as logged.

    def results(self):
        """The winner and the loser of every match that counts."""
        meetings = [*self.kept, *(each for meetings in self.rounds for each in meetings)]
        seats = ((m.a, m.b) if seat == "A" else (m.b, m.a) for m in meetings for seat in m.won)
        return sorted((self.names[winner], self.names[loser]) for winner, loser in seats)

    def points(self):
        points = Counter()
        for meeting in (each for meetings in self.rounds for each in meetings):
            points.update(meeting.points())
        return {self.names[player]: each for player, each in points.items()}


class Day:
    """Each `do_` method does one thing to the site and to the model, if it can be done now."""

    def __init__(self, organiser, random):
        self.organiser, self.random, self.pick = organiser, random, random.choice
        self.event, self.model = Event(organiser, 0, best_of=3), Model()
        self.backups, self.made = [], 0
        for _ in range(5):
            self.do_enter()

    def new_name(self):
        self.made += 1
        return f"P{self.made}"

    def meetings(self, is_over, rounds=None):
        """With the round and the table of each."""
        return [
            (number, table, meeting)
            for number, meetings in list(enumerate(self.model.rounds, 1))[-(rounds or 99) :]
            for table, meeting in enumerate((each for each in meetings if each.b), 1)
            if meeting.is_over == is_over
        ]

    def do_enter(self):
        name = self.new_name()
        self.event.do("entries", name=name)
        self.model.names[name] = name

    def do_drop(self):
        player = self.pick(list(self.model.names))
        self.model.dropped ^= {player}
        self.event.do("drops", player=player_id(player), dropped=player in self.model.dropped)

    def do_rename(self):
        if played := self.organiser.get("/api/stats/kds").json["players"]:
            player, name = self.pick(played), self.new_name()
            stored(self.organiser.post(f"/api/players/{player['id']}/name", name=name))
            self.model.names = {
                k: name if v == player["name"] else v for k, v in self.model.names.items()
            }

    def do_pair(self):
        if not self.meetings(is_over=False) and self.event.check().status_code == 200:
            first = {name: player for player, name in self.model.names.items()}
            self.model.rounds.append(
                [Meeting(first[a], first.get(b)) for a, b in self.event.pair()]
            )

    def do_unpair(self):
        if self.model.rounds:
            keep = self.pick((True, False))
            self.event.do("rounds/undo", round=len(self.model.rounds), keep_played=keep)
            taken_back = self.model.rounds.pop()
            self.model.kept += [Meeting(m.a, m.b, m.won[: m.logged]) for m in taken_back if keep]

    def do_begin(self):
        """Tables press Record this match, and log nothing yet."""
        for number, table, _ in self.meetings(is_over=False):
            self.event.do(f"pairings/{self.event.pairing(table, number)['id']}/matches")

    def do_log(self):
        for _, table, meeting in self.meetings(is_over=False, rounds=1)[:1]:
            winner = self.pick("AB")
            self.event.play("A start", f"{'B' if winner == 'A' else 'A'} concede", table=table)
            meeting.won, meeting.logged = meeting.won + winner, meeting.logged + 1

    def tell(self, number, table, meeting):
        logged = meeting.won[: meeting.logged]
        scores = [each for each in SCORES if not Counter(logged) - Counter(each)]
        ending = self.pick(["score"] * 4 + ["A", "B"] + ["agreed-draw"] * (not logged))
        if ending == "score":
            score = self.pick(scores)
            self.event.report(table, number, wins_a=score.count("A"), wins_b=score.count("B"))
            meeting.won = logged + "".join((Counter(score) - Counter(logged)).elements())
            meeting.closed = "score" * (score == "AB")
        else:
            told = {"ending": "no-show", "winner": ending} if ending in "AB" else {"ending": ending}
            self.event.report(table, number, **told)
            meeting.won, meeting.closed = logged, ending

    def do_report(self):
        for place in self.meetings(is_over=False):
            if self.random.random() < 0.7:
                self.tell(*place)

    def do_report_again(self):
        if over := self.meetings(is_over=True):
            self.tell(*self.pick(over))

    def do_take_report_back(self):
        for number, table, meeting in self.meetings(is_over=True, rounds=1)[:1]:
            if max(map(meeting.won[: meeting.logged].count, "AB")) < 2:
                self.event.report(table, number, ending="open")
                meeting.won, meeting.closed = meeting.won[: meeting.logged], ""

    def do_correct(self):
        """The only match of its pairing so far was conceded by the other player."""
        for number, table, meeting in self.meetings(is_over=False):
            if meeting.won in ("A", "B"):
                change = {"replace": 2, "line": f"{meeting.won} concede"}
                match, *_ = self.event.pairing(table, number)["matches"]
                stored(self.organiser.send(match, "corrections", changes=[change]))
                meeting.won = "B" if meeting.won == "A" else "A"

    def do_back_up(self):
        self.backups.append(
            (self.organiser.post("/_ui/upkeep/backups").json["download"], deepcopy(self.model))
        )

    def do_restore(self):
        if self.backups:
            path, model = self.pick(self.backups)
            assert self.organiser.post(f"{path}/restore").status_code == 200
            self.model = deepcopy(model)

    def do_merge(self):
        """Results come in, an earlier backup is restored, more come in, and both are merged."""
        self.do_back_up()
        start, before = self.backups[-1]
        fresh = [
            (n, table) for n, table, meeting in self.meetings(is_over=False) if not meeting.won
        ]
        versions = []
        for _ in range(2):
            assert self.organiser.post(f"{start}/restore").status_code == 200
            self.model = deepcopy(before)
            for number, table, meeting in self.meetings(is_over=False):
                if (number, table) in fresh and self.random.random() < 0.7:
                    self.tell(number, table, meeting)
            self.do_enter()
            self.do_back_up()
            versions.append(self.backups.pop())
        (lost_log, lost), choice = versions[0], self.pick(("ours", "theirs"))
        assert self.organiser.post(f"{lost_log}/import").status_code == 200
        page = self.organiser.get("/upkeep").text
        for conflict in {part[:10] for part in page.split('data-route="conflicts/')[1:]}:
            assert (
                self.organiser.post(f"/_ui/upkeep/conflicts/{conflict}/{choice}").status_code == 200
            )
        self.model.names |= lost.names
        for ours, theirs in zip(self.model.rounds, lost.rounds, strict=True):
            for at, meeting in enumerate(theirs):
                if meeting.is_over and (choice == "theirs" or not ours[at].is_over):
                    ours[at] = meeting

    def shown(self):
        """Standings, history, records and ratings, as the site has them."""
        history, page = [], 1
        while matches := self.organiser.get(f"/api/matches?page={page}").json["matches"]:
            history, page = [*history, *matches], page + 1
        pairings = (p for each in self.event.read()["rounds"] for p in each["pairings"])
        in_play = {match for p in pairings if p["kind"] == "open" for match in p["matches"]}
        assert {each["id"] for each in history if not each["result"]} <= in_play
        seats = [(m["players"], m["result"]["winner"]) for m in reversed(history) if m["result"]]
        results = [(names[won], names["B" if won == "A" else "A"]) for names, won in seats]
        statistics = self.organiser.get("/api/stats/kds").json
        players = {each["name"]: each for each in statistics["players"]}
        assert statistics["matches"] == len(results)
        return {name: n for name, n in self.event.standings().items() if n}, results, players

    def check(self):
        points, results, players = shown = self.shown()
        assert points == self.model.points()
        assert sorted(results) == self.model.results()
        for key, at in (("wins", 0), ("losses", 1)):
            assert +Counter({n: p[key] for n, p in players.items()}) == Counter(
                r[at] for r in results
            )
        rater = PlackettLuce()
        ratings = {name: rater.rating() for name in players}
        for winner, loser in results:
            (ratings[winner],), (ratings[loser],) = rater.rate(
                [[ratings[winner]], [ratings[loser]]]
            )
        assert {n: p["rating"]["mu"] for n, p in players.items()} == pytest.approx(
            {n: r.mu for n, r in ratings.items()}
        )
        return shown


@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_standings_history_ratings_and_statistics_agree_with_the_model(organiser, kifuda, seed):
    day = Day(organiser, Random(seed))
    deeds = [name for name in dir(day) if name.startswith("do_")]
    for _ in range(STEPS):
        getattr(day, day.pick([*deeds, *["do_pair", "do_report", "do_log"] * 3]))()
        shown = day.check()
    assert (kifuda("verify").exit_code, kifuda("rebuild").exit_code) == (0, 0)
    assert day.check() == shown
