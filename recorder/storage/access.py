"""Access keys: the only thing in the log file that is not worked out from events."""

import secrets
from typing import NamedTuple

from recorder.storage.database import Database
from recorder.storage.events import NotFound, now
from schemas.model.events import ORGANISER
from schemas.text.typed import excerpt


class Link(NamedTuple):
    """A scorer's right to one match or table. Its id is the author of the events that it writes."""

    id: str
    secret: str
    scope: str


def match_scope(match_id: str) -> str:
    return f"match:{match_id}"


def table_scope(tournament_id: str, table: int) -> str:
    return f"table:{tournament_id}:{table}"


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database

    def organiser_key(self) -> str:
        """Made on first use, and the same from then on."""
        sql = "SELECT secret FROM access_keys WHERE id = ?"
        if not self._database.rows(sql, (ORGANISER,)):
            with self._database.transaction():
                if not self._database.rows(sql, (ORGANISER,)):
                    self._add(ORGANISER, "")
        return str(self._database.rows(sql, (ORGANISER,))[0][0])

    def new_link(self, scope: str) -> Link:
        with self._database.transaction():
            return self._add(secrets.token_hex(4), scope)

    def links(self, scope: str) -> list[Link]:
        return self._links("scope = ?", scope)

    def link_with(self, secret: str) -> Link | None:
        return next(iter(self._links("secret = ? AND scope != ''", secret)), None)

    def revoke(self, scope: str, link_id: str) -> None:
        with self._database.transaction():
            sql = "UPDATE access_keys SET revoked = coalesce(revoked, ?) WHERE scope = ? AND id = ?"
            if not self._database.db.execute(sql, (now(), scope, link_id)).rowcount:
                raise NotFound("no-such-link", id=excerpt(link_id))

    def _add(self, key_id: str, scope: str) -> Link:
        link = Link(key_id, secrets.token_urlsafe(18), scope)
        self._database.db.table("access_keys").insert(link._asdict() | {"created": now()})
        return link

    def _links(self, condition: str, value: str) -> list[Link]:
        sql = f"SELECT id, secret, scope FROM access_keys WHERE revoked IS NULL AND {condition}"
        return [Link(*row) for row in self._database.rows(f"{sql} ORDER BY created", (value,))]
