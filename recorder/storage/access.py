"""The organiser's key and scorers' links. The log keeps the links' hashes, which are not events."""

import secrets
from typing import NamedTuple

from recorder.storage.database import Database
from recorder.storage.events import NotFound, now
from recorder.storage.key_file import KeyFile, digest_of
from schemas import limits
from schemas.model.events import ORGANISER
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_REVOKE_FOLLOWING = """
    UPDATE access_keys SET revoked = ? WHERE revoked IS NULL AND id IN (
        WITH RECURSIVE following (id) AS (
            SELECT id FROM access_keys WHERE revoked NOT NULL
            UNION SELECT keys.id FROM access_keys keys, following WHERE keys.parent = following.id
        ) SELECT id FROM following
    )"""
_IN_FORCE = """revoked IS NULL AND (
    device = '' OR device IN (SELECT id FROM player_keys WHERE ended IS NULL))"""
_SHARED = "shared:"
_AS_PARENT = "parent"  # The scope of a browser's key that only stands for the link that made it.


class Forbidden(Refusal):
    """The writer is known, but may not do that."""


class Link(NamedTuple):
    """A scorer's right to one match, table or pairing. Its id is the author of what it writes."""

    id: str
    scope: str
    name: str = ""  # Whose it is, in the organiser's words.
    parent: str = ""  # The link that it came from, and that it stops with.


class TableScope(NamedTuple):
    """Where in a tournament a link reaches."""

    tournament: str
    number: int
    pairing: str | None  # None for the printed code, which reaches whoever sits there now.


def match_scope(match_id: str) -> str:
    return f"match:{match_id}"


def table_scope(tournament_id: str, table: int) -> str:
    return f"table:{tournament_id}:{table}"


def pairing_scope(tournament_id: str, table: int, pairing_id: str) -> str:
    """What one scan of a table's code grants. The id is empty if nobody was paired there."""
    return f"pairing:{tournament_id}:{table}:{pairing_id}"


def table_of(link: Link) -> TableScope | None:
    match link.scope.split(":"):
        case ["table", tournament_id, number]:
            return TableScope(tournament_id, int(number), None)
        case ["pairing", tournament_id, number, pairing_id]:
            return TableScope(tournament_id, int(number), pairing_id)
    return None


def revoke_following(database: Database) -> None:
    """Stops every link that came from a revoked one."""
    database.db.execute(_REVOKE_FOLLOWING, (now(),))


def _new_secret() -> str:
    return secrets.token_urlsafe(18)


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._file = KeyFile(database.path)
        if self._has_plain_keys():
            self._move_plain_keys()

    def _has_plain_keys(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'plain_keys'"))

    def _move_plain_keys(self) -> None:
        """Formats 1 and 2 kept their keys in the log. A key that the file has already is newer."""
        with self._database.transaction():
            if self._has_plain_keys():
                plain = dict(self._database.rows("SELECT id, secret FROM plain_keys"))
                if not self._database.is_in_memory:
                    self._file.add({**plain, **self._file.read()})
                self._database.db.execute("PRAGMA secure_delete = ON")
                self._database.db.table("plain_keys").drop()
                self._database.db.execute("PRAGMA secure_delete = FAST")

    def organiser_key(self) -> str:
        """The organiser's key, which is made on first use."""
        if ORGANISER not in self._file.read():
            with self._database.transaction():
                if ORGANISER not in self._file.read():
                    self._file.add({ORGANISER: _new_secret()})
        return self._file.read()[ORGANISER]

    def replace_organiser_key(self) -> None:
        """The old key is stored as a revoked link, so that no restore or merge brings it back."""
        with self._database.transaction():
            old = self._add("organiser", self.organiser_key())
            self.revoke(old.scope, old.id)
            self._file.add({ORGANISER: _new_secret()})

    def is_shared(self, match_id: str) -> bool:
        """Whether a site that is closed to strangers shows them that match."""
        return bool(self.links(_SHARED + match_id))

    def share(self, match_id: str, shared: bool) -> None:
        """Stored as a link whose key is never given out, so it is restored and merged as one."""
        with self._database.transaction():
            for link in self.links(scope := _SHARED + match_id):
                self.revoke(scope, link.id)
            if shared:
                self._add(scope, _new_secret())

    def new_link(self, scope: str, name: str = "", parent: str = "") -> Link:
        with self._database.transaction():
            link = self._add(scope, secret := _new_secret(), name, parent)
            self._file.add({link.id: secret})
        return link

    def secret_of(self, link: Link) -> str:
        """The link's key. Empty if it was made on another machine, though it still works."""
        return self._file.read().get(link.id, "")

    def browser_key(self, link: Link, device: str, narrowed_to: str = "") -> str:
        """A key for one browser that has opened a link. It stops when the link does.

        `device` is the id of the player's key in that browser, if it has one: it stops with that
        too. With the scope `narrowed_to`, it is a link of its own, and reaches no further.
        """
        with self._database.transaction():
            sql = "SELECT count(*) FROM access_keys WHERE parent = ?"
            if self._database.rows(sql, (link.id,))[0][0] >= limits.SIGN_INS:
                raise Refusal("too-many-sign-ins", limit=limits.SIGN_INS)
            secret = _new_secret()
            self._add(narrowed_to or _AS_PARENT, secret, link.name, link.id, device)
        return secret

    def tied_to(self, secret: str, device: str) -> str:
        """A browser's key as it is to be from now on: one that stops with that player's device."""
        with self._database.transaction():
            (link,) = self._links("digest = ?", digest_of(secret))
            if link.scope.startswith("match:"):  # The link itself, which others may hold too.
                return self.browser_key(link, device)
            self._database.db.table("access_keys").update(link.id, {"device": device})
        return secret

    def sign_out(self, secret: str) -> None:
        """Stops a browser's key. A link that was handed over goes on working."""
        with self._database.transaction():
            for link in self._links("digest = ?", digest_of(secret)):
                if link.scope == _AS_PARENT or link.scope.startswith("pairing:"):
                    self.revoke(link.scope, link.id)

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
        """Find the link that a key belongs to. A browser's own key leads to the link it opened."""
        found = self._links("digest = ?", digest_of(secret))
        if found and found[0].scope == _AS_PARENT:
            found = self._links("id = ?", found[0].parent)
        return found[0] if found else None

    def revoke(self, scope: str, link_id: str) -> None:
        """The links that follow from it stop too."""
        with self._database.transaction():
            sql = "UPDATE access_keys SET revoked = coalesce(revoked, ?) WHERE scope = ? AND id = ?"
            if not self._database.db.execute(sql, (now(), scope, link_id)).rowcount:
                raise NotFound("no-such-link", id=excerpt(link_id))
            revoke_following(self._database)

    def _add(
        self, scope: str, secret: str, name: str = "", parent: str = "", device: str = ""
    ) -> Link:
        link = Link(secrets.token_hex(8), scope, name, parent)
        row = link._asdict() | {"digest": digest_of(secret), "device": device, "created": now()}
        self._database.db.table("access_keys").insert(row)
        return link

    def _links(self, condition: str, value: str) -> list[Link]:
        sql = f"SELECT {', '.join(Link._fields)} FROM access_keys WHERE {_IN_FORCE}"
        rows = self._database.rows(f"{sql} AND {condition} ORDER BY created", (value,))
        return [Link(*row) for row in rows]
