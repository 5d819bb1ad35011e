"""The log file's layout, as a list of migrations. Add to the end; never edit one that is released.

Projections are not here: each is made, and remade when its layout changes, by `projections.py`.

A log has these tables, which `kifuda rebuild` does not remake:

  events         The record. `m001_events` describes its columns.
  access_keys    Hashes of scorers' links, tables' codes, and the browsers that have opened them
  player_keys    Hashes of players' invitations and devices
  photos         Users' photos of cards. A removed one stays as an empty row, with the time.
  event_devices  Which browser wrote which events, so that undo can ask before it takes another's
  event_count    How many events have been stored, to notice that the last ones are lost
  accepted_gaps  Where the organiser has accepted that events are lost
  owner          Whose log it is, if it is the phone edition's

It remakes these:

  matches, seat_cards, seat_turns
                 Figures for history and statistics. `projections.py` describes their columns.
  seat_sets      The last two, grouped by value for every 512 matches, so statistics open quickly
  projections    The layout of each derived table
"""

import hashlib

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"KFDA")  # Marks an SQLite file as a Kifuda log.
MIGRATIONS = Migrations("kifuda")


@MIGRATIONS()
def m001_events(db: Database) -> None:
    """The table of events. It only grows: triggers abort any UPDATE, DELETE or INSERT OR REPLACE.

    Its columns are:

      position  The event's place in this file, from 1
      stream    What it belongs to: a letter for the kind of stream, then a 9-byte hash of its id
      number    Its place in that stream, from 1. A stream's head is its last number.
      type      One of the types in schemas/model/events.py
      version   The version of its payload, which is 1
      payload   JSON
      time      Milliseconds since 1970, in UTC
      author    `org` for the organiser, the id of a scorer's link or of one scan of a table's code,
                `p:` and a player's id, or `merge` for what a merge writes itself
      key       A 10-byte hash of the request's key, on the last event of that request
      request   On the last event of every request: an 8-byte hash of its route and body, or empty
                if it had no key
      checksum  16 bytes of BLAKE2b over the stream's previous checksum and every column above
                except `position`

    Checksums are checked whenever a stream is read from the file. They reveal damage, but are not
    signatures: someone who can write to the file can recompute them.
    """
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
