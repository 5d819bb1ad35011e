"""Tables that are worked out from the events, commit with them, and can be remade from them.

They hold what anyone may see, and their layout can change between releases. In the phone edition
they also hold closed lists, so a copy from a phone has them remade when a command or a server opens
it. docs/statistics.md has an example query.

Table `matches` has a row for each match.

- `number`: The key that the other tables join on. It changes when the match does.
- `id`: The match's lasting id.
- `game`, `date`, `event`, `round`, `table`, `first`: As in its header, or null.
- `stored`: When it was first stored, in milliseconds since 1970, UTC.
- `day`: Its date, or else the day in Japan on which it was stored.
- `name_a`, `name_b`, `player_a`, `player_b`: Each seat's name as typed, and its id, before any
  renaming or merging.
- `archetype_a`, `archetype_b`: As in its header; null if absent or still closed.
- `KIND_a`, `KIND_b`: The same for each kind of leader, which is a card that a seat keeps outside
  its deck.
- `list_a`, `list_b`: A hash of the deck list and leader; null if there is none or it is still
  closed.
- `closed_list_a`, `closed_list_b`: That hash while the list is closed. The filter `list` finds it
  only for its player and the organiser.
- `turn`: The last turn logged.
- `winner`, `reason`: `A`, `B`, `draw` or `double-loss`, and why; null while undecided.
- `logged`: `whole`, `part` or `none`.
- `needs_repair`, `void`, `unconfirmed`: 1 or 0.
- `exposed`: 1 if a player or scorer reopened it after reading its secrets.
- `contested`: 1 if it has changed since it was confirmed. The row then has the confirmed version.
- `unseen_turns`: How many turns have a gap or a worked-out step; 0 while undecided.
- `tournament`: Its tournament's id, or null.

Table `seat_cards` has a row for each card that a seat listed, played or had in its opening hand, in
matches that are decided and need no repair. No-shows are among them, so a query should leave those
out. A card that was found face up after a gap has a row too, since it was certainly in that deck,
but no `played_turn` unless a play of it was seen.

- `match`, `seat`: The match's `number`, and `A` or `B`.
- `card`, `kind`: As the match's own catalogue has it. The site counts spellings that were since
  merged as one card.
- `copies`: In the deck list; 0 if there is no open list.
- `played_turn`: The turn of its first play; null if it was not played, or the match is not wholly
  logged.
- `lessons`, `fights_won`, `damage`: Totals for the match, over all copies.
- `opening_hand`: Its copies in the opening hand; 0 if that hand is not known or not open.

Table `seat_turns` has a row for each measure of each seat as each turn begins, in wholly logged
matches that need no repair. A turn that began between two gaps has none.

- `match`, `seat`, `turn`: The match's `number`, `A` or `B`, and the turn.
- `measure`, `value`: One of the game's measures, which docs/statistics.md names.
"""

import datetime
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict, cast

from recorder import seat_sets
from recorder.storage.database import Database
from replay.analysis.gaps import unseen_turns
from replay.analysis.tallies import DEEDS, card_tallies, list_id, race_by_turn
from replay.match.audience import PUBLIC, Audience
from replay.match.confirmation import counted_version
from replay.match.replayed import ReplayedMatch
from schemas.games import LEADERS
from schemas.games.spec import SEATS
from schemas.model.events import ACTED, EXPOSED
from schemas.model.header import Result, leader_in, leaders_by_kind

_OF_SEAT = ("name", "player", "archetype", *LEADERS, "list", "closed_list")
_MATCH: Mapping[str, type] = {
    "id": str,
    "game": str,
    "stored": int,
    "day": str,
    **dict.fromkeys(("date", "event", "round", "table"), str),
    **{f"{column}_{seat.lower()}": str for seat in SEATS for column in _OF_SEAT},
    "first": str,
    "turn": int,
    "winner": str,
    "reason": str,
    "logged": str,
    "needs_repair": int,
    "unseen_turns": int,
    "tournament": str,
    "void": int,
    "exposed": int,
    "unconfirmed": int,
    "contested": int,
}
_DETAILS = {
    "seat_cards": "card TEXT, kind TEXT, copies INTEGER, played_turn INTEGER, "
    + "".join(f"{deed} INTEGER, " for deed in DEEDS)
    + "PRIMARY KEY (match, seat, card, kind)",
    "seat_turns": "turn INTEGER, measure TEXT, value INTEGER, "
    "PRIMARY KEY (match, seat, turn, measure)",
}
# Changes whenever the columns or their meaning do; a log made with another is then rebuilt.
_LAYOUT = " ".join(["4", *_MATCH, *_DETAILS.values()])
# For an undated match's day. UTC would put a Japanese morning in the day before, and the machine's
# own zone would give one log different ratings on different laptops.
_JAPAN = datetime.timezone(datetime.timedelta(hours=9))
_Details = dict[str, list[tuple[Any, ...]]]


