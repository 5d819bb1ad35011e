"""Stored matches: read through a cache of the ones in use, and written with their projections."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from recorder.projections import Projections
from recorder.storage.access import Forbidden
from recorder.storage.events import EventStore, NotFound, Request, Stored, stream_id
from recorder.storage.player_keys import PlayerKeys
from recorder.streams.card_learning import learn_from
from recorder.streams.cards import Cards
from recorder.streams.pins import Pins
from recorder.streams.players import Players
from recorder.streams.tournaments import Tournaments
from replay.match.disclosure import list_choices, seats_with_own_hands
from replay.match.replayed import ReplayedMatch
from replay.match.set_aside import is_set_aside
from schemas import limits
from schemas.model.events import AMENDED, FOLLOWED, ORGANISER, Event
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

STREAM = b"m"
_IN_MEMORY = 512  # Four times the tables of the largest event.


class Matches:
    def __init__(
        self,
        log: EventStore,
        projections: Projections,
        cards: Cards,
        players: Players,
        tournaments: Tournaments,
        player_keys: PlayerKeys,
    ) -> None:
        self._player_keys = player_keys
        self._log = log
        self._projections = projections
        self.pins = Pins(log)
        self._cards = cards
        self._players = players
        self._tournaments = tournaments
        self._recent: OrderedDict[str, ReplayedMatch] = OrderedDict()
        self._recent_lock = threading.Lock()

    def has(self, match_id: str) -> bool:
        return bool(self._log.head(stream_id(STREAM, match_id)))

    def get(self, match_id: str, remember: bool = True) -> ReplayedMatch:
        """The match as it stands, whichever process last wrote to it."""
        stream, known = stream_id(STREAM, match_id), self._recent.get(match_id)
        if known:
            match = known.extended(self._log.read(stream, known.head))
            match = match.named_by(self._players.player_names())
        elif events := self._log.read(stream):
            match = self.replayed(events)
        else:
            raise NotFound("no-such-match", id=excerpt(match_id))
        if remember and not (match is known and self._log.database.writing):
            self._remember(match)
        return match

    def __iter__(self) -> Iterator[ReplayedMatch]:
        """Every match, oldest first, replayed afresh from the log."""
        for stream in self._log.streams(STREAM):
            yield self.replayed(self._log.read(stream))

    def __len__(self) -> int:
        return len(self._log.streams(STREAM))

    def mentioning(self, names: Iterable[str]) -> Iterator[ReplayedMatch]:
        """The matches whose events hold any of these names, newest first. Reads the whole log."""
        sql = "SELECT DISTINCT stream FROM events WHERE instr(payload, ?)"
        texts = [json.dumps(name, ensure_ascii=False) for name in names]
        wanted = {stream for text in texts for (stream,) in self._log.database.rows(sql, (text,))}
        for stream in reversed(self._log.streams(STREAM)):
            if stream in wanted:
                yield self.replayed(self._log.read(stream))

    def id_of(self, stored: Stored) -> str:
        return str(self._log.read(stored.stream)[0].payload["id"])

    def add(self, match: ReplayedMatch, request: Request) -> Stored:
        """Store a new match."""
        stream = stream_id(STREAM, match.header.id)
        with self._log.database.transaction():
            self.pins.keep(match.pinned, request.author)
            stored = match.as_stored(self._log.append(stream, match.events, request))
            self._projections.update(stored)
            learn_from(self._cards, stored)
        return Stored(stream, stored.head)

    def change(
        self,
        match_id: str,
        request: Request,
        decide: Callable[[ReplayedMatch], Sequence[Event]],
        check: Callable[[ReplayedMatch, ReplayedMatch], None] = lambda before, after: None,
    ) -> Stored:
        """Append what `decide` makes of the match as it stands under the write lock.

        `check` is given the match before and after. It can still refuse, as can the tournament.
        """

        def write() -> Stored:
            before = self.get(match_id)
            request.expect(before.head)
            after = self._extend(before, decide(before), request)
            check(before, after)
            self._tournaments.match_changed(before, after, request)
            return Stored(stream_id(STREAM, match_id), after.head)

        return self._log.write_once(request, write)

    def _extend(
        self, before: ReplayedMatch, events: Sequence[Event], request: Request
    ) -> ReplayedMatch:
        match = before.extended(
            self._log.append(stream_id(STREAM, before.header.id), events, request)
        )
        if len(match.frames) > limits.STEPS or match.head > limits.STEPS * 10:
            raise Refusal("too-many-steps", limit=limits.STEPS)
        if match.typed_header is not before.typed_header:
            self._check_seats_kept(before, match, request)
        self._projections.update(match, before)
        learn_from(self._cards, match, before)
        self._remember(match)
        return match

    def _check_seats_kept(
        self, before: ReplayedMatch, after: ReplayedMatch, request: Request
    ) -> None:
        """Whoever sits in a seat reads its secrets, so an invited player's seat stays theirs."""
        person = after.player_names.person
        closed = {seat for seat, is_open in list_choices(before).items() if not is_open}
        is_swap = any("swapped" in event.payload for event in after.events[before.head :])
        for seat, entrant in before.typed_header.seats.items():
            owner = person(entrant.player_id)
            if after.seat_of(owner) == seat:
                continue
            # In a swap, each list goes with its player.
            has_secrets = seat in seats_with_own_hands(before) or (seat in closed and not is_swap)
            invited = {person(key.player) for key in self._player_keys.invitations()}
            if has_secrets and owner in invited:
                if not request.is_organisers:
                    raise Forbidden("seats-are-set")
                raise Refusal("seat-has-secrets", name=before.header.players[seat])

    def append(
        self, match_id: str, event_type: str, payload: Mapping[str, Any], request: Request
    ) -> None:
        """Append one event as part of a wider change, which sees to the match's tournament."""
        self.extend(match_id, lambda match: [Event(match.head + 1, event_type, payload)], request)

    def extend(
        self, match_id: str, decide: Callable[[ReplayedMatch], Sequence[Event]], request: Request
    ) -> None:
        """Append events as part of a wider change, which sees to the match's tournament."""
        with self._log.database.transaction():
            match = self.get(match_id)
            if events := decide(match):
                self._extend(match, events, request)

    def follow(
        self, match_id: str, event_type: str, payload: Mapping[str, Any], author: str = ORGANISER
    ) -> None:
        """Append an event that is marked as its tournament's doing. Undo and merging skip it."""
        self.extend(
            match_id,
            lambda m: [Event(m.head + 1, event_type, payload), Event(m.head + 2, FOLLOWED, {})],
            Request(author=author),
        )

    def set_void(self, match_id: str, void: bool, author: str = ORGANISER) -> None:
        """Void or restore a match for its tournament. One that was set aside stays void."""
        match = self.get(match_id)
        if match.header.void != void or is_set_aside(match):
            self.follow(match_id, AMENDED, {"void": void}, author)

    def follow_player_names(self) -> None:
        """Works out again what depends on the players' stream: who has confirmed a match, and
        whose lists are open."""
        player_names = self._players.player_names()
        people = {*player_names.ever_merged, *player_names.opening_lists}
        sql = (
            "WITH own AS (SELECT value FROM json_each(?)) SELECT id FROM matches"
            " WHERE winner NOT NULL AND (player_a IN own OR player_b IN own)"
        )
        for (match_id,) in self._log.database.rows(sql, (json.dumps(sorted(people)),)):
            if self._is_organisers_alone(match_id):
                continue
            match = self.get(match_id, remember=False)
            if self._projections.differs(match):
                self._projections.update(match)

    def _is_organisers_alone(self, match_id: str) -> bool:
        """Whether only the organiser wrote to it, and closed no list in it."""
        sql = "SELECT 1 FROM events WHERE stream = ? AND (author != ? OR instr(payload, ?))"
        return not self._log.database.rows(
            sql, (stream_id(STREAM, match_id), ORGANISER, '"closed"')
        )

    def device_of(self, match_id: str, number: int) -> str:
        return self._log.device_of(stream_id(STREAM, match_id), number)

    def replayed(self, events: Sequence[Event]) -> ReplayedMatch:
        pinned = self.pins.get(events[0].payload["catalogue"])
        return ReplayedMatch(events, pinned, player_names=self._players.player_names())

    def _remember(self, match: ReplayedMatch) -> None:
        def remember() -> None:
            with self._recent_lock:
                self._recent[match.header.id] = match
                self._recent.move_to_end(match.header.id)
                if len(self._recent) > _IN_MEMORY:
                    self._recent.popitem(last=False)

        self._log.database.after_commit(remember)
