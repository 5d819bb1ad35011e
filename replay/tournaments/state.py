"""Builds a tournament's players, rounds and pairings from its events.

Results are not here: they belong to the matches.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from replay.match.player_names import NOBODY, PlayerNames, id_mark, told_apart
from schemas.model import events
from schemas.model.events import Event, player_in
from schemas.model.header import Entrant, player_id, with_leader
from schemas.model.tournaments import Entry, Settings, settings_from
from schemas.text.spelling import fold

Pair = tuple[str | None, str | None]  # Players' ids. With one missing, it is a bye.
_OF_PAIRING = (events.BEGAN, events.CLOSED, events.REVISED)


class Outcome(NamedTuple):
    kind: str  # One of OUTCOME_KINDS.
    winner: str = ""  # A seat.
    wins_a: int = 0
    wins_b: int = 0
    draws: int = 0


class OutcomeChange(NamedTuple):
    """A record that a pairing's outcome was changed after it had been given."""

    was: Outcome
    by_organiser: bool
    time: int


@dataclass
class Pairing:
    id: str
    round: int
    table: int  # 0 for a bye.
    a: str | None
    b: str | None
    timeout: str  # The rule in force when its result was given, or else the present one.
    matches: list[str] = field(default_factory=list)
    ending: str = ""  # One of ENDINGS, if someone has closed it.
    awarded: str = ""  # The seat that a no-show or forfeit gives it to.
    gave: Mapping[str, str] = field(default_factory=dict)  # The winners that a report gave matches.
    by_organiser: bool = False  # Whether the organiser closed it, so that no table can change it.
    revisions: tuple[OutcomeChange, ...] = ()
    awaits: tuple[str, ...] = ()  # Reopened matches. It is open while one of them has no result.
    rival: "Pairing | None" = None  # Another log's result for it, until the organiser has chosen.

    def closed_by(self, closing: Mapping[str, Any]) -> "Pairing":
        """The pairing after a `closed` event. Format 1 does not say which results a report gave."""
        gave = closing.get("gave", dict.fromkeys(self.matches, ""))
        closed = replace(
            self,
            ending=closing.get("ending", ""),
            awarded=closing.get("winner", ""),
            gave=gave,
            timeout=closing.get("timeout", self.timeout),
            awaits=(),
            rival=None,
        )
        if rival := closing.get("rival"):
            closed.rival = replace(closed, matches=rival["matches"]).closed_by(rival)
        return closed

    def closing(self) -> dict[str, object]:
        """The payload of the `closed` event that would close a pairing as this one is."""
        written = {"ending": self.ending, "winner": self.awarded, "timeout": self.timeout}
        rival = (
            {"rival": self.rival.closing() | {"matches": self.rival.matches}} if self.rival else {}
        )
        return {
            **{key: value for key, value in written.items() if value},
            "gave": dict(self.gave),
            **rival,
        }

    def was_given(self, match: str, winner: str) -> bool:
        """Whether a report gave the match that result, rather than its own recorder."""
        return self.gave.get(match) in ("", winner)

    @property
    def players(self) -> list[str]:
        return [player for player in (self.a, self.b) if player]


@dataclass
class Round:
    number: int
    cut: bool  # Whether it is a knockout round.
    pairings: list[Pairing]  # A knockout's are in the order of its bracket.
    ends: int = 0  # When its time runs out, in milliseconds; 0 while the clock is not running.
    seeds: Mapping[str, int] = field(default_factory=dict)  # Swiss ranks, as a knockout began.