class MatchRow(TypedDict):
    """A row of `matches`. Each seat's columns follow the games, so `seat_in` reads those."""

    number: int
    id: str
    game: str
    stored: int
    day: str
    date: str | None
    event: str | None
    round: str | None
    table: str | None
    first: str | None
    turn: int
    winner: str | None
    reason: str | None
    logged: str
    needs_repair: int
    unseen_turns: int
    tournament: str | None
    void: int
    exposed: int
    unconfirmed: int
    contested: int


class SeatColumns(NamedTuple):
    name: str
    player: str
    archetype: str | None
    leader: str
    list: str | None


def seat_in(row: MatchRow, seat: str) -> SeatColumns:
    columns: Mapping[str, Any] = row
    own = {column: columns[f"{column}_{seat.lower()}"] for column in _OF_SEAT}
    return SeatColumns(own["name"], own["player"], own["archetype"], leader_in(own), own["list"])


def result_in(row: MatchRow) -> Result | None:
    return Result(row["winner"], row["reason"]) if row["winner"] and row["reason"] else None


def _columns(present: ReplayedMatch, reader: Audience) -> dict[str, object]:
    """A match's row. Apart from the hashes of closed lists, it holds only what `reader` sees."""
    is_exposed = any(event.type == EXPOSED for event in present.events)
    whole = counted_version(present)
    is_contested = whole is not present
    hides_something = whole.result or whole.tournament or whole.disclosure.closed_lists
    match = whole.seen_by(reader) if hides_something else whole
    header, result, stored = match.typed_header, match.result, match.events[0].time
    day = header.date or datetime.datetime.fromtimestamp(stored / 1000, _JAPAN).date().isoformat()
    row: dict[str, object] = {"id": header.id, "game": header.game, "stored": stored, "day": day}
    row |= {key: getattr(header, key) or None for key in ("date", "event", "round", "table")}
    for seat, entrant in header.seats.items():
        is_over = result and not header.void
        known = whole.typed_header.seats[seat]
        listed = list_id(known.deck, known.leader) if is_over else ""
        lists = (listed, "") if entrant.deck else ("", listed)
        leaders = leaders_by_kind(match.cards.spec, entrant.leader).values()
        values = (entrant.name, entrant.player_id, entrant.archetype, *leaders, *lists)
        row |= {f"{c}_{seat.lower()}": v or None for c, v in zip(_OF_SEAT, values, strict=True)}
    needs_repair = match.needs_repair and any(
        frame.needs_repair and (result or frame.step.action.verb != "holds")
        for frame in match.frames
    )
    return row | {
        "first": header.first or None,
        "turn": match.table.turn,
        "winner": result.winner if result else None,
        "reason": result.reason if result else None,
        "logged": "whole" if match.table.result else "part" if match.table.turn else "none",
        "needs_repair": int(needs_repair),
        "unseen_turns": len(unseen_turns(match)) if result else 0,
        "tournament": match.played_in or None,
        "void": int(header.void),
        "exposed": int(is_exposed),
        "unconfirmed": int(bool(present.awaited) and not is_contested),
        "contested": int(is_contested),
    }


def _details(match: ReplayedMatch, reader: Audience) -> _Details:
    """The rows of the other tables, without their match's number."""
    present, match = match, counted_version(match)
    is_contested = match is not present  # Then its hands may have been closed again.
    if not match.result or match.header.void or (match := match.seen_by(reader)).needs_repair:
        return {table: [] for table in _DETAILS}
    cards = [
        (*of, tally["copies"], tally["played_turn"] or None, *map(tally.__getitem__, DEEDS))
        for of, tally in card_tallies(match, with_hands=not is_contested).items()
    ]
    turns = race_by_turn(match) if match.table.result else ()
    return {"seat_cards": sorted(cards), "seat_turns": sorted(turns)}


def _has_only_played_on(before: ReplayedMatch, match: ReplayedMatch) -> bool:
    """Whether a live match has only gained steps that fit, and none of them began it."""
    if match.result or bool(match.table.turn) != bool(before.table.turn):
        return False
    types = {event.type for event in match.events[len(before.events) :]}
    return types == {ACTED} and not [
        f for f in match.frames[len(before.frames) :] if f.needs_repair
    ]


