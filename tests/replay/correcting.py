"""Short ways to correct a match with no log, and to make corrections up at random."""

from replay.editing.corrections import AMEND, INSERT, REPLACE, RETRACT, Change, correction
from replay.editing.sheet_writer import lines_of
from schemas.notation.action_lines import write_line


def retract(step):
    return Change(RETRACT, step)


def replace(step, line):
    return Change(REPLACE, step, line)


def insert(step, line):
    return Change(INSERT, step, line)


def amend(line):
    return Change(AMEND, text=line)


def corrected(match, *changes):
    return match.extended(correction(match, changes, match.cards, match.head))


def lines(match):
    """Each step as a sheet has it, with `~` and `!`, and its notes left out."""
    last = [list(lines_of(match, frame))[-1]._replace(notes=()) for frame in match.frames]
    return [write_line(match.cards.spec, line)[0] for line in last]


def unfit(match):
    return [number for number, frame in enumerate(match.frames, 1) if frame.unfit]


def notes(match):
    """The notes of each step that has any, by its number. 0 is the match."""
    identities = [0, *(frame.step.id for frame in match.frames)]
    noted = enumerate(match.record.notes.get(identity) for identity in identities)
    return {number: [note.text for note in kept] for number, kept in noted if kept}


def random_changes(random, known_lines):
    """A batch as the API takes it. Its lines come from near where they go, so that many fit."""
    changes = []
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        step = random.randint(1, len(known_lines) + 1)
        near = known_lines[max(0, step - 4) : step + 3] or ["A start"]
        line = random.choice([*near, "A skip", "B skip", "A holds ?"]).strip("~! ") + " !"
        changes.append(
            random.choice(
                [{"retract": step}] * 3
                + [{"replace": step, "line": line}, {"insert_before": step, "line": line}] * 4
                + [{"amend": random.choice(["first: A", "first: B", "size A: 9", "deck B:"])}]
            )
        )
    return changes
