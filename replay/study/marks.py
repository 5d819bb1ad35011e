"""Finds the step of a saved variation, in whichever history of its match a log has."""

import hashlib
import json
from collections.abc import Sequence, Set
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from replay.match.replayed import ReplayedMatch
from schemas.games.spec import UNSEEN
from schemas.model.actions import Action, action_from
from schemas.model.variations import StepPlace, Variation

_canonical = json.JSONEncoder(sort_keys=True).encode
_marks: WeakKeyDictionary[ReplayedMatch, list[str]] = WeakKeyDictionary()


class Fit(NamedTuple):
    """Where a variation is in one match."""

    step: int  # The step's identity.
    head: int  # When the match had that many events, the step stood.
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


def place_of(match: ReplayedMatch, identity: int) -> StepPlace:
    """The place of the step with that identity. `match` has its whole stream."""
    return StepPlace(identity, match.head, _history_marks(match)[-1])


def _is_in(place: StepPlace, match: ReplayedMatch) -> bool:
    if not place.head:
        return place.mark == _format_2_mark(match, place.step)
    return _history_marks(match)[place.head - 1 : place.head] == [place.mark]


def fit_of(variation: Variation, match: ReplayedMatch) -> Fit | None:
    """None if the variation belongs to a history that is not this match's."""
    # A mark of format 2 can fit the wrong step, so any anchor replaces it.
    own = [variation.place] if variation.head or not variation.anchors else []
    standing = set(identities_in(match))
    fits = [
        Fit(place.step, place.head or match.head, place.step in standing, distance)
        for distance, place in enumerate([*own, *variation.anchors])
        if _is_in(place, match)
    ]
    return max(fits, key=lambda fit: fit.rank, default=None)


def identities_in(match: ReplayedMatch) -> list[int]:
    """The identity of each step, by its number. The set-up's is 0."""
    return [0, *(step.id for step in match.record.steps)]


def _outline(action: Action) -> str:
    plain = [str(each) for each in action.args if isinstance(each, str | int)]
    return " ".join([action.seat, action.verb, *(card.name for card in action.cards), *plain])


def step_outlines(match: ReplayedMatch) -> list[str]:
    """Each step in a few words, which are the same in every history that has the step."""
    return [_outline(step.action) for step in match.record.steps]


def corrections_in(*matches: ReplayedMatch) -> set[frozenset[str]]:
    """The pairs of outlines that one step has had, before and after it was corrected."""
    pairs = set[frozenset[str]]()
    for match in matches:
        outlines: dict[int, list[str]] = {}
        for event in (event for event in match.events if "verb" in event.payload):
            step = event.payload.get("step", event.number)
            outlines.setdefault(step, []).append(_outline(action_from(event.payload)))
        pairs.update(frozenset(pair) for of in outlines.values() for pair in combinations(of, 2))
    return pairs


def _is_same_step(one: str, other: str, corrections: Set[frozenset[str]]) -> bool:
    ours, theirs = one.split(" "), other.split(" ")
    was_hidden = UNSEEN in ours and ours[:2] == theirs[:2]
    return one == other or was_hidden or frozenset((one, other)) in corrections


def leading_steps(source: Sequence[str], target: Sequence[str]) -> dict[int, int]:
    """The numbers of the set-up and of the steps with which two outlines both begin."""
    same = 0
    while same < min(len(source), len(target)) and source[same] == target[same]:
        same += 1
    return {number: number for number in range(same + 1)}


def matching_steps(
    source: Sequence[str], target: Sequence[str], corrections: Set[frozenset[str]]
) -> dict[int, int]:
    """For each step of one outline that another has, perhaps corrected, its number there."""
    numbers = leading_steps(source, target)
    same = len(numbers) - 1
    matcher = SequenceMatcher(None, source[same:], target[same:], autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        following = same + other_start
        for at in range(same + start, same + end):
            for other in range(following, same + other_end):
                if _is_same_step(source[at], target[other], corrections):
                    numbers[at + 1] = following = other + 1
                    break
    return numbers
