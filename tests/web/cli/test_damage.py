"""A damaged log is named as damaged, with the remedy, by whichever command meets it."""

import sqlite3
from contextlib import closing
from random import Random

from tests.fuzzing import TIMES
from tests.recorder.logs import tamper
from tests.sheets import sheet

WORDS = (b"applied_at", b"migration_set", b"checksum", b"NEW.number", b"created", b"tournament")


def test_a_flipped_bit_in_the_schema_gives_no_traceback(kifuda, write, log_path):
    kifuda("import", write(sheet("kds", "A start")))
    sound, random, other = log_path.read_bytes(), Random(0), write(sheet("umi"))
    with closing(sqlite3.connect(log_path)) as log:
        texts = [sql.encode() for (sql,) in log.execute("SELECT sql FROM sqlite_master") if sql]
    places = [sound.find(text) + random.randrange(len(text)) for text in texts * TIMES]
    outcomes = set()
    for place in (*places, *(sound.find(word) + 1 for word in WORDS)):
        for command in (["verify"], ["import", other], ["key"]):
            flipped = bytes([sound[place] ^ 1 << random.randrange(8)])
            log_path.write_bytes(sound[:place] + flipped + sound[place + 1 :])
            done = kifuda(*command)
            assert isinstance(done.exception, SystemExit | None), (place, command)
            outcomes.add("Restore a backup" in done.output if done.exit_code else None)
    assert outcomes - {None} == {True}


def test_a_lost_last_event_is_named_as_lost(kifuda, write, log_path):
    kifuda("import", write(sheet("kds", "A play 金野\nA skill 金野")))
    tamper(log_path, "DELETE FROM events WHERE position = (SELECT max(position) FROM events)")
    assert "it has lost 1 event" in kifuda("verify").output
    kifuda("rebuild")  # For one who has no backup.
    assert kifuda("verify").exit_code == 0
