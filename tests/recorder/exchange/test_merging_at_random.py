"""Three laptops write and merge in a seeded random order. Nothing is lost, and they converge."""

import re
from collections import defaultdict
from contextlib import ExitStack, suppress
from itertools import permutations, product
from random import Random

import pytest

from recorder.curating.errata import save_card
from recorder.curating.labelling import label_seats
from recorder.exchange.conflicts import list_conflicts, settle
from recorder.exchange.importing import import_sheets
from recorder.exchange.kept_versions import kept_versions
from recorder.exchange.tournament_merging import can_merge
from recorder.exchange.versions import agree
from recorder.recording.commands import add_note, correct, record, redo, undo
from recorder.recording.saving_variations import save_variation
from recorder.storage.events import Request
from recorder.store import Store
from recorder.tournaments import entering, reporting, running
from recorder.upkeep.verifying import verify
from replay.editing.corrections import AMEND, INSERT, REPLACE, RETRACT, Change
from replay.editing.sheet_writer import write_sheet
from replay.study.marks import fit_of, identities_in, step_outlines
from schemas import Refusal
from schemas.files.player_lists import entry_from
from schemas.games import SPECS
from schemas.model.decks import SavedDeck
from schemas.model.variations import Variation
from tests.fuzzing import TIMES
from tests.recorder.logs import carry, stored, tick_each_write

KDS = SPECS["kds"]
LINES = (
    *("end", "end", "play 金野", "play 徳光", "play 片岡", "play 新人", "skill 金野"),
    *("holds 上野", "holds 大柳", "set skill > 3", "missed"),
)
RESULTS = ("result: A concession", "result: draw time")
HEADERS = ("event: Cup", "event:", "archetype A: Rush", "deck B: 20 金野, 20 上野", "deck B:")


class Laptop:
    """Each `write_` method does one thing that an organiser or a scorer might."""

    def __init__(self, store, random):
        self.store, self.random, self.pick = store, random, random.choice

    def write(self):
        writes = [name for name in dir(self) if name.startswith("write_")]
        with suppress(Refusal):
            getattr(self, self.pick([*writes, *["write_line"] * 6, *["write_round"] * 2]))()

    def match(self):
        return self.pick(list(self.store.matches))

    def request(self):
        return Request(f"{self.random.random()}", author=self.pick(("org", "0a0a0a0a")))

    def line(self, match):
        return f"{match.table.active or 'A'} {self.pick(LINES)}"

    def write_match(self):
        stored(self.store)

    def write_line(self):
        match = self.match()
        line = self.line(match) if self.random.random() < 0.9 else self.pick(RESULTS)
        record(
            self.store, match.header.id, line, self.request(), at=self.pick((None, None, 1, 2.5))
        )

    def write_correction(self):
        match, kind = self.match(), self.pick((AMEND, INSERT, REPLACE, RETRACT))
        step = 0 if kind == AMEND else self.random.randint(1, len(match.frames) or 1)
        text = {AMEND: self.pick(HEADERS), RETRACT: ""}.get(kind, self.line(match))
        correct(self.store, match.header.id, [Change(kind, step, text)], Request())

    def write_undo(self):
        self.pick((undo, undo, redo))(self.store, self.match().header.id, self.request())

    def write_note(self):
        match = self.match()
        step = self.random.randint(0, len(match.frames))
        add_note(self.store, match.header.id, step, self.pick("xyz"), self.request())

    def write_card(self):
        name, combat = self.pick(("新人", "助手", "金野")), str(self.random.randint(1, 5))
        cells = {"name": name, "kind": "instructor", "combat": combat, "lesson": "1"}
        save_card(self.store, KDS, cells, self.pick(("", name, "助手")), Request())

    def write_deck(self):
        known = [deck.id for deck in self.store.decks.newest() if deck.version]
        self.store.decks.save(
            SavedDeck(self.pick(["", *known]), "kds", self.pick("xyz")), Request()
        )

    def write_player(self):
        player, other = self.pick("pqr"), self.pick("pqr")
        renamed = "renamed", {"player": player, "name": other.upper()}
        joined = "joined", {"player": player} | self.pick(({"into": other}, {}))
        self.store.players.append([renamed, joined], Request())

    def write_label(self):
        seats = 2 * len(self.store.matches)
        if self.random.random() < 0.2:
            label_seats(self.store, {}, seats, "archetype", self.pick("xyz"), Request())

    def write_round(self):
        """Takes the tournament one step on."""
        (cup,) = self.store.tournaments.newest()
        cup_id, progress = cup.settings.id, self.store.tournaments.progress(cup.settings.id)
        pairing = cup.current.pairings[0] if cup.current else None
        if pairing and progress.outcomes[pairing.id].kind == "open":
            reporting.begin(self.store, cup_id, pairing.id, Request())
            if self.random.random() < 0.5:
                told = reporting.Report("forfeit", self.pick("AB"))
                reporting.report(self.store, cup_id, pairing.id, told, Request())
        elif pairing and (cup.finished or self.random.random() < 0.5):
            running.finish(self.store, cup_id, not cup.finished, Request())
        else:
            pairs = [tuple(cup.active)]
            running.pair(self.store, cup_id, len(cup.rounds) + 1, pairs, False, Request())


