"""The engine, for a program or a notebook."""

from copy import deepcopy
from dataclasses import dataclass
from operator import index
from typing import Any, NamedTuple

from replay.analysis.review import ReviewJson, review_of
from replay.analysis.verdicts import line_for
from replay.engine.advice import effort_named, options_of, rank, standing
from replay.engine.network import engine_spec_of
from replay.engine.successors import Options
from replay.engine.unseen import Unseen, seen_from
from replay.library.arguments import checked_language, checked_seat
from replay.library.match import Match
from replay.library.position import Position
from replay.narration.review_text import review_text
from replay.rules.game import Table
from replay.rules.lawful import lawful_choices
from schemas import limits
from schemas.wording.refusals import Refusal


class Advice(NamedTuple):
    """One option, and the chance to win that it leaves the seat which takes it."""

    line: str | None  # None passes, or keeps the hand.
    chance: float


def advise(position: Position, seat: str, effort: str = "quick", seed: int = 0) -> list[Advice]:
    """Rank a seat's options in a position, best first.

    Only cards that the seat is known to hold are played. With nothing to choose, the one piece of
    advice is to pass. The same seed gives the same answer.
    """
    if not isinstance(position, Position):
        raise TypeError(
            f"Give a position, such as match.position(12), not {type(position).__name__}."
        )
    view, budget = seen_from(position._table, checked_seat(seat)), effort_named(effort)
    _check_searchable(view)
    ranked = []
    if options := _picks_from_deck(view, seat) or options_of(view, seat):
        ranked = rank(view, seat, options, budget, index(seed))
    advice = [Advice(line_for(view, each.choice), round(each.chance, 4)) for each in ranked]
    return advice or [Advice(None, round(standing(view, seat, budget, index(seed)), 4))]


def _check_searchable(view: Table) -> None:
    engine_spec_of(view.game)
    if view.result:
        raise Refusal("match-over")
    if not view.active:
        raise Refusal("missing-first")
    if len(view.pieces) > limits.JUDGED_IN_PLAY:
        raise Refusal("unjudged.too-crowded", limit=limits.JUDGED_IN_PLAY)


def _picks_from_deck(view: Table, seat: str) -> Options:
    """The answers to a question that searches the deck: every card that may be in it."""
    if not view.question or view.question.effect.zone != "deck" or not options_of(view, seat):
        return []
    pool = Unseen(view, 0).pool(view, seat)
    answers = lawful_choices(view, seat, ("choose",))
    return [each for each in answers if each.values[0] in (*pool, "none")]


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """What the engine made of a match. Print it, or take its `json()`."""

    _match: Match
    _found: ReviewJson

    def json(self) -> dict[str, Any]:
        """The review as `kifuda review --json` prints it."""
        return dict(deepcopy(self._found))

    def text(self, language: str = "en") -> str:
        """The review as `print` shows it, in `en` or `ja`."""
        match = self._match
        return review_text(self._found, match._replayed, match.players, checked_language(language))

    def __repr__(self) -> str:
        return self.text()


def review(match: Match, effort: str = "full", seed: int = 0) -> Review:
    """Judge each choice of a match on what its player knew. The same seed gives the same review."""
    if not isinstance(match, Match):
        raise TypeError(f"Give a match from read_matches or a log, not {type(match).__name__}.")
    return Review(match, review_of(match._replayed, effort_named(effort), index(seed)))