@dataclass
class Tournament:
    settings: Settings
    head: int
    changed: int  # The time of its last event.
    player_names: PlayerNames
    entries: dict[str, Entry] = field(default_factory=dict)  # Under the players' present names.
    typed: dict[str, Entry] = field(default_factory=dict)  # As stored, with any spare entries.
    dropped: list[str] = field(default_factory=list)  # The players who dropped, earliest first.
    removed: set[str] = field(default_factory=set)  # The players whom the organiser dropped.
    rounds: list[Round] = field(default_factory=list)
    pairings: dict[str, Pairing] = field(default_factory=dict)  # Also of rounds taken back.
    finished: bool = False
    void: bool = False
    voided: Sequence[str] = ()  # The matches that were made void with it.

    @property
    def active(self) -> list[str]:
        return [player for player in self.entries if player not in self.dropped]

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def matches(self) -> list[str]:
        """The ids of the matches in the rounds that have not been taken back."""
        return [match for each in self.rounds for p in each.pairings for match in p.matches]

    @property
    def every_match(self) -> list[str]:
        return [match for pairing in self.pairings.values() for match in pairing.matches]

    @property
    def paired(self) -> set[str]:
        """Everyone who has a place in a round that stands."""
        return {player for r in self.rounds for p in r.pairings for player in p.players}

    @property
    def entrants(self) -> list[str]:
        """Everyone but those who dropped before they were ever paired."""
        paired = self.paired
        return [player for player in self.entries if player in paired or player not in self.dropped]

    def person_of(self, player: str) -> str:
        """The id of the person behind an entry. An entry keeps its own id when renamed."""
        return self.player_names.person(player_id(self.typed[player].name))

    @cached_property
    def by_person(self) -> dict[str, Entry]:
        """Each person's entry. Of two that were both paired, it is one that has not dropped."""
        entries = sorted(self.entries.values(), key=lambda entry: entry.id not in self.dropped)
        return {self.person_of(entry.id): entry for entry in entries}

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each entry's name as pages show it, with the start of an id after a namesake's."""
        names = {player: entry.name for player, entry in self.entries.items()}
        people = {player: self.person_of(player) for player in names}
        are_distinct = len(set(people.values())) == len(people)
        marks = {player: id_mark(people[player] if are_distinct else player) for player in names}
        spares = {each: self.entrant(each).name for each in self.typed if each not in names}
        return spares | told_apart(names, marks)

    def entry_called(self, name: str) -> Entry | None:
        """The one entry that a typed name means, ignoring spaces, width, case and kana; or None."""
        if entry := self.by_person.get(self.player_names.person(player_id(name))):
            return entry
        alike = [
            entry
            for player, entry in self.entries.items()
            if fold(name) in (fold(self.labels[player]), fold(self.typed[player].name))
        ]
        return alike[0] if len(alike) == 1 else None

    def entrant(self, player: str) -> Entrant:
        """An entry's player, as a match's header names them."""
        return self.player_names.present(Entrant(self.typed[player].name))

    def names(self, pairing: Pairing) -> list[str]:
        return [self.labels[player] for player in pairing.players]

    def without(self, matches: Collection[str]) -> "Tournament":
        """The tournament as if those matches had never begun."""
        if not matches:
            return self
        return self.having(
            {
                each.id: replace(each, matches=[m for m in each.matches if m not in matches])
                for each in self.pairings.values()
                if any(match in matches for match in each.matches)
            }
        )

    def having(self, changed: Mapping[str, Pairing]) -> "Tournament":
        """The tournament with some of its pairings replaced."""
        numbers = {pairing.round for pairing in changed.values()}
        rounds = [
            replace(r, pairings=[changed.get(p.id, p) for p in r.pairings])
            if r.number in numbers
            else r
            for r in self.rounds
        ]
        return replace(self, rounds=rounds, pairings={**self.pairings, **changed})

    def seating(self, pairing: Pairing, seats: Sequence[Entrant]) -> list[str]:
        """The pairing's players as they sit in a match's typed header; none if others do.

        What was typed counts first, so that no later renaming or merge can turn a result round.
        """
        tests: tuple[Callable[[Entrant], str], ...] = (
            lambda each: each.player_id,
            lambda each: self.player_names.person(each.player_id),
            lambda each: player_id(each.name),
        )
        for identify in tests:
            paired = {identify(Entrant(self.typed[each].name)): each for each in pairing.players}
            if len(paired) == len(seats) and set(paired) == set(map(identify, seats)):
                return [paired[identify(seat)] for seat in seats]
        return []

    def sit_swapped(self, pairing: Pairing, seats: Iterable[Entrant]) -> bool:
        return self.seating(pairing, list(seats)) == pairing.players[::-1]

    def at_table(self, table: int) -> Pairing | None:
        """The pairing that a table's link may write to now."""
        pairings = (
            self.current.pairings if self.current and not (self.finished or self.void) else []
        )
        return next((pairing for pairing in pairings if table and pairing.table == table), None)

    def stands(self, pairing: Pairing) -> bool:
        """Whether a pairing's round has not been taken back."""
        return any(
            pairing is each
            for r in self.rounds[pairing.round - 1 : pairing.round]
            for each in r.pairings
        )


