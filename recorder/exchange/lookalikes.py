"""Finds the stored match of which a sheet with no id is probably an edited copy.

Such a sheet's id is made from its content, so any edit gives it a new one. Matches are therefore
compared by their outlines, and indexed so that a sheet is compared with only a few of them.
"""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from recorder.storage.events import stream_id
from recorder.store import Store
from recorder.streams.matches import STREAM
from replay.match.record import Record, record_of
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.text.spelling import fold

_OCCASION = ("date", "event", "round", "table")
_OF_DECK = ("deck", "size", "archetype", *LEADERS)
_IMPLIED_VERBS = ("holds", "start", "resolve")  # Two typists differ in whether they write these.
_END_LENGTH = 8  # A long match is indexed by this many steps at each end.
_COMPARED = 20  # Of the matches that share one key, the newest.
_PLAYS_FOR_ONE_EDIT = 2  # Shared steps that name a card, and show that it is no rematch.
_PLAYS_FOR_MANY_EDITS = 6  # The same, where more than one line differs.
_SHARED_STEPS = 0.8  # The share of its steps that such a long record must have in common.


class _Step(NamedTuple):
    seat: str
    verb: str
    cards: tuple[str, ...]


class _Outline(NamedTuple):
    """The parts of a match by which its copies are recognised."""

    game: str
    setting: tuple[str, ...]  # The names, the occasion and who went first: a rematch changes these.
    details: tuple[str, ...]  # The decks, the options and the reported result.
    steps: tuple[_Step, ...]


class Lookalikes:
    """Searches the matches that a log holds when this is made. Void ones are left out."""

    def __init__(self, store: Store) -> None:
        self._store = store
        _, self._last_row = store.projections.version()
        self._outlines: dict[str, _Outline] = {}
        self._indexes: dict[Hashable, dict[int, list[str]]] = {}

    def is_any_stored(self) -> bool:
        return bool(self._last_row)

    def of(self, record: Record, taken: Container[str]) -> list[str]:
        """The ids of the matches that `record` could be an edit of, the closest first.

        `taken` are the matches that other sheets of the file stand for.
        """
        opening = record.opening
        header = opening["game"], opening["A"]["name"], opening["B"]["name"]
        groups = _groups(*header, *map(opening.get, _OCCASION))
        groups = [each for each in groups if each in self._members]
        if not groups:
            return []
        outline, found = _outline_of(record), set[str]()
        hashes = list(_hashes(outline))
        for index in (self._index(group, taken) for group in groups):
            for alike in filter(None, map(index.get, hashes)):
                found.update(islice((each for each in alike if each not in taken), _COMPARED))
        edits = {each: _edits(self._outlines[each], outline) for each in found}
        counted = [(count, each) for each, count in edits.items() if count is not None]
        return [each for _, each in sorted(counted)]

    def in_place_of(self, record: Record, previous: str, following: str) -> list[str]:
        """The match one line away from `record` that was stored beside its neighbours in the file.

        A bare result with another date or name is a rematch, unless it has taken the first's place.
        """
        outline, order, places = _outline_of(record), self._order, self._places
        beside = [
            places[neighbour] + offset
            for neighbour, offset in ((previous, 1), (following, -1))
            if neighbour in places
        ]
        ids = [order[place] for place in beside if 0 <= place < len(order)]
        return [each for each in ids if _differ_in_one_setting(self._stored_outline(each), outline)]

    @cached_property
    def _rows(self) -> list[Any]:
        sql = (
            'SELECT id, game, name_a, name_b, date, event, round, "table" FROM matches'
            " WHERE number <= ? AND NOT void ORDER BY stored"
        )
        return self._store.database.rows(sql, (self._last_row,))

    @cached_property
    def _order(self) -> list[str]:
        return [match_id for match_id, *_ in self._rows]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {match_id: place for place, match_id in enumerate(self._order)}

    @cached_property
    def _members(self) -> dict[Hashable, list[str]]:
        members = defaultdict[Hashable, list[str]](list)
        for match_id, *header in reversed(self._rows):
            for group in _groups(*header):
                members[group].append(match_id)
        return members

    def _index(self, group: Hashable, taken: Container[str]) -> dict[int, list[str]]:
        if group not in self._indexes:
            index = self._indexes[group] = defaultdict(list)
            for match_id in (each for each in self._members[group] if each not in taken):
                for each in _hashes(self._stored_outline(match_id)):
                    index[each].append(match_id)
        return self._indexes[group]

    def _stored_outline(self, match_id: str) -> _Outline:
        if match_id not in self._outlines:
            events = self._store.log.read(stream_id(STREAM, match_id))
            self._outlines[match_id] = _outline_of(record_of(events))
        return self._outlines[match_id]