class Projections:
    """A match gets a new, higher `number` whenever its figures change, so that a reader in any
    process can catch up by reading only the rows above the last number that it saw."""

    def __init__(self, database: Database, reader: Audience = PUBLIC) -> None:
        """The tables hold what `reader` may see. Opened for another reader, they are remade."""
        self._database, self._reader = database, reader
        self._layout = f"{_LAYOUT} {reader.author}".strip()

    @property
    def current(self) -> bool:
        stored = self._database.rows("SELECT layout FROM projections WHERE name = 'matches'")
        tables = set(self._database.db.table_names())
        columns = self._database.rows("SELECT name FROM pragma_table_info('matches')")
        has_columns = [name for (name,) in columns] == ["number", *_MATCH]
        is_whole = has_columns and tables >= {"seat_sets", *_DETAILS}
        return stored == [(self._layout,)] and is_whole

    def update(self, match: ReplayedMatch, before: ReplayedMatch | None = None) -> None:
        db = self._database.db
        if before and _has_only_played_on(before, match):  # As after most actions.
            if match.table.turn != before.table.turn:
                self._note_turn(match)
            return
        row = _columns(match, self._reader)
        if before and not match.result:
            changed = {
                key for key, value in _columns(before, self._reader).items() if value != row[key]
            }
            if changed <= {"turn"}:
                self._note_turn(match)
                return
        (number,) = db.execute("SELECT coalesce(max(number), 0) + 1 FROM matches").fetchone()
        for (old,) in db.execute(
            "SELECT number FROM matches WHERE id = ?", (row["id"],)
        ).fetchall():
            for table in _DETAILS:
                db.execute(f"DELETE FROM {table} WHERE match = ?", (old,))
            db.execute("DELETE FROM matches WHERE number = ?", (old,))
        for table, rows in {
            "matches": [tuple(row[c] for c in _MATCH)],
            **_details(match, self._reader),
        }.items():
            if rows:
                sql = f"INSERT INTO {table} VALUES ({number}{', ?' * len(rows[0])})"
                db.conn.executemany(sql, rows)
        if number % seat_sets.BLOCK == 0:
            seat_sets.store_block(self._database, number)

    def _note_turn(self, match: ReplayedMatch) -> None:
        sql = "UPDATE matches SET turn = ? WHERE id = ? AND NOT contested"
        self._database.db.conn.execute(sql, (match.table.turn, match.header.id))

    def rebuild(self, matches: Iterable[ReplayedMatch]) -> None:
        with self._database.transaction():
            db = self._database.db
            for table in (*_DETAILS, "matches", "seat_sets"):
                db.table(table).drop(ignore=True)
            db.table("matches").create({"number": int, **_MATCH}, pk="number", strict=True)
            db.table("matches").create_index(["id"], unique=True)
            for table, columns in _DETAILS.items():
                of_seat = "match INTEGER REFERENCES matches (number), seat TEXT"
                db.execute(f"CREATE TABLE {table} ({of_seat}, {columns}) STRICT, WITHOUT ROWID")
            db.table("seat_sets").create({"last": int, "sets": bytes}, pk="last", strict=True)
            # Numbers begin again, and the new epoch tells readers so.
            for name, layout in (("matches", self._layout), ("epoch", secrets.token_hex(8))):
                db.table("projections").upsert({"name": name, "layout": layout}, pk="name")
            for match in matches:
                self.update(match)

    def differs(self, match: ReplayedMatch) -> bool:
        """Whether the match's rows are not what a rebuild would give."""
        row = dict[str, object](*self.rows([match.header.id]))
        number = row.pop("number", 0)
        details = {
            table: sorted(
                each[1:]
                for each in self._database.rows(f"SELECT * FROM {table} WHERE match = ?", (number,))
            )
            for table in _DETAILS
        }
        return row != _columns(match, self._reader) or details != _details(match, self._reader)

    def differences(self, matches: Iterable[ReplayedMatch]) -> Iterator[str]:
        """The ids of matches whose rows are not what a rebuild would give."""
        unseen = {match_id for (match_id,) in self._database.rows("SELECT id FROM matches")}
        for match in matches:
            unseen.discard(match.header.id)
            if self.differs(match):
                yield match.header.id
        yield from sorted(unseen)

    def version(self) -> tuple[str, int]:
        """The epoch and the highest number, which change whenever any match's figures do."""
        sql = (
            "SELECT layout, (SELECT max(number) FROM matches) FROM projections WHERE name = 'epoch'"
        )
        ((epoch, last),) = self._database.rows(sql)
        return epoch, last or 0

    def ids_above(self, number: int) -> set[str]:
        sql = "SELECT id FROM matches WHERE number > ?"
        return {match_id for (match_id,) in self._database.rows(sql, (number,))}

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM matches")[0][0])

    def rows(self, ids: Sequence[str]) -> list[MatchRow]:
        """Those matches' rows, in the order given."""
        sql = f"SELECT * FROM matches WHERE id IN ({', '.join('?' * len(ids))})"
        found = {row["id"]: row for row in self._database.records(sql, ids)}
        return [cast(MatchRow, found[each]) for each in ids if each in found]
