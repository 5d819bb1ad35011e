"""Whole records of simulated matches, cut down to what a player with a phone would have."""

from replay.editing.sheet_writer import write_sheet
from schemas.games.spec import OTHER
from schemas.notation.action_lines import write_action
from tests.sheets import match_of


def _without(sheet, *beginnings):
    return "".join(line for line in sheet.splitlines(True) if not line.startswith(beginnings))


def with_no_hands(sheet):
    return _without(sheet, "A holds", "B holds", "deck A", "deck B")


def with_own_secrets(sheet, seat):
    """The seat's own hand and list, and nothing of the other's."""
    return _without(sheet, f"{OTHER[seat]} holds", f"deck {OTHER[seat]}")


def with_own_hand(sheet, seat):
    return _without(with_own_secrets(sheet, seat), f"deck {seat}")


def with_hand_at_the_ends(sheet, seat):
    """The seat's own list, and of its hands only the first and the last that were written down."""
    lines = with_own_secrets(sheet, seat).splitlines(True)
    between = [n for n, line in enumerate(lines) if line.startswith(f"{seat} holds")][1:-1]
    return "".join(line for n, line in enumerate(lines) if n not in between)


def with_turns_missed(sheet, turns):
    """Those turns become gaps, whose steps were all worked out rightly."""
    match = match_of(sheet)
    header, lines, missed = [], [], set()
    for line in write_sheet(match).splitlines():
        if line[:2] not in ("A ", "B "):
            header.append(line)
    for frame in match.frames:
        table, action = frame.before, frame.typed
        if table.turn in turns and table.turn not in missed:
            missed.add(table.turn)
            lines.append(f"{table.active} missed")
        if not (table.turn in turns and action.verb == "holds"):
            lines.append(write_action(table.spec, action))
    return "\n".join([*header, *lines, ""])
