"""What earlier matches suggest for a new one: the players, their decks, the likely cards."""

from recorder.archive import Archive
from replay.match.replayed import ReplayedMatch
from schemas.games.shape import Shape, Slot
from schemas.model.header import player_id

_RECENT_EVENTS = 20_000
_RECENT_MATCHES = 2_000
_TRIED = 20  # A player's matches in which to look for a deck.


def recent_players(archive: Archive) -> list[str]:
    sql = "SELECT name_a, name_b FROM matches ORDER BY rowid DESC LIMIT ?"
    rows = archive.database.rows(sql, (_RECENT_MATCHES,))
    return list(dict.fromkeys(name for names in rows for name in names))


def last_deck(archive: Archive, game: str, name: str) -> tuple[ReplayedMatch, str] | None:
    """The latest match in which anything was known of this player's deck, and their seat in it."""
    player = player_id(name)
    sql = "SELECT id FROM matches WHERE game = ? AND ? IN (player_a, player_b) ORDER BY rowid DESC"
    for (match_id,) in archive.database.rows(f"{sql} LIMIT ?", (game, player, _TRIED)):
        match = archive.matches.get(match_id, remember=False)
        for seat, entrant in match.header.seats.items():
            if entrant.player_id == player and (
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
