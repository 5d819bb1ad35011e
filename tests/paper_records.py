"""Whole records of simulated matches, cut down to what a player with a phone would have."""

from itertools import groupby

from replay.editing.sheet_writer import write_sheet
from replay.rules.facts import Drew, Moved
from schemas.games.spec import OTHER, SEATS
from schemas.notation.action_lines import write_action
from tests.sheets import match_of


def _without(sheet, *beginnings):
    return "".join(line for line in sheet.splitlines(True) if not line.startswith(beginnings))


def _without_secrets(sheet, hands, lists):
    """A deck that nearly runs out keeps its size, or the rest of the record would not fit."""
    match = match_of(sheet)
    thin = [seat for seat in lists if match.table.sides[seat].deck < 5]
    sizes = "".join(f"size {s}: {sum(match.start.sides[s].listed.values())}\n" for s in thin)
    sheet = _without(sheet, *(f"{s} holds" for s in hands), *(f"deck {s}" for s in lists))
    return sheet.replace("first:", f"{sizes}first:")


def with_no_hands(sheet):
    return _without_secrets(sheet, SEATS, SEATS)


def with_own_secrets(sheet, seat):
    """The seat's own hand and list, and nothing of the other's."""
    return _without_secrets(sheet, OTHER[seat], OTHER[seat])


def with_own_hand(sheet, seat):
    return _without_secrets(sheet, OTHER[seat], SEATS)


def with_hand_at_the_ends(sheet, seat):
    """The seat's own list, and of its hands only the first and the last that were written down."""
    lines = with_own_secrets(sheet, seat).splitlines(True)
    between = [n for n, line in enumerate(lines) if line.startswith(f"{seat} holds")][1:-1]
    return "".join(line for n, line in enumerate(lines) if n not in between)


def with_turns_missed(sheet, turns):
    """Those turns become gaps, whose steps were all worked out rightly."""

    def gap(frames):
        steps = (frame for frame in frames if frame.typed.verb != "holds")
        return [f"{frames[0].before.active} missed", *map(_line, steps)]

    return _with_turns_replaced(sheet, turns, gap)


def with_turns_unlogged(sheet, turns):
    """In those turns the scorer marks no gap: they make the table match, and end the turn."""

    def corrected(frames):
        *_, last = (frame for frame in frames if frame.typed.verb == "end")
        before, after, lines = frames[0].before, last.before, []
        for frame in frames[: frames.index(last)]:
            lines += (line for fact in frame.facts for line in _adjustments(fact))
        for seat, side in after.sides.items():
            changed = side.tracks.items() - before.sides[seat].tracks.items()
            lines += (f"{seat} set {track} > {value}" for track, value in sorted(changed))
            names = [piece.card.name for piece in side.play]
            for place, piece in enumerate(side.play):
                copy = names[: place + 1].count(piece.card.name)
                lines += [f"{seat} rest {piece.card.name}#{copy}"] * (
                    piece.resting and seat == after.active
                )
        ending = frames[frames.index(last) :]
        return [*lines, *(_line(f) for f in ending if not _answers_a_support(f))]

    return _with_turns_replaced(sheet, turns, corrected)


def _adjustments(fact):
    if isinstance(fact, Drew):
        return [f"{fact.seat} move ? > deck > hand"] * fact.count
    if isinstance(fact, Moved):
        name = f"{fact.card.name}/{fact.card.kind}" if fact.card else "?"
        return [f"{fact.seat} move {name} > {fact.source} > {fact.to}"]
    return []


def _answers_a_support(frame):
    question = frame.before.question
    return question and question.card and question.card.kind == "support"


def _line(frame):
    return write_action(frame.table.spec, frame.typed)


def _with_turns_replaced(sheet, turns, replacement):
    match = match_of(sheet)
    lines = [line for line in write_sheet(match).splitlines() if line[:2] not in ("A ", "B ")]
    for turn, group in groupby(match.frames, lambda frame: frame.before.turn):
        frames = list(group)
        lines += replacement(frames) if turn in turns else map(_line, frames)
    return "\n".join([*lines, ""])
