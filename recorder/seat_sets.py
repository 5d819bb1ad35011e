"""For each value of a card or of the race, the seats that have it, as the bits of an integer.

Grouping a large log's rows takes seconds, so each block of matches is grouped once, as it fills.
A block is never changed, and so may still have the seats of a match that has been numbered again.
"""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from recorder.storage.database import Database, StorageFailure
from replay.analysis.tallies import DEEDS

BLOCK = 512
CARD_COLUMNS = ("copies", "played_turn", *DEEDS)
# A card's column, name and kind; or an empty text, a measure and a turn. Then the value.
SetName = tuple[str, str, str | int, int]
_blocks = msgspec.msgpack.Decoder(list[tuple[SetName, bytes]])


def _grouped(database: Database, after: int) -> Iterator[tuple[SetName, int]]:
    """Counting from seat A of match number `after`."""
    parts = [
        *((f"'{c}', card, kind, {c}", "seat_cards", c) for c in CARD_COLUMNS),
        ("'', measure, turn, value", "seat_turns", "TRUE"),
    ]
    for columns, table, condition in parts:
        sql = (
            f"SELECT {columns}, json_group_array(2 * (match - ?1) + (seat = 'B')) FROM {table}"
            f" WHERE match > ?1 AND {condition} GROUP BY 2, 3, 4"
        )
        for column, name, of, value, places in database.rows(sql, (after,)):
            yield (column, name, of, value), sum(1 << at for at in msgspec.json.decode(places))


def store_block(database: Database, last: int) -> None:
    sets = [
        (set_name, seats.to_bytes(seats.bit_length() // 8 + 1, "little"))
        for set_name, seats in _grouped(database, last - BLOCK)
    ]
    sql = "INSERT OR REPLACE INTO seat_sets VALUES (?, ?)"
    database.db.conn.execute(sql, (last, msgspec.msgpack.encode(sets)))


def since(database: Database, after: int) -> dict[SetName, int]:
    """Of the matches numbered above `after`, and perhaps some that are not."""
    found = defaultdict[SetName, int](int)
    sql = "SELECT last, sets FROM seat_sets WHERE last > ? ORDER BY last"
    for last, packed in database.rows(sql, (after,)):
        after = last
        try:
            for set_name, bits in _blocks.decode(packed):
                found[set_name] |= int.from_bytes(bits, "little") << 2 * (last - BLOCK)
        except msgspec.DecodeError:
            raise StorageFailure("log-damaged", detail="seat_sets") from None
    for set_name, seats in _grouped(database, after):
        found[set_name] |= seats << 2 * after
    return found
