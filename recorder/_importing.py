"""Stores sheets. A file is stored whole or not at all, and importing it again adds nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from recorder._archive import Archive
from recorder._database import StorageFailure
from recorder._log import Request
from replay._revision import first_difference, revision
from replay._transcribe import transcribe
from schemas._messages import Problem, Refusal, say
from schemas._sheets import Sheet, read_sheets


@dataclass
class Imported:
    """The ids of a file's matches, by what became of them."""

    added: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # Already stored, just as they are here.
    differing: list[str] = field(default_factory=list)  # Already stored otherwise; left so.
    corrected: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def import_sheets(
    archive: Archive,
    text: str,
    correct: bool = False,
    reached: Callable[[int], object] = lambda line: None,
) -> Imported:
    """`correct` takes a known match whose lines differ as a correction of the stored one."""
    report = Imported()
    problems: list[Problem] = []
    lines_of_ids: dict[str, int] = {}
    with archive.database.transaction():
        with _gathering(problems):
            for sheet in read_sheets(text):
                reached(sheet.line)
                with _gathering(problems, sheet.line):
                    _import(archive, sheet, correct, report, lines_of_ids.get(sheet.id))
                lines_of_ids.setdefault(sheet.id, sheet.line)
        if problems:
            raise Refusal.of(problems)
    return report


@contextmanager
def _gathering(problems: list[Problem], line: int = 0) -> Iterator[None]:
    """Note what is wrong with a sheet and go on, so that one run reports the whole file."""
    try:
        yield
    except StorageFailure:
        raise
    except Refusal as refusal:
        problems += refusal.at(line).problems


def _import(
    archive: Archive, sheet: Sheet, correct: bool, report: Imported, earlier_line: int | None
) -> None:
    catalogue = archive.catalogue(sheet.shape)
    if not archive.matches.has(sheet.id):
        match, warnings = transcribe(sheet, catalogue)
        archive.matches.add(match, Request())
        report.added.append(sheet.id)
        report.warnings += warnings
        return
    stored = archive.matches.get(sheet.id, remember=False)
    if stored.header.game != sheet.shape.name:
        raise Refusal("id-of-other-game", id=sheet.id, game=stored.header.game)
    typed = transcribe(sheet, catalogue.plus(list(stored.cards))).match
    difference = first_difference(stored, typed)
    if not difference:
        report.skipped.append(sheet.id)
    elif earlier_line:
        raise Refusal("id-twice", id=sheet.id, line=earlier_line)
    elif correct:
        archive.matches.change(sheet.id, Request(), lambda match: revision(match, typed))
        report.corrected.append(sheet.id)
    else:
        report.differing.append(sheet.id)
        differs = say("import-differs", id=sheet.id, difference=difference)
        report.warnings.append(Problem(differs, sheet.line))
