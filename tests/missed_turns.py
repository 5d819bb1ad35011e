"""Recorded matches, cut into the turns that a player might have missed."""

from itertools import pairwise
from random import Random

import replay
from replay.editing.event_writer import EventWriter
from replay.editing.sheet_writer import write_sheet
from replay.engine.simulation import simulate
from schemas.notation.action_lines import read_line

# What a player gives of each seat. Sea Friends has no track, but its deck is the life.
SHOWN = {
    "whole": lambda key, game: True,
    "face up": lambda key, game: key != "hand" and (key != "deck" or game == "umi"),
    "cards and tracks": lambda key, game: (
        key in ("sea", "deck") if game == "umi" else key in ("field", "academic", "skill")
    ),
}


def part_of(table, game, shown):
    """The part of a table of the replay JSON that a player gives."""
    seats = {seat: table[seat].items() for seat in "AB"}
    kept = {seat: {k: v for k, v in side if SHOWN[shown](k, game)} for seat, side in seats.items()}
    return {"turn": table["turn"], **kept}


def turn_starts(match):
    """The position as each turn begins, and then the last one."""
    positions = [match.position(step) for step in range(len(match.steps) + 1)]
    starts = [now for was, now in pairwise(positions) if now.turn > was.turn]
    return starts if starts[-1].result else [*starts, positions[-1]]


def simulated(game, count, seed, player=None):
    """Simulated matches, as a scorer who sees no hand and has no deck list would record them."""
    for match in simulate(game, count, Random(seed), player=player):
        lines = write_sheet(match).splitlines()
        sizes = [f"size {seat}: {each.deck_size}" for seat, each in match.header.seats.items()]
        seen = [line for line in lines if not line.startswith(("deck ", "A holds", "B holds"))]
        yield from replay.read_matches("\n".join([seen[0], *sizes, *seen[1:]]))


def played(position, lines):
    for line in lines:
        position = position.play(line)
    return position


def entered(table, lines):
    """A writer that has entered the lines, as the recorder would."""
    writer = EventWriter(table, 1_000_000)
    for line in lines:
        writer.enter(read_line(table.spec, line))
    return writer


def has(table, wanted):
    """Whether a table of the replay JSON has all that is wanted."""
    if isinstance(wanted, dict):
        return all(key == "win_chance" or has(table[key], each) for key, each in wanted.items())
    return sorted(table) == sorted(wanted) if isinstance(wanted, list) else table == wanted
