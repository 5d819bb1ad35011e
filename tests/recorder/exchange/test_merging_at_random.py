"""Three laptops write and merge in a seeded random order. Nothing is lost, and they converge."""

import re
from contextlib import ExitStack, suppress
from itertools import count, permutations
from random import Random

import pytest

from recorder.archive import Archive
from recorder.curating.errata import save_card
from recorder.curating.labelling import label_seats
from recorder.exchange.conflicts import list_conflicts, settle
from recorder.exchange.versions import agree
from recorder.recording.commands import add_note, correct, record, redo, undo
from recorder.storage.events import Request
from recorder.tournaments import entering, reporting, running
from recorder.upkeep.verifying import verify
from replay.editing.corrections import AMEND, INSERT, REPLACE, RETRACT, Change
from replay.editing.sheet_writer import write_sheet
from replay.match.audience import PUBLIC
from schemas import Refusal
from schemas.files.player_lists import entry_from
from schemas.games import SHAPES
from schemas.model.decks import SavedDeck
from tests.fuzzing import TIMES
from tests.recorder.logs import carry, stored

KDS = SHAPES["kds"]
LINES = (
    *("end", "end", "play 金野", "play 徳光", "play 片岡", "play 新人", "skill 金野"),
    *("holds 上野", "holds 大柳", "set skill > 3"),
)
RESULTS = ("result: A concession", "result: draw time")
HEADERS = ("event: Cup", "event:", "archetype A: Rush", "deck B: 20 金野, 20 上野", "deck B:")


class Laptop:
    """Each `write_` method does one thing that an organiser or a scorer might."""

    def __init__(self, archive, random):
        self.archive, self.random, self.pick = archive, random, random.choice

    def write(self):
        writes = [name for name in dir(self) if name.startswith("write_")]
        with suppress(Refusal):
            getattr(self, self.pick([*writes, *["write_line"] * 6, *["write_round"] * 2]))()

    def match(self):
        return self.pick(list(self.archive.matches))

    def request(self):
        return Request(f"{self.random.random()}", author=self.pick(("org", "0a0a0a0a")))

    def line(self, match):
        return f"{match.table.active or 'A'} {self.pick(LINES)}"

    def write_match(self):
        stored(self.archive)

    def write_line(self):
        match = self.match()
        line = self.line(match) if self.random.random() < 0.9 else self.pick(RESULTS)
        record(self.archive, match.header.id, line, self.request())

    def write_correction(self):
        match, kind = self.match(), self.pick((AMEND, INSERT, REPLACE, RETRACT))
        step = 0 if kind == AMEND else self.random.randint(1, len(match.frames) or 1)
        text = {AMEND: self.pick(HEADERS), RETRACT: ""}.get(kind, self.line(match))
        correct(self.archive, match.header.id, [Change(kind, step, text)], Request())

    def write_undo(self):
        self.pick((undo, undo, redo))(self.archive, self.match().header.id, self.request())

    def write_note(self):
        match = self.match()
        step = self.random.randint(0, len(match.frames))
        add_note(self.archive, match.header.id, step, self.pick("xyz"), self.request())

    def write_card(self):
        name, combat = self.pick(("新人", "助手", "金野")), str(self.random.randint(1, 5))
        cells = {"name": name, "kind": "instructor", "combat": combat, "lesson": "1"}
        save_card(self.archive, KDS, cells, self.pick(("", name, "助手")), Request())

    def write_deck(self):
        known = [deck.id for deck in self.archive.decks.newest() if deck.version]
        self.archive.decks.save(
            SavedDeck(self.pick(["", *known]), "kds", self.pick("xyz")), Request()
        )

    def write_player(self):
        player, other = self.pick("pqr"), self.pick("pqr")
        renamed = "renamed", {"player": player, "name": other.upper()}
        joined = "joined", {"player": player} | self.pick(({"into": other}, {}))
        self.archive.players.append([renamed, joined], Request())

    def write_label(self):
        seats = 2 * len(self.archive.matches)
        if self.random.random() < 0.2:
            label_seats(self.archive, {}, seats, "archetype", self.pick("xyz"), Request())

    def write_round(self):
        """Takes the tournament one step on."""
        (cup,) = self.archive.tournaments.newest()
        cup_id, progress = cup.settings.id, self.archive.tournaments.progress(cup.settings.id)
        pairing = cup.current.pairings[0] if cup.current else None
        if pairing and progress.outcomes[pairing.id].kind == "open":
            reporting.begin(self.archive, cup_id, pairing.id, Request())
            if self.random.random() < 0.5:
                told = reporting.Report("forfeit", self.pick("AB"))
                reporting.report(self.archive, cup_id, pairing.id, told, Request())
        elif pairing and (cup.finished or self.random.random() < 0.5):
            running.finish(self.archive, cup_id, not cup.finished, Request())
        else:
            pairs = [tuple(cup.active)]
            running.pair(self.archive, cup_id, len(cup.rounds) + 1, pairs, False, Request())


def sheets(archive):
    return {match.header.id: without_cards(write_sheet(match)) for match in archive.matches}


def without_cards(sheet):
    """A definition can be left over from a line that was taken out."""
    return re.sub(r"(?m)^card:.*\n", "", sheet)


def state(archive):
    """All that the site shows, apart from the history of corrections."""
    (cup,) = archive.tournaments.newest()
    progress = archive.tournaments.progress(cup.settings.id)
    return {
        "sheets": sheets(archive),
        "open": {match.header.id for match in archive.matches if match.seen_by(PUBLIC) is match},
        "cards": [version.card for version in archive.cards._state(KDS).versions],
        "decks": {deck.id: deck.name for deck in archive.decks.newest()},
        "players": vars(archive.players.register()),
        "labels": [archive.log.head(stream) for stream in archive.log.streams(b"l")],
        "cup": (progress.outcomes, cup.finished, progress.results),
    }


def holds(archive, version):
    """A pairing with two results has no version of its own: the merge has given both to all."""
    return version and agree(archive, archive.log.rows(version[0].stream), version)


def choose(archive, conflict, kept):
    settle(archive, conflict.id, kept)
    if kept == "theirs" and conflict.subject == "match":
        assert sheets(archive)[conflict.subject_id] == without_cards(conflict.theirs)


@pytest.fixture
def logs(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("recorder.storage.events.now", count(1_800_000_000_000, 1000).__next__)
    ids = Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    with ExitStack() as stack:
        first, *rest = opened = [stack.enter_context(Archive(tmp_path / n)) for n in "abc"]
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
        assert sheets(target).keys() >= sheets(source).keys()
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
    for archive in logs:
        assert not list(verify(archive))
        assert state(archive) == state(first)
