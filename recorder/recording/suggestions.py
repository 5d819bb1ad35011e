"""What earlier matches suggest for a new one: the players, their decks, the likely cards."""

import json
from collections import Counter

from recorder.archive import Archive
from replay.match.replayed import ReplayedMatch
from schemas.games.shape import Shape, Slot
from schemas.model.header import Entrant, player_id

_RECENT_EVENTS = 20_000
_RECENT_MATCHES = 2_000
_TRIED = 20  # A player's matches in which to look for their habits.


def recent_players(archive: Archive) -> list[str]:
    sql = "SELECT name_a, player_a, name_b, player_b FROM matches WHERE NOT void"
    rows = archive.database.rows(f"{sql} ORDER BY rowid DESC LIMIT ?", (_RECENT_MATCHES,))
    typed = dict.fromkeys(Entrant(*seat) for row in rows for seat in (row[:2], row[2:]))
    return list(dict.fromkeys(each.name for each in map(archive.players.register().present, typed)))


def _latest_seats(archive: Archive, game: str, player: str) -> list[tuple[str, int, str]]:
    """Newest first: the match's id and number, and the seat."""
    register = archive.players.register()
    person = register.person(player)
    ids = [person, *(each for each in register.merged_into if register.person(each) == person)]
    sql = (
        "WITH own AS (SELECT value FROM json_each(?2))"
        " SELECT id, number, iif(player_a IN own, 'A', 'B') FROM matches"
        " WHERE game = ?1 AND NOT void AND (player_a IN own OR player_b IN own)"
        " ORDER BY number DESC LIMIT ?3"
    )
    return archive.database.rows(sql, (game, json.dumps(ids), _TRIED))


def usual_cards(archive: Archive, game: str, player: str) -> Counter[str]:
    """The names that this player has lately played face up, the latest matches counting most."""
    sql = "SELECT card FROM seat_cards WHERE match = ? AND seat = ? AND played_turn"
    usual = Counter[str]()
    for age, (_, number, seat) in enumerate(_latest_seats(archive, game, player)):
        usual.update({name: _TRIED - age for (name,) in archive.database.rows(sql, (number, seat))})
    return usual


def last_deck(archive: Archive, game: str, name: str) -> tuple[ReplayedMatch, str] | None:
    """The latest match in which anything was known of this player's deck, and their seat in it."""
    register = archive.players.register()
    person = register.person(player_id(name))
    for match_id, _, _ in _latest_seats(archive, game, person):
        match = archive.matches.get(match_id, remember=False)
        for seat, entrant in match.header.seats.items():
            if register.person(entrant.player_id) == person and (
                entrant.deck or entrant.leader or entrant.archetype
            ):
                return match, seat
    return None


def often_played(archive: Archive, shape: Shape) -> dict[str, int]:
    """How often each name has lately come out of a hand. Only face-up plays count."""
    verbs = [v.name for v in shape.verbs.values() if v.params and v.params[0].slot is Slot.IN_HAND]
    rows = archive.database.rows(
        "SELECT json_extract(payload, '$.args[0].name'), count(*) FROM events"
        " WHERE position > (SELECT max(position) FROM events) - ? AND type = 'acted'"
        f" AND json_extract(payload, '$.verb') IN ({', '.join('?' * len(verbs))}) GROUP BY 1",
        (_RECENT_EVENTS, *verbs),
    )
    return dict(rows)
