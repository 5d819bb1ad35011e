"""Access keys: the only thing in the log file that is not worked out from events."""

import secrets

from recorder._database import Database
from recorder._log import now
from schemas._events import ORGANISER


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database

    def organiser_key(self) -> str:
        """Made on first use, and the same from then on."""
        sql = "SELECT secret FROM access_keys WHERE id = ?"
        if not self._database.rows(sql, (ORGANISER,)):
            with self._database.transaction():
                row = {"id": ORGANISER, "secret": secrets.token_urlsafe(18), "scope": ""}
                self._database.db.table("access_keys").insert(row | {"created": now()}, ignore=True)
        return str(self._database.rows(sql, (ORGANISER,))[0][0])
