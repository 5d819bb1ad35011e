"""A line tried from one step of a match. It is stored nowhere, and changes nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from replay.analysis.chances import chances_of, is_settled
from replay.analysis.hindsight import hands_of
from replay.editing.additions import only_line
from replay.editing.event_writer import EventWriter
from replay.editing.offers import Offer, offers
from replay.engine.network import decided_chance, engine_spec_of, shipped_network
from replay.match.frames import Frame, new_frame
from replay.match.replayed import ReplayedMatch
from replay.rules.facts import Moved
from replay.rules.game import Table
from replay.rules.lawful import forced_step, lawful_choices
from replay.rules.picking import HIDDEN
from schemas import limits
from schemas.games.spec import SEATS
from schemas.model.actions import Action
from schemas.notation.action_lines import Line, read_line, write_marked
from schemas.wording.refusals import Refusal


class _Hindsight(NamedTuple):
    hands: Mapping[str, list[list[str]]]
    chances: list[float]


_hindsight: WeakKeyDictionary[ReplayedMatch, _Hindsight] = WeakKeyDictionary()


def _hindsight_of(match: ReplayedMatch) -> _Hindsight:
    if match not in _hindsight:
        hands = {seat: [hand.certain for hand in hands_of(match, seat)] for seat in SEATS}
        _hindsight[match] = _Hindsight(hands, chances_of(match))
    return _hindsight[match]


class Supposed(NamedTuple):
    """What a table owes to cards that the record never showed there."""

    step: bool  # Whether the step that led to it took such a card, or a turn of luck.
    in_hand: Counter[tuple[str, str]]  # By seat and card id.
    pieces: frozenset[int]


class TriedLine:
    """It begins with both hands as far as the record proves them."""

    def __init__(self, match: ReplayedMatch, step: int, lines: Iterable[str] = ()) -> None:
        """A refusal gives the place of its line among `lines`, from 1."""
        engine_spec_of(match.start.game)
        if not 0 <= step <= len(match.frames):
            raise Refusal("no-such-step", step=step, steps=len(match.frames))
        self.match, self.step = match, step
        self.start = (match.frames[step - 1].table if step else match.start).copy()
        self.start.in_gap = self.start.is_caught_up = False  # A tried step is nobody's guess.
        for seat, side in self.start.sides.items():
            held = _hindsight_of(match).hands[seat][step]
            side.known = tuple(self.start.cards.by_id[key] for key in held)
        self._scribe = EventWriter(self.start, match.head)
        for number, text in enumerate(lines, 1):
            try:
                self._enter(read_line(self.start.spec, only_line(text)))
            except Refusal as refusal:
                raise refusal.at(number) from None

    @property
    def table(self) -> Table:
        return self._scribe.table

    @property
    def frames(self) -> list[Frame]:
        return self._scribe.frames

    def _enter(self, line: Line) -> None:
        if line.unfit:
            raise Refusal("correction-unfit")
        self._scribe.enter(line)
        self._check_length()

    def add(self, action: Action) -> Frame:
        frame = new_frame(self.table, action, self._scribe.head + 1)
        self._scribe.add_frame(frame)
        self._check_length()
        return frame

    def _check_length(self) -> None:
        if len(self.frames) > limits.TRIED_STEPS:
            raise Refusal("tried-too-far", limit=limits.TRIED_STEPS)

    def settle(self) -> None:
        """Take the steps in which neither seat has any say."""
        while self.table.turn and (forced := forced_step(self.table)):
            verbs = () if self.table.question else engine_spec_of(self.table.game).fight_verbs
            if any(lawful_choices(self.table, seat, verbs) for seat in SEATS):
                return
            self.add(forced)

    def lines(self) -> list[str]:
        """One for each step, with those that were left out."""
        lines = (Line(frame.typed, bool(frame.breaches)) for frame in self.frames)
        return [write_marked(self.start.spec, line) for line in lines]

    def offers(self) -> list[Offer]:
        return list(offers([self.table]))

    def chance(self) -> float:
        """Seat A's at its end, as a review would have it."""
        if self.table.result:
            return decided_chance(self.table, "A")
        settled = [frame.table for frame in self.frames if is_settled(frame.table)]
        if not settled:
            return _hindsight_of(self.match).chances[self.step]
        return round(shipped_network(self.start.spec).chances(settled[-1:], "A")[0], 4)

    def supposed(self) -> Iterator[Supposed]:
        """After each step."""
        in_hand, pieces = Counter[tuple[str, str]](), frozenset[int]()
        for frame in self.frames:
            before, after = _known(frame.before), _known(frame.table)
            proved, is_supposed = before - in_hand, _is_luck(frame)
            for fact in frame.facts:
                if not (isinstance(fact, Moved) and fact.card and fact.source in HIDDEN):
                    continue
                card = Counter([(fact.seat, fact.card.id)])
                if fact.source == "hand" and card <= proved:
                    proved -= card
                    continue
                is_supposed = True
                in_hand = in_hand + card if fact.to == "hand" else in_hand - card
                pieces |= {frame.step.id} if fact.to == frame.table.spec.play else set()
            if frame.step.action.verb == "holds":
                in_hand, is_supposed = in_hand + (after - before), True
            in_hand = in_hand & after
            yield Supposed(is_supposed, in_hand, pieces)


def _known(table: Table) -> Counter[tuple[str, str]]:
    return Counter((seat, card.id) for seat, side in table.sides.items() for card in side.known)


def _is_luck(frame: Frame) -> bool:
    task = frame.before.question
    return bool(task and frame.table.game.ops[task.effect.name].by_chance)
