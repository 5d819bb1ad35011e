"""The log file's layout, as a list of migrations. Add to the end; never edit one that is released.

Projections are not here: each is made, and remade when its layout changes, by `projections.py`.
"""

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
