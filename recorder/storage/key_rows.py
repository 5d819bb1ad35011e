"""The hashes of keys, and their revocations, as they travel from one log to another."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from recorder.storage.access import revoke_following
from recorder.storage.database import Database
from recorder.storage.key_file import digest_of
from schemas.wording.refusals import Refusal

KeyRows = Mapping[str, Sequence[Mapping[str, Any]]]  # By the table's name.


class _LinkRow(msgspec.Struct):
    id: str
    digest: str
    scope: str
    created: int
    name: str = ""
    parent: str = ""
    device: str = ""
    revoked: int | None = None


class _PlayerKeyRow(msgspec.Struct):
    id: str
    digest: str
    kind: str
    player: str
    invitation: str
    name: str
    request: str
    salt: str
    created: int
    ended: int | None = None
    revoked: int | None = None
    used: int | None = None


# Each table's form of row, and the columns that say when a key was stopped.
_TABLES: Mapping[str, tuple[type[msgspec.Struct], tuple[str, ...]]] = {
    "access_keys": (_LinkRow, ("revoked",)),
    "player_keys": (_PlayerKeyRow, ("ended", "revoked")),
}
_END_DEVICES = """
    UPDATE player_keys SET ended = invitations.revoked FROM player_keys invitations
    WHERE invitations.id = player_keys.invitation
    AND player_keys.ended IS NULL AND invitations.revoked NOT NULL"""


def read_key_rows(connection: sqlite3.Connection) -> dict[str, list[dict[str, Any]]]:
    """From a log of any format, as far as it is sound. No key is among them, only hashes."""
    found: dict[str, list[dict[str, Any]]] = {}
    for table, (form, _) in _TABLES.items():
        found[table] = []
        with suppress(sqlite3.Error, UnicodeDecodeError):
            cursor = connection.execute(f"SELECT * FROM {table}")
            for values in cursor:
                row = dict(zip((each[0] for each in cursor.description), values, strict=True))
                if "secret" in row and row.get("scope"):  # A link of format 1 or 2.
                    row["digest"] = digest_of(str(row["secret"]))
                if "salt" in row and "revoked" not in row:  # Format 2's would give its key away.
                    row["salt"] = ""
                with suppress(msgspec.ValidationError):
                    found[table].append(msgspec.structs.asdict(msgspec.convert(row, form)))
    return found


def merge_key_rows(database: Database, rows: KeyRows, revocations_only: bool = False) -> int:
    """Adds the keys that the log lacks. A key that either side has stopped stays stopped.

    Gives the number of keys that were added or stopped.
    """
    changed = 0
    with database.transaction():
        for table, (form, endings) in _TABLES.items():
            for row in _checked(rows, table, form):
                is_wanted = not revocations_only or any(row[column] for column in endings)
                if is_wanted and _merge_row(database, table, row, endings):
                    changed += 1
        # A key made on one side stops if the other has revoked what it came from.
        revoke_following(database)
        database.db.execute(_END_DEVICES)
    return changed


def _checked(rows: KeyRows, table: str, form: type[msgspec.Struct]) -> list[dict[str, Any]]:
    try:
        given = msgspec.convert(rows, dict[str, list[Any]]).get(table, [])
        return [msgspec.structs.asdict(msgspec.convert(row, form)) for row in given]
    except msgspec.ValidationError as error:
        raise Refusal("bad-field", field=table, detail=str(error)) from None


def _merge_row(
    database: Database, table: str, row: Mapping[str, Any], endings: Sequence[str]
) -> bool:
    names, blanks = ", ".join(row), ", ".join(f":{name}" for name in row)
    statements = [f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({blanks})"]
    statements += [
        f"UPDATE {table} SET {column} = :{column} WHERE digest = :digest AND {column} IS NULL"
        for column in endings
        if row[column]
    ]
    try:
        return sum(database.db.execute(sql, dict(row)).rowcount for sql in statements) > 0
    except (OverflowError, UnicodeEncodeError) as error:
        raise Refusal("bad-field", field=table, detail=str(error)) from None