def tournament_of(stream: Sequence[Event], player_names: PlayerNames = NOBODY) -> Tournament:
    """Build a tournament from its stream.

    It begins again at each `founded` event, which is how another log's version is taken whole.
    """
    begins = max(at for at, event in enumerate(stream) if event.type == events.FOUNDED)
    written = dict(stream[begins].payload)
    tournament = Tournament(
        settings_from(written), stream[-1].number, stream[-1].time, player_names
    )
    for event in stream[begins + 1 :]:
        payload = event.payload
        match event.type:
            case events.CONFIGURED:
                written |= {key: value for key, value in payload.items() if key != "kept"}
                tournament.settings = settings_from(written)
                for pairing in tournament.current.pairings if tournament.current else ():
                    if (
                        "timeout" in payload
                        and not pairing.ending
                        and pairing.id not in payload.get("kept", ())
                    ):
                        pairing.timeout = payload["timeout"]
            case events.ENTERED:
                _enter(tournament, event)
            case events.DROPPED:
                _drop(tournament, event)
            case events.PAIRED:
                _add_round(tournament, payload["id"], payload["cut"], payload["pairs"])
                tournament.rounds[-1].seeds = payload.get("seeds", {})
            case events.UNPAIRED:
                tournament.rounds.pop()
            case events.CLOCKED:
                for latest in tournament.rounds[-1:]:
                    latest.ends = payload["ends"]
            case events.BEGAN | events.CLOSED | events.REVISED:
                _apply(tournament.settings, tournament.pairings[payload["pairing"]], event)
            case events.VOIDED:
                tournament.void, tournament.voided = payload["void"], payload.get("matches", ())
            case events.FINISHED:
                tournament.finished = payload["finished"]
    tournament.entries = {
        player: tournament.typed[player]._replace(name=tournament.entrant(player).name)
        for player in without_spares(tournament, tournament.person_of)
    }
    return tournament


def without_spares(tournament: Tournament, person_of: Callable[[str], str]) -> list[str]:
    """The ids of the entries that count: one for each person, unless several have been paired.

    Of a person's entries that were never paired, one that is active and has a list is preferred.
    """
    paired, best = tournament.paired, dict[str, str]()

    def rank(player: str) -> tuple[bool, ...]:
        return player not in paired, player in tournament.dropped, not tournament.typed[player].list

    for player in sorted(tournament.typed, key=rank):
        best.setdefault(person_of(player), player)
    kept = paired.union(best.values())
    return [player for player in tournament.typed if player in kept]


def _enter(tournament: Tournament, event: Event) -> None:
    for written in event.payload["entries"]:
        entry = Entry(**with_leader(written))
        if entry.list and "closed" not in written:  # In format 2, a player's own list is closed.
            earlier = tournament.typed.get(entry.id, entry)
            entry = entry._replace(closed=bool(player_in(event.author)) or earlier.closed)
        tournament.typed[entry.id] = entry


def with_results(earlier: Tournament, later: Sequence[Event]) -> Tournament | None:
    """Apply later events cheaply if all concern single pairings, or else return None.

    The result shares everything else with `earlier`.
    """
    if not later or any(event.type not in _OF_PAIRING for event in later):
        return None
    changed = {
        each.id: replace(each, matches=list(each.matches))
        for each in (earlier.pairings[event.payload["pairing"]] for event in later)
    }
    for event in later:
        _apply(earlier.settings, changed[event.payload["pairing"]], event)
    return replace(earlier.having(changed), head=later[-1].number, changed=later[-1].time)


def _apply(settings: Settings, pairing: Pairing, event: Event) -> None:
    payload, by_organiser = event.payload, event.author == events.ORGANISER
    if event.type == events.BEGAN:
        matches, before = pairing.matches, payload.get("before")
        matches.insert(
            matches.index(before) if before in matches else len(matches), payload["match"]
        )
    elif event.type == events.CLOSED:
        pairing.timeout = settings.timeout  # Format 1 does not store it.
        vars(pairing).update(vars(pairing.closed_by(payload)))
        pairing.by_organiser = bool(pairing.ending or payload.get("gave")) and by_organiser
    else:
        pairing.revisions += (OutcomeChange(Outcome(*payload["was"]), by_organiser, event.time),)
        if "awaits" in payload:
            pairing.awaits += (payload["awaits"],)


def _drop(tournament: Tournament, event: Event) -> None:
    player = event.payload["player"]
    tournament.dropped = [each for each in tournament.dropped if each != player]
    if not event.payload["dropped"]:
        tournament.removed.discard(player)
        return
    if not player_in(event.author):
        tournament.removed.add(player)
    tournament.dropped.append(player)
    current = tournament.current
    for pairing in current.pairings if current and current.cut else ():
        if player in pairing.players:  # They give a walkover, also in a match that was reopened.
            pairing.awaits = ()


def _add_round(tournament: Tournament, round_id: str, cut: bool, pairs: Sequence[Pair]) -> None:
    number, pairings, table = len(tournament.rounds) + 1, [], 0
    for place, (a, b) in enumerate(pairs, 1):
        if a and b:
            table += 1
        pairings.append(
            Pairing(
                f"{round_id}-{place}",
                number,
                table if a and b else 0,
                a or b,
                a and b,
                tournament.settings.timeout,
            )
        )
    tournament.rounds.append(Round(number, cut, pairings))
    tournament.pairings |= {pairing.id: pairing for pairing in pairings}