def sheets(store):
    return {match.header.id: without_cards(write_sheet(match)) for match in store.matches}


def without_cards(sheet):
    """A definition can be left over from a line that was taken out. Notes are compared apart."""
    return re.sub(r"(?m)^(card:|#).*\n| +#.*", "", sheet)


def match_notes(match):
    """Each step's notes. Two logs may have them in different orders."""
    return [{note.text for note in match.record.notes.get(s, ())} for s in identities_in(match)]


def state(store):
    """All that the site shows, apart from the history of corrections."""
    (cup,) = store.tournaments.newest()
    progress = store.tournaments.progress(cup.settings.id)
    return {
        "sheets": sheets(store),
        "notes": {match.header.id: match_notes(match) for match in store.matches},
        "sealed": {match.header.id for match in store.matches if match.is_sealed},
        "cards": [version.card for version in store.cards._state(KDS).versions],
        "decks": {deck.id: deck.name for deck in store.decks.newest()},
        "players": vars(store.players.player_names()),
        "labels": [store.log.head(stream) for stream in store.log.streams(b"l")],
        "cup": (progress.outcomes, cup.finished, progress.results),
    }


def holds(store, version):
    """A pairing with two results has no version of its own: the merge has given both to all."""
    if not version or not (ours := store.log.rows(version[0].stream)):
        return False
    return can_merge(ours, version) if ours[0].stream[:1] == b"t" else agree(store, ours, version)


def choose(store, conflict, kept):
    settle(store, conflict.id, kept)
    if kept == "theirs" and conflict.subject == "match":
        assert sheets(store)[conflict.subject_id] == without_cards(conflict.theirs)


@pytest.fixture
def logs(tmp_path, monkeypatch, seed):
    tick_each_write(monkeypatch)
    ids = Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    with ExitStack() as stack:
        first, *rest = opened = [stack.enter_context(Store(tmp_path / n)) for n in "abc"]
        stored(first)
        cup, _ = running.found(first, {"name": "Cup", "game": "kds"}, Request())
        entering.enter(first, cup, [entry_from({"name": name}) for name in "PQ"], Request())
        for other in rest:
            carry(first, other)
        yield opened


@pytest.mark.parametrize("seed", range(3 * TIMES))
def test_three_logs_lose_nothing_and_converge(logs, seed):
    random = Random(seed)
    for _ in range(120):
        source, target = random.sample(logs, 2)
        if random.random() < 0.85:
            Laptop(target, random).write()
            continue
        carry(source, target)
        assert carry(source, target).events == 0
        held_back = {version.subject for version in kept_versions(target)}
        assert set(source.log.streams(b"m")) <= {*target.log.streams(b"m"), *held_back}
        for conflict in list_conflicts(target):
            if not conflict.kept and random.random() < 0.3:
                choose(target, conflict, random.choice(("ours", "theirs")))
                break

    # The first laptop gathers everything, and the others then take its versions.
    first, *rest = logs
    for other in rest:
        carry(other, first)
    for other in rest:
        carry(first, other)
        while conflict := next((c for c in list_conflicts(other) if holds(first, c.rows)), None):
            choose(other, conflict, "theirs")
    for source, target in [*permutations(logs, 2)] * 2:
        carry(source, target)
    assert [carry(*pair).events for pair in permutations(logs, 2)] == [0] * 6
    for store in logs:
        assert not list(verify(store))
        assert state(store) == state(first)


def merge_until_still(logs, random):
    """Every conflict is settled at random, on whichever laptop meets it."""
    for _ in range(12):
        events = 0
        for source, target in permutations(logs, 2):
            events += carry(source, target).events
            while unsettled := [each for each in list_conflicts(target) if not each.kept]:
                settle(target, unsettled[0].id, random.choice(("ours", "theirs")))
                events += 1
        if not events:
            return
    pytest.fail("The logs never stopped changing each other.")


