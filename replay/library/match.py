"""The public, read-only classes for a match and its steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import Any

from replay.editing.sheet_writer import line_of, write_sheet
from replay.editing.transcribe import transcribe
from replay.library.arguments import checked_language, sheet_text
from replay.library.position import Position
from replay.match.frames import Frame
from replay.match.replayed import ReplayedMatch
from replay.narration.captions import ending_of, marked_caption
from replay.narration.replay_json import replay_json
from schemas.model.header import Result
from schemas.notation.action_lines import write_marked
from schemas.notation.sheets import read_sheets
from schemas.text.typed import excerpt
from schemas.wording.phrases import word
from schemas.wording.refusals import Refusal


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One action of a match: one line of its sheet."""

    _match: ReplayedMatch
    number: int  # Steps are counted from 1.

    @property
    def _frame(self) -> Frame:
        return self._match.frames[self.number - 1]

    @property
    def turn(self) -> int:
        """The turn in which the step was taken; 0 in the set-up, which `start` ends."""
        return self._frame.before.turn

    @property
    def seat(self) -> str:
        return self._frame.step.action.seat

    @property
    def verb(self) -> str:
        """The step's verb in English, however it was typed."""
        return self._frame.step.action.verb

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that the step names, in order. A card that nobody saw is `?`."""
        return tuple(ref.name for ref in self._frame.typed.cards)

    @property
    def card(self) -> str | None:
        """The first card that the step names, or None."""
        return next(iter(self.cards), None)

    @property
    def line(self) -> str:
        """The step as a sheet has it, with any `!`, `~` or `?`, but without its time."""
        return write_marked(self._match.cards.spec, line_of(self._match, self._frame))

    @property
    def inferred(self) -> bool:
        """Whether nobody saw the step, which was worked out afterwards."""
        return self._frame.is_unseen

    @property
    def at(self) -> float | None:
        """The step's time in a video of the match, in seconds, if it has one."""
        return self._frame.step.at

    @property
    def notes(self) -> tuple[str, ...]:
        return line_of(self._match, self._frame).notes

    @property
    def breaches(self) -> tuple[str, ...]:
        """The codes of the rules that the step broke."""
        return tuple(breach.code for breach in self._frame.breaches)

    def caption(self, language: str = "en") -> str:
        """A sentence that says what happened, in `en` or `ja`."""
        return marked_caption(self._frame, checked_language(language), self._match.header.players)

    def __reduce__(self) -> tuple[object, ...]:
        return _step_of, (Match(self._match), self.number)

    def __repr__(self) -> str:
        return f"<Step {self.number}: {self.line}>"


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """A recorded match, from `replay.read_matches` or a log. It never changes."""

    _replayed: ReplayedMatch

    @property
    def id(self) -> str:
        return self._replayed.header.id

    @property
    def game(self) -> str:
        return self._replayed.header.game

    @property
    def players(self) -> dict[str, str]:
        """Each seat's name, as the sheet has it."""
        return self._replayed.header.players

    @property
    def archetypes(self) -> dict[str, str | None]:
        return {seat: each.archetype or None for seat, each in self._replayed.header.seats.items()}

    @property
    def first(self) -> str | None:
        """The seat that went first."""
        return self._replayed.header.first or None

    @property
    def date(self) -> str | None:
        """The date of the match, written as `2026-11-03`."""
        return self._replayed.header.date or None

    @property
    def event(self) -> str | None:
        return self._replayed.header.event or None

    @property
    def result(self) -> Result | None:
        """The result, if any: a `winner` (a seat, `draw` or `double-loss`) and a `reason`."""
        return self._replayed.result

    @property
    def void(self) -> bool:
        """Whether the match has been taken out of history and statistics."""
        return self._replayed.header.void

    @property
    def needs_repair(self) -> bool:
        """Whether some step no longer fits, so that the positions after it may be wrong."""
        return self._replayed.needs_repair

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(Step(self._replayed, n) for n in range(1, len(self._replayed.frames) + 1))

    def position(self, step: int | None = None) -> Position:
        """The position after a step. Step 0 is the set-up, and the default is the last step."""
        match, count = self._replayed, len(self._replayed.frames)
        step = count if step is None else index(step)
        if not 0 <= step <= count:
            raise Refusal("no-such-step", step=step, steps=count)
        table = match.frames[step - 1].table if step else match.start
        return Position(table, match.header.players, match.head)

    def sheet(self) -> str:
        """The match as a sheet, which replays the same with no log."""
        return write_sheet(self._replayed)

    def json(self) -> dict[str, Any]:
        """The match as `kifuda replay --json` prints it."""
        return dict(replay_json(self._replayed))

    def __reduce__(self) -> tuple[Callable[[str], "Match"], tuple[str]]:
        """Pickle the match as its sheet, so that it can go to another process."""
        return _unpickled, (self.sheet(),)

    def __repr__(self) -> str:
        players = {seat: excerpt(name) for seat, name in self.players.items()}
        ending = word(ending_of(self._replayed), players=players)
        return f"<Match {self.id}, {self.game}: {' – '.join(players.values())}. {ending}>"


def read_matches(sheets: str | bytes) -> Iterator[Match]:
    """Each match in a file's text or bytes, read only when it is asked for.

    Raises `schemas.Refusal`, which names the line and the cause, on reaching a bad one.
    """
    for sheet in read_sheets(sheet_text(sheets)):
        yield Match(transcribe(sheet).match)


def _step_of(match: Match, number: int) -> Step:
    return match.steps[number - 1]


def _unpickled(sheet: str) -> Match:
    return next(read_matches(sheet))


def replay_sheets(sheets: str | bytes) -> Iterator[dict[str, Any]]:
    """Yield what `kifuda replay --json` prints for each match in a file's text or bytes."""
    for match in read_matches(sheets):
        yield match.json()
