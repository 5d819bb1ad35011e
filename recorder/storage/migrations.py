"""The log file's layout, as a list of migrations. Add to the end; never edit one that is released.

Projections are not here: each is made, and remade when its layout changes, by `projections.py`.
"""

import hashlib

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"KFDA")  # Marks an SQLite file as a Kifuda log.
MIGRATIONS = Migrations("kifuda")


@MIGRATIONS()
def m001_events(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("""
        CREATE TABLE events (
            position INTEGER PRIMARY KEY,
            stream BLOB NOT NULL,
            number INTEGER NOT NULL,
            type TEXT NOT NULL,
            version INTEGER NOT NULL,
            payload TEXT NOT NULL,
            time INTEGER NOT NULL,
            author TEXT NOT NULL,
            key BLOB,
            request BLOB,
            checksum BLOB NOT NULL
        ) STRICT""")
    db.execute("CREATE UNIQUE INDEX events_by_stream ON events (stream, number)")
    # Not unique: a merged log's writers may have made up the same keys as this one's.
    db.execute("CREATE INDEX events_by_key ON events (key) WHERE key IS NOT NULL")
    refuse = "BEGIN SELECT RAISE(ABORT, 'The log is append-only'); END"
    db.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {refuse}")
    db.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {refuse}")
    # INSERT OR REPLACE deletes without firing delete triggers, unless a pragma is on.
    db.execute(f"""
        CREATE TRIGGER events_no_replace BEFORE INSERT ON events
        WHEN EXISTS (SELECT 1 FROM events WHERE position = NEW.position)
          OR EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND number = NEW.number)
        {refuse}""")


@MIGRATIONS()
def m002_access_keys(db: Database) -> None:
    db.table("access_keys").create(
        {"id": str, "secret": str, "scope": str, "created": int, "revoked": int},
        pk="id",
        not_null={"secret", "scope", "created"},
        strict=True,
    )
    db.table("access_keys").create_index(["secret"], unique=True)


@MIGRATIONS()
def m003_projection_layouts(db: Database) -> None:
    db.table("projections").create({"name": str, "layout": str}, pk="name", strict=True)


@MIGRATIONS()
def m004_format_2(db: Database) -> None:
    """No table changes. Being recorded makes a release that would misread the new events refuse."""


@MIGRATIONS()
def m005_named_links(db: Database) -> None:
    db.execute("ALTER TABLE access_keys ADD COLUMN name TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE access_keys ADD COLUMN parent TEXT NOT NULL DEFAULT ''")


@MIGRATIONS()
def m006_photos(db: Database) -> None:
    db.table("photos").create(
        {"game": str, "card": str, "digest": str, "jpeg": bytes},
        pk=("game", "card"),
        not_null={"digest", "jpeg"},
        strict=True,
    )
    db.table("photos").create_index(["digest"])


@MIGRATIONS()
def m007_player_keys(db: Database) -> None:
    texts = ("id", "digest", "kind", "player", "invitation", "name", "request", "salt")
    db.table("player_keys").create(
        {**dict.fromkeys(texts, str), "created": int, "ended": int},
        pk="id",
        not_null={*texts, "created"},
        strict=True,
    )
    db.table("player_keys").create_index(["digest"], unique=True)


@MIGRATIONS()
def m008_format_3(db: Database) -> None:
    """Access keys become hashes. Their text waits in `plain_keys` until `Access` moves it out."""
    keys = list(db.table("access_keys").rows)
    db.execute("PRAGMA secure_delete = ON")  # Or a backup would copy the text in freed pages.
    db.table("access_keys").drop()
    # With its salt, a player's key could be made again by guessing its request's key.
    db.execute("UPDATE player_keys SET salt = ''")
    db.execute("PRAGMA secure_delete = FAST")
    texts = ("id", "digest", "scope", "name", "parent", "device")
    links = db.table("access_keys").create(
        {**dict.fromkeys(texts, str), "created": int, "revoked": int},
        pk="id",
        not_null={*texts, "created"},
        strict=True,
    )
    links.create_index(["digest"], unique=True)
    links.create_index(["parent"])
    for key in keys:
        secret = key.pop("secret")
        db.table("plain_keys").insert({"id": key["id"], "secret": secret})
        if key["scope"]:
            links.insert(
                key | {"digest": hashlib.sha256(secret.encode()).hexdigest(), "device": ""}
            )
    db.execute("ALTER TABLE player_keys ADD COLUMN revoked INTEGER")
    db.execute("ALTER TABLE player_keys ADD COLUMN used INTEGER")
    # An invitation was revoked, rather than only its link stopped, if no device outlived it.
    db.execute("""
        UPDATE player_keys SET revoked = ended WHERE kind = 'invitation' AND NOT EXISTS (
            SELECT 1 FROM player_keys devices
            WHERE devices.invitation = player_keys.id AND devices.ended IS NULL
        )""")
    # When a photo was set or removed, so that a merge can tell which of two copies is the later.
    db.execute("ALTER TABLE photos ADD COLUMN changed INTEGER NOT NULL DEFAULT 0")
    db.table("accepted_gaps").create({"position": int}, pk="position", strict=True)
    db.execute("""
        CREATE TABLE event_devices (
            stream BLOB, first INTEGER, last INTEGER NOT NULL, device TEXT NOT NULL,
            PRIMARY KEY (stream, first)
        ) STRICT, WITHOUT ROWID""")