class Hall:
    """Two laptops run one best-of-three event. Nobody takes a result back, so none may be lost."""

    def __init__(self, logs, random):
        self.random, self.logged = random, {}
        settings = {"name": "Shield", "game": "kds", "best_of": 3}
        self.cup, _ = running.found(logs[0], settings, Request())
        entering.enter(logs[0], self.cup, [entry_from({"name": n}) for n in "STUVWX"], Request())
        self.play(logs[0])
        carry(*logs)
        # What happens at each meeting, so that two laptops' records of it can all be true.
        self.scores = defaultdict(lambda: random.choice(("AA", "BB", "ABA", "BAA", "ABB")))

    def play(self, store):
        progress = store.tournaments.progress(self.cup)
        cup, random = progress.tournament, self.random
        if not progress.unfinished:
            players = random.sample(cup.active, 6)
            pairs = list(zip(players[::2], players[1::2], strict=True))
            running.pair(store, self.cup, len(cup.rounds) + 1, pairs, False, Request())
            return
        pairing = random.choice(progress.unfinished)
        meeting = pairing.round, *sorted(pairing.players)
        seats = {"A": "A", "B": "B"} if pairing.a == meeting[1] else {"A": "B", "B": "A"}
        score = [seats[winner] for winner in self.scores[meeting]]
        if random.random() < 0.5:
            told = reporting.Report("score", "", score.count("A"), score.count("B"))
            reporting.report(store, self.cup, pairing.id, told, Request())
            return
        played = [progress.results[match].winner for match in pairing.matches]
        for winner in played:
            score.remove(winner)
        winner = score[0]
        game = *meeting, seats[winner], played.count(winner)
        if game not in self.logged:  # Each match at a table is logged on only one laptop.
            self.logged[game] = match = reporting.begin(store, self.cup, pairing.id, Request())[0]
            correct(store, match, [Change(AMEND, 0, "first: A")], Request())
            moves = [
                f"A set {track} > {random.randrange(9)}" for track in ("skill", "academic") * 4
            ]
            for line in ("A start", *moves, f"result: {winner}"):
                record(store, match, line, Request())

    def results(self, store):
        """The winner of each meeting, or None while it is open."""
        progress = store.tournaments.progress(self.cup)
        pairings = (each for r in progress.tournament.rounds for each in r.pairings)
        return {(p.round, *sorted(p.players)): progress.winner(p) for p in pairings}

    def check(self, store, known):
        results = self.results(store)
        for meeting in results.keys() & known.keys():
            assert results[meeting] == known[meeting]
        for match in filter(store.matches.has, self.logged.values()):
            assert not store.matches.get(match).header.void


def decided(*results):
    return {meeting: winner for each in results for meeting, winner in each.items() if winner}


@pytest.mark.parametrize("seed", range(2 * TIMES))
def test_no_merge_or_choice_loses_a_result_or_voids_a_logged_match(logs, seed):
    random, logs = Random(seed), logs[:2]
    hall = Hall(logs, random)
    for _ in range(50):
        source, target = random.sample(logs, 2)
        if random.random() < 0.8:
            hall.play(target)
            continue
        ours, theirs = hall.results(target), hall.results(source)
        carry(source, target)
        hall.check(target, decided(ours))
        for conflict in list_conflicts(target):
            assert conflict.subject == "tournament"
            if not conflict.kept:
                settle(target, conflict.id, random.choice(("ours", "theirs")))
        hall.check(target, decided(ours, theirs))
    merge_until_still(logs, random)
    assert hall.results(logs[0]) == hall.results(logs[1])
    for store in logs:
        hall.check(store, {})
        assert all(map(store.matches.has, hall.logged.values())) and not list(verify(store))


def notes_in(store):
    """Each note's text, with the step that it is on. A step's note is its own outline."""
    match = store.matches.get("m1")
    steps = dict(zip((s.id for s in match.record.steps), step_outlines(match), strict=True))
    fits = ((each, fit_of(each, match)) for each in store.variations.of_match("m1"))
    return [(each.note, fit and steps.get(fit.step)) for each, fit in fits], set(steps.values())


@pytest.mark.parametrize("seed", range(2 * TIMES))
def test_no_merge_or_choice_moves_a_note_or_parts_it_from_its_step(logs, seed):
    random, (first, *rest) = Random(seed), logs
    stored(first, "A start", "id: m1")
    undo(first, "m1", Request()), record(first, "m1", "A start", Request())
    for other in rest:
        import_sheets(other, write_sheet(first.matches.get("m1")))
    tracks = product("AB", ("skill", "academic"), range(10))
    for line in (f"{seat} set {track} > {value}" for seat, track, value in tracks):  # All differ.
        source, target = random.sample(logs, 2)
        match, luck = target.matches.get("m1"), random.random()
        step = random.randint(1, len(match.frames))
        if luck < 0.3:
            correct(target, "m1", [Change(INSERT, step + 1, line)], Request())
        elif luck < 0.7:
            note = Variation("", "m1", step, note=step_outlines(match)[step - 1])
            save_variation(target, note, Request())
        else:
            carry(source, target)
            for conflict in [each for each in list_conflicts(target) if not each.kept][:1]:
                settle(target, conflict.id, random.choice(("ours", "theirs")))
        assert all(step in (text, None) for text, step in notes_in(target)[0])
    merge_until_still(logs, random)
    for store in logs:
        notes, steps = notes_in(store)
        assert notes and all(step == (text if text in steps else None) for text, step in notes)
        assert sheets(store) == sheets(first)
