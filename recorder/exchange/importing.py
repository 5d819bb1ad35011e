"""Stores sheets. A file is stored whole or not at all, and importing it again adds nothing."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal

from recorder.exchange.link_offers import linked_match, offer_for
from recorder.exchange.link_storing import apply_link, store_link
from recorder.exchange.lookalikes import Lookalikes
from recorder.recording.pasted_codes import add_by_code, complete_by_code, lacking_from_stored
from recorder.storage.database import StorageFailure
from recorder.storage.events import Request
from recorder.store import Store
from replay.editing.sheet_diff import first_difference, sheet_diff
from replay.editing.transcribe import LOSES_FROM_CARD, Transcript, card_losses, transcribe
from replay.match.replayed import ReplayedMatch
from schemas.model.cards import Catalogue
from schemas.model.events import ORGANISER
from schemas.notation.sheets import Sheet, read_sheets
from schemas.text.typed import excerpt
from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal

# Which changed sheets correct their stored matches: all, none, or only those that have no id.
Correct = bool | Literal["lookalikes"]
DOUBLES_MATCH = "will.double-match"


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


def correct_from(text: str) -> Correct:
    """The `correct` of a query string: `yes`, `lookalikes` or nothing."""
    return "lookalikes" if text == "lookalikes" else text == "yes"


def import_sheets(
    store: Store,
    text: str,
    correct: Correct = False,
    reached: Callable[[int], object] = lambda line: None,
    request: Request = Request(),  # noqa: B008 (it is immutable)
) -> Imported:
    """Store every sheet of a text. `correct` takes changed sheets as corrections.

    `request` is warned of each sheet with no id that looks like a stored match, edited, and of
    each `card:` line that takes something away from a known card.
    """
    problems: list[Problem] = []
    with store.database.transaction():
        importer = _Importer(store, text, correct)
        with _gathering(problems):
            for sheet in read_sheets(text):
                reached(sheet.line)
                with _gathering(problems, sheet.line):
                    importer.take(sheet)
        if problems:
            raise Refusal.of(problems)
        request.warn([*importer.doubles, *importer.losses.values()])
        if request.consent:
            request.consent.check()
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

    def __init__(self, store: Store, text: str, correct: Correct) -> None:
        self.report = Imported()
        self.doubles: list[Message] = []
        self.losses: dict[str, Message] = {}  # One for a card line that many sheets repeat.
        self._store = store
        self._text = text
        self._correct = correct
        self._lookalikes = Lookalikes(store)
        self._first_lines: dict[str, int] = {}  # Of the sheet that stands for each match.
        self._left_out: dict[str, ReplayedMatch] = {}  # This file's version of differing matches.

    def take(self, sheet: Sheet) -> None:
        first_line = self._first_lines.setdefault(sheet.id, sheet.line)
        if sheet.replay_code is not None:
            self._take_code(sheet)
            return
        if sheet.is_linked:
            self._take_link(sheet)
            return
        if self._store.matches.has(sheet.id):
            self._take_known(sheet, first_line)
            return
        typed = transcribe(sheet, self._store.catalogue(sheet.spec))
        original = None if "id" in sheet.values else self._original_of(typed.match)
        if original:
            self._take_lookalike(sheet, typed, original)
        else:
            self._add(typed)

    def _take_code(self, sheet: Sheet) -> None:
        """Nobody edits a replay code, so as a correction it can only add hands and lists."""
        if sheet.problems or not self._store.matches.has(sheet.id):
            typed = transcribe(sheet, self._store.catalogue(sheet.spec))
            add_by_code(self._store, typed.match, Request())
            self.report.added.append(sheet.id)
            self._tell(typed.warnings, typed.losses)
        elif not (lacking := lacking_from_stored(self._store, sheet)):
            self.report.skipped.append(sheet.id)
        elif self._correct is True:
            complete_by_code(self._store, sheet.id, lacking, Request())
            self.report.corrected.append(sheet.id)
        else:
            self.report.differing.append(sheet.id)
            self.report.warnings.append(Problem(say("import-code-adds", id=sheet.id), sheet.line))

    def _take_link(self, sheet: Sheet) -> None:
        """A link changes a stored match only as a correction, as a sheet does."""
        offer = offer_for(self._store, linked_match(sheet), ORGANISER)
        if not offer.copy:
            store_link(self._store, sheet, Request())
            self.report.added.append(sheet.id)
            return
        match_id, told = offer.copy.header.id, offer.left_out
        if not offer.events:
            self.report.skipped.append(match_id)
        elif self._correct is True:
            apply_link(self._store, match_id, sheet, Request())
            self.report.corrected.append(match_id)
        else:
            self.report.differing.append(match_id)
            told = [say("link.import-differs", id=match_id, changes=offer.changes), *told]
        self.report.warnings += [Problem(message, sheet.line) for message in told]

    def _take_known(self, sheet: Sheet, first_line: int) -> None:
        known = self._left_out.get(sheet.id) or self._store.matches.get(sheet.id, remember=False)
        if known.header.game != sheet.spec.name:
            raise Refusal("id-of-other-game", id=sheet.id, game=known.header.game)
        if sheet.values.get("rules", known.header.rules) != known.header.rules:
            raise Refusal("id-of-other-rules", id=sheet.id, rules=known.header.rules)
        typed = self._as_copy_of(known, sheet)
        difference = first_difference(known, typed.match, self._invited_seats(known))
        if not difference:
            self.report.skipped.append(sheet.id)
        elif first_line != sheet.line:
            raise Refusal("id-twice", id=sheet.id, line=first_line)
        elif self._correct is True:
            self._correct_match(known, sheet, typed)
        else:
            self._left_out[sheet.id] = typed.match
            self.report.differing.append(sheet.id)
            differs = say("import-differs", id=sheet.id, difference=difference)
            self.report.warnings.append(Problem(differs, sheet.line))

    def _take_lookalike(self, sheet: Sheet, as_new: Transcript, known: ReplayedMatch) -> None:
        self._first_lines[known.header.id] = sheet.line
        typed = self._as_copy_of(known, sheet)
        difference = first_difference(known, typed.match, self._invited_seats(known))
        if not difference:  # As when an edited sheet has corrected its match, and comes again.
            self.report.skipped.append(known.header.id)
        elif self._correct:
            self._correct_match(known, sheet, typed)
        else:
            names = {seat: excerpt(name) for seat, name in known.header.players.items()}
            about = {"id": known.header.id, "line": sheet.line, "difference": difference}
            self.doubles.append(say(DOUBLES_MATCH, **names, **about))
            self._add(as_new)

    def _original_of(self, typed: ReplayedMatch) -> ReplayedMatch | None:
        """The stored match that this looks like, unless another sheet of the file stands for it."""
        found = self._lookalikes.of(typed.record, self._first_lines)
        if not found and not typed.frames and self._lookalikes.is_any_stored():
            found = self._lookalikes.in_place_of(typed.record, *self._neighbours[typed.header.id])
        for match_id in found:
            if match_id not in self._neighbours and match_id not in self._first_lines:
                return self._store.matches.get(match_id, remember=False)
        return None

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, str]]:
        """For each id in the file, the ids before and after it. This reads the file again."""
        ids = [""]
        with suppress(Refusal):  # The first reading reports it.
            ids.extend(sheet.id for sheet in read_sheets(self._text))
        ids.append("")
        return {ids[at]: (ids[at - 1], ids[at + 1]) for at in range(1, len(ids) - 1)}

    @cached_property
    def _invited(self) -> Container[str]:
        """Everyone who has ever had an invitation: a sheet outlives the key that saved it."""
        person = self._store.players.player_names().person
        return {person(key.player) for key in self._store.player_keys.invitations()}

    def _invited_seats(self, match: ReplayedMatch) -> list[str]:
        person, seats = match.player_names.person, match.typed_header.seats
        return [seat for seat, each in seats.items() if person(each.player_id) in self._invited]

    def _as_copy_of(self, known: ReplayedMatch, sheet: Sheet) -> Transcript:
        cards = _cards_for(known, self._store.catalogue(sheet.spec))
        return transcribe(sheet, cards, known.header.id, known.header.rules)

    def _add(self, typed: Transcript) -> None:
        self._store.matches.add(typed.match, Request())
        self.report.added.append(typed.match.header.id)
        self._tell(typed.warnings, typed.losses)

    def _correct_match(self, known: ReplayedMatch, sheet: Sheet, typed: Transcript) -> None:
        match_id, invited = known.header.id, self._invited_seats(known)
        differences = partial(sheet_diff, typed=typed.match, invited=invited)
        self._store.matches.change(match_id, Request(), differences)
        self.report.corrected.append(match_id)
        others = [each for each in typed.warnings if each.message.code != LOSES_FROM_CARD]
        self._tell(others, list(card_losses(sheet, known.cards)))

    def _tell(self, warnings: list[Problem], losses: list[Problem]) -> None:
        self.report.warnings += warnings
        for loss, line in losses:
            self.losses.setdefault(repr(loss), say("at-line", line=line, cause=loss))


def _cards_for(stored: ReplayedMatch, catalogue: Catalogue) -> Catalogue:
    """What names mean in another copy of a match's sheet: what they meant when it was stored.

    A pinned card that the match redefined is as pinned, so that dropping the `card` line counts.
    """
    return catalogue.plus(list(stored.cards)).plus(list(stored.pinned))
