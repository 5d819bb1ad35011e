"""Short ways to put a few sheet lines through the real reader and reducer."""

from textwrap import dedent

import pytest

from replay.editing.transcribe import transcribe
from replay.narration.replay_json import replay_json, table_json
from schemas import Refusal
from schemas.notation.action_lines import write_action
from schemas.notation.sheets import read_sheet


def sheet(game, lines="", header=""):
    """A sheet's text, in which A goes first."""
    return f"game: {game}\nA: Aoi\nB: Haru\nfirst: A\n{dedent(header)}\n{dedent(lines)}\n"


def match_of(text):
    return transcribe(read_sheet(text)).match


def warnings_of(text):
    return transcribe(read_sheet(text)).warnings


def refusal_of(text):
    """Why a whole sheet is refused."""
    with pytest.raises(Refusal) as caught:
        match_of(text)
    assert str(caught.value)
    return caught.value


class Seat(dict):
    """One seat of the replay JSON, with its keys as attributes."""

    __getattr__ = dict.__getitem__


class Played:
    """The table after some lines."""

    def __init__(self, text):
        self.match = match_of(text)
        self.json = replay_json(self.match)
        self.table = self.match.table
        self.turn, self.active = self.table.turn, self.table.active
        self.result = self.match.result
        self.breaches = [breach["rule"] for breach in self.json["breaches"]]
        self.asked = self.table.question.seat if self.table.question else None

    @property
    def supplied(self):
        """The lines that the reader filled in."""
        frames = [frame for frame in self.match.frames if frame.step.supplied]
        return [write_action(self.table.spec, frame.typed) for frame in frames]

    @property
    def asker(self):
        """The name of the card whose question is open."""
        return self.table.question.card.name if self.table.question else None

    def seat(self, seat):
        return Seat(self.json["final"][seat])

    def known(self, seat):
        return sorted(card.name for card in self.table.sides[seat].known)

    def stat(self, seat, name, stat, nth=1):
        """A number of a card in play, with its modifiers."""
        copies = [piece for piece in self.table.sides[seat].play if piece.card.name == name]
        return copies[nth - 1].stat(stat)


def kds(lines, header=""):
    return Played(sheet("kds", lines, header))


def facing(ours="", theirs=""):
    """Lines that begin A's first KDS turn with A's instructors ready, and B's resting.

    They come from the decks, oldest first, and fire no trigger. A holds 6 cards, and B 5.
    """
    lines = [f"A move {name} > deck > field" for name in ours.split()]
    names = theirs.split()
    for place, name in enumerate(names, 1):
        lines += [f"B move {name} > deck > field", f"B rest {name}#{names[:place].count(name)}"]
    return "\n".join([*lines, "A start", ""])


def about(*names):
    """Runs a test for each of these cards, and counts as their test."""
    return pytest.mark.parametrize("card", names)


def refusal(play, lines, header=""):
    """Why the last of the lines is refused. Every line before it must be accepted."""
    play(dedent(lines).rstrip().rpartition("\n")[0], header)
    with pytest.raises(Refusal) as caught:
        play(lines, header)
    assert str(caught.value)  # It can be worded.
    return caught.value


def breach(play, lines, header=""):
    """The rules that the last line breaks: it is refused bare, and stands with `!`."""
    refused = refusal(play, lines, header)
    rules = play(lines.rstrip() + " !", header).breaches
    assert refused.code in rules
    return rules


def impossible(play, lines, header=""):
    """The code with which the last line is refused, `!` or not."""
    refusal(play, lines.rstrip() + " !", header)
    return refusal(play, lines, header).code


def essence(match):
    """What two copies of a match share, however their events are numbered and were typed."""
    notes = match.record.notes
    steps = [
        (frame.typed.verb, bool(frame.unfit), [note.text for note in notes.get(frame.step.id, ())])
        for frame in match.frames
    ]
    tables = [table_json(frame.table) for frame in match.frames]
    return match.header, replay_json(match), [note.text for note in notes.get(0, ())], steps, tables
