"""Access keys. They are kept in the log file, but are not events."""

import secrets
from typing import NamedTuple

from recorder.storage.database import Database
from recorder.storage.events import NotFound, now
from schemas.model.events import ORGANISER
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_REVOKE_FOLLOWING = """
    UPDATE access_keys SET revoked = coalesce(revoked, ?2) WHERE id IN (
        WITH RECURSIVE following (id) AS (
            VALUES (?1) UNION SELECT keys.id FROM access_keys keys, following
            WHERE keys.parent = following.id
        ) SELECT id FROM following
    )"""
_SHARED = "shared:"


class Forbidden(Refusal):
    """The writer is known, but may not do that."""


class Link(NamedTuple):
    """A scorer's right to one match or table. Its id is the author of the events that it writes."""

    id: str
    secret: str
    scope: str
    name: str = ""  # Whose it is, in the organiser's words.


def match_scope(match_id: str) -> str:
    return f"match:{match_id}"


def table_scope(tournament_id: str, table: int) -> str:
    return f"table:{tournament_id}:{table}"


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database

    def organiser_key(self) -> str:
        """Made on first use, and the same from then on."""
        sql = "SELECT secret FROM access_keys WHERE id = ?"
        if not self._database.rows(sql, (ORGANISER,)):
            with self._database.transaction():
                if not self._database.rows(sql, (ORGANISER,)):
                    self._add(Link(ORGANISER, _new_secret(), ""))
        return str(self._database.rows(sql, (ORGANISER,))[0][0])

    def replace_organiser_key(self) -> None:
        with self._database.transaction():
            self.organiser_key()
            self._database.db.table("access_keys").update(ORGANISER, {"secret": _new_secret()})

    def is_shared(self, match_id: str) -> bool:
        """Whether a site that is closed to strangers shows them that match."""
        return bool(self.links(_SHARED + match_id))

    def share(self, match_id: str, shared: bool) -> None:
        """Kept as a link whose key is never given out, so that a restore keeps it too."""
        with self._database.transaction():
            for link in self.links(scope := _SHARED + match_id):
                self.revoke(scope, link.id)
            if shared:
                self.new_link(scope)

    def new_link(self, scope: str, name: str = "", parent: str = "") -> Link:
        with self._database.transaction():
            return self._add(Link(secrets.token_hex(4), _new_secret(), scope, name), parent)

    def passed_on(self, link_id: str, scope: str) -> Link | None:
        """The link to `scope` that follows from another, made once. None if it has been revoked."""
        with self._database.transaction():
            sql = "SELECT id FROM access_keys WHERE parent = ? AND scope = ?"
            for (made,) in self._database.rows(sql, (link_id, scope)):
                return next(iter(self._links("id = ?", made)), None)
            parents = self._links("id = ?", link_id)
            return self.new_link(scope, parents[0].name, link_id) if parents else None

    def links(self, scope: str) -> list[Link]:
        return self._links("scope = ?", scope)

    def link_with(self, secret: str) -> Link | None:
        memo = {} if self._database.writing else self._database.memo  # A write may revoke it.
        link: Link | None = memo.get(("link", secret))
        for found in () if link else self._links("secret = ? AND scope != ''", secret):
            link = memo["link", secret] = found
        return link

    def revoke(self, scope: str, link_id: str) -> None:
        """The links that follow from it stop too."""
        with self._database.transaction():
            sql = "UPDATE access_keys SET revoked = coalesce(revoked, ?) WHERE scope = ? AND id = ?"
            if not self._database.db.execute(sql, (now(), scope, link_id)).rowcount:
                raise NotFound("no-such-link", id=excerpt(link_id))
            self._database.db.execute(_REVOKE_FOLLOWING, (link_id, now()))

    def _add(self, link: Link, parent: str = "") -> Link:
        row = link._asdict() | {"created": now(), "parent": parent}
        self._database.db.table("access_keys").insert(row)
        return link

    def _links(self, condition: str, value: str) -> list[Link]:
        sql = "SELECT id, secret, scope, name FROM access_keys WHERE revoked IS NULL"
        rows = self._database.rows(f"{sql} AND {condition} ORDER BY created", (value,))
        return [Link(*row) for row in rows]
