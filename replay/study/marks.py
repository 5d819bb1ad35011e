"""Finds the step of a saved variation, in whichever history of its match a log has."""

import hashlib
import json
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple
from weakref import WeakKeyDictionary

from replay.match.replayed import ReplayedMatch
from schemas.model.actions import Action
from schemas.model.variations import Place, Variation

_canonical = json.JSONEncoder(sort_keys=True).encode
_marks: WeakKeyDictionary[ReplayedMatch, list[str]] = WeakKeyDictionary()


class Fit(NamedTuple):
    """Where a variation is in one match."""

    step: int  # The step's identity.
    stands: bool  # False if a correction has taken that step out.
    distance: int  # 0 in the history that it was written on, and more in those it was carried to.

    @property
    def rank(self) -> tuple[bool, int]:
        return self.stands, -self.distance


def _history_marks(match: ReplayedMatch) -> list[str]:
    """A hash of the match's events up to each of them, whoever stored them and under whatever id.

    The events include secrets, which could be guessed from a mark, so no reader is sent one.
    """
    if match not in _marks:
        hasher, marks = hashlib.blake2b(digest_size=8), []
        for event in match.events:
            payload = {key: value for key, value in event.payload.items() if key != "id"}
            hasher.update(_canonical([event.type, payload]).encode())
            marks.append(hasher.hexdigest())
        _marks[match] = marks
    return _marks[match]


def _format_2_mark(match: ReplayedMatch, identity: int) -> str:
    if not 0 < identity <= match.head:
        return ""
    event = match.events[identity - 1]
    place = [event.type, *(event.payload.get(key) for key in ("seat", "verb", "before"))]
    return hashlib.blake2b(json.dumps(place).encode(), digest_size=4).hexdigest()


def place_of(match: ReplayedMatch, identity: int) -> Place:
    """The place of the step with that identity. `match` has its whole stream."""
    return Place(identity, match.head, _history_marks(match)[-1])


def _is_in(place: Place, match: ReplayedMatch) -> bool:
    if not place.head:
        return place.mark == _format_2_mark(match, place.step)
    return _history_marks(match)[place.head - 1 : place.head] == [place.mark]


def fit_of(variation: Variation, match: ReplayedMatch) -> Fit | None:
    """None if the variation belongs to a history that is not this match's."""
    # A mark of format 2 can fit the wrong step, so any anchor replaces it.
    own = [variation.place] if variation.head or not variation.anchors else []
    standing = {0, *(step.id for step in match.record.steps)}
    fits = [
        Fit(place.step, place.step in standing, distance)
        for distance, place in enumerate([*own, *variation.anchors])
        if _is_in(place, match)
    ]
    return max(fits, key=lambda fit: fit.rank, default=None)


def _outline(action: Action) -> str:
    plain = [str(each) for each in action.args if isinstance(each, str | int)]
    return " ".join([action.seat, action.verb, *(card.name for card in action.cards), *plain])


def step_outlines(match: ReplayedMatch) -> list[str]:
    """Each step in a few words, which are the same in every history that has the step."""
    return [_outline(step.action) for step in match.record.steps]


def _may_correct(one: str, other: str) -> bool:
    """Whether two outlines have one seat, and differ in only their verbs or only the rest."""
    (seat, *ours), (other_seat, *theirs) = one.split(" "), other.split(" ")
    return seat == other_seat and (ours[:1] == theirs[:1] or ours[1:] == theirs[1:] != [])


def leading_steps(source: Sequence[str], target: Sequence[str]) -> dict[int, int]:
    """The numbers of the set-up and of the steps with which two outlines both begin."""
    same = 0
    while same < min(len(source), len(target)) and source[same] == target[same]:
        same += 1
    return {number: number for number in range(same + 1)}


def matching_steps(source: Sequence[str], target: Sequence[str]) -> dict[int, int]:
    """For each step of one outline that another has, its number there. A corrected step counts."""
    numbers = leading_steps(source, target)
    first = len(numbers)
    matcher = SequenceMatcher(None, source[first - 1 :], target[first - 1 :], autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        if end - start == other_end - other_start:
            pairs = ((first + start + n, first + other_start + n) for n in range(end - start))
            numbers |= {a: b for a, b in pairs if _may_correct(source[a - 1], target[b - 1])}
    return numbers
