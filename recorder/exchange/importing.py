"""Stores sheets. A file is stored whole or not at all, and importing it again adds nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from recorder.archive import Archive
from recorder.storage.database import StorageFailure
from recorder.storage.events import Request
from replay.editing.revision import first_difference, revision
from replay.editing.transcribe import transcribe
from replay.match.replayed import ReplayedMatch
from schemas.model.cards import Catalogue
from schemas.notation.sheets import Sheet, read_sheets
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal


@dataclass
class Imported:
    """The ids of a file's matches, by what became of them."""

    added: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # Already stored, just as they are here.
    differing: list[str] = field(default_factory=list)  # Already stored otherwise; left so.
    corrected: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def summary(self) -> Message:
        return say("import-done", **{key: len(ids) for key, ids in vars(self).items()})


def import_sheets(
    archive: Archive,
    text: str,
    correct: bool = False,
    reached: Callable[[int], object] = lambda line: None,
) -> Imported:
    """`correct` takes a known match whose lines differ as a correction of the stored one."""
    importer = _Importer(archive, correct)
    problems: list[Problem] = []
    with archive.database.transaction():
        with _gathering(problems):
            for sheet in read_sheets(text):
                reached(sheet.line)
                with _gathering(problems, sheet.line):
                    importer.take(sheet)
        if problems:
            raise Refusal.of(problems)
    return importer.report


@contextmanager
def _gathering(problems: list[Problem], line: int = 0) -> Iterator[None]:
    """Note what is wrong with a sheet and go on, so that one run reports the whole file."""
    try:
        yield
    except StorageFailure:
        raise
    except Refusal as refusal:
        problems += refusal.at(line).problems


class _Importer:
    """Takes the sheets of one file in turn."""

    def __init__(self, archive: Archive, correct: bool) -> None:
        self.report = Imported()
        self._archive = archive
        self._correct = correct
        self._first_lines: dict[str, int] = {}
        self._left_out: dict[
            str, ReplayedMatch
        ] = {}  # This file's version of each differing match.

    def take(self, sheet: Sheet) -> None:
        first_line = self._first_lines.setdefault(sheet.id, sheet.line)
        if self._archive.matches.has(sheet.id):
            self._compare(sheet, first_line)
            return
        match, warnings = transcribe(sheet, self._archive.catalogue(sheet.shape))
        self._archive.matches.add(match, Request())
        self.report.added.append(sheet.id)
        self.report.warnings += warnings

    def _compare(self, sheet: Sheet, first_line: int) -> None:
        matches, report = self._archive.matches, self.report
        known = self._left_out.get(sheet.id) or matches.get(sheet.id, remember=False)
        if known.header.game != sheet.shape.name:
            raise Refusal("id-of-other-game", id=sheet.id, game=known.header.game)
        if sheet.values.get("rules", known.header.rules) != known.header.rules:
            raise Refusal("id-of-other-rules", id=sheet.id, rules=known.header.rules)
        cards = _cards_for(known, self._archive.catalogue(sheet.shape))
        typed, warnings = transcribe(sheet, cards, rules=known.header.rules)
        difference = first_difference(known, typed)
        if not difference:
            report.skipped.append(sheet.id)
        elif first_line != sheet.line:
            raise Refusal("id-twice", id=sheet.id, line=first_line)
        elif self._correct:
            matches.change(sheet.id, Request(), lambda match: revision(match, typed))
            report.corrected.append(sheet.id)
            report.warnings += warnings
        else:
            self._left_out[sheet.id] = typed
            report.differing.append(sheet.id)
            differs = say("import-differs", id=sheet.id, difference=difference)
            report.warnings.append(Problem(differs, sheet.line))


def _cards_for(stored: ReplayedMatch, catalogue: Catalogue) -> Catalogue:
    """What names mean in another copy of a match's sheet: what they meant when it was stored.

    A pinned card that the match redefined is as pinned, so that dropping the `card` line counts.
    """
    return catalogue.plus(list(stored.cards)).plus(list(stored.pinned))