def _groups(game: str, name_a: str, name_b: str, *occasion: str | None) -> list[Hashable]:
    """Two headers share a group if they differ in only one name, or only in the occasion."""
    a, b = fold(name_a), fold(name_b)
    return [(game, a, b, None), (game, a, None, occasion), (game, None, b, occasion)]


def _outline_of(record: Record) -> _Outline:
    opening = record.opening
    names = [fold(opening[seat]["name"]) for seat in SEATS]
    setting = (*names, *(opening.get(key, "") for key in (*_OCCASION, "first")))
    decks = [opening[seat].get(key) for seat in SEATS for key in _OF_DECK]
    details = tuple(map(repr, (*decks, opening.get("options"), record.reported)))
    steps = [
        _Step(step.action.seat, step.action.verb, tuple([ref.name for ref in step.action.cards]))
        for step in record.steps
        if not step.supplied and step.action.verb not in _IMPLIED_VERBS
    ]
    return _Outline(opening["game"], setting, details, tuple(steps))


def _hashes(outline: _Outline) -> Iterator[int]:
    """Hashes, of which two outlines share one if a single edit could have made them differ."""
    steps = outline.steps
    if len(steps) >= _END_LENGTH:
        yield hash(("first", steps[:_END_LENGTH]))
        yield hash(("last", steps[-_END_LENGTH:]))
    if len(steps) <= 2 * _END_LENGTH:  # One edit could change both of its ends.
        lines = (*outline.setting, *outline.details, *steps)
        yield hash(lines)
        first = 0 if _plays_in(steps) >= _PLAYS_FOR_ONE_EDIT else len(outline.setting)
        yield from (hash(lines[:at] + lines[at + 1 :]) for at in range(first, len(lines)))


def _edits(stored: _Outline, typed: _Outline) -> int | None:
    """How many lines differ, or None if these are two different matches."""
    in_setting = _differing(stored.setting, typed.setting)
    in_header = in_setting + _differing(stored.details, typed.details)
    blocks = SequenceMatcher(None, stored.steps, typed.steps, autojunk=False).get_matching_blocks()
    shared = [step for first, _, size in blocks for step in stored.steps[first : first + size]]
    plays = _plays_in(shared)
    shorter, longer = sorted((stored.steps, typed.steps), key=len)
    edits = in_header + len(longer) - len(shared)
    if edits <= 1:
        is_edit = not in_setting or plays >= _PLAYS_FOR_ONE_EDIT
    else:
        is_continued = longer[: len(shorter)] == shorter and not in_setting
        is_mostly_shared = len(shared) >= _SHARED_STEPS * len(longer)
        is_edit = plays >= _PLAYS_FOR_MANY_EDITS and (is_continued or is_mostly_shared)
    return edits if is_edit else None


def _differ_in_one_setting(stored: _Outline, typed: _Outline) -> bool:
    is_otherwise_equal = stored._replace(setting=typed.setting) == typed
    return is_otherwise_equal and _differing(stored.setting, typed.setting) == 1


def _plays_in(steps: Sequence[_Step]) -> int:
    return sum(bool(step.cards) for step in steps)


def _differing(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return sum(mine != other for mine, other in zip(ours, theirs, strict=True))
