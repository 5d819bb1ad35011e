"""Turns a typed name into a known person. Every place where a name is typed passes through it."""

import re
from collections.abc import Collection, Iterator, Sequence

from recorder.storage.events import Request
from recorder.store import Store
from schemas.model.header import Entrant, player_id
from schemas.text.spelling import fold
from schemas.wording.messages import say
from schemas.wording.refusals import Refusal

_SIMILAR = 75  # Of 100: one character in four may differ.
_NUMBERS = re.compile(r"\d+")
# Each player with the name that their latest match gives them, the most recent player last.
_PLAYED = """
    SELECT name, player, max(played) AS latest FROM (
        SELECT name_a AS name, player_a AS player, day || stored AS played, id, void FROM matches
        UNION ALL SELECT name_b, player_b, day || stored, id, void FROM matches)
    WHERE NOT void AND id != ? GROUP BY player ORDER BY latest"""


class Roster:
    """Everyone whom the log knows: by a match, an entry, an invitation or a renaming."""

    def __init__(self, store: Store, without_match: str = "") -> None:
        """`without_match` is a match whose names are being corrected, so they prove nothing."""
        self._player_names = store.players.player_names()
        self.names: dict[str, str] = {}  # Each person's present name, by their id.
        self._spellings: dict[str, dict[str, str]] = {}  # By folded name, then by person.
        standing = {key.invitation for key in store.player_keys.standing()}
        invited = [
            Entrant(key.name, key.player)
            for key in store.player_keys.invitations()
            if key.id in standing
        ]
        self._invited = {self._player_names.person(each.player) for each in invited}
        # A later source outranks an earlier one.
        for each in (*_entered(store), *_played(store, without_match), *invited):
            self._add(each)
        for player, name in self._player_names.names.items():
            if self._player_names.person(player) == player:
                self._add(Entrant(name, player))

    def _add(self, entrant: Entrant) -> None:
        person = self._player_names.person(entrant.player_id)
        self.names[person] = entrant.name
        if self.person_called(entrant.name) == person:  # A namesake needs their id as well.
            self._spellings.setdefault(fold(entrant.name), {})[person] = entrant.name

    def admit(self, name: str) -> None:
        """Count this name as a known person's from now on."""
        if self.person_called(name) not in self.names:
            self._add(Entrant(name))

    def person_called(self, name: str) -> str:
        """The id of the person whom this exact name stands for in a match or an entry."""
        return self._player_names.person(player_id(name))

    def spelling_of(self, person: str) -> str:
        """A name that stands for this person: their present one, unless a namesake has that."""
        former = (each[person] for each in self._spellings.values() if person in each)
        names = [self.names[person], *former] if person in self.names else []
        return next((name for name in names if self.person_called(name) == person), "")

    def resolve(self, typed: str, request: Request, others: Collection[str] = ()) -> str:
        """The name to store for one that was typed.

        A known person's name, but for spaces, width, case or kana, gives their present name. Any
        other is a newcomer's, and the writer is asked if it is close to a known one. `others` has
        the ids of people who cannot have been meant, such as the opponent.
        """
        if not fold(typed):
            raise Refusal("name-missing")
        person, alike = self.person_called(typed), self._spellings.get(fold(typed), {})
        invited = [each for each in alike if each in self._invited]
        if person in self.names:
            if request.player and invited and person not in invited:  # An older log may have both.
                request.warn([say("will.not-invited", name=typed, other=self.names[invited[0]])])
            return self.spelling_of(person) or typed
        meant = invited or list(alike)
        if len(meant) > 1:
            raise Refusal("name-ambiguous", name=typed, names=[alike[each] for each in meant])
        if meant:
            return self.spelling_of(meant[0])
        if similar := self._similar(typed, others):
            request.warn([say("will.new-player", name=typed, other=similar)])
        return typed

    def resolve_all(self, typed: Sequence[str], request: Request) -> list[str]:
        """The names to store for several that were typed together, as in a list or a match."""
        listed = {person for name in typed for person in self._spellings.get(fold(name), ())} | set(
            map(self.person_called, typed)
        )
        names = []
        for name in typed:
            names.append(self.resolve(name, request, listed))
            self.admit(names[-1])
        return names

    def _similar(self, typed: str, others: Collection[str]) -> str:
        """The closest known name, if any is close. A different number is never a slip."""
        from rapidfuzz import fuzz, process  # Slow to load, and needed only for a newcomer.

        folded = fold(typed)
        close = process.extract(
            folded, list(self._spellings), scorer=fuzz.ratio, score_cutoff=_SIMILAR, limit=None
        )
        names = (
            self.names[person]
            for spelling, _, _ in close
            if _NUMBERS.findall(spelling) == _NUMBERS.findall(folded)
            for person in self._spellings[spelling]
            if person not in others
        )
        return next(names, "")


def _entered(store: Store) -> Iterator[Entrant]:
    for tournament in reversed(store.tournaments.newest()):
        if not tournament.void:
            yield from (Entrant(entry.name) for entry in tournament.typed.values())


def _played(store: Store, without_match: str) -> list[Entrant]:
    rows = store.database.rows(_PLAYED, (without_match,))
    return [Entrant(name, player) for name, player, _ in rows]


def known_name(store: Store, typed: str, request: Request) -> str:
    """The name to store for one that was typed, by `Roster.resolve`."""
    return Roster(store).resolve(typed, request)


def check_distinct(roster: Roster, typed: Sequence[str], names: Sequence[str]) -> None:
    """Refuse two different spellings, given as two players, that turn out to be one person."""
    first: dict[str, str] = {}
    for spelling, name in zip(typed, names, strict=True):
        other = first.setdefault(roster.person_called(name), spelling)
        if player_id(other) != player_id(spelling):
            raise Refusal("names-one-player", name=other, other=spelling)
